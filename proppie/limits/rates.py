"""Count what each visitor and address sends, and refuse past a rate."""

import math
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from proppie.jsonlines import BadInputError

WINDOW_SECONDS = 60


class TooFastError(BadInputError):
    def __init__(self, advice: str, *, limit: int, is_shared: bool = False) -> None:
        named = (
            _("The limit for one network is %d a minute.")
            if is_shared
            else _("The limit is %d a minute.")
        )
        super().__init__(f"{advice} {named % limit}")
        self.limit, self.is_shared = limit, is_shared

    def reworded(self, advice: str) -> "TooFastError":
        return TooFastError(advice, limit=self.limit, is_shared=self.is_shared)


def rate_count(*, kind: str, visitor: object, address: str, allowance: float = 1) -> None:
    """Count one request of a kind, which may come `allowance` times as often as a question.

    With no visitor, only the address is counted.
    """
    own = math.ceil(settings.CHAT_VISITOR_RATE * allowance)
    shared = math.ceil(settings.CHAT_ADDRESS_RATE * allowance)
    # The visitor comes first, so that one who is refused uses up nothing of their neighbours'.
    if visitor and _count(f"{kind}:visitor:{visitor}") > own:
        raise TooFastError(_("Please wait a minute, then try again."), limit=own)
    if _count(f"{kind}:network:{network_of(address)}") > shared:
        raise TooFastError(_("Please wait a minute, then try again."), limit=shared, is_shared=True)


def network_of(address: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _count(name: str) -> int:
    key = f"rate:{salted_hmac('rate', name).hexdigest()}"
    if cache.add(key, 1, WINDOW_SECONDS):
        return 1
    try:
        count = cache.incr(key)
    except ValueError:
        return 1
    if count == 1:
        # The key expired during `incr`, which made it again with no expiry.
        cache.touch(key, WINDOW_SECONDS)
    return count

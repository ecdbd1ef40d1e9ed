"""Count what each visitor and address sends, and refuse past a rate."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from uuid import UUID

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from proppie.jsonlines import BadInputError

WINDOW_SECONDS = 60


class TooFastError(BadInputError):
    pass


def rate_check(*, kind: str, visitor: UUID, address: str, allowance: int = 1) -> None:
    """Count one request of a kind, which may come `allowance` times as often as a question."""
    # The visitor comes first, so that one who is refused uses up nothing of their neighbours'.
    if _count(f"{kind}:{visitor}") > settings.CHAT_VISITOR_RATE * allowance:
        raise TooFastError(_("That is a lot of questions at once. Please wait a minute."))
    if _count(f"{kind}:{_network_of(address)}") > settings.CHAT_ADDRESS_RATE * allowance:
        raise TooFastError(_("Many questions are coming from your network. Please wait a minute."))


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


def _network_of(address: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address

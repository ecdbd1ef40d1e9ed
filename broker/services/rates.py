"""The rates of the Broker's own requests, worded for a buyer."""

from uuid import UUID

from django.utils.translation import gettext as _

from proppie.limits.rates import WINDOW_SECONDS, TooFastError, rate_count

__all__ = ["WINDOW_SECONDS", "TooFastError", "rate_check"]


def rate_check(*, kind: str, visitor: UUID, address: str, allowance: int = 1) -> None:
    """Count one request of a kind, which may come `allowance` times as often as a question."""
    try:
        rate_count(kind=kind, visitor=visitor, address=address, allowance=allowance)
    except TooFastError as error:
        raise error.reworded(
            _("Many questions are coming from your network. Please wait a minute.")
            if error.is_shared
            else _("That is a lot of questions at once. Please wait a minute.")
        ) from None

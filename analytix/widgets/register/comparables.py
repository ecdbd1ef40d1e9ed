"""The projects most like one project."""

from analytix.widgets.work import Ask, NothingToShowError, Worked


def comparables(ask: Ask) -> Worked:
    raise NothingToShowError("Comparables are not offered as a widget yet.")

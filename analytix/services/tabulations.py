from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any

from analytix.models import Tabulation
from proppie.capacity import sole_transaction


def tabulation_ensure(
    *, name: str, edition: str, day: date, make: Callable[[], Iterable[Sequence[Any]]]
) -> list[Any]:
    """Its stored rows. If there are none, one process makes them while any others wait."""
    held = Tabulation.objects.filter(name=name, edition=edition, day=day)
    if (tabulation := held.first()) is None:
        with sole_transaction(f"analytix.{name}"):
            if (tabulation := held.first()) is None:
                rows = list(map(list, make()))
                Tabulation.objects.filter(name=name).exclude(edition=edition).delete()
                tabulation = held.create(name=name, edition=edition, day=day, rows=rows)
    return list(tabulation.rows)


def days_untabulated(*, name: str, edition: str, days: Iterable[date]) -> list[date]:
    done = Tabulation.objects.filter(name=name, edition=edition).values_list("day", flat=True)
    return sorted(set(days) - set(done), reverse=True)

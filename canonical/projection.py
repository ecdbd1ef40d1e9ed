"""How the current value is chosen from everything that sources have said. No ORM here."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any, Generic, Protocol, TypeVar

from proppie import catalogue
from proppie.facts import Number
from proppie.text import name_key

# Two sources this close in time speak of the same moment, so a difference is a conflict.
SAME_TIME = timedelta(days=30)

# Within one filing, each of these replaces the ones after it.
COMPLETION_DATES = (
    "completion_date_extended",
    "completion_date_revised",
    "completion_date_proposed",
    "completion_date_listed",
)


class Claim(Protocol):
    """An observation, or a lighter stand-in for one."""

    # A model's fields are descriptors, which a protocol can match only as Any.
    @property
    def id(self) -> Any: ...
    @property
    def attribute(self) -> Any: ...
    @property
    def source_id(self) -> Any: ...
    @property
    def as_of(self) -> Any: ...
    @property
    def is_dated(self) -> Any: ...
    @property
    def value(self) -> Number | date | str: ...
    @property
    def confidence(self) -> Any: ...


C = TypeVar("C", bound=Claim)


@dataclass(frozen=True)
class Reading(Generic[C]):
    current: C
    # Different values given for the same time, while staff have not chosen.
    rivals: tuple[C, ...] = ()
    # What the same source said before each change, newest first.
    earlier: tuple[C, ...] = ()


def reading_of(
    claims: Sequence[C], *, source_kinds: Mapping[int, str], chosen_ids: Collection[int] = ()
) -> Reading[C]:
    """Project the claims of one attribute: the most trusted source wins, then the newest claim.

    An undated claim bears the day of its import, so it comes after every dated one.
    """
    if len(claims) == 1:
        return Reading(claims[0])
    ordered = sorted(claims, key=_preference(source_kinds))
    current = ordered[0]
    contenders = [claim for claim in ordered if disagree(claim, current)]
    for claim in (current, *contenders):
        if claim.id in chosen_ids:
            current, contenders = claim, []
            break
    before = [c for c in ordered if _is_earlier(c, current)]
    rivals = {_comparable(claim): claim for claim in reversed(contenders)}
    return Reading(current, tuple(reversed(rivals.values())), _changes([current, *before]))


def disagree(one: Claim, other: Claim) -> bool:
    """Whether two claims conflict. A source that changes its mind later has revised instead."""
    if one.source_id == other.source_id and one.is_dated != other.is_dated:
        return False
    reach = timedelta(0) if one.source_id == other.source_id else SAME_TIME
    return abs(one.as_of - other.as_of) <= reach and _comparable(one) != _comparable(other)


def completion_reading(
    claims: Iterable[C], *, source_kinds: Mapping[int, str], chosen_ids: Collection[int] = ()
) -> Reading[C] | None:
    """Project the date that each filing holds the promoter to, from all of a project's claims."""
    filings: dict[tuple[int, date, bool], list[C]] = {}
    for claim in claims:
        if claim.attribute in COMPLETION_DATES:
            filings.setdefault((claim.source_id, claim.as_of, claim.is_dated), []).append(claim)
    governing: list[C] = []
    for filed in filings.values():
        attribute = min((claim.attribute for claim in filed), key=COMPLETION_DATES.index)
        governing += [claim for claim in filed if claim.attribute == attribute]
    distinct = [c for c in governing if not any(is_echo(c, other) for other in governing)]
    if not distinct:
        return None
    return reading_of(distinct, source_kinds=source_kinds, chosen_ids=chosen_ids)


def is_echo(listed: Claim, filed: Claim) -> bool:
    """The portal's exports give midnight in India as the day before: that is no change of date."""
    return (
        listed.attribute == "completion_date_listed"
        and filed.attribute != listed.attribute
        and isinstance(filed.value, date)
        and listed.value == filed.value - timedelta(days=1)
    )


def _preference(source_kinds: Mapping[int, str]) -> Callable[[Claim], tuple[Any, ...]]:
    def key(claim: Claim) -> tuple[Any, ...]:
        rank = catalogue.get(claim.attribute).rank(source_kinds[claim.source_id])
        # The value breaks ties, so that the order of imports never does.
        return (
            rank,
            not claim.is_dated,
            -claim.as_of.toordinal(),
            -claim.confidence,
            str(claim.value),
        )

    return key


def _is_earlier(claim: Claim, current: Claim) -> bool:
    is_alike = (claim.source_id, claim.is_dated) == (current.source_id, current.is_dated)
    return is_alike and claim.as_of < current.as_of


def _comparable(claim: Claim) -> Number | date | str:
    return name_key(claim.value) if isinstance(claim.value, str) else claim.value


def _changes(newest_first: Sequence[C]) -> tuple[C, ...]:
    return tuple(next(run) for _, run in groupby(newest_first, _comparable))[1:]

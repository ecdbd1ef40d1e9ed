from datetime import date
from itertools import count
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from canonical.projection import completion_reading, reading_of

REGISTER, OTHER_REGISTER, PORTAL = 1, 2, 3
KINDS = {REGISTER: "register", OTHER_REGISTER: "register", PORTAL: "portal"}
JANUARY, MARCH, LATER = date(2024, 1, 13), date(2024, 3, 22), date(2026, 4, 5)
ids = count(1)


class Said(NamedTuple):
    value: object
    as_of: date
    source_id: int
    attribute: str
    id: int
    confidence: float = 1.0
    is_dated: bool = True


def said(value, as_of, source=REGISTER, attribute="units_booked"):
    return Said(value, as_of, source, attribute, next(ids))


def values(claims):
    return [claim.value for claim in claims]


def test_a_later_filing_is_a_revision_and_a_restored_value_keeps_its_history():
    reading = reading_of([said(5, JANUARY), said(9, MARCH), said(5, LATER)], source_kinds=KINDS)
    assert (reading.current.as_of, values(reading.earlier), reading.rivals) == (LATER, [9, 5], ())


def test_the_trusted_source_beats_a_newer_one():
    reading = reading_of([said(5, JANUARY), said(9, LATER, PORTAL)], source_kinds=KINDS)
    assert (reading.current.value, reading.rivals) == (5, ())


def test_sources_that_disagree_about_one_time_conflict_until_staff_choose():
    claims = [said(5, MARCH), said(9, date(2024, 3, 1), PORTAL)]
    assert values(reading_of(claims, source_kinds=KINDS).rivals) == [9]
    settled = reading_of(claims, source_kinds=KINDS, chosen_ids={claims[1].id})
    assert (settled.current.value, settled.rivals) == (9, ())


def test_a_choice_does_not_outlast_a_newer_filing():
    claims = [said(5, MARCH), said(9, MARCH, PORTAL), said(12, LATER)]
    assert reading_of(claims, source_kinds=KINDS, chosen_ids={claims[1].id}).current.value == 12


def test_a_difference_of_spelling_is_no_conflict():
    claims = [
        said("Green Park", MARCH, attribute="project_name"),
        said("GREEN-PARK", MARCH, PORTAL, "project_name"),
    ]
    assert reading_of(claims, source_kinds=KINDS).rivals == ()


CLAIMS = [said(n % 3, day, source) for n, day in enumerate([JANUARY, MARCH]) for source in KINDS]
CLAIMS += [said(7, MARCH, OTHER_REGISTER), said(8, MARCH)]


@given(st.permutations(CLAIMS))
def test_order_never_changes_the_value(claims):
    one, other = (reading_of(each, source_kinds=KINDS) for each in (claims, CLAIMS))
    assert (one.current.value, values(one.rivals)) == (other.current.value, values(other.rivals))


def test_each_filing_is_held_to_its_last_date_and_the_portals_day_early_echo_is_no_change():
    claims = [
        said(date(2021, 6, 30), JANUARY, attribute="completion_date_proposed"),
        said(date(2021, 6, 30), MARCH, attribute="completion_date_proposed"),
        said(date(2024, 6, 30), MARCH, attribute="completion_date_extended"),
        said(date(2024, 6, 29), LATER, attribute="completion_date_listed"),
    ]
    reading = completion_reading(claims, source_kinds=KINDS)
    assert (reading.current.value, values(reading.earlier)) == (
        date(2024, 6, 30),
        [date(2021, 6, 30)],
    )

"""Counts and sums over a set of projects: an area's, a developer's or a search's."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, Count, ExpressionWrapper, F, Max, Min, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.models import Entity, Project
from canonical.selectors.claims import root_by_member
from canonical.selectors.projects import ProjectQuery
from proppie import catalogue
from proppie.facts import Fact, Passport, Pointer, Sample, Subject, Unit

# A row with no RERA number may repeat a numbered project, so the two are never added together.
NUMBERED = ~Q(rera_number="")
STATUS_TALLIES = {
    "projects_with_status": ~Q(registration_status=""),
    "projects_active": Q(registration_status="active"),
    "projects_completed": Q(registration_status="completed"),
    "projects_lapsed": Q(registration_status="lapsed"),
    "projects_revoked": Q(registration_status="revoked"),
}
SUMMED = {
    "portfolio_units_total": "units_total",
    "portfolio_units_booked": "units_booked",
    "portfolio_complaints": "complaints_count",
}


def conditions(today: date) -> dict[str, Q]:
    """Which projects each tally covers."""
    has_both_counts = NUMBERED & Q(units_total__gt=0, units_booked__isnull=False)
    return {
        "projects_count": NUMBERED,
        "projects_unnumbered": ~NUMBERED,
        "projects_due_later": NUMBERED & Q(completion_date__gte=today),
        "projects_extended": NUMBERED & Q(completion_date__gt=F("completion_date_proposed")),
        "projects_with_complaints": NUMBERED & Q(complaints_count__gt=0),
        "portfolio_units_total": has_both_counts,
        "portfolio_units_booked": has_both_counts,
        "portfolio_complaints": NUMBERED & Q(complaints_count__gt=0),
        **STATUS_TALLIES,
    }


def tally_rows(query: ProjectQuery, attribute: str, today: date) -> QuerySet[Project]:
    if attribute == "projects_unpriced":
        return query.rows_without_price().filter(NUMBERED)
    if attribute == "projects_matching":
        return query.rows()
    return query.rows().filter(conditions(today)[attribute])


class _Count(NamedTuple):
    """Some of a tally's projects, from one source."""

    n: int
    value: int
    first: date
    last: date
    source: str
    is_demo: bool


def tally_facts(subject: Subject, query: ProjectQuery, attributes: Collection[str]) -> list[Fact]:
    """A tally of none is left out: a blank in the register does not mean zero."""
    today = timezone.localdate()
    known = conditions(today) | {"projects_matching": Q()}
    counts = _counts(query.rows(), {key: known[key] for key in attributes if key in known})
    if "projects_unpriced" in attributes:
        counts |= _counts(query.rows_without_price(), {"projects_unpriced": NUMBERED})
    return [_tally(subject, query, key, counts[key], today) for key in attributes if counts[key]]


def _counts(rows: QuerySet[Project], wanted: Mapping[str, Q]) -> dict[str, list[_Count]]:
    """Every tally from one reading of the rows, grouped by which tallies they count in."""
    flags = {key: ExpressionWrapper(each, BooleanField()) for key, each in wanted.items() if each}
    groups: Any = rows.values(
        "is_demo", filed=F("record__file__as_of"), source=F("record__file__source__name"), **flags
    ).annotate(
        n=Count("*"),
        first=Min("as_of"),
        last=Max("as_of"),
        **{f"{key}_sum": Sum(column) for key, column in SUMMED.items() if key in wanted},
    )
    return {
        key: [
            _Count(
                group["n"],
                group.get(f"{key}_sum", group["n"]),
                # Statuses come from later files than the row that carries the RERA number.
                group["first" if key in STATUS_TALLIES else "filed"],
                group["last" if key in STATUS_TALLIES else "filed"],
                group["source"],
                group["is_demo"],
            )
            for group in groups
            if group.get(key, True)
        ]
        for key in wanted
    }


def _tally(
    subject: Subject, query: ProjectQuery, attribute: str, counts: list[_Count], today: date
) -> Fact:
    n, last = sum(each.n for each in counts), max(each.last for each in counts)
    is_subset = query.is_filtered and attribute not in ("projects_matching", "projects_unpriced")
    pointer = {
        "query": query.model_dump(mode="json", exclude_defaults=True),
        "attribute": attribute,
        "today": today.isoformat(),
        "count": n,
    }
    return Fact(
        subject=subject,
        attribute=attribute,
        qualifier=_("matching the filters") if is_subset else "",
        value=sum(each.value for each in counts),
        unit=Unit.COUNT,
        sample=Sample(n=n, start=min(each.first for each in counts), end=last),
        passport=Passport(
            source=" and ".join(sorted({each.source for each in counts})),
            locator=_("project statuses, %s") % subject.name
            if attribute in STATUS_TALLIES
            else _("project list, %s") % subject.name,
            as_of=last,
            stale=catalogue.get(attribute).is_stale(last, today),
            demo=any(each.is_demo for each in counts),
            pointer=Pointer(kind="projects", args=pointer),
        ),
    )


def companies_fact(subject: Subject, developer_ids: Collection[int], *, like: Fact) -> Fact:
    """Names the companies that the tally `like` covers, and those merged into them."""
    covered = Entity.objects.filter(id__any=root_by_member(root_ids=developer_ids))
    names = "; ".join(sorted(set(covered.values_list("name", flat=True))))
    return Fact(
        subject=subject, attribute="companies", value=names, unit=Unit.TEXT, passport=like.passport
    )

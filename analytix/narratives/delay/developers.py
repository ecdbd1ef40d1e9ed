"""Slippage across the projects of one company, or of several that share a brand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Any

from django.db.models import Q
from django.utils import timezone

from analytix.narratives.delay.peers import PeerQuery, group_of
from analytix.narratives.delay.period import Found, orders_add, resolutions_add
from analytix.narratives.delay.projects import slip_facts
from analytix.narratives.delay.slips import Slip, slips_of
from analytix.narratives.findings import DelayFindings, cutoff_facts, fact_make
from analytix.narratives.shapes import DelayFigures, Slippage
from analytix.narratives.subjects import nothing_known
from canonical.models import Project
from canonical.projection import COMPLETION_DATES
from canonical.selectors.projects import BARRED_STATUSES
from canonical.selectors.readings import Dossier, dossiers_of
from canonical.selectors.targets import Companies
from proppie import catalogue
from proppie.facts import Fact, Passport, Pointer, Sample, Subject, Value
from proppie.jsonlines import BadInputError

MOST_LISTED = 8
STATUS, COMPLAINTS, BOOKED, UNITS = (
    "registration_status", "complaints_count", "units_booked", "units_total",
)  # fmt: skip
READ = ("rera_number", STATUS, COMPLAINTS, BOOKED, UNITS, *COMPLETION_DATES)


@dataclass(frozen=True)
class _Tallier:
    subject: Subject
    known_on: date | None

    def fact(self, attribute: str, value: Value, formula: str, behind: dict[int, Fact]) -> Fact:
        """`behind` has one fact of each project that went in."""
        passports = [fact.passport for fact in behind.values()]
        days = [passport.as_of for passport in passports if passport.as_of]
        known_on = self.known_on and self.known_on.isoformat()
        arguments: dict[str, Any] = {"ids": sorted(behind), "known_on": known_on}
        passport = Passport(
            source=" and ".join(sorted({passport.source for passport in passports})),
            locator=f"projects of {self.subject.name}",
            as_of=max(days),
            demo=passports[0].demo,
            pointer=Pointer(kind="slippage_projects", args=arguments),
        )
        sample = Sample(n=len(behind), start=min(days), end=max(days))
        return fact_make(self.subject, attribute, value, passport, formula=formula, sample=sample)

    def count(self, attribute: str, behind: dict[int, Fact]) -> Fact:
        return self.fact(attribute, len(behind), "count", behind)


def developer_delay(companies: Companies, *, known_on: date | None) -> DelayFindings:
    subject, ids = companies.subject, [entity.pk for entity in companies.entities]
    projects, dossiers = _portfolio(companies, known_on)
    tally, found = _Tallier(subject, known_on), Found(cutoff_facts(subject, known_on))
    numbers = _each(dossiers, "rera_number")
    firms = {firm.merged_into or firm for p in projects if (firm := p.developer)}
    names = sorted(firm.name for firm in firms)
    figures = DelayFigures(
        subject=subject.name, key=subject.key, companies=names, projects=len(projects)
    )
    found.facts.append(tally.count("projects_count", numbers))
    found.facts.append(tally.fact("companies", "; ".join(names), "the promoters named", numbers))
    found.unknown.append(
        "I don’t know whether these companies are related, as I matched them by name."
        if names[1:]
        else "I don’t know whether the same people build under other company names."
    )
    _statuses_add(found, figures, tally, dossiers)
    slips = slips_of(dossiers, known_on=known_on)
    districts = Counter(p.district for p in projects if p.district and p.pk in slips)
    home = max(sorted(districts), key=districts.__getitem__, default="")
    if slips:
        _slippage_add(found, figures, tally, dossiers, slips)
        query = PeerQuery(
            district=home, is_demo=projects[0].is_demo, known_on=known_on, developers=tuple(ids)
        )
        if group := group_of(query):
            found.facts += group.facts(subject)
            figures.standing = group.standing
        else:
            found.unknown.append("I don’t have enough comparable records to give a percentile.")
    if len(slips) < len(projects):
        which = "the other projects" if slips else "these projects"
        found.unknown.append(f"I don’t know whether the completion dates of {which} have moved.")
    _counts_add(found, figures, tally, dossiers)
    orders_add(found, [*ids, *dossiers], known_on=known_on)
    dates: list[Any] = [c.value for slip in slips.values() for c in (slip.due, slip.filed)]
    if home and min(dates) < (end := min(max(dates), known_on or timezone.localdate())):
        resolutions_add(found, {"district": home}, start=min(dates), end=end)
    figures.unknown = found.unknown
    return DelayFindings(subject=subject, facts=found.facts, notes=found.notes, figures=figures)


def _portfolio(
    companies: Companies, known_on: date | None
) -> tuple[list[Project], dict[int, Dossier]]:
    """Only numbered projects, since a row with no RERA number may repeat one of them."""
    firms = companies.entities
    own = Project.objects.filter(Q(developer__in=firms) | Q(developer__merged_into__in=firms))
    numbered = list(own.exclude(rera_number="").select_related("entity", "developer__merged_into"))
    read = dossiers_of(
        (p.entity for p in numbered), attributes=READ, qualifier="", known_on=known_on
    )
    dossiers = {each.entity.pk: each for each in read if ("rera_number", "") in each.readings}
    if numbered and known_on and not dossiers:
        raise nothing_known(companies.subject.name, known_on)
    if not dossiers:
        name = companies.subject.name
        raise BadInputError(f"developer: no project of {name} with a RERA number is on record.")
    return [project for project in numbered if project.pk in dossiers], dossiers


def _each(dossiers: dict[int, Dossier], attribute: str) -> dict[int, Fact]:
    return {pk: fact for pk, dossier in dossiers.items() if (fact := dossier.fact(attribute))}


def _statuses_add(
    found: Found, figures: DelayFigures, tally: _Tallier, dossiers: dict[int, Dossier]
) -> None:
    statuses = _each(dossiers, STATUS)
    if statuses:
        found.facts.append(tally.count("projects_with_status", statuses))
    for status in reversed(catalogue.get(STATUS).choices):
        if having := {pk: fact for pk, fact in statuses.items() if fact.value == status}:
            found.facts.append(tally.count(f"projects_{status}", having))
            figures.statuses[status] = len(having)
    if figures.statuses.keys() & set(BARRED_STATUSES):
        found.notes.append("I can’t measure slippage after a project stops updating its dates.")
    if missing := len(dossiers) - len(statuses):
        figures.statuses["unknown"] = missing
        which = "the other projects" if statuses else "these projects"
        found.unknown.insert(0, f"I don’t know the registration status of {which}.")


def _slippage_add(
    found: Found,
    figures: DelayFigures,
    tally: _Tallier,
    dossiers: dict[int, Dossier],
    slips: dict[int, Slip],
) -> None:
    def mean(values: Sequence[int]) -> float:
        return round(fmean(values), 1)

    months, net = mean([s.months for s in slips.values()]), mean([s.net for s in slips.values()])
    blanket = round(months - net, 1)
    figures.slippage = Slippage(
        months=months, blanket_months=blanket, net_months=net, projects=len(slips)
    )
    dated = {
        pk: dossiers[pk].fact_of(reading.current, "completion_date")
        for pk in slips
        if (reading := dossiers[pk].completion)
    }
    found.facts.append(tally.count("projects_measured", dated))
    slipped = sum(bool(slip.net) for slip in slips.values())
    found.facts.append(tally.fact("projects_slipped", slipped, "those with net slippage", dated))
    for attribute, value in (
        ("slippage", months),
        ("slippage_blanket", blanket),
        ("slippage_net", net),
    ):
        found.facts.append(tally.fact(attribute, value, "mean over these projects", dated))
    if any(slip.blanket and not slip.registered for slip in slips.values()):
        found.notes.append(
            "Where I don’t know the registration date, I have assumed that the blanket "
            "pandemic extensions applied."
        )
    moved = [pk for pk in slips if slips[pk].months]
    moved.sort(key=lambda pk: (-slips[pk].net, -slips[pk].months, dossiers[pk].entity.key))
    for pk in moved[:MOST_LISTED]:
        due, *_parts, rest = slip_facts(dossiers[pk], slips[pk])
        found.facts += filter(None, [due, dated[pk], rest, dossiers[pk].fact(STATUS)])


def _counts_add(
    found: Found, figures: DelayFigures, tally: _Tallier, dossiers: dict[int, Dossier]
) -> None:
    def total(facts: dict[int, Fact]) -> int:
        return sum(int(str(fact.value)) for fact in facts.values())

    units = _each(dossiers, UNITS)
    booked = {
        pk: fact
        for pk, fact in _each(dossiers, BOOKED).items()
        if pk in units
        and fact.passport.as_of == units[pk].passport.as_of
        and total({pk: fact}) <= total({pk: units[pk]}) > 0
    }
    if booked:
        figures.booked_percent = round(
            100 * total(booked) / total({pk: units[pk] for pk in booked})
        )
        formula = "booked ÷ total, over the projects that file both"
        found.facts.append(tally.fact("booked_share", figures.booked_percent, formula, booked))
    else:
        found.unknown.append("I don’t know what share of the apartments is booked.")
    if complaints := _each(dossiers, COMPLAINTS):
        figures.complaints = total(complaints)
        found.facts.append(
            tally.fact("portfolio_complaints", figures.complaints, "sum", complaints)
        )
    else:
        found.unknown.append("I don’t know the number of complaints.")

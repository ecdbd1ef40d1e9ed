"""One project's filed dates, and what else its record shows."""

from datetime import date
from typing import Any

from django.utils import timezone

from analytix.narratives.delay.peers import PeerQuery, group_of
from analytix.narratives.delay.period import Found, orders_add, resolutions_add
from analytix.narratives.delay.slips import Slip, slips_of
from analytix.narratives.findings import DelayFindings, cutoff_facts, day_of, fact_make
from analytix.narratives.shapes import DelayFigures, FiledDate, Slippage
from analytix.narratives.subjects import dossier_known, facts_by_attribute
from canonical.models import Project
from canonical.projection import COMPLETION_DATES, is_echo
from canonical.selectors.projects import BARRED_STATUSES, project_facts
from canonical.selectors.readings import Dossier
from canonical.selectors.targets import project_area
from canonical.selectors.track_records import REVISED, blanket_extensions
from proppie.facts import Fact
from proppie.rules import rule_facts

MOST_DATES = 24
STOPPED = "I can’t give a percentile, as I don’t know whether the dates were kept up to date."
SIGNS = {
    "registration_status": "I don’t know the registration status.",
    "booked_share": "I don’t know what share of the apartments is booked.",
    "construction_progress": "I don’t know how far construction has got.",
    "complaints_count": "I don’t know the number of complaints.",
    "cases_count": "",
    "completion_shift": "",
    "last_modified": "",
    "registration_date": "",
    "completion_date": "I don’t have a completion date.",
}


def project_delay(project: Project, *, known_on: date | None) -> DelayFindings:
    dossier, subject = dossier_known(project, known_on), project.entity.subject
    held, timeline = facts_by_attribute(dossier), _timeline(dossier)
    found = Found(cutoff_facts(subject, known_on))
    found.facts += [held[key] for key in SIGNS if key in held]
    found.facts += timeline
    # Each side of a dispute is told, not only the one that is preferred.
    disputed = (f for f in project_facts(dossier) if f.passport.disputed and f.attribute in SIGNS)
    found.facts += [fact for fact in disputed if fact not in found.facts]
    found.unknown += [gap for key, gap in SIGNS.items() if gap and key not in held]
    figures = DelayFigures(
        subject=subject.name,
        key=subject.key,
        status=_value(held, "registration_status"),
        timeline=[_filed_date(fact) for fact in timeline],
        booked_percent=_value(held, "booked_share"),
        progress_percent=_value(held, "construction_progress"),
        complaints=_value(held, "complaints_count"),
    )
    slip = slips_of([project.pk], known_on=known_on).get(project.pk)
    if slip:
        found.facts += slip_facts(dossier, slip)
        found.notes += [*_due_notes(slip), *_blanket_notes(slip)]
        figures.slippage = Slippage(
            months=slip.months, blanket_months=slip.blanket, net_months=slip.net, projects=1
        )
        query = PeerQuery(
            district=project.district,
            is_demo=project.is_demo,
            known_on=known_on,
            project=project.pk,
        )
        # One that has stopped filing cannot slip, and would rank as if it were on time.
        if figures.status in BARRED_STATUSES:
            found.unknown.insert(0, STOPPED)
        elif group := group_of(query):
            found.facts += group.facts(subject)
            figures.standing = group.standing
        else:
            found.unknown.append("I don’t have enough comparable records to give a percentile.")
    elif timeline:
        found.unknown.insert(0, "I don’t know whether the completion date has moved.")
    filed = held.get("completion_date")
    is_past = filed and day_of(filed) < (known_on or timezone.localdate())
    if is_past and figures.status != "completed":
        found.unknown.append("I don’t know whether the project has been completed.")
    figures.elapsed_percent = _elapsed_add(found, dossier, held)
    orders_add(found, [project.pk], known_on=known_on)
    if dates := [day_of(fact) for fact in timeline]:
        start = min(filter(None, [*dates, _value(held, "registration_date")]))
        end = min(max(dates), known_on or timezone.localdate())
        if start < end:
            resolutions_add(found, _where(project), start=start, end=end)
    figures.unknown = found.unknown
    return DelayFindings(subject=subject, facts=found.facts, notes=found.notes, figures=figures)


def slip_facts(dossier: Dossier, slip: Slip) -> list[Fact]:
    """The two dates, the months between them, the blanket extensions' part, and the rest."""
    by_id = {observation.pk: observation for observation in dossier.observations}
    is_disputed = bool(dossier.completion and dossier.completion.rivals)
    due = dossier.fact_of(by_id[slip.due.id], "completion_date_promised")
    filed = dossier.fact_of(by_id[slip.filed.id], "completion_date", disputed=is_disputed)
    passport = filed.passport.model_copy(update={"disputed": False})

    def months(attribute: str, value: int, formula: str, *inputs: Fact) -> Fact:
        return fact_make(due.subject, attribute, value, passport, formula=formula, inputs=inputs)

    between = "from the date filed at registration to the last one filed, to the nearest month"
    whole = months("slippage", slip.months, between, due, filed)
    allowed = "the blanket extensions that the first date qualified for, up to the slippage"
    orders = rule_facts("covid_extension", on=date.max)
    blanket = months("slippage_blanket", slip.blanket, allowed, due, *orders)
    net = months("slippage_net", slip.net, "slippage − blanket extensions", whole, blanket)
    return [due, whole, blanket, net]


def _timeline(dossier: Dossier) -> list[Fact]:
    """Each distinct date, with the first record that gave it."""
    filed = [o for o in dossier.observations if o.attribute in COMPLETION_DATES and not o.qualifier]
    filed.sort(key=lambda o: (o.as_of, -COMPLETION_DATES.index(o.attribute), o.pk))
    first: dict[tuple[str, date | None], Any] = {}
    for each in filed:
        if not any(is_echo(each, other) for other in filed):
            first.setdefault((each.attribute, each.day), each)
    kept = list(first.values())
    kept = kept if len(kept) <= MOST_DATES else [kept[0], *kept[1 - MOST_DATES :]]
    # What was once filed does not go out of date.
    return [
        fact.model_copy(update={"passport": fact.passport.model_copy(update={"stale": False})})
        for fact in map(dossier.fact_of, kept)
    ]


def _filed_date(fact: Fact) -> FiledDate:
    passport = fact.passport
    assert passport.as_of
    where = {"source": passport.source, "locator": passport.locator}
    return FiledDate(attribute=fact.attribute, date=day_of(fact), as_of=passport.as_of, **where)


def _due_notes(slip: Slip) -> list[str]:
    notes, due = [], slip.due.value
    if slip.due.attribute == REVISED:
        notes.append("I count slippage from the revised date, and leave out any earlier change.")
    if not slip.months and isinstance(due, date) and due > slip.filed.as_of:
        notes.append(
            "I don’t have any record from after the filed date, so I can’t tell if it held."
        )
    return notes


def _blanket_notes(slip: Slip) -> list[str]:
    if slip.blanket and not slip.registered:
        return [
            "I don’t know the registration date, so I have assumed that the blanket "
            "pandemic extensions applied."
        ]
    began = min((extension.start for extension in blanket_extensions()), default=date.max)
    dates: tuple[Any, Any] = slip.due.value, slip.filed.value
    if dates[0] < began <= dates[1]:
        return [
            "I don’t know when each extension was granted, so I can’t tell whether the blanket "
            "pandemic extensions applied later on."
        ]
    return []


def _elapsed_add(found: Found, dossier: Dossier, held: dict[str, Fact]) -> float | None:
    """The share of the time gone on the day of each report, as it is only comparable with that."""
    reports = [held[key] for key in ("booked_share", "construction_progress") if key in held]
    registered, filed = held.get("registration_date"), held.get("completion_date")
    if not (registered and filed and day_of(registered) < day_of(filed)):
        if reports:
            found.unknown.append("I don’t know how much of the project’s time had elapsed.")
        return None
    start, shares = day_of(registered), {}
    for report in reports:
        day = report.passport.as_of
        if day and day >= start and day not in shares:
            shares[day] = min(100, round(100 * (day - start).days / (day_of(filed) - start).days))
            formula = "days from registration to this report ÷ to the last date filed, up to 100%"
            inputs = (registered, filed)
            made = (dossier.entity.subject, "time_elapsed", shares[day], report.passport)
            when = "when bookings were counted"
            when = when if report.attribute == "booked_share" else "when progress was reported"
            found.facts.append(fact_make(*made, formula=formula, inputs=inputs, qualifier=when))
    return next(iter(shares.values()), None)


def _where(project: Project) -> dict[str, str]:
    area = project_area(project)
    if area and area.place:
        return {"micromarket_id": area.subject.key}
    return {"district": project.district or "unknown"}


def _value(held: dict[str, Fact], attribute: str) -> Any:
    return held[attribute].value if attribute in held else None

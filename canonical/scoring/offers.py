"""Gather what Persona Fit reads of a project or an area. Nothing here is stored."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils import timezone

from canonical.models import Listing, Project
from canonical.scoring.fit import Needs, Offer, persona_fit
from canonical.scoring.parts import ScoreId
from canonical.scoring.reporting import scored
from canonical.scoring.shapes import Persona, Scored
from canonical.selectors.areas import Area
from canonical.selectors.market import PRICES, USUAL_BEDROOMS, MarketQuery, Measure, median_fact
from canonical.selectors.projects import BARRED_STATUSES, project_facts
from canonical.selectors.readings import dossier_of
from canonical.selectors.series import city_price_facts
from canonical.selectors.targets import market_scopes
from proppie.facts import THIN_SAMPLE, Fact, Subject

RESIDENTIAL = {"residential": True, "commercial": False, "industrial": False}


def fit_of(
    persona: Persona,
    *,
    project: Project | None,
    area: Area | None,
    scores: Mapping[ScoreId, Scored],
    subject: Subject,
    is_demo: bool,
) -> Scored:
    needs = Needs(**persona.model_dump())
    known: dict[str, Any] = {}
    facts: list[Fact] = []

    def note(name: str, value: object, *sources: Fact) -> None:
        known[name] = value
        facts.extend(sources)

    if needs.budget and (price := _price(project, area, needs.bedrooms)):
        note("price", price.value, price)
    wanted = ["developer_trust", "zone_risk"] if needs.risk_tolerance else []
    wanted += ["title_clarity"] if needs.residency == "nri" else []
    for score_id, entry in scores.items():
        if score_id in wanted and entry.value is not None:
            note(score_id, entry.value, entry.facts[0].model_copy(update={"derivation": None}))
    if area and needs.goal in ("rent", "invest"):
        scope = {"place_ids": area.place_ids(), "bedrooms": needs.bedrooms or USUAL_BEDROOMS}
        rent = _median(area.subject, "asking_rent_median", **scope)
        if rent and (price := _median(area.subject, "asking_price_median", **scope)):
            note("gross_yield", 1200 * rent.figure / price.figure, rent, price)
    city = area.city() if area and needs.goal in ("growth", "invest") else None
    if city and (changes := city_price_facts(city)[1:]):
        note("past_growth", changes[-1].value, changes[-1])
    if project:
        for name, value, *sources in _filed(project, needs):
            note(name, value, *sources)
    outcome = persona_fit(needs, Offer(**known))
    inputs = [fact for index, fact in enumerate(facts) if fact not in facts[:index]]
    return scored("persona_fit", subject, outcome, inputs=inputs, is_demo=is_demo)


def _filed(project: Project, needs: Needs) -> list[tuple[Any, ...]]:
    """(A field of `Offer`, its value, and the facts behind it), from the project's own rows."""
    filed = {
        f.attribute: f for f in reversed(project_facts(dossier_of(project.entity, qualifier="")))
    }
    found: list[tuple[Any, ...]] = []
    status, due = filed.get("registration_status"), filed.get("completion_date")
    today = timezone.localdate()
    if status and status.value in BARRED_STATUSES:
        found.append(("is_barred", True, status))
    if needs.horizon is not None:
        if status and status.value == "completed":
            found.append(("years_to_completion", 0, status))
        elif due and isinstance(due.value, date) and due.value >= today:
            found.append(("years_to_completion", (due.value - today).days / 365.25, due))
    if needs.goal == "live" and (kind := filed.get("project_type")):
        found.append(("is_residential", RESIDENTIAL.get(str(kind.value).lower()), kind))
    if needs.bedrooms:
        subject, own = project.entity.subject, {"project_id": project.pk}
        sized = Listing.objects.filter(
            project=project.pk, offer="sale", left_out="", bedrooms__gt=0
        )
        if listed := _median(subject, "asking_price_median", bedrooms=needs.bedrooms, **own):
            found.append(("lists_bedrooms", True, listed))
        elif sized.count() >= THIN_SAMPLE:
            found.append(("lists_bedrooms", False, _median(subject, "asking_price_median", **own)))
    return found


def _price(project: Project | None, area: Area | None, bedrooms: int | None) -> Fact | None:
    """The project's own median, or else its area's, which the fact's subject then shows."""
    medians = (
        _median(subject, measure, bedrooms=bedrooms, **scope)
        for subject, scope in market_scopes(project, area)
        for measure in PRICES
    )
    return next(filter(None, medians), None)


def _median(subject: Subject, measure: Measure, **scope: Any) -> Fact | None:
    return median_fact(subject, MarketQuery(measure=measure, **scope))

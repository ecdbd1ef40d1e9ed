"""Delay forensics and counterfactuals. The question is in the address, so it can be shared."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from analytix.dashboard.drawing.ranges import Ranges, ranges_of
from analytix.dashboard.filters import PLACE_FIELDS, Filters
from analytix.dashboard.forms import CounterfactualForm, DelayForm
from analytix.dashboard.places import place_names
from analytix.dashboard.views.access import actor_of, members_only
from analytix.dashboard.views.filtering import did_you_mean
from analytix.narratives.selectors import narration_get
from analytix.narratives.services import counterfactual_narrate, delay_narrate
from analytix.narratives.shapes import Narration
from analytix.widgets.scope import NAME_FIELDS, UnclearNameError
from canonical.selectors.coverage import demo_project
from proppie.jsonlines import BadInputError
from proppie.presenting.holders import SourceRoute
from proppie.presenting.sources import source_render

KINDS = {"delay": "Delay forensics", "counterfactual": "What if?"}
SCENARIO = ("price_change_percent", "launch_shift_months", "interest_rate")


@members_only
def delay(request: HttpRequest) -> HttpResponse:
    form = DelayForm(request.GET)
    context = {
        "lead": "How filed completion dates have moved, for a project or a developer, set against "
        "its peers.",
        "verb": "Trace the dates",
        "main_fields": list(form),
    }
    return _page(request, "delay", form, delay_narrate, context, example={})


@members_only
def counterfactual(request: HttpRequest) -> HttpResponse:
    form = CounterfactualForm(request.GET)
    question, baseline = form.rows()
    context = {
        "lead": "Bookings and revenue at another price, launch date or loan rate, as ranges with "
        "their assumptions.",
        "verb": "Work out the ranges",
        "main_fields": question,
        "more_fields": baseline,
        "more_are_open": any(field.data for field in baseline),
    }
    # A link from the dashboard names the subject, and leaves the scenario to be filled in.
    is_asked = any(name in request.GET for name in SCENARIO)
    narrate = counterfactual_narrate if is_asked else None
    return _page(request, "counterfactual", form, narrate, context, example={SCENARIO[0]: "-5"})


@members_only
def source(request: HttpRequest, id: UUID, path: str) -> HttpResponse:
    told = narration_get(id=id, audience=actor_of(request))
    if told is None:
        raise Http404
    asked = {name: str(value) for name, value in told.query.items() if value is not None}
    back_url = f"{reverse(f'analytix:{told.kind}')}?{urlencode(asked)}"
    return source_render(request, _holder(told), told.answer, path, back_url=back_url)


def _page(
    request: HttpRequest,
    kind: str,
    form: forms.Form,
    narrate: Callable[..., Narration[Any]] | None,
    context: dict[str, Any],
    *,
    example: dict[str, str],
) -> HttpResponse:
    problems = [f"{field.label}: {error}" for field in form for error in field.errors]
    if narrate and request.GET and not problems:
        actor = actor_of(request)
        try:
            told = narrate(query=form.cleaned_data, actor=actor, audience=actor)
            context |= {"told": told, "holder": _holder(told), "ranges": _ranges(told)}
        except BadInputError as error:
            problems, context["suggestions"] = _explained(error, form, request.GET.dict())
    if not request.GET and (project := demo_project()):
        context["example"] = (project.name, f"?{urlencode({'project': project.key} | example)}")
    context |= {
        "section": "narratives",
        "heading": KINDS[kind],
        "kinds": [(title, reverse(f"analytix:{k}"), k == kind) for k, title in KINDS.items()],
        "problems": problems,
        "place_names": place_names(),
    }
    return render(request, "analytix/narrative.html", context, status=400 if problems else 200)


def _holder(told: Narration[Any]) -> SourceRoute:
    return SourceRoute("analytix:narrative_source", (told.id,))


def _ranges(told: Narration[Any]) -> list[Ranges]:
    """The outcomes that the scenario moves."""
    outcomes = told.figures.outcomes if told.kind == "counterfactual" else []
    return [
        ranges_of(each.label, each.baseline, each.scenario, unit=each.unit)
        for each in outcomes
        if each.baseline != each.scenario
    ]


def _explained(
    error: BadInputError, form: forms.Form, given: dict[str, str]
) -> tuple[list[str], list[Any]]:
    """In the form's words. An unclear name is offered the same choices as on the dashboard."""
    problem = str(error)
    name = problem.partition(":")[0]
    if name in NAME_FIELDS and given.get(name):
        try:
            Filters({"place" if name in PLACE_FIELDS else name: given[name]}).scope()
        except UnclearNameError as unclear:
            return did_you_mean(unclear, name, given)
    for field in form:
        if "_" in field.name:
            problem = problem.replace(field.name, f"“{field.label}”")
    return [problem[0].upper() + problem[1:]], []

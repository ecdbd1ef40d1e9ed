"""Read a page's filters before its view runs, and say what is wrong with any that is bad."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.http import urlencode

from analytix.dashboard.filters import PLACE_FIELDS, WINDOW, Filters
from analytix.dashboard.forms import WINDOWS, FilterForm
from analytix.dashboard.places import place_names, place_spelling, trail_of
from analytix.widgets.scope import Scope, UnclearNameError
from proppie import formats
from proppie.jsonlines import BadInputError

MAIN_FIELDS = ("place", "developer", "segment", "days")
MORE_FIELDS = ("start", "end", "known_on", "project", "basis", "bedrooms")
OWN_FIELDS = ("period", "group_by")


def filtered(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Hand the view its `filters` and their `scope`."""

    @wraps(view)
    def reading(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        given = request.GET.dict()
        # The API's names for a place are taken too, so that its queries can be pasted here.
        if district := given.get("district"):
            given["district"] = district if ":" in district else f"{district} district"
        given["place"] = next(filter(None, map(given.get, ("place", *PLACE_FIELDS))), "")
        form = FilterForm(given)
        if not form.is_valid():
            problems = [f"{field.label}: {error}" for field in form for error in field.errors]
            return _refusal(request, form, problems)
        filters = form.filters()
        try:
            scope = filters.scope()
            if filters.area:
                place = place_spelling(filters.area, filters.place)
                filters = Filters(filters.values | {"place": place})
            elif scope.is_demo:
                filters = Filters(filters.values | {"demo": "true"})
            return view(request, filters=filters, scope=scope, **arguments)
        except UnclearNameError as error:
            field = "place" if error.field in PLACE_FIELDS else error.field
            return _refusal(request, form, *did_you_mean(error, field, filters.values))
        except BadInputError as error:
            return _refusal(request, form, [str(error)])

    return reading


def did_you_mean(
    error: UnclearNameError, field: str, given: dict[str, str]
) -> tuple[list[str], list[tuple[str, str, str]]]:
    """The problem, and for each likely name its kind and the same page with it put in."""
    problem = str(error).partition(": ")[2].partition(" Did you mean")[0]
    suggestions = [
        (
            each.name,
            each.key if each.kind == "project" else each.kind,
            f"?{urlencode(given | {field: each.key})}",
        )
        for each in error.candidates
    ]
    return [f"{field.capitalize()}: {problem}"], suggestions


def form_context(form: FilterForm, *, options: tuple[str, ...] = ()) -> dict[str, Any]:
    """`options` are a widget's own, on its own page. A field with a value is always there."""
    own = [name for name in OWN_FIELDS if name in options or form[name].data]
    more = [form[name] for name in (*MORE_FIELDS, *own)]
    return {
        "section": "dashboard",
        "main_fields": [form[name] for name in MAIN_FIELDS],
        "more_fields": more,
        "kept_fields": [
            form[n] for n in ("layer", "anchor") if form[n].data and not form[n].errors
        ],
        "place_names": place_names(),
    }


def heading_context(filters: Filters, scope: Scope, *page: str) -> dict[str, Any]:
    """`page` is the route that taking a filter off stays on."""
    return {
        "section": "dashboard",
        "heading": scope.name[:1].upper() + scope.name[1:],
        "is_demo": scope.is_demo,
        "readings": scope.notes,
        "trail": trail_of(filters),
        "chips": [
            (text, filters.without(*names).url(*page)) for text, names in _chips(filters, scope)
        ],
    }


def _chips(filters: Filters, scope: Scope) -> list[tuple[str, tuple[str, ...]]]:
    form = FilterForm(filters.values)
    form.is_valid()
    given = form.cleaned_data
    chips: list[tuple[str, tuple[str, ...]]] = []
    if scope.developers:
        chips.append((f"Developer: {scope.developers[0].name}", ("developer", "demo")))
    if scope.project:
        chips.append((f"Project: {scope.project.entity.name}", ("project", "demo")))
    window = [
        WINDOWS.get(str(given["days"]), f"Last {given['days']} days") if given["days"] else "",
        f"from {formats.day(given['start'])}" if given["start"] else "",
        f"to {formats.day(given['end'])}" if given["end"] else "",
        "on record" if given["anchor"] and given["days"] else "",
    ]
    if text := " ".join(filter(None, window)):
        chips.append((text[0].upper() + text[1:], WINDOW))
    if given["known_on"]:
        chips.append((f"As known on {formats.day(given['known_on'])}", ("known_on",)))
    for name in ("segment", "basis", "bedrooms", *OWN_FIELDS):
        if given[name]:
            choice = dict(form.fields[name].widget.choices)[given[name]]
            chips.append((f"{form[name].label}: {choice}", (name,)))
    return chips


def _refusal(
    request: HttpRequest,
    form: FilterForm,
    problems: list[str],
    suggestions: list[tuple[str, str, str]] | None = None,
) -> HttpResponse:
    context = form_context(form) | {
        "heading": "Check the filters",
        "problems": problems,
        "suggestions": suggestions,
        "more_are_open": any(form[name].data for name in (*MORE_FIELDS, *OWN_FIELDS)),
    }
    return render(request, "analytix/refusal.html", context, status=400)

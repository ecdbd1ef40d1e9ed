"""The dashboard, and each of its widgets alone."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from analytix.dashboard.cards import MAP, PAGE_LENGTH, Dealer
from analytix.dashboard.filters import Filters
from analytix.dashboard.forms import FilterForm
from analytix.dashboard.headlines import HEADLINES, headlines_of
from analytix.dashboard.places import first_filters
from analytix.dashboard.views.access import actor_of, members_only
from analytix.dashboard.views.filtering import filtered, form_context, heading_context
from analytix.widgets.query import WidgetType
from analytix.widgets.registry import WIDGETS
from analytix.widgets.scope import Scope

CARD_LENGTH = 6
# Rows of columns of cards. A phone reads them in this order.
LAYOUT = (
    ((MAP,), ("price_trend", "price_distribution")),
    (("velocity_heatmap",),),
    (("completion_pipeline",), ("reckoner_gap",)),
    (
        ("supply_absorption", "rental_yield", "sentiment"),
        ("developer_league", "comparables", "policy_feed"),
    ),
)


@members_only
@filtered
def dashboard(request: HttpRequest, filters: Filters, scope: Scope) -> HttpResponse:
    if not request.GET:
        return redirect(first_filters().url())
    if _is_untidy(request) and filters.url() != request.get_full_path():
        return redirect(filters.url())
    dealer = Dealer(filters.changed(), actor_of(request), CARD_LENGTH, in_hurry=True)
    # If time runs out, the headline figures are the last to wait.
    names: list[str] = [name for name, *_ in HEADLINES]
    names += [name for row in LAYOUT for column in row for name in column]
    cards = {name: dealer.card(name) for name in dict.fromkeys(names)}
    context = {
        "headlines": list(headlines_of(cards)),
        "rows": [[[cards[name] for name in column] for column in row] for row in LAYOUT],
        "narratives": _narratives(filters, scope),
    }
    context |= heading_context(filters, scope) | form_context(_form(filters, scope))
    return render(request, "analytix/dashboard.html", context)


@members_only
@filtered
def widget(request: HttpRequest, name: str, filters: Filters, scope: Scope) -> HttpResponse:
    _require_known(name)
    if _is_untidy(request) and filters.url("widget", name) != request.get_full_path():
        return redirect(filters.url("widget", name))
    dealt = Dealer(filters, actor_of(request), PAGE_LENGTH, is_alone=True).card(name)
    options = () if name == MAP else WIDGETS[WidgetType(name)].options
    context = heading_context(filters, scope, "widget", name)
    context["trail"] = [("Dashboard", filters.without("period", "group_by").url())]
    context |= form_context(_form(filters, scope), options=options) | {"card": dealt}
    status = 500 if dealt.state == "failed" else 200
    return render(request, "analytix/widget.html", context, status=status)


@members_only
@filtered
def card(request: HttpRequest, name: str, filters: Filters, scope: Scope) -> HttpResponse:
    """A card that the dashboard put off, for its script to fetch."""
    _require_known(name)
    dealt = Dealer(filters, actor_of(request), CARD_LENGTH).card(name)
    context = {"card": dealt, "headlines": headlines_of({name: dealt})}
    return render(request, "analytix/late_card.html", context)


def _require_known(name: str) -> None:
    if name != MAP and name not in WIDGETS:
        raise Http404


def _is_untidy(request: HttpRequest) -> bool:
    """A form sends its blanks, and a link names a place by its key. Neither shares well."""
    return "" in request.GET.values() or ":" in request.GET.get("place", "")


def _form(filters: Filters, scope: Scope) -> FilterForm:
    if filters.get("developer").startswith("developer:"):
        filters = filters.changed(developer=scope.developers[0].name)
    return FilterForm(filters.values)


def _narratives(filters: Filters, scope: Scope) -> list[tuple[str, str]]:
    about = Filters({}).changed(known_on=filters.get("known_on"))
    if scope.project:
        about = about.changed(project=scope.project.entity.key)
        return [("Delay forensics", about.url("delay")), ("What if?", about.url("counterfactual"))]
    if scope.developers:
        return [("Delay forensics", about.changed(developer=filters.get("developer")).url("delay"))]
    if scope.area:
        return [("What if?", about.changed(micromarket=filters.place).url("counterfactual"))]
    return []

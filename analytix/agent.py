"""The Analytix query agent: one structured question in, figures and their passport out.

It keeps no memory and writes no prose. Narratives do, with the same manifest and the verifier.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from django.utils import timezone, translation
from pydantic import ValidationError

from analytix.selectors.store import store_is_fictional
from analytix.widgets.drills import project_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.query import WidgetQuery
from analytix.widgets.registry import WIDGETS, Widget
from analytix.widgets.results import Metadata, WidgetResult
from analytix.widgets.scope import NAME_FIELDS, Scope, scope_of
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked
from audit.log import Step, step_logged, trace_active, trace_open
from canonical.models import Alias, Entity, Listing, Place, Project, Transaction
from canonical.stamps import stamp_of
from proppie import catalogue
from proppie.facts import THIN_SAMPLE
from proppie.jsonlines import BadInputError

MANIFEST = (
    *("widget", "search", "compare", "score", "gr", "sentiment"),
    *("delay_forensics", "counterfactual"),
)

ONLY_DEMO = (
    "The only projects and deeds held are fictional. To see them, name one of their places, "
    "or set demo to true."
)

Given = WidgetQuery | Mapping[str, Any]


def widget_answer(given: Given, *, actor: str) -> WidgetResult[Any, Any]:
    """Validate, work out and log. Raises `BadInputError` for a query that cannot be used."""
    with _logged("analytix.widget.answered", given, actor) as (query, step):
        result = widget_result(query)
        step.outputs = {"summary": result.summary, "rows": len(result.data)}
        step.details |= {"n": result.metadata.n, "status": result.metadata.status}
    return result


def widget_drill(given: Given, *, key: str = WHOLE, actor: str) -> Drill:
    """The rows behind the figure of this key, in the answer to the same query."""
    with _logged("analytix.widget.drilled", given, actor) as (query, step):
        step.outputs = {"key": key}
        widget = WIDGETS[query.widget_type]
        try:
            with translation.override("en"):
                worked = widget.work(_ask(query, widget))
        except NothingToShowError as nothing:
            if key == WHOLE:
                return project_drill([])
            raise BadInputError(f"key: this query has no figures. {nothing}") from None
        if key not in (WHOLE, *(row.key for row in worked.rows)):
            raise BadInputError(f"key: no figure of this query has the key {key[:80]!r}.")
        return worked.drill(key)


def widget_result(query: WidgetQuery) -> WidgetResult[Any, Any]:
    """Unlogged, for a caller that logs the query itself."""
    widget, trace = WIDGETS[query.widget_type], trace_active()
    with translation.override("en"):
        ask = _ask(query, widget)
        try:
            worked = widget.work(ask)
            rows, summary, found = worked.rows, worked.summary, _found(ask, worked)
        except NothingToShowError as nothing:
            rows, summary, found = [], None, _not_found(ask, nothing)
    metadata = Metadata(
        **found,
        widget_type=widget.type,
        scope=list(ask.scope.named),
        known_on=query.known_on,
        demo=ask.scope.is_demo,
        ignored=_ignored(query, widget),
        trace_id=trace and trace.id,
    )
    result: WidgetResult[Any, Any] = widget.result(data=rows, summary=summary, metadata=metadata)
    return result


def widget_scope(query: WidgetQuery) -> Scope:
    """What the query's names stand for, without answering it."""
    return _ask(query, WIDGETS[query.widget_type]).scope


@contextmanager
def _logged(action: str, given: Given, actor: str) -> Iterator[tuple[WidgetQuery, Step]]:
    with nullcontext() if trace_active() else trace_open(actor=actor), step_logged(action) as step:
        try:
            query = WidgetQuery.model_validate(given)
        except ValidationError as error:
            raise BadInputError.of(error) from None
        step.inputs = query.model_dump(mode="json", exclude_defaults=True)
        step.details["widget"] = query.widget_type.value
        yield query, step


def _ignored(query: WidgetQuery, widget: Widget) -> list[str]:
    given = query.model_dump(exclude_defaults=True, exclude={"widget_type"})
    return [name for name in given if name not in widget.filters]


def _ask(query: WidgetQuery, widget: Widget) -> Ask:
    defaults = {name: WidgetQuery.model_fields[name].default for name in _ignored(query, widget)}
    query = query.model_copy(update=defaults)
    store = stamp_of(Alias, Entity, Place, Project, Transaction, Listing)
    names = {name: getattr(query, name) for name in NAME_FIELDS}
    today = timezone.localdate()
    return Ask(
        query=query,
        scope=scope_of(store, demo=query.demo, **names),
        store=store,
        today=min(query.known_on or today, today),
    )


def _found(ask: Ask, worked: Worked) -> dict[str, Any]:
    n, as_of = worked.summary.n or 0, worked.as_of
    ages = catalogue.get(worked.ages_like) if worked.ages_like else None
    confidence = round(n / (n + THIN_SAMPLE), 2) if worked.confidence is None else worked.confidence
    return {
        "source": "; ".join(sorted(worked.sources)),
        "n": n,
        "confidence": confidence,
        "as_of": as_of,
        "status": "ok" if worked.summary.status == "ok" else "thin",
        "basis": worked.basis,
        "window": worked.window,
        "period": worked.period,
        "stale": bool(ages and as_of and ages.is_stale(as_of, ask.today)),
        "total_rows": len(worked.rows) if worked.total_rows is None else worked.total_rows,
        "left_out": worked.left_out,
        "notes": [*ask.scope.notes, *worked.notes, *_sparsity_notes(ask, worked)],
        "only_from": worked.only_from,
        "shared_pincodes": list(worked.shared_pincodes),
        "dominant": worked.dominant,
        "empty_reason": None,
        "available": None,
    }


def _sparsity_notes(ask: Ask, worked: Worked) -> Iterator[str]:
    if names := ", ".join(worked.only_from):
        yield f"Every row is from {names}, so this does not stand for all of {ask.scope.name}."


def _not_found(ask: Ask, nothing: NothingToShowError) -> dict[str, Any]:
    return dict.fromkeys(("as_of", "basis", "period", "dominant")) | {
        "source": "",
        "n": 0,
        "confidence": 0,
        "status": "empty",
        "window": nothing.window,
        "stale": False,
        "total_rows": 0,
        "left_out": {},
        "notes": [*ask.scope.notes, *([ONLY_DEMO] if _overlooks_demo(ask.scope) else [])],
        "only_from": [],
        "shared_pincodes": [],
        "empty_reason": str(nothing),
        "available": nothing.available,
    }


def _overlooks_demo(scope: Scope) -> bool:
    has_demo = Project.objects.filter(is_demo=True)
    return not scope.is_demo and store_is_fictional() and has_demo.exists()

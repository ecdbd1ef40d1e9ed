"""Where a quoted price sits among its comparables, on one basis."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from canonical.comparing.shapes import CompareInput, CompareResult, Position
from canonical.models import Project
from canonical.scoring.parts import percentile
from canonical.selectors.areas import Area
from canonical.selectors.market import PRICES, RATES, MarketQuery, Measure, median_fact
from canonical.selectors.series import city_price_facts
from canonical.selectors.summaries import values_of
from canonical.selectors.targets import market_scopes
from proppie import catalogue, formats
from proppie.facts import Derivation, Fact, Passport, Sample, Subject, Value

# A basis is taken once it has this many rows; failing all, the largest is.
ENOUGH_ROWS = 5
FEWEST_TO_RANK = 3


class _Basis(NamedTuple):
    quoted: Fact
    median: Fact
    sample: Sample


def quote_place(
    request: CompareInput, *, project: Project | None, area: Area | None, result: CompareResult
) -> None:
    assert result.subject is not None
    rate, price = _quoted(request, result.subject)
    result.facts += filter(None, (price, rate))
    tried = []
    for basis in _bases(request, rate, price, market_scopes(project, area)):
        tried.append(basis)
        if basis.sample.n >= ENOUGH_ROWS:
            break
    if tried:
        _position_add(max(tried, key=lambda basis: basis.sample.n), result)
        if not (rate or _bedrooms(request)):
            result.notes.append(_("With no area or bedrooms given, flats of every size count."))
        return
    result.notes.append(_("No sale or listing here can be set against this quote."))
    if area and (city := area.city()):
        result.facts += city_price_facts(city)[:1]


def _bedrooms(request: CompareInput) -> int | None:
    return request.bedrooms or (request.filters and request.filters.bedrooms) or None


def _quoted(request: CompareInput, subject: Subject) -> tuple[Fact | None, Fact | None]:
    """The quote as a rate and as a price, where each is known."""

    def fact(attribute: str, value: float, **details: Any) -> Fact:
        passport = Passport(source=_("Your question"), locator=_("the quote that you gave"))
        unit = catalogue.get(attribute).unit
        return Fact(
            subject=subject,
            attribute=attribute,
            value=round(value),
            unit=unit,
            passport=passport,
            **details,
        )

    if request.quoted_price is None:
        return fact("quoted_rate", request.quoted_rate or 0), None
    price = fact("quoted_price", request.quoted_price)
    if not request.carpet_area_sqft:
        return None, price
    formula = _("price ÷ %s sq ft of carpet") % formats.number(request.carpet_area_sqft)
    rate = request.quoted_price / request.carpet_area_sqft
    return fact("quoted_rate", rate, derivation=Derivation(formula=formula, inputs=(price,))), price


def _bases(
    request: CompareInput,
    rate: Fact | None,
    price: Fact | None,
    scopes: list[tuple[Subject, dict[str, Any]]],
) -> Iterator[_Basis]:
    """From the best down: the project before its area, and registered before asking."""
    bedrooms, filters = _bedrooms(request), request.filters
    window = {"start": filters.date_from, "end": filters.date_to} if filters else {}
    ways: list[tuple[Fact, tuple[Measure, ...], int | None]] = [(rate, RATES, None)] if rate else []
    if price and (bedrooms or not rate):
        ways.append((price, PRICES, bedrooms))
    for quoted, measures, rooms in ways:
        for subject, scope in scopes:
            for measure in measures:
                query = MarketQuery(measure=measure, bedrooms=rooms, **scope, **window)
                if (median := median_fact(subject, query)) and median.sample:
                    yield _Basis(quoted, median, median.sample)


def _position_add(basis: _Basis, result: CompareResult) -> None:
    quoted, median, sample = basis
    assert isinstance(quoted.value, int) and isinstance(median.value, int)
    assert median.passport.pointer and sample.range
    # The median's pointer finds the very rows that it was taken over.
    query = MarketQuery.model_validate(median.passport.pointer.args)
    rank = None
    if sample.n >= FEWEST_TO_RANK:
        values = values_of(query.slice)
        below, up_to = values.searchsorted([quoted.value - 0.5, quoted.value + 0.5]).tolist()
        rank = percentile(below=below, equal=up_to - below, size=len(values))
    gap = round(100 * (quoted.value / max(median.value, 1) - 1), 1)

    def derived(attribute: str, value: Value, qualifier: str, formula: str) -> Fact:
        changes = {
            "subject": quoted.subject,
            "attribute": attribute,
            "value": value,
            "unit": catalogue.get(attribute).unit,
            "qualifier": qualifier,
            "derivation": Derivation(formula=formula, inputs=(quoted, median)),
        }
        return median.model_copy(update=changes)

    result.hold(median)
    side = _("below") if gap < 0 else _("above")
    result.hold(derived("quote_gap", abs(gap), side, _("quote ÷ median − 1")))
    if rank:
        formula = _("share of rows under the quote, with ties counted half")
        result.hold(derived("quote_percentile", rank, median.passport.locator, formula))
    result.position = Position(
        basis="asking prices" if query.measure.startswith("asking") else "registered sales",
        scope="project" if query.project_id else "area",
        subject=median.subject,
        unit=median.unit,
        quoted=quoted.value,
        median=median.value,
        percentile=rank,
        gap_percent=gap,
        n=sample.n,
        window=formats.window(sample.start, sample.end),
        range=sample.range,
        thin=sample.is_thin,
    )
    if median.passport.stale:
        result.notes.append(_("These rows are old, and are not adjusted for price changes since."))

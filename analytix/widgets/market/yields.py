"""Gross rental yield. Rents and prices are both registered, or both asking."""

from dataclasses import replace
from datetime import date

from analytix.widgets.drills import market_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.figures import Yield
from analytix.widgets.market.slicing import (
    Reading,
    days_held,
    nothing_in,
    only_from,
    quartiles,
    reading_of,
    slice_of,
    spots_of,
)
from analytix.widgets.results import status_of
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked, window_of
from canonical.market.slices import Measure
from canonical.market.spreads import Spread
from canonical.selectors.market import USUAL_BEDROOMS
from proppie import formats
from proppie.facts import THIN_SAMPLE

PLACES_SHOWN = 20
# Rents and prices further apart than this are of different markets, and the result says so.
FAR_APART_DAYS = 366
PAIRS: dict[str, tuple[Measure, Measure]] = {
    "registered": ("lease_rent", "sale_price"),
    "asking": ("asking_rent", "asking_price"),
}

Pair = tuple[Reading, Reading]


def rental_yield(ask: Ask) -> Worked:
    rents, prices = pair = _pair(ask)
    spots, let, sold = spots_of(ask.store), rents.summary.by_place, prices.summary.by_place
    places = sorted(
        let.keys() & sold.keys(), key=lambda pk: (-min(let[pk].n, sold[pk].n), spots[pk].key)
    )
    shown = {spots[pk].key: pk for pk in ask.page(places, limit=PLACES_SHOWN)}
    newest = rents.summary.last, prices.summary.last
    summary = _figure(WHOLE, ask.scope.name, rents.summary.spread, prices.summary.spread, newest)

    def drill(key: str) -> Drill:
        rows = rents.piece.rows() | prices.piece.rows()
        return market_drill(rows if key == WHOLE else rows.filter(place=shown[key]))

    return Worked(
        rows=[_figure(key, spots[pk].name, let[pk], sold[pk], newest) for key, pk in shown.items()],
        summary=summary.model_copy(update={"place_key": ask.scope.named[-1].key}),
        drill=drill,
        basis=rents.basis,
        sources={source.name for each in pair for source in each.summary.sources},
        # A ratio is as old as its older side, and as sure as its thinner one.
        as_of=min(filter(None, newest)),
        confidence=min(each.summary.confidence for each in pair),
        ages_like="registered_rent_median",
        window=window_of(
            min(each.window.start for each in pair), max(each.window.end for each in pair)
        ),
        total_rows=len(places),
        left_out={
            f"{side}: {cause}": n
            for side, each in (("rents", rents), ("prices", prices))
            for cause, n in each.summary.left_out.items()
        },
        notes=_notes(rents, prices),
        only_from=only_from(ask, rents),
    )


def _pair(ask: Ask) -> Pair:
    query = ask.query
    if query.basis == "city_series":
        raise NothingToShowError("A city's series has no rents.")
    bases = [query.basis] if query.basis else ["asking"] if query.bedrooms else list(PAIRS)
    tried: list[Pair] = []
    for basis in bases:
        bedrooms = query.bedrooms or (USUAL_BEDROOMS if basis == "asking" else None)
        pieces = (replace(slice_of(ask, measure), bedrooms=bedrooms) for measure in PAIRS[basis])
        rents, prices = (reading_of(ask, piece, by=("place",)) for piece in pieces)
        tried.append((rents, prices))
        if _thinner(tried[-1]) >= THIN_SAMPLE:
            break
    if _thinner(best := max(tried, key=_thinner)):
        return best
    raise _nothing_in(ask, tried)


def _thinner(pair: Pair) -> int:
    return min(each.summary.n for each in pair)


def _nothing_in(ask: Ask, tried: list[Pair]) -> NothingToShowError:
    for pair in tried if ask.has_window else ():
        let, sold = (days_held(each.piece) for each in pair)
        if let and sold:
            return NothingToShowError(
                f"This window does not hold both rents and prices for {ask.scope.name}.",
                window=window_of(pair[0].piece.start, pair[0].piece.end),
                available=window_of(min(let.start, sold.start), max(let.end, sold.end)),
            )
    lacking = [next(each for each in pair if not days_held(each.piece)) for pair in tried]
    return nothing_in(ask, *lacking)


def _figure(
    key: str,
    name: str,
    rents: Spread | None,
    prices: Spread | None,
    newest: tuple[date | None, date | None],
) -> Yield:
    assert rents and prices
    rent, price = quartiles(rents)[0], quartiles(prices)[0]
    return Yield(
        key=key,
        n=rents.n + prices.n,
        status=status_of(min(rents.n, prices.n)),
        place_key=key,
        place=name,
        gross_yield=round(1200 * rent / price, 2) if rent and price else None,
        median_rent=rent,
        median_price=price,
        rents=rents.n,
        prices=prices.n,
        rents_as_of=newest[0],
        prices_as_of=newest[1],
    )


def _notes(rents: Reading, prices: Reading) -> list[str]:
    notes = ["It is before vacancy, upkeep and tax.", *rents.notes()]
    if rents.piece.bedrooms:
        notes.append(f"Both sides are listings of {rents.piece.bedrooms} BHK homes.")
    else:
        notes.append("Deeds give no bedrooms, so the homes let may differ in size from those sold.")
    let, sold = rents.summary.last, prices.summary.last
    if let and sold and abs((let - sold).days) > FAR_APART_DAYS:
        notes.append(
            f"The newest rents are of {formats.month(let)} and the newest prices of "
            f"{formats.month(sold)}. Neither is adjusted, so this is not the yield of either date."
        )
    return notes

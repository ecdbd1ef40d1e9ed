"""Portfolio fit: what one ticket would do to the holdings given, and how it meets a persona."""

from collections.abc import Callable
from typing import NamedTuple

from canonical.scoring.shapes import Persona
from canonical.selectors.places import place_find
from fractional.analysis.scores import FIT, scaled
from fractional.holdings import Holding, Investor
from fractional.models import Asset
from fractional.provenance import fact_worked
from fractional.selectors.assets import asset_city, assets_shown, city_of
from fractional.writing.case import Case, figure_or_none
from proppie import catalogue
from proppie.drafts import Draft, Wording
from proppie.facts import Fact, Passport, Value
from proppie.jsonlines import BadInputError

THIS_ASSET = "This asset"
# The highest Asset Risk score that each tolerance takes in its stride.
_TOLERATED = {"low": 30, "medium": 50, "high": 70}


class _Held(NamedTuple):
    value: float
    kind: str = ""
    city: str = ""
    asset_id: str = ""
    sponsor: str = ""


class Fit(Case):
    prompt = "asset_fit"

    def __init__(self, asset: Asset, investor: Investor, risk: Fact | None) -> None:
        super().__init__(asset)
        self.risk, self.persona = risk, investor.persona or Persona()
        self.held = [_resolved(holding) for holding in investor.holdings]
        given = investor.amount
        self.amount = self._told("portfolio_amount", given) if given else self.term("ticket")
        total = round(sum(each.value for each in self.held))
        self.total = self._told("portfolio_total", total) if self.held else None
        self.shares = self._shares()
        self.wants = {
            name: self._told(f"remembered_{name}", value)
            for name in ("budget", "horizon", "risk_tolerance", "goal")
            if (value := getattr(self.persona, name)) is not None
        }
        inputs = [*(after for _before, after in self.shares.values()), *self.wants.values()]
        self.score, self.score_fact = FIT.apply(self.subject, self._points(), inputs)

    @property
    def facts(self) -> list[Fact]:
        found = [
            *(self.amount, self.total, self.risk, self.score_fact),
            *map(self.term, ("ticket", "holding_years", "lock_in_months", "yield")),
            *(fact for pair in self.shares.values() for fact in pair),
            *self.wants.values(),
        ]
        return list({id(fact): fact for fact in found if fact}.values())

    def write(self, draft: Draft) -> None:
        if self.amount and self.total:
            draft.say("The total of your holdings is {f}.", f=self.total)
            draft.say(
                "With {amount} more in {share.subject}, its share of your holdings is {share}.",
                amount=self.amount,
                share=self.shares["asset"][1],
            )
        elif self.held:
            draft.say("I don’t know the minimum ticket of {asset}.", asset=self.subject)
        else:
            draft.say("I don’t have your holdings, so I can’t say how it fits beside them.")
        draft.start()
        for mine, its, wording in (
            (
                "horizon",
                self.term("holding_years"),
                "Your horizon is {mine}, and the holding period of {its.subject} is {its}.",
            ),
            (
                "risk_tolerance",
                self.risk,
                "Your comfort with risk is {mine}, "
                "and the Asset Risk score of {its.subject} is {its}.",
            ),
            (
                "budget",
                self.term("ticket"),
                "Your budget is {mine}, and the minimum ticket of {its.subject} is {its}.",
            ),
        ):
            if its and mine in self.wants:
                draft.say(wording, mine=self.wants[mine], its=its)
        if self.risk and "risk_tolerance" not in self.wants:
            draft.say("The Asset Risk score of {f.subject} is {f}.", f=self.risk)
        if self.persona.goal == "rent" and (gross := self.term("yield")):
            wording = "Your goal is {mine}, and the gross yield of {f.subject} is {f}."
            draft.say(wording, mine=self.wants["goal"], f=gross)
        if self.persona.goal == "live":
            draft.say("Owning a fraction does not mean that you can live there.")
        if self.persona.residency == "nri":
            draft.say("Ask a chartered accountant about the rules for NRIs.")
        if not self.wants:
            draft.say("I don’t have your horizon, budget or comfort with risk.")

    def append(self, draft: Draft) -> None:
        ticket = self.term("ticket")
        if ticket and self.amount and self.amount.figure < ticket.figure:
            draft.start()
            wording = "The amount considered, {f}, is below the minimum ticket of {ticket}."
            draft.say(wording, f=self.amount, ticket=ticket)
        if self.shares:
            rows: list[tuple[Wording, ...]] = [
                (draft.phrase("{f.qualifier}", f=before), before, after)
                for before, after in self.shares.values()
            ]
            draft.table(["Share of your holdings in", "Now", "With this"], rows)
        super().append(draft)

    def _shares(self) -> dict[str, tuple[Fact, Fact]]:
        if not (self.amount and self.total):
            return {}
        asset, city = self.asset, asset_city(self.asset)
        groups: dict[str, tuple[str, Callable[[_Held], bool]]] = {
            "asset": (THIS_ASSET, lambda each: each.asset_id == asset.slug)
        }
        if all(each.kind for each in self.held):
            groups["property"] = ("All property", lambda each: each.kind != "other")
            if asset.use not in ("", "other"):
                name = asset.get_use_display().capitalize()
                groups["use"] = (name, lambda each: each.kind == asset.use)
        if city and all(each.city or each.kind == "other" for each in self.held):
            groups["city"] = (f"Property in {city.name}", lambda each: each.city == city.key)
        if asset.sponsor and any(each.sponsor == asset.sponsor for each in self.held):
            groups["sponsor"] = ("This sponsor", lambda each: each.sponsor == asset.sponsor)
        shares, inputs = {}, (self.total, self.amount)
        total, amount = (fact.figure for fact in inputs)
        for key, (name, is_in) in groups.items():
            inside = sum(each.value for each in self.held if is_in(each))
            before, after = (
                fact_worked(
                    self.subject,
                    f"portfolio_share_{when}",
                    round(100 * (inside + added) / (total + added), 1),
                    "the value held in it ÷ the value of all your holdings",
                    inputs,
                    qualifier=name,
                    locator="shares of your holdings",
                )
                for when, added in (("before", 0), ("after", amount))
            )
            shares[key] = before, after
        return shares

    def _points(self) -> dict[str, float | None]:
        after = {key: pair[1].figure for key, pair in self.shares.items()}
        overlap = max((after[key] for key in ("use", "city") if key in after), default=None)
        points = {
            "size": scaled(after.get("asset"), none_at=40, full_at=5),
            "overlap": scaled(overlap, none_at=90, full_at=25),
        }
        persona, years = self.persona, figure_or_none(self.term("holding_years"))
        if years and persona.horizon is not None:
            points["horizon"] = scaled(persona.horizon - years, none_at=-3, full_at=0)
        if self.risk and persona.risk_tolerance:
            over = self.risk.figure - _TOLERATED[persona.risk_tolerance]
            points["risk"] = scaled(over, none_at=30, full_at=0)
        if self.amount and persona.budget:
            needed = max(self.amount.figure, float(self.asset.ticket or 0))
            points["budget"] = 100 * (needed <= persona.budget)
        return points

    def _told(self, attribute: str, value: Value) -> Fact:
        return Fact(
            subject=self.subject,
            attribute=attribute,
            value=value,
            unit=catalogue.get(attribute).unit,
            passport=Passport(source="What you told PropPie"),
        )


def _resolved(holding: Holding) -> _Held:
    """Only what the store itself knows goes on from here, and never the words that were typed."""
    if holding.asset_id and (asset := assets_shown().filter(slug=holding.asset_id).first()):
        city = asset_city(asset)
        kind = "land" if asset.use == "other" else asset.use
        return _Held(holding.value, kind, city.key if city else "", asset.slug, asset.sponsor)
    if holding.asset_id and holding.kind is None:
        raise BadInputError(f"holdings: no asset has the id {holding.asset_id!r}. Give its kind.")
    if holding.kind == "other" or not holding.city:
        return _Held(holding.value, holding.kind or "")
    place = place_find(holding.city)
    return _Held(
        holding.value,
        holding.kind or "",
        city_of(place).key if place else "elsewhere",
    )

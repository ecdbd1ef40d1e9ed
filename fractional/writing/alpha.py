"""Alpha: the yield and the price beside comparables, and the range of returns after fees."""

from audit.toolbox import ToolResult
from canonical.selectors.market import RATES, USUAL_BEDROOMS
from canonical.tools.search import search
from canonical.tools.simulate import simulate
from documents.narratives.alpha import BASES, gross_yield_of
from fractional.analysis.comparables import PREMISES, gap_fact, is_enough
from fractional.analysis.returns import FEE_ATTRIBUTES, STOOD_IN
from fractional.analysis.scores import ALPHA, scaled
from fractional.models import Asset, Use
from fractional.selectors.assets import FEES, asset_area
from fractional.tools.assets import asset_comparables, asset_returns
from fractional.writing.case import Case, call, sure
from proppie.drafts import Draft, Style, Wording
from proppie.facts import Band, Fact
from proppie.jsonlines import BadInputError

_AVERAGES: dict[str, str] = {Use.OFFICE: "office_rate_average", Use.RETAIL: "shop_rate_average"}
LEFT_OUT = "I can’t simulate everything that could go wrong, so I can’t rule out a loss."


class Alpha(Case):
    prompt = "asset_alpha"

    def __init__(self, asset: Asset) -> None:
        super().__init__(asset)
        self.alike = call(asset_comparables, asset_id=asset.slug)
        self.returns = call(asset_returns, asset_id=asset.slug)
        self.market, self.local_yield = self._market()
        self.direct = self._direct()
        self.usual_yield = self.local_yield or self.alike.fact("peer_yield_median")
        # The same area basis on both sides: deeds and listings give carpet, and sponsors leasable.
        pairs = [
            *((self.term("carpet_rate"), self.market.fact(name)) for name in RATES),
            *((self.term("carpet_rate"), self.alike.fact(name)) for name in PREMISES),
            (self.term("rate"), self.alike.fact("peer_rate_median")),
        ]
        self.prices = [usual for _own, usual in pairs if usual]
        usable = [(own, usual) for own, usual in pairs if own and usual and is_enough(usual)]
        self.pair = usable[0] if usable else None
        self.gap = gap_fact(*self.pair) if self.pair else None
        self.stand_ins = [fact for fact in self.returns.facts if fact.qualifier == STOOD_IN]
        # A chance that rounds to nothing would read as a guarantee.
        loss = self.returns.fact("loss_chance")
        self.loss = loss if loss and loss.figure >= 1 else None
        self._score()

    @property
    def facts(self) -> list[Fact]:
        terms = "price yield rate carpet_rate ticket stated_yield stated_return".split()
        found = [
            *map(self.term, terms),
            *map(self.own.fact, ("roll_rent", "roll_unread")),
            *(self.local_yield, self.gap, self.direct, self.score_fact),
            *(*self.alike.facts, *self.market.facts, self.loss),
            *(fact for fact in self.returns.facts if fact.attribute != "loss_chance"),
        ]
        return list(filter(None, found))

    def write(self, draft: Draft) -> None:
        self._say_yield(draft)
        draft.start()
        self._say_returns(draft)
        draft.start()
        self._say_price(draft)

    def append(self, draft: Draft) -> None:
        rows: dict[str, list[Wording | None]] = {}
        for fact in self.alike.facts:
            if fact.subject.kind == "asset":
                row = rows.setdefault(fact.subject.key, [fact.subject, None, None])
                row[1 if fact.attribute == "asset_yield" else 2] = fact
        if rows:
            draft.say_apart(Style.HEADING, "Similar assets")
            own: list[Wording | None] = [self.subject, self.term("yield"), self.term("rate")]
            draft.table(["Asset", "Gross yield", "Price of leasable area"], [own, *rows.values()])
        if self.stand_ins:
            is_of_fees = any(fact.attribute in FEE_ATTRIBUTES for fact in self.stand_ins)
            draft.start(Style.WARNING if is_of_fees else Style.TEXT)
            draft.say("I don’t have the sponsor’s figures for these, so I assumed them:")
            rows_assumed: list[list[Wording]] = [
                [draft.phrase("{f.label}", f=each), each] for each in self.stand_ins
            ]
            draft.table(["Not stated", "Assumed"], rows_assumed)
        if self.returns.scheme:
            draft.say_apart(Style.TEXT, LEFT_OUT)
        super().append(draft)

    def _say_yield(self, draft: Draft) -> None:
        own, usual = self.term("yield"), self.usual_yield
        if own:
            wording = (
                "{own.subject} has a gross yield of {own}: "
                "a yearly rent of {rent} on a price of {price}."
            )
            draft.say(
                wording,
                own=own,
                rent=sure(self.own.fact("roll_rent")),
                price=sure(self.term("price")),
            )
        elif (rent := self.own.fact("roll_rent")) and not rent.value:
            draft.say("The yearly rent of {f.subject} is {f}, as of {f.as_of}.", f=rent)
        else:
            wording = "I don’t have a whole rent roll for {asset}, so I don’t know its yield."
            draft.say(wording, asset=self.subject)
        if self.local_yield:
            wording = "The gross yield on a {f.qualifier} in {f.subject} is {f}."
            draft.say(wording, f=self.local_yield)
        elif usual:
            wording = "The median gross yield of similar assets in {f.subject} is {f} (n={f.n})."
            draft.say(wording, f=usual)
            _say_if_thin(draft, usual)
        else:
            draft.say("I don’t have yields of similar assets nearby to compare it with.")
        if stated := self.term("stated_yield"):
            wording = "The sponsor’s advertised yield for {f.subject} is {f}."
            draft.say(wording, f=stated)

    def _say_returns(self, draft: Draft) -> None:
        found = self.returns.fact
        if net := found("asset_net_return"):
            draft.say(
                "Assuming a sale after {years} and rent growth of {growth} a year, the simulated "
                "yearly return of {net.subject} is {net}, net of fees.",
                years=sure(found("simulation_horizon")),
                growth=sure(found("assumed_rent_growth")),
                net=net,
            )
        else:
            draft.say("I can’t work out a range of returns without rent from a whole rent roll.")
        if stated := self.term("stated_return"):
            draft.say("The sponsor’s advertised return (IRR) is {f}.", f=stated)
        if net is None:
            return
        for fact, wording in (
            (found("asset_fee_drag"), "Fees take {f} out of the yearly return."),
            (found("asset_payout"), "The yearly payout from rent is {f} on average."),
            (found("asset_ticket_proceeds"), "On a ticket of {ticket}, it pays back {f} in all."),
            (self.loss, "The simulated chance of a loss is {f}."),
            (self.direct, "The simulated yearly return on a flat in {f.subject} is {f}."),
        ):
            if fact:
                draft.say_apart(Style.BULLET, wording, f=fact, ticket=self.term("ticket") or "")
        draft.say("These ranges are before your own tax, and are not a promise.")

    def _say_price(self, draft: Draft) -> None:
        if self.pair and self.gap:
            own, usual = self.pair
            basis = "carpet" if own.attribute == "asset_carpet_rate" else "leasable"
            wording = (
                "The price of {own.subject} is {own} of {basis} area, "
                "{gap} {gap.qualifier} its comparables."
            )
            draft.say(wording, own=own, basis=basis, gap=self.gap)
        else:
            if own_rate := self.term("rate") or self.term("carpet_rate"):
                draft.say("{f.label} for {f.subject}: {f}.", f=own_rate)
            draft.say("I don’t have enough prices of the same kind to compare its price.")
        for usual in self.prices:
            sample = "n={f.n}, {f.window}" if usual.sample and usual.sample.end else "n={f.n}"
            draft.say_apart(
                Style.BULLET, f"{{f.label}} in {{f.subject}}: {{f}} ({sample}).", f=usual
            )
        if average := self.market.fact(_AVERAGES.get(self.asset.use, "")):
            draft.say_apart(
                Style.BULLET, "{f.label} in {f.subject}, as of {f.as_of}: {f}.", f=average
            )
        if self.pair:
            _say_if_thin(draft, self.pair[1])

    def _market(self) -> tuple[ToolResult, Fact | None]:
        area = asset_area(self.asset)
        where = {"entity_type": "micromarket", "entity_id": area and area.subject.key}
        if area and self.asset.use == Use.RESIDENTIAL:
            medians = [f"{basis}_{of}_median" for basis in BASES for of in ("rent", "price")]
            sized = call(
                search, **where, attributes_requested=medians, filters={"bedrooms": USUAL_BEDROOMS}
            )
            return _only(call(search, **where, attributes_requested=RATES), RATES), gross_yield_of(
                sized
            )
        if area and (average := _AVERAGES.get(self.asset.use)):
            return _only(call(search, **where, attributes_requested=[average]), (average,)), None
        return ToolResult(), None

    def _direct(self) -> Fact | None:
        """For homes, the alternative is to own one. It too is taken before the owner's tax."""
        if not (self.local_yield and self.returns.scheme and self.asset.place):
            return None
        try:
            run = call(
                simulate,
                asset_attributes={"city": self.asset.place.name, "bedrooms": USUAL_BEDROOMS},
                assumptions={"income_tax_rate": 0, "capital_gains_tax": 0},
                horizon_years=self.returns.scheme.years,
                n_paths=4_000,
            )
        except BadInputError:
            return None
        irr = run.fact("irr")
        return irr and irr.model_copy(update={"subject": self.asset.place.subject})

    def _score(self) -> None:
        own, usual, drag = self.term("yield"), self.usual_yield, self.returns.fact("asset_fee_drag")
        points, inputs = {}, []
        if own and usual and is_enough(usual) and usual.figure:
            points["yield"] = scaled(own.figure / usual.figure, none_at=0.75, full_at=1.25)
            inputs += [own, usual]
        if self.pair and self.gap:
            ratio = self.pair[0].figure / self.pair[1].figure
            points["price"] = scaled(ratio, none_at=1.25, full_at=0.75)
            inputs.append(self.gap)
        are_stated = all(self.term(name) for name in FEES if name != "hurdle")
        if drag and isinstance(drag.value, Band) and are_stated:
            points["fees"] = scaled(drag.value.p50, none_at=4, full_at=0)
            inputs.append(drag)
        self.score, self.score_fact = ALPHA.apply(self.subject, points, inputs)


def _only(result: ToolResult, attributes: tuple[str, ...]) -> ToolResult:
    return ToolResult(facts=[fact for fact in result.facts if fact.attribute in attributes])


def _say_if_thin(draft: Draft, fact: Fact) -> None:
    if fact.sample and fact.sample.is_thin:
        draft.say("That is limited data.")

"""Risk: tenants, expiry, title, zone and exit, with the gravest first."""

from collections.abc import Callable

from audit.toolbox import ToolResult
from canonical.models import Entity
from canonical.tools.score import score
from documents.narratives.gathering import bar_in
from documents.tools.rag import rag
from fractional.analysis.limits import limits_of
from fractional.analysis.roll import WITHIN_HOLD
from fractional.analysis.scores import RISK, scaled
from fractional.models import Asset
from fractional.selectors.assets import asset_documents, term_facts
from fractional.writing.case import Case, call, figure_or_none, sure
from proppie.drafts import Draft, Style
from proppie.facts import Fact, Span
from proppie.jsonlines import BadInputError

TITLE_SIGNS = ("title_gaps_count", "title_charges_open", "title_litigation_count")
# Listed units can be offered for sale on an exchange. Shares in a private company cannot.
_EXIT_POINTS: dict[str, int] = {Asset.Structure.SM_REIT: 35, Asset.Structure.SPV: 75}
_OUTSIDE_LIMITS_POINTS = 25


class Risk(Case):
    prompt = "asset_risk"

    def __init__(self, asset: Asset) -> None:
        super().__init__(asset)
        of_project = _scores(asset.project, "title_clarity")
        self.bar = bar_in(of_project)
        self.title = self.own if any(map(self.own.fact, TITLE_SIGNS)) else of_project
        self.zone = _scores(asset.place, "zone_risk").fact("zone_risk")
        self.limits = limits_of(term_facts(asset)) if asset.structure else []
        self.outside = [limit for limit in self.limits if limit.is_outside]
        self.is_reit = asset.structure == Asset.Structure.SM_REIT
        self.passage = self._passage()
        self.points = self._points()
        inputs = [
            *map(self.own.fact, ("roll_largest_share", "roll_wale", "roll_vacancy")),
            *(self.title.fact("title_clarity"), self.zone, self.term("structure")),
        ]
        self.score, self.score_fact = RISK.apply(self.subject, self.points, [*filter(None, inputs)])

    @property
    def facts(self) -> list[Fact]:
        found = [
            *(fact for fact in self.own.facts if fact.attribute.startswith("roll_")),
            *map(self.term, ("structure", "holding_years", "lock_in_months", "exit_fee")),
            *map(self.title.fact, (*TITLE_SIGNS, "title_clarity")),
            *(fact for limit in self.outside for fact in limit),
            *(self.zone, self.passage, self.bar, self.score_fact),
        ]
        return list(filter(None, found))

    def write(self, draft: Draft) -> None:
        if self.outside and self.is_reit:
            wording = "The stated terms of {asset} are outside the limits for an SM REIT."
            draft.say_apart(Style.WARNING, wording, asset=self.subject)
        topics: list[tuple[str, tuple[str, ...], Callable[[Draft], None]]] = [
            ("Tenants", ("tenants", "vacancy"), self._say_tenants),
            ("Lease expiry", ("expiry",), self._say_expiry),
            ("Title", ("title",), self._say_title),
            ("Exit", ("exit",), self._say_exit),
            ("Zone", ("zone",), self._say_zone),
        ]
        # What is unknown ranks as middling here: it is neither good news nor the headline.
        gravity = {key: 50 if each is None else each for key, each in self.points.items()}
        for heading, _keys, say in sorted(
            topics, key=lambda t: -max(map(gravity.__getitem__, t[1]))
        ):
            draft.say_apart(Style.HEADING, heading)
            say(draft)

    def append(self, draft: Draft) -> None:
        if self.outside:
            draft.say_apart(Style.HEADING, "SM REIT limits")
            if self.is_reit:
                draft.say("These stated terms are outside the limits for an SM REIT:")
            else:
                draft.say(
                    "The limits for an SM REIT do not bind an SPV. These terms are outside them:"
                )
        for rule, stated in self.outside:
            limit = "range" if isinstance(rule.value, Span) else "floor"
            wording = "{f.label}: {f}, against the rule’s " + limit + " of {rule}."
            draft.say_apart(Style.BULLET, wording, f=sure(stated), rule=rule)
        years = [
            fact
            for fact in self.own.facts
            if fact.attribute == "roll_expiring_share" and fact.qualifier != WITHIN_HOLD
        ]
        if years:
            draft.say_apart(Style.HEADING, "Expiry by year")
            rows = [(draft.phrase("{f.qualifier}", f=fact), fact) for fact in years]
            draft.table(["Year", "Share of rent expiring"], rows)
        super().append(draft)

    def _say_tenants(self, draft: Draft) -> None:
        found = self.own.fact
        if largest := found("roll_largest_share"):
            if (tenants := sure(found("roll_tenants"))).figure == 1:
                wording = (
                    "{f.subject} has {n} tenant, {f.qualifier}, whose share of the rent is {f}."
                )
            else:
                wording = (
                    "{f.subject} has {n} tenants, "
                    "and the largest, {f.qualifier}, pays {f} of the rent."
                )
            draft.say(wording, f=largest, n=tenants)
        elif not found("roll_tenants"):
            wording = "I don’t have a rent roll for {asset}, so I don’t know who its tenants are."
            draft.say(wording, asset=self.subject)
        if vacancy := found("roll_vacancy"):
            draft.say("Vacancy is {f} of the area.", f=vacancy)
        elif largest:
            draft.say("I don’t know how much of it is vacant.")

    def _say_expiry(self, draft: Draft) -> None:
        found = self.own.fact
        if not (wale := found("roll_wale")):
            draft.say("I don’t have enough expiry dates to say when its leases end.")
            return
        draft.say(
            "The leases of {f.subject} have {f} left on average, weighted by rent (WALE).", f=wale
        )
        if locked := found("roll_lock_in"):
            draft.say("The average time left in lock-in is {f}.", f=locked)
        else:
            draft.say("I don’t know the tenants’ lock-ins.")
        if expiring := found("roll_expiring_share", WITHIN_HOLD):
            wording = "Leases for {f} of the rent expire within the holding period."
            draft.say(wording, f=expiring)
        if overdue := found("roll_overdue_share"):
            draft.say("Leases for {f} of the rent are already past expiry.", f=overdue)
        if undated := found("roll_undated_share"):
            draft.say("{f.label}: {f}.", f=undated)

    def _say_title(self, draft: Draft) -> None:
        if not (signs := list(filter(None, map(self.title.fact, TITLE_SIGNS)))):
            wording = (
                "I don’t have a title report for {asset}, so I don’t know the state of its title."
            )
            draft.say(wording, asset=self.subject)
            return
        if clarity := self.title.fact("title_clarity"):
            whose = "" if self.title is self.own else ", its project,"
            draft.say("{f.label} for {f.subject}{whose} is {f}.", f=clarity, whose=whose)
        for fact in signs:
            draft.say_apart(Style.BULLET, "{f.label}: {f}.", f=fact)
        draft.say("Whether a title is sound is a question for a lawyer.")

    def _say_exit(self, draft: Draft) -> None:
        if structure := self.term("structure"):
            draft.say("The stated structure of {f.subject} is an {f}.", f=structure)
            draft.say(
                "I don’t know whether you could find a buyer for your share, or at what price."
            )
        else:
            draft.say(
                "I don’t know the structure of {asset}, or how you could sell.", asset=self.subject
            )
        for name, wording in (
            ("holding_years", "The stated holding period is {f}."),
            ("lock_in_months", "The investors’ lock-in is {f}."),
            ("exit_fee", "The exit fee is {f} of the sale."),
        ):
            if fact := self.term(name):
                draft.say(wording, f=fact)
        if self.passage:
            draft.say("From {f.source}, {f.locator}: {f}", f=self.passage)

    def _say_zone(self, draft: Draft) -> None:
        if self.zone:
            draft.say("{f.label} for {f.subject} is {f}.", f=self.zone)
            draft.say("For Zone Risk, higher means more risk.")
        else:
            draft.say("I don’t have enough data to score its area.")

    def _passage(self) -> Fact | None:
        if not asset_documents(self.asset).exclude(doc_type="title_report").exists():
            return None
        query = "exit transfer sell units shares liquidity"
        found = call(rag, query=query, entity_ids=[self.subject.key], doc_types=["other"], top_k=1)
        return next(iter(found.facts), None)

    def _points(self) -> dict[str, float | None]:
        def of(attribute: str) -> float | None:
            return None if self.asset.roll_unread else figure_or_none(self.own.fact(attribute))

        clarity = figure_or_none(self.title.fact("title_clarity"))
        leaving = _EXIT_POINTS.get(self.asset.structure)
        if leaving and self.outside and self.is_reit:
            leaving += _OUTSIDE_LIMITS_POINTS
        return {
            "tenants": scaled(of("roll_largest_share"), none_at=10, full_at=100),
            "expiry": scaled(of("roll_wale"), none_at=8, full_at=1),
            "vacancy": scaled(of("roll_vacancy"), none_at=0, full_at=30),
            "title": None if clarity is None else 100 - clarity,
            "zone": figure_or_none(self.zone),
            "exit": leaving and min(leaving + (self.asset.lock_in_months or 0) / 2, 100),
        }


def _scores(entity: Entity | None, score_id: str) -> ToolResult:
    """A project may be known only by its number, and a place may lie beyond the gazetteer."""
    try:
        return call(score, entity_id=entity.key, score_ids=[score_id]) if entity else ToolResult()
    except BadInputError:
        return ToolResult()

"""What the list and the asset page show of an asset, and where its citations open."""

from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone
from django.utils.crypto import salted_hmac

from fractional.analysis.returns import FEE_ATTRIBUTES, STOOD_IN
from fractional.analysis.roll import Roll
from fractional.models import Asset
from fractional.services.summaries import told_of
from fractional.shapes import Told
from proppie import formats
from proppie.answers import Answer
from proppie.facts import Band
from proppie.presenting.holders import SourceRoute

TITLES = {"alpha": "Yield, price and returns", "risk": "Risks", "portfolio_fit": "Your portfolio"}
SCORE_NAMES = {"alpha": "Alpha", "risk": "Asset Risk", "portfolio_fit": "Portfolio Fit"}


def edition_of(kind: str, answer: Answer) -> str:
    """It changes with the facts, so that a link on an old page never opens another figure."""
    cited = answer.model_dump_json(include={"citations"})
    return f"{kind}-{salted_hmac('edition', cited, algorithm='sha256').hexdigest()[:12]}"


def holder_of(asset: Asset, kind: str, answer: Answer) -> SourceRoute:
    return SourceRoute("fractional:source", (asset.slug, edition_of(kind, answer)))


@dataclass
class Card:
    asset: Asset
    told: Told

    @property
    def title(self) -> str:
        return TITLES[self.told.type]

    @property
    def score_name(self) -> str:
        return SCORE_NAMES[self.told.type]

    @cached_property
    def holder(self) -> SourceRoute:
        return holder_of(self.asset, self.told.type, self.told.answer)


@dataclass
class Headline:
    """The few figures that stand for an asset. None is "not known", and never a zero."""

    asset: Asset

    @cached_property
    def summaries(self) -> dict[str, Told]:
        return {each.type: told_of(each, self.asset) for each in self.asset.summaries.all()}

    @property
    def tiles(self) -> list[tuple[str, str | None]]:
        asset, roll = self.asset, Roll(self.asset, timezone.localdate())
        gross, wale = roll.gross_yield, roll.wale
        return [
            ("Minimum ticket", asset.ticket and formats.rupees_in_words(asset.ticket)),
            ("Gross yield", None if gross is None else f"{gross:g}%"),
            ("Simulated yearly return, net", self._net_return()),
            ("Leases left (WALE)", None if wale is None else formats.value_text(wale, "years")),
        ]

    def _net_return(self) -> str | None:
        if "alpha" not in self.summaries:
            return "pending"
        facts = [each.fact for each in self.summaries["alpha"].answer.citations.values()]
        stood_in = {fact.attribute for fact in facts if fact.qualifier == STOOD_IN}
        for fact in facts:
            if fact.attribute == "asset_net_return" and isinstance(band := fact.value, Band):
                caveat = ", with assumed fees" if stood_in & FEE_ATTRIBUTES else ""
                return f"{band.p20:g}% to {band.p80:g}%{caveat}"
        return None

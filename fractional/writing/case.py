"""What the three summaries share: their tools, their shape and their standing warnings."""

from abc import ABC, abstractmethod
from typing import Any, TypeVar

from audit.toolbox import Tool, ToolResult
from fractional.analysis.scores import AssetScore
from fractional.models import Asset
from fractional.provenance import is_sponsors
from fractional.tools.assets import asset as asset_tool
from proppie.drafts import Draft, Style
from proppie.facts import Fact

Result = TypeVar("Result", bound=ToolResult)

# All that the summary agent may call.
MANIFEST = (
    "asset",
    "asset_comparables",
    "asset_returns",
    "search",
    "rag",
    "score",
    "simulate",
    "costs",
)


def call(tool: Tool[Any, Result], /, **inputs: Any) -> Result:
    if tool.name not in MANIFEST:
        raise LookupError(f"The summary agent may not call {tool.name}.")
    return tool(inputs)


def sure(fact: Fact | None) -> Fact:
    """A fact that always comes with one that is in hand."""
    assert fact
    return fact


def figure_or_none(fact: Fact | None) -> float | None:
    return fact.figure if fact else None


class Case(ABC):
    """Making one gathers its facts. A model may write in place of `write`, but not of `append`."""

    prompt: str
    score: AssetScore
    score_fact: Fact
    bar: Fact | None = None

    def __init__(self, asset: Asset) -> None:
        self.asset, self.subject = asset, asset.entity.subject
        self.own = call(asset_tool, asset_id=asset.slug)

    @property
    @abstractmethod
    def facts(self) -> list[Fact]: ...

    @abstractmethod
    def write(self, draft: Draft) -> None: ...

    def append(self, draft: Draft) -> None:
        if unread := self.own.fact("roll_unread"):
            wording = "The rent roll is incomplete. {f.label}: {f}."
            draft.say_apart(Style.WARNING, wording, f=unread)
        draft.start()
        if self.score.value is None:
            draft.say("{f.qualifier}: {f}.", f=self.score_fact)
        else:
            draft.say("{f.label}: {f}.", f=self.score_fact)
        draft.start(Style.NOTE)
        if any(map(is_sponsors, self.facts)):
            draft.say("I have not checked the sponsor’s own statements, which these figures use.")
        draft.say("This is information, not investment advice.")
        draft.start()

    def term(self, name: str) -> Fact | None:
        return self.own.fact(f"asset_{name}")

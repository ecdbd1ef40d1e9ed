from typing import Protocol
from uuid import UUID

from django.db.models import TextChoices


class Scope(TextChoices):
    """What a key may call. Every view names one."""

    WIDGETS = "widgets", "Market widgets, and the rows behind them"
    NARRATIVES = "narratives", "Delay forensics and counterfactuals"
    RECORDS = "records", "Projects, developers, micromarkets, transactions and GRs"
    SCORES = "scores", "Developer trust, title clarity and zone risk"
    COSTS = "costs", "The costs of a purchase"
    SIMULATIONS = "simulations", "Simulations, and your organisation’s jobs"
    ASSETS = "assets", "Fractional assets and their summaries"
    USAGE = "usage", "Your organisation’s usage"
    PORTFOLIO = "portfolio", "Portfolio fit, from the key maker’s own holdings and situation"


# Keys get passed round a team, so the scope that reads a person's own data must be asked for.
DEFAULT_SCOPES = [scope for scope in Scope.values if scope != Scope.PORTFOLIO]


class Credential(Protocol):
    """What `request.auth` offers to an app that cannot import the key's model."""

    scopes: list[str]
    # Who made the key; None for one made from the command line.
    holder_id: UUID | None

    @property
    def actor(self) -> str: ...

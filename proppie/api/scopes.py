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

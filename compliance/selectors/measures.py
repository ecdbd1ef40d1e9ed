"""How generations are going. Each measure reads a bounded number of rows, through an index."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Avg, Count, Max, Q, QuerySet, Sum
from django.utils import timezone

from audit.models import Entry
from compliance.models import Generation, PromptVersion, Spend
from compliance.models.generations import CACHE
from proppie.reports import p95

WINDOW = timedelta(hours=24)
MOST_MEASURED = 10_000
Z_95 = 1.96

Outcome = Generation.Outcome


@dataclass(frozen=True)
class Rate:
    hits: int = 0
    n: int = 0

    @property
    def share(self) -> float | None:
        return self.hits / self.n if self.n else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for few trials and near 100%."""
        spread = Z_95 * math.sqrt(self.hits * (self.n - self.hits) / (self.n or 1) + Z_95**2 / 4)
        middle, whole = self.hits + Z_95**2 / 2, self.n + Z_95**2
        return max((middle - spread) / whole, 0), min((middle + spread) / whole, 1)

    def against(self, other: "Rate") -> str:
        """`better` or `worse` if Newcombe's 95% interval for the difference leaves out zero."""
        if self.share is None or other.share is None:
            return ""
        if self._is_above(other):
            return "better"
        return "worse" if other._is_above(self) else "too close to call"

    def _is_above(self, other: "Rate") -> bool:
        mine, theirs = self.hits / self.n, other.hits / other.n
        return mine - theirs > math.hypot(mine - self.interval[0], other.interval[1] - theirs)


def generations_recent() -> QuerySet[Generation]:
    """The last day's or, if there were more, the latest `MOST_MEASURED`."""
    recent = Generation.objects.filter(at__gte=timezone.now() - WINDOW)
    edge = recent.order_by("-at").values_list("at", flat=True)[MOST_MEASURED - 1 :].first()
    return recent.filter(at__gte=edge) if edge else recent


def quality_measure() -> dict[str, Any]:
    recent = generations_recent()
    counts = recent.aggregate(
        total=Count("pk"),
        passed=Count("pk", filter=Q(outcome=Outcome.VERIFIED)),
        retried=Count("pk", filter=Q(outcome=Outcome.RETRIED)),
        unavailable=Count("pk", filter=Q(outcome=Outcome.UNAVAILABLE)),
        cached=Count("pk", filter=Q(writer=CACHE)),
        for_a_model=Count("prompt"),
    )
    by_writer = recent.values("task", "writer").annotate(
        n=Count("pk"),
        passed=Count("pk", filter=Q(outcome=Outcome.VERIFIED)),
        mean_tokens=Avg("tokens"),
        mean_rupees=Avg("rupees"),
    )
    return counts | {
        "pass_rate": Rate(counts["passed"], counts["total"] - counts["unavailable"]),
        "cache_rate": Rate(counts["cached"], counts["for_a_model"]),
        "writers": list(by_writer.order_by("-n", "task", "writer")),
    }


def latency_measure() -> dict[str, Any]:
    """Of whole turns, as the buyer waited for them."""
    turns = Entry.objects.filter(action="broker.answered", at__gte=timezone.now() - WINDOW)
    latest = turns.order_by("-at").values_list("latency_us", flat=True)[:MOST_MEASURED]
    times = [each / 1000 for each in latest]
    if not times:
        return {"turns": 0, "p50": None, "p95": None}
    slow = p95(times) if times[1:] else times[0]
    return {"turns": len(times), "p50": statistics.median(times), "p95": slow}


def spend_today() -> dict[str, Any]:
    cap, user_cap = settings.MODEL_RUPEES_PER_DAY, settings.MODEL_RUPEES_PER_USER_DAY
    of_a_user = Q(owner__isnull=False)
    spent = Spend.objects.filter(day=timezone.localdate()).aggregate(
        total=Sum("rupees", filter=Q(owner=None), default=0),
        most_by_one=Max("rupees", filter=of_a_user, default=0),
        users_capped=Count("pk", filter=of_a_user & Q(rupees__gte=user_cap)),
    )
    return spent | {"cap": cap, "user_cap": user_cap}


def thumbs_given(*, trace_ids: Sequence[UUID]) -> dict[UUID, bool | None]:
    rated = Generation.objects.filter(trace_id__in=trace_ids).exclude(was_helpful=None)
    return dict.fromkeys(trace_ids) | dict(rated.values_list("trace_id", "was_helpful"))


def prompts_compare(
    *, versions: Sequence[PromptVersion], since: datetime | None = None
) -> dict[int, list[Rate]]:
    """By version's id: compliance rate, citation accuracy and thumbs.

    A replay from the cache and a provider's outage say nothing of a prompt, and are left out.
    """
    rows = Generation.objects.filter(at__gte=since) if since else Generation.objects.all()
    first, *rest = (
        rows.filter(prompt=version).order_by("-at").values("pk")[:MOST_MEASURED]
        for version in versions
    )
    tallies = (
        Generation.objects.filter(pk__in=first.union(*rest, all=True) if rest else first)
        .exclude(Q(writer=CACHE) | Q(outcome=Outcome.UNAVAILABLE))
        .values_list("prompt")
        .annotate(
            passed=Count("pk", filter=Q(outcome=Outcome.VERIFIED)),
            n=Count("pk"),
            wrong=Sum("miscited"),
            checked=Sum("sentences"),
            liked=Count("pk", filter=Q(was_helpful=True)),
            rated=Count("was_helpful"),
        )
    )
    return {version.pk: [Rate()] * 3 for version in versions} | {
        pk: [Rate(passed, n), Rate(checked - wrong, checked), Rate(liked, rated)]
        for pk, passed, n, wrong, checked, liked, rated in tallies
    }

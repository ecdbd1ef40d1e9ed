"""Background work for a model. An app lists its `JOBS` in its `batches` module."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from django.conf import settings
from django.utils import timezone

from compliance.batching.answers import answers_request, standing_get
from compliance.batching.questions import AnItem, Question, Shape
from compliance.door import ModelUnavailableError, Tier, tier_is_configured
from compliance.door.spending import cap_reached
from compliance.door.visit import BudgetSpentError
from compliance.models import Spend
from proppie.discovery import discover
from proppie.holds import held
from proppie.jsonlines import BadInputError

Row = TypeVar("Row")

ALL = "all"


@dataclass
class Run:
    job: str
    # The most items that it may send to a model.
    limit: int
    asked: int = 0
    refused: int = 0
    stored: int = 0
    rupees: Decimal = Decimal(0)
    stopped: str = ""

    def __str__(self) -> str:
        counts = f"{self.asked} asked, {self.refused} refused, {self.stored} stored"
        ending = f" Stopped: {self.stopped}." if self.stopped else ""
        return f"{self.job}: {counts}, ₹{self.rupees:.2f}.{ending}"

    def before_request(self) -> None:
        """Batches stop short of the day's cap, so that some of it is always left for buyers."""
        if cap := cap_reached(owner=None):
            raise BudgetSpentError(cap)
        ceiling = settings.MODEL_BATCH_SHARE * settings.MODEL_RUPEES_PER_DAY
        if Spend.objects.filter(day=timezone.localdate(), owner=None, rupees__gte=ceiling).exists():
            raise BudgetSpentError("the rest of the daily spend cap is kept for buyers")

    def is_full(self, taken: int) -> bool:
        if taken >= self.limit:
            self.stopped = f"the limit of {self.limit} items is reached; run it again for more"
        return taken >= self.limit


@dataclass(frozen=True)
class Job:
    name: str
    tier: Tier
    work: Callable[[Run], None]


def job_of(
    name: str,
    question: Question[AnItem, Shape],
    *,
    due: Callable[[], Iterable[tuple[Row, AnItem]]],
    store: Callable[[Row, Shape, str], bool],
) -> Job:
    """`store` takes a row, its answer and the method, and says whether anything changed.

    An answer is kept before it is stored, so a run that dies between the two loses nothing.
    """

    def work(run: Run) -> None:
        rows: dict[str, list[Row]] = defaultdict(list)
        fresh: list[AnItem] = []
        retried: list[AnItem] = []
        for row, item in due():
            standing, digest = standing_get(question=question, item=item), question.digest(item)
            if standing.answer is not None:
                run.stored += store(row, standing.answer, standing.method)
            elif not standing.is_settled:
                if digest not in rows:
                    if run.is_full(len(rows)):
                        break
                    (retried if standing.tries else fresh).append(item)
                rows[digest].append(row)
        # A second try is made alone, in case a neighbour spoilt the first.
        for group in (*question.groups(fresh), *([item] for item in retried)):
            run.before_request()
            visit = question.visit(len(group))
            try:
                standings = answers_request(question=question, items=group, visit=visit)
            finally:
                run.rupees += visit.rupees
            run.asked += len(group)
            for item, standing in zip(group, standings, strict=True):
                if standing.answer is None:
                    run.refused += 1
                    continue
                for row in rows[question.digest(item)]:
                    run.stored += store(row, standing.answer, standing.method)

    return Job(name, question.tier, work)


def jobs_named(names: Iterable[str]) -> Iterator[Job]:
    known = {job.name: job for each in discover("batches") for job in getattr(each, "JOBS", ())}
    wanted = list(names)
    if unknown := [name for name in wanted if name not in {*known, ALL}]:
        raise BadInputError(f"No job {unknown[0]!r}. Choose from: {', '.join([*known, ALL])}.")
    return (job for name, job in known.items() if {name, ALL} & set(wanted))


def job_run(*, job: Job, limit: int) -> Run:
    run = Run(job.name, limit)
    if not tier_is_configured(job.tier):
        run.stopped = "no model is configured"
        return run
    with held(f"batch:{job.name}") as is_ours:
        try:
            if is_ours:
                run.before_request()
                job.work(run)
            else:
                run.stopped = "it is already running"
        except ModelUnavailableError as error:
            run.stopped = str(error)
    return run

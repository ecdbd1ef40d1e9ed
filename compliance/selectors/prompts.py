from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from compliance.models import PromptVersion
from compliance.selectors.measures import Rate, prompts_compare

MOST_COMPARED = 6

Status = PromptVersion.Status


@dataclass(frozen=True)
class Comparison:
    live: PromptVersion
    trial: PromptVersion | None
    since: datetime | None
    # Each version with its rates, and how each rate stands against the live version's.
    compared: list[tuple[PromptVersion, list[tuple[Rate, str]]]]


def comparison_of(*, version: PromptVersion) -> Comparison:
    """A version beside the live one, any on trial, and those that were served before."""
    family = PromptVersion.objects.filter(name=version.name).order_by("-number")
    serving = {each.status: each for each in family.filter(status__in=[Status.LIVE, Status.TRIAL])}
    live, trial = serving[Status.LIVE], serving.get(Status.TRIAL)
    once_served = family.filter(Q(approver__isnull=False) | Q(number=1))
    past = once_served.filter(status=Status.RETIRED)[:MOST_COMPARED]
    # Questions change from week to week, so a trial is judged only on the days it has run.
    since = trial.approved_at if trial and version.status != Status.RETIRED else None
    versions = list(dict.fromkeys(filter(None, [live, trial, version, *([] if since else past)])))
    rates = prompts_compare(versions=versions, since=since)
    compared = [
        (each, [(a, a.against(b)) for a, b in zip(rates[each.pk], rates[live.pk], strict=True)])
        for each in versions
    ]
    return Comparison(live, trial, since, compared)

from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.http import Http404
from django.urls import reverse
from pydantic.json_schema import SkipJsonSchema
from rest_framework.request import Request
from rest_framework.response import Response

from analytix.api.access import key_of
from analytix.models import Job
from analytix.services.jobs import TooManyJobsError, job_create, job_outcome
from analytix.tasks.jobs import job_work
from canonical.simulation.planning import plan_of
from canonical.simulation.shapes import Asset, SimulateInput, SimulateResult
from canonical.tools.simulate import simulate
from proppie.api.errors import Refusal
from proppie.api.scopes import Scope
from proppie.api.shapes import Figure, Shape
from proppie.api.views import ApiView, operation
from proppie.work import task_send

# Paths × years. The default number of paths is answered at once, at any horizon.
MOST_STEPS_AT_ONCE = 400_000
POLL_SECONDS = 2
JOBS_LISTED = 100


class SimulationInput(SimulateInput):
    asset_attributes: Asset
    job_id: SkipJsonSchema[None] = None


class Simulation(Shape, SimulateResult):
    """Until it is done, it holds the assumptions but no outcome."""

    status: Job.Status  # type: ignore[assignment]
    facts: list[Figure]  # type: ignore[assignment]

    @classmethod
    def of(cls, result: SimulateResult, **changes: Any) -> Self:
        return cls(**dict(result) | {"facts": Figure.all_of(result.facts)} | changes)


class JobRow(Shape):
    job_id: UUID
    status: Job.Status
    created_at: datetime


class JobList(Shape):
    results: list[JobRow]


class SimulationsView(ApiView):
    scope = Scope.SIMULATIONS

    @operation("List jobs", returns=JobList)
    def get(self, request: Request) -> JobList:
        """Your organisation's latest 100 long runs, newest first. Each is kept for 30 days."""
        jobs = key_of(request).organisation.jobs.defer("plan", "result").order_by("-created_at")
        return JobList(
            results=[
                JobRow(job_id=job.pk, status=Job.Status(job.status), created_at=job.created_at)
                for job in jobs[:JOBS_LISTED]
            ]
        )

    @operation(
        "Run a simulation",
        returns=Simulation,
        body=SimulationInput,
        also={202: "Accepted as a job. Poll the URL in the `Location` header."},
        example={
            "asset_attributes": {"property_value": 8_000_000, "city": "Rupakwadi"},
            "horizon_years": 5,
        },
    )
    def post(self, request: Request, body: SimulationInput) -> Simulation | Response:
        """The range of outcomes from buying, holding and selling: p20, p50 and p80.

        Past 400,000 `n_paths` × `horizon_years` it becomes a job. A seed always gives one result.
        """
        if body.n_paths * body.horizon_years <= MOST_STEPS_AT_ONCE:
            return Simulation.of(simulate(body))
        try:
            job = job_create(key=key_of(request), plan=plan_of(body, body.asset_attributes))
        except TooManyJobsError as error:
            raise Refusal(str(error), code="too_many_jobs", wait=5 * POLL_SECONDS) from None
        task_send(job_work, str(job.pk))
        response = _job_response(job, status=202)
        response["Location"] = request.build_absolute_uri(reverse("api:job", args=[job.pk]))
        return response


class JobView(ApiView):
    """Poll until `status` is `done` or `failed`. Polling uses none of the monthly quota."""

    scope, is_metered = Scope.SIMULATIONS, False

    @operation("Get a job", returns=Simulation)
    def get(self, request: Request, job_id: UUID) -> Response:
        if not (job := key_of(request).organisation.jobs.filter(pk=job_id).first()):
            raise Http404("Your organisation has no such job. Jobs are kept for 30 days.")
        return _job_response(job, status=200)


def _job_response(job: Job, *, status: int) -> Response:
    simulation = Simulation.of(job_outcome(job=job), status=job.status, job_id=job.pk)
    headers = {} if job.is_finished else {"Retry-After": str(POLL_SECONDS)}
    return Response(simulation, status=status, headers=headers)

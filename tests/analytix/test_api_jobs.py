from datetime import timedelta

import pytest
from django.utils import timezone

from analytix.models import Job
from analytix.services.jobs import MOST_ATTEMPTS, MOST_UNFINISHED, job_create
from analytix.tasks.jobs import job_work, jobs_sweep
from canonical.simulation.planning import plan_of
from canonical.simulation.shapes import SimulateInput
from canonical.tools.simulate import simulate
from tests.analytix.calling import refusal
from tests.keys import keyed_client

PATH, JSON = "/api/v1/simulations/", "application/json"
SHORT = {"asset_attributes": {"property_value": 8_000_000, "city": "Pune"}, "n_paths": 100}
LONG = SHORT | {"n_paths": 80_001}


@pytest.fixture
def api(db):
    return keyed_client()


def unsent(api, **state):
    """A job whose message never reached a worker."""
    request = SimulateInput.model_validate(SHORT)
    job = job_create(key=api.key, plan=plan_of(request, request.asset_attributes))
    Job.objects.filter(pk=job.pk).update(**state)
    return f"{PATH}{job.pk}/"


def test_a_short_run_is_answered_at_once(api):
    answer = api.post(PATH, SHORT, JSON).json()
    assert (answer["status"], answer["job_id"]) == ("done", None)
    assert answer["wealth_paths"] == simulate(SHORT).wealth_paths


def test_a_long_run_is_a_job_that_only_its_organisation_sees(api):
    accepted = api.post(PATH, LONG, JSON)
    assert (accepted.status_code, accepted.json()["status"]) == (202, "queued")
    done = keyed_client(organisation=api.key.organisation).get(accepted["Location"]).json()
    assert (done["status"], done["wealth_paths"]) == ("done", simulate(LONG).wealth_paths)
    assert [job["job_id"] for job in api.get(PATH).json()["results"]] == [done["job_id"]]
    stranger = keyed_client()
    assert refusal(stranger.get(accepted["Location"])) == (404, "not_found")
    assert stranger.get(PATH).json()["results"] == []
    by_body = stranger.post(PATH, SHORT | {"job_id": done["job_id"]}, JSON)
    assert refusal(by_body) == (400, "invalid")


def test_a_second_delivery_changes_nothing(api):
    path = unsent(api)
    assert api.get(path)["Retry-After"]
    job_work(str(Job.objects.get().pk))
    finished = Job.objects.values().get()
    job_work(str(finished["id"]))
    assert Job.objects.values().get() == finished
    assert api.get(path).json()["irr"]


def test_the_sweep_finishes_what_was_lost_and_gives_up_on_what_keeps_dying(api):
    earlier = timezone.now() - timedelta(minutes=2)
    paths = [
        unsent(api),
        unsent(api, touched_at=earlier),
        unsent(api, touched_at=earlier, status="running", attempts=1),
        unsent(api, touched_at=earlier, status="running", attempts=MOST_ATTEMPTS),
    ]
    old = unsent(api, created_at=earlier - timedelta(days=30))
    jobs_sweep()
    assert [api.get(path).json()["status"] for path in paths] == [
        "queued",
        "done",
        "done",
        "failed",
    ]
    assert api.get(old).status_code == 404


def test_an_organisation_cannot_fill_the_queue(api):
    for _ in range(MOST_UNFINISHED):
        unsent(api)
    assert refusal(api.post(PATH, LONG, JSON)) == (429, "too_many_jobs")
    assert refusal(api.post(PATH, LONG | {"n_paths": 10**7}, JSON)) == (400, "invalid")

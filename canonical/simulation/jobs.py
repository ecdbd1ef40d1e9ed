"""Large runs wait in the cache for the worker. Fetching one logs its result like any other."""

from uuid import UUID, uuid4

from django.core.cache import cache
from django.utils import translation
from django.utils.translation import gettext as _

from audit.log import step_logged
from canonical.simulation.results import result_of, result_unrun
from canonical.simulation.shapes import Plan, SimulateResult
from proppie.holds import held
from proppie.jsonlines import BadInputError

KEPT_SECONDS = 24 * 60 * 60


def job_create(*, plan: Plan) -> UUID:
    job_id = uuid4()
    cache.set(
        _key(job_id, "plan"), (plan.model_dump_json(), translation.get_language()), KEPT_SECONDS
    )
    return job_id


def job_run(*, job_id: UUID) -> None:
    with held(f"simulation:{job_id}") as is_ours:
        if is_ours and job_is_owed(job_id=job_id):
            _run(job_id)


def job_is_owed(*, job_id: UUID) -> bool:
    return cache.has_key(_key(job_id, "plan")) and not cache.has_key(_key(job_id, "result"))


def _run(job_id: UUID) -> None:
    with step_logged("simulation.run", job_id=str(job_id)):
        try:
            plan, language = _plan(job_id)
            with translation.override(language):
                cache.set(_key(job_id, "result"), result_of(plan).model_dump_json(), KEPT_SECONDS)
        except Exception:
            # Or whoever polls would wait for ever.
            cache.delete(_key(job_id, "plan"))
            raise


def job_result(*, job_id: UUID) -> SimulateResult:
    if done := cache.get(_key(job_id, "result")):
        result = SimulateResult.model_validate_json(done)
    else:
        result = result_unrun(_plan(job_id)[0])
        waiting = _("This run waits for the worker that `proppie up` starts. Ask again by job_id.")
        result.notes.insert(0, waiting)
    return result.model_copy(update={"job_id": job_id})


def _plan(job_id: UUID) -> tuple[Plan, str]:
    if (held := cache.get(_key(job_id, "plan"))) is None:
        raise BadInputError(_("job_id: that run is unknown, has expired or failed. Ask afresh."))
    return Plan.model_validate_json(held[0]), held[1]


def _key(job_id: UUID, part: str) -> str:
    return f"simulation:{job_id}:{part}"

from django.utils.translation import gettext as _

from audit.toolbox import tool
from canonical.simulation.jobs import job_create, job_is_owed, job_result
from canonical.simulation.planning import plan_of
from canonical.simulation.results import result_of
from canonical.simulation.shapes import MOST_STEPS_AT_ONCE, SimulateInput, SimulateResult
from canonical.tasks.simulations import simulation_run
from proppie.jsonlines import BadInputError
from proppie.work import task_send


@tool
def simulate(request: SimulateInput) -> SimulateResult:
    """The range of outcomes from buying a property, holding it and selling it.

    Gives p20, p50 and p80 of wealth by year and of IRR, the chance of a loss, and every assumption,
    marked as data, default or the user's. A very large run returns a `job_id` to ask for later.
    """
    if request.job_id:
        if job_is_owed(job_id=request.job_id):
            # Its worker may have died.
            task_send(simulation_run, str(request.job_id))
        return job_result(job_id=request.job_id)
    assert request.asset_attributes
    plan = plan_of(request, request.asset_attributes)
    if request.n_paths * request.horizon_years <= MOST_STEPS_AT_ONCE:
        return result_of(plan)
    job_id = job_create(plan=plan)
    if not task_send(simulation_run, str(job_id)):
        raise BadInputError(_("I cannot start so large a run just now. Try again shortly."))
    return job_result(job_id=job_id)

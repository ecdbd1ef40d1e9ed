from analytix.narratives.counterfactual.results import counterfactual_run
from analytix.narratives.delay.developers import developer_delay
from analytix.narratives.delay.projects import project_delay
from analytix.narratives.findings import CounterfactualFindings, DelayFindings
from analytix.narratives.shapes import CounterfactualQuery, DelayQuery
from analytix.narratives.subjects import companies_named, project_named
from audit.toolbox import tool


@tool
def delay_forensics(request: DelayQuery) -> DelayFindings:
    """How far a project's or developer's filed completion dates have moved, beside its peers'."""
    if request.project:
        return project_delay(project_named(request.project), known_on=request.known_on)
    return developer_delay(companies_named(request.developer or ""), known_on=request.known_on)


@tool
def counterfactual(request: CounterfactualQuery) -> CounterfactualFindings:
    """What a different price, launch date or interest rate would change, as seeded ranges."""
    return counterfactual_run(request)

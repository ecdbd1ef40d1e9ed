"""A developer's portfolio: counts with their sources, and never a verdict."""

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Ask, Developer, Intent
from broker.topics import answers
from broker.writing.lookups import filings_of, projects_table
from broker.writing.offers import offer_on_project, offer_work
from broker.writing.reply import Reply
from broker.writing.scores import say_score
from canonical.scoring.shapes import Scored
from canonical.search.shapes import SearchResult
from canonical.selectors.coverage import developer_of_project
from canonical.tools.score import score
from canonical.tools.search import search
from documents.narratives import narrative_add
from documents.narratives.developers import developer_narrative_of

ROWS = 8
TALLIES = (
    "projects_count",
    "projects_due_later",
    "projects_extended",
    "projects_with_complaints",
    "portfolio_complaints",
    "portfolio_units_total",
    "portfolio_units_booked",
    "projects_with_status",
    "projects_completed",
    "projects_active",
    "projects_lapsed",
    "projects_revoked",
)
COLUMNS = (
    "district",
    "completion_date_proposed",
    "completion_date",
    "registration_status",
    "complaints_count",
    "rera_number",
)


@answers(Intent.DEVELOPER)
def developer_record(ask: Ask, reply: Reply) -> None:
    developers = list(ask.developers) or developers_behind(ask, reply)
    if not (developers or ask.projects):
        reply.say(_("Which developer do you mean? A project’s name is enough."))
        reply.wait_for(ask)
    for developer in developers:
        reply.memory.push(developer)
        reply.start()
        portfolio = portfolio_of(reply, developer)
        if not (portfolio.fact("projects_count") and portfolio.fact("companies")):
            reply.say(_("I don’t have data on that developer’s projects."))
            continue
        trust = trust_of(reply, developer)
        narrative_add(developer_narrative_of(portfolio, trust), reply)
        say_portfolio(reply, portfolio)
        reply.start()
        say_score(reply, trust, in_full=True)
        _list_projects(reply, developer)
    if developers:
        offer_work(reply)


def developers_behind(ask: Ask, reply: Reply) -> list[Developer]:
    developers = []
    for project in ask.projects:
        filings_of(reply, project, "promoter_name").promoter()
        if entity := developer_of_project(project.key):
            developers.append(Developer(name=entity.name, keys=(entity.key,)))
    return developers


def portfolio_of(reply: Reply, developer: Developer) -> ToolResult:
    return reply.call(
        search, entity_type="developer", entity_id=developer.keys, filters={"name": developer.name}
    )


def trust_of(reply: Reply, developer: Developer) -> Scored | None:
    result = reply.call(score, entity_id=developer.handle, score_ids=["developer_trust"])
    return result.scores.get("developer_trust")


def projects_of(
    reply: Reply, developer: Developer, *, limit: int, offset: int | None = None
) -> SearchResult:
    return reply.call(
        search,
        entity_type="project",
        filters={"developer": developer.handle},
        attributes_requested=COLUMNS,
        limit=limit,
        offset=offset,
    )


def say_portfolio(reply: Reply, portfolio: ToolResult) -> None:
    count, companies = portfolio.fact("projects_count"), portfolio.fact("companies")
    assert count and companies
    reply.say(
        _("I don’t pass verdicts on builders, but here is what the register shows for {name}."),
        name=count.subject,
    )
    tallies = [fact for key in TALLIES if (fact := portfolio.fact(key))]
    reply.list_facts([_("In the records that I hold"), count.subject], tallies)
    reply.say(_("These figures cover: {companies}."), companies=companies)
    if ";" in str(companies.value):
        reply.say(_("I grouped them by name; the register does not say whether they are related."))
    else:
        reply.say(_("The register does not say which other companies belong to the same group."))
    if portfolio.fact("projects_extended"):
        reply.say(_("A later date may be a blanket COVID extension, and is not proof of delay."))
    if not portfolio.fact("projects_with_complaints"):
        reply.say(_("A blank complaint count does not mean that there are none."))


def _list_projects(reply: Reply, developer: Developer) -> None:
    found = projects_of(reply, developer, limit=ROWS)
    reply.start()
    is_whole = found.total == len(found.results)
    reply.say(_("Here are the projects.") if is_whole else _("Here are some of the projects."))
    projects = projects_table(reply, found, COLUMNS)
    reply.offer(_("open the first"), _("Tell me about %s"), about=projects[0])
    offer_on_project(reply, projects[0], Intent.COMPARE)

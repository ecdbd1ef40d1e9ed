"""A developer's page: counts, a score among its peers, and every project."""

from django.urls import reverse
from django.utils.translation import gettext as _

from broker.pages.composing import Composer
from broker.pages.folio import Folio
from broker.planning.plan import Developer
from broker.topics.developers import COLUMNS, portfolio_of, projects_of, say_portfolio, trust_of
from broker.writing.lookups import projects_table
from broker.writing.scores import say_score

PROJECTS_PER_PAGE = 20


def developer_folio(developer: Developer, *, page_number: int) -> Folio:
    composer = Composer()
    reply = composer.reply

    def trust() -> None:
        say_score(reply, trust_of(reply, developer), in_full=True)

    def projects() -> None:
        offset = (page_number - 1) * PROJECTS_PER_PAGE
        found = projects_of(reply, developer, limit=PROJECTS_PER_PAGE, offset=offset)
        if found.results:
            projects_table(reply, found, COLUMNS)

    portfolio = portfolio_of(reply, developer)
    composer.section("counts", _("In the register"), lambda: say_portfolio(reply, portfolio))
    composer.section("scores", _("Score"), trust)
    composer.section("projects", _("Projects"), projects)
    url = reverse("broker:developer", args=[developer.handle])
    return composer.finish(kind="developer", title=developer.name, url=url)

from collections.abc import Sequence

from django.utils.translation import gettext as _

from broker.writing.reply import Reply
from proppie.drafts import Style
from proppie.facts import Fact


def say_assumptions(reply: Reply, assumptions: Sequence[Fact]) -> None:
    if assumptions:
        reply.say_apart(Style.HEADING, _("What I assumed"))
    for fact in assumptions:
        reply.bullet("{assumption}", assumption=fact)

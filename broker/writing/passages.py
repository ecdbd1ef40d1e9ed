"""Quote documents word for word, each with its page and any caution that it carries."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from broker.planning.plan import Ask
from broker.writing.reply import Reply
from documents.tools.rag import rag
from proppie.facts import Fact

MOST_PASSAGES = 3
LONGEST_QUERY = 1_000


def say_passages(reply: Reply, passages: Sequence[Fact], *, most: int = MOST_PASSAGES) -> bool:
    for passage in passages[:most]:
        reply.start()
        reply.say(_("From {passage.source}, {passage.locator}: {passage}"), passage=passage)
        if passage.passport.notes:
            reply.say("{passage.notes}", passage=passage)
    reply.start()
    return bool(passages)


def say_law(ask: Ask, reply: Reply) -> None:
    found = reply.call(rag, query=ask.text[:LONGEST_QUERY], doc_types=["law"])
    say_passages(reply, found.facts, most=1)

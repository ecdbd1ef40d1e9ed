"""A due-diligence report: what is known, what is not, and what to ask for."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from broker.pages.composing import Composer
from broker.pages.folio import Folio
from broker.pages.gaps import Gap, Party, gaps_of
from broker.pages.record import Record
from broker.writing.reply import Reply
from broker.writing.rules import say_rules_for_every_buyer
from proppie.drafts import Style
from proppie.facts import Subject


def report_folio(project: Subject) -> Folio:
    composer = Composer()
    record, reply = Record(composer, project), composer.reply
    record.add_known()
    gaps = gaps_of(record)
    composer.section("unknown", _("What is not known"), lambda: _say_unknown(reply, gaps))
    composer.section("requests", _("What to ask for"), lambda: _say_requests(reply, gaps))
    composer.section(
        "rules", _("Rules to know before you pay"), lambda: say_rules_for_every_buyer(reply)
    )
    url = reverse("broker:report", args=[project.key])
    return composer.finish(kind="report", title=project.name, url=url)


def _say_unknown(reply: Reply, gaps: Sequence[Gap]) -> None:
    reply.say(_("What my records leave open is neither good news nor bad."))
    for gap in gaps:
        reply.bullet(gap.unknown, **gap.parts)


def _say_requests(reply: Reply, gaps: Sequence[Gap]) -> None:
    for party in Party:
        if theirs := [gap for gap in gaps if gap.party is party]:
            reply.say_apart(Style.HEADING, str(party.value))
        for gap in theirs:
            reply.bullet(gap.request, **gap.parts)

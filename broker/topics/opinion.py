"""What people have said, reported as that and never as fact."""

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Developer, Intent
from broker.topics import answers
from broker.writing.lookups import ask_for_project
from broker.writing.offers import offer_on_place, offer_on_project
from broker.writing.reply import Reply
from documents.selectors.mentions import entities_mentioned
from documents.tools.sentiment import sentiment
from proppie.drafts import Wording
from proppie.facts import Subject

COLUMNS = ("mention_count", "mentions_praising", "mentions_critical")


@answers(Intent.SENTIMENT)
def what_people_say(ask: Ask, reply: Reply) -> None:
    firms = [firm for developer in ask.developers for firm in _companies_of(developer)]
    subjects = [*ask.projects, *firms] or [*ask.places]
    if not subjects:
        ask_for_project(ask, reply)
        return
    for subject in subjects[:2]:
        say_opinion(reply, subject, days=ask.slots.days)
    if ask.projects:
        offer_on_project(reply, ask.projects[0], Intent.OVERVIEW, Intent.RISK)
    elif ask.places:
        offer_on_place(reply, ask.places[0], Intent.MARKET, Intent.POLICY)


def _companies_of(developer: Developer) -> list[Subject]:
    """What is said of one of a brand's companies goes under that company's name."""
    mentioned = entities_mentioned(keys=developer.keys) if developer.keys[1:] else []
    named = [(each.name, each.key) for each in mentioned] or [(developer.name, developer.keys[0])]
    return [Subject(name=name, kind="developer", key=key) for name, key in named]


def say_opinion(
    reply: Reply, subject: Subject, *, days: int | None = None, if_any: bool = False
) -> None:
    result = reply.call(sentiment, entity_type=subject.kind, entity_id=subject.key, days=days)
    count = result.fact("mention_count", "")
    reply.start()
    if not (count and count.value):
        if if_any:
            return
        if result.status == "no_mentions_imported":
            wording = _(
                "I don’t know what people say of {subject}: reviews and news have not been "
                "imported."
            )
        else:
            wording = _("I could not find recent mentions of {subject} in the sources that I hold.")
        reply.say(wording, subject=subject)
        return
    reply.say(
        _("Mentions of {subject} in {count.source}: {count} ({count.window})."),
        subject=subject,
        count=count,
    )
    if overall := result.fact("sentiment_score", ""):
        reply.say(
            _(
                "What people said has a sentiment score of {overall}, where negative means "
                "critical."
            ),
            overall=overall,
        )
    else:
        reply.say(_("That is too few to score."))
    topics = [fact for fact in result.facts if fact.attribute == "mention_count" and fact.qualifier]
    rows: list[list[Wording | None]] = [
        [
            reply.phrase("{t.qualifier}", t=topic),
            *(result.fact(key, topic.qualifier) for key in COLUMNS),
        ]
        for topic in topics
    ]
    if rows:
        reply.table([_("Topic"), _("Mentions"), _("Praising"), _("Critical")], rows)
    reply.say(_("This is what people said. I have not checked whether it is true."))

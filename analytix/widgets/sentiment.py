"""What people said in public, by topic. It is worked out as the `sentiment` tool does."""

from bisect import bisect_right
from collections import Counter, defaultdict
from datetime import date

from analytix.services.hearings import hearings_current
from analytix.widgets.drills import mention_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.figures import Tone
from analytix.widgets.results import status_of
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked, window_of
from canonical.models import Entity
from documents.models.mentions import Mention
from documents.selectors.mentions import topic_name
from documents.tools.sentiment import (
    CONFIDENCE,
    FEWEST_MENTIONS,
    FEWEST_ON_A_TOPIC,
    SOURCES_NAMED,
    topic_tone,
)

USUAL_DAYS = 365
NOTE = "This is what people said in public. It is unverified, and not a fair sample."


def sentiment(ask: Ask) -> Worked:
    entity = _entity(ask)
    hearings = hearings_current()
    held = hearings.sole.get(entity.pk, [])
    known = held[: bisect_right(held, ask.today, key=lambda said: said.day)]
    # The tool counts the day that lies `days` back, and the two must agree.
    start, end = ask.days_back(
        lambda: known[-1].day if known else None, days=(ask.query.days or USUAL_DAYS) + 1
    )
    mentions, left_out = hearings.heard(entity.pk, start or date.min, end)
    if not mentions:
        raise NothingToShowError(
            f"No mention that was imported speaks of {entity.name} alone in this window."
            if known or Mention.objects.filter(is_demo=entity.is_demo).exists()
            else "No public mentions have been imported.",
            window=window_of(start, end),
            available=window_of(known[0].day, known[-1].day) if known else None,
        )
    by_topic = defaultdict(list)
    for mention in mentions:
        for topic, score in mention.topics.items():
            by_topic[topic].append(score)
    ranked = sorted(by_topic, key=lambda topic: (-len(by_topic[topic]), topic))

    def drill(key: str) -> Drill:
        topic = "" if key == WHOLE else key
        ids = [each.id for each in mentions if not topic or topic in each.topics]
        return mention_drill(ids, topic=topic)

    outlets = Counter(mention.outlet for mention in reversed(mentions)).most_common(SOURCES_NAMED)
    return Worked(
        rows=[_figure(topic, by_topic[topic], FEWEST_ON_A_TOPIC) for topic in ranked],
        summary=_figure(WHOLE, [mention.score for mention in mentions], FEWEST_MENTIONS),
        drill=drill,
        basis="mentions",
        sources=[name for name, _count in outlets],
        as_of=mentions[-1].day,
        confidence=CONFIDENCE,
        window=window_of(start, end),
        left_out=left_out,
        notes=[NOTE],
    )


def _entity(ask: Ask) -> Entity:
    scope = ask.scope
    if scope.project:
        return scope.project.entity
    if len(scope.developers) > 1:
        raise NothingToShowError("Mentions are counted for one company. Give the key of one.")
    if scope.developers:
        return scope.developers[0]
    if scope.area and scope.area.place:
        return scope.area.place.entity
    raise NothingToShowError("Name a project, a developer, or a micromarket, city or district.")


def _figure(topic: str, scores: list[float], fewest: int) -> Tone:
    tone = topic_tone(topic, scores, fewest)
    return Tone(
        key=topic,
        n=tone.count,
        status=status_of(tone.count, fewest=fewest),
        topic="all topics" if topic == WHOLE else topic_name(topic),
        sentiment=tone.sentiment,
        praising=tone.praising,
        critical=tone.critical,
    )

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Annotated, Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, Field

from audit.toolbox import ToolInput, ToolResult, tool
from canonical.models import Entity
from canonical.selectors.names import entity_get, name_match
from canonical.selectors.places import place_find
from canonical.spelling import Likeness
from documents.models.mentions import Mention
from documents.opinions.scorer import leaning
from documents.selectors.mentions import Hearing, mentions_heard, topic_name
from proppie import catalogue, formats
from proppie.facts import Derivation, Fact, Number, Passport, Pointer, Sample
from proppie.jsonlines import BadInputError

FEWEST_MENTIONS = 5
FEWEST_ON_A_TOPIC = 3
TOPICS_SHOWN = 8
SOURCES_NAMED = 3
CONFIDENCE = 0.6

_KINDS = {"builder": "developer", "promoter": "developer"} | dict.fromkeys(
    ("micromarket", "locality", "city", "district"), "place"
)


class SentimentInput(ToolInput):
    entity_type: Annotated[
        Literal["project", "developer", "place"],
        BeforeValidator(lambda kind: _KINDS.get(str(kind).lower(), str(kind).lower())),
    ] = Field(description="A micromarket, city or district is a place.")
    entity_id: str = Field(
        min_length=1,
        max_length=255,
        description="A RERA number, a key like place:wakad, or a name.",
    )
    days: int = Field(default=365, ge=1, le=36_500, description="The window, ending at as_of.")
    as_of: datetime.date | None = Field(
        default=None, ge=datetime.date(1960, 5, 1), description="Default: today."
    )


class TopicTone(BaseModel):
    topic: str
    sentiment: float | None
    count: int
    praising: int
    critical: int


class Outlet(BaseModel):
    name: str
    count: int


class SentimentResult(ToolResult):
    status: Literal["scored", "too_few", "none_found", "no_mentions_imported"]
    # From -1 (all complain) to 1 (all praise). None is "too few to say", which is not neutral.
    sentiment_score: float | None = None
    mention_count: int = 0
    top_topics: list[TopicTone] = Field(default_factory=list)
    sources: list[Outlet] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)


@tool
def sentiment(request: SentimentInput) -> SentimentResult:
    """What people have said in public of a project, developer or place, by topic.

    Report it as their opinion, with the count and sources, and never as fact.
    """
    entity = _entity(request.entity_type, request.entity_id)
    if not Mention.objects.filter(is_demo=entity.is_demo).exists():
        note = _("No public mentions have been imported, so none could be checked.")
        return SentimentResult(status="no_mentions_imported", notes=[note])
    end = request.as_of or timezone.localdate()
    start = end - datetime.timedelta(request.days)
    hearing = mentions_heard(entity=entity, start=start, end=end)
    mentions = hearing.mentions
    by_topic: dict[str, list[float]] = defaultdict(list)
    for mention in mentions:
        for topic, score in mention.topics.items():
            by_topic[topic].append(score)
    ranked = sorted(by_topic, key=lambda topic: (-len(by_topic[topic]), topic))[:TOPICS_SHOWN]
    topics = [topic_tone(topic, by_topic[topic], FEWEST_ON_A_TOPIC) for topic in ranked]
    overall = topic_tone("", [mention.score for mention in mentions], FEWEST_MENTIONS)
    counts = Counter(mention.outlet for mention in mentions).most_common()
    outlets = [Outlet(name=name, count=count) for name, count in counts]
    notes = [_("This is what people said in public. It is unverified, and not a fair sample.")]
    if overall.sentiment is None:
        notes.append(_("A score needs at least %s mentions.") % FEWEST_MENTIONS)
    window = {"entity": entity.key, "start": str(start), "end": str(end)}
    passport = Passport(
        source=", ".join(outlet.name for outlet in outlets[:SOURCES_NAMED]) or _("Public mentions"),
        locator=_("mentions of %(name)s, %(window)s")
        % {"name": entity.name, "window": formats.window(start, end)},
        as_of=mentions[0].day if mentions else end,
        confidence=CONFIDENCE,
        demo=entity.is_demo,
        notes=(notes[0],),
        pointer=Pointer(kind="mentions", args={**window}),
    )
    return SentimentResult(
        status="scored"
        if overall.sentiment is not None
        else "too_few"
        if mentions
        else "none_found",
        sentiment_score=overall.sentiment,
        mention_count=len(mentions),
        top_topics=topics,
        sources=outlets,
        notes=notes,
        facts=[
            fact for tone in (overall, *topics) for fact in _facts(entity, tone, hearing, passport)
        ],
    )


def _entity(kind: str, name: str) -> Entity:
    if keyed := entity_get(key=name, kind=kind):
        return keyed
    if kind == Entity.Kind.PLACE:
        place = place_find(name.removeprefix("place:"))
        found = [place.entity] if place else []
    else:
        match = name_match(name=name, kind=kind)
        found = list(match.entities) if match.likeness <= Likeness.SHORTENED else []
    if not found:
        raise BadInputError(f"entity_id: no {kind} is known as {name!r}.")
    if len(found) > 1:
        keys = ", ".join(sorted(entity.key for entity in found)[:10])
        raise BadInputError(f"entity_id: {len(found)} {kind}s are named {name!r}. Choose: {keys}.")
    return found[0]


def topic_tone(topic: str, scores: list[float], fewest: int) -> TopicTone:
    leanings = Counter(map(leaning, scores))
    return TopicTone(
        topic=topic,
        sentiment=round(fmean(scores), 2) if len(scores) >= fewest else None,
        count=len(scores),
        praising=leanings["positive"],
        critical=leanings["negative"],
    )


def _facts(entity: Entity, tone: TopicTone, hearing: Hearing, passport: Passport) -> Iterator[Fact]:
    behind = [m for m in hearing.mentions if not tone.topic or tone.topic in m.topics]
    if tone.topic and passport.pointer:
        pointer = Pointer(kind="mentions", args=passport.pointer.args | {"topic": tone.topic})
        passport = passport.model_copy(update={"pointer": pointer})
    sample = Sample(
        n=tone.count,
        start=behind[-1].day if behind else None,
        end=behind[0].day if behind else None,
        left_out={} if tone.topic else hearing.left_out,
    )
    values: dict[str, Number | None] = {"mention_count": tone.count}
    if tone.count:
        values |= {
            "sentiment_score": tone.sentiment,
            "mentions_praising": tone.praising,
            "mentions_critical": tone.critical,
        }
    mean = Derivation(
        formula="mean of the mentions' scores, each from -1 to 1",
        version=", ".join(sorted({mention.method for mention in behind})),
    )
    for attribute, value in values.items():
        if value is not None:
            yield Fact(
                subject=entity.subject,
                attribute=attribute,
                value=value,
                unit=catalogue.get(attribute).unit,
                qualifier=tone.topic and topic_name(tone.topic),
                passport=passport,
                sample=sample,
                derivation=mean if attribute == "sentiment_score" else None,
            )

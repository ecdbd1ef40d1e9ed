"""What was said of one project, developer or place."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from canonical.models import Entity, Place
from canonical.selectors.claims import ids_under
from documents.models.mentions import Mention, MentionLink
from documents.opinions import likeness
from documents.opinions.scorer import leaning

MOST_MENTIONS = 3_000

_TOPIC_NAMES = {
    "water": gettext_noop("water"),
    "traffic": gettext_noop("traffic"),
    "connectivity": gettext_noop("roads and transport"),
    "delay": gettext_noop("timely possession"),
    "build_quality": gettext_noop("build quality"),
    "amenities": gettext_noop("amenities"),
    "price": gettext_noop("price"),
    "safety": gettext_noop("safety"),
    "power": gettext_noop("power supply"),
    "flooding": gettext_noop("flooding"),
    "management": gettext_noop("management"),
    "environment": gettext_noop("surroundings"),
    "legal": gettext_noop("approvals and title"),
}


@dataclass(frozen=True)
class Hearing:
    """The mentions that count, newest first, and why others do not."""

    mentions: list[Mention]
    left_out: dict[str, int]


def topic_name(topic: str) -> str:
    return _(_TOPIC_NAMES.get(topic, topic))


def mentions_heard(*, entity: Entity, start: date, end: date) -> Hearing:
    links = MentionLink.objects.filter(_covered_by(entity))
    found = Mention.objects.filter(pk__in=links.values("mention"), day__range=(start, end))
    is_sole = Exists(links.filter(mention=OuterRef("pk"), is_sole=True))
    sole = found.filter(is_sole).select_related("source").order_by("-day", "-text")
    newest = list(sole[:MOST_MENTIONS])
    left_out = Counter(
        {
            _("name several, so may be meant for another"): found.exclude(is_sole).count(),
            _("older than the newest %s") % MOST_MENTIONS: sole.count() - len(newest),
        }
    )
    kept = []
    # Texts that differ by a "not" are alike in letters, so only like opinions are compared.
    earlier: dict[object, list[str]] = defaultdict(list)
    for mention in reversed(newest):
        plain = likeness.essence(mention.text)
        peers = earlier[leaning(mention.score), frozenset(mention.topics)]
        if likeness.is_near_copy(plain, peers):
            left_out[_("near-duplicates")] += 1
        else:
            peers.append(plain)
            kept.append(mention)
    return Hearing(kept[::-1], dict(+left_out))


def entities_mentioned(*, keys: Sequence[str]) -> list[Entity]:
    """Those of the entities that anyone has mentioned, the most mentioned first."""
    counts = {
        entity: MentionLink.objects.filter(_covered_by(entity)).count()
        for entity in Entity.objects.filter(key__in=keys).order_by("name")
    }
    return [entity for entity, _count in (+Counter(counts)).most_common()]


def _covered_by(entity: Entity) -> Q:
    """A developer answers for its projects, and a city or district for the places in it."""
    ids = ids_under(root_ids=[entity.pk])
    place = Place.objects.filter(entity=entity).first()
    if place and place.level != Place.Level.MICROMARKET:
        is_city = place.level == Place.Level.CITY
        inside = Q(city=place) if is_city else Q(districts__overlap=place.districts)
        ids += Place.objects.filter(inside).values_list("pk", flat=True)
    return Q(entity__id__any=ids)

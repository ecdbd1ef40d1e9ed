"""Every mention's score, in memory, by whom it bears on and which others it nearly copies.

It gives what `documents.selectors.mentions.mentions_heard` gives, with no text read or compared.
"""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from analytix.services.tabulations import tabulation_ensure
from canonical.models import Entity, Place, Project
from canonical.stamps import stamp_of, until_changed
from documents.models.mentions import Mention, MentionLink
from documents.opinions import likeness
from documents.opinions.scorer import leaning
from documents.selectors.mentions import MOST_MENTIONS

# Texts compared with all the others at one time, which bounds the memory used.
_BLOCK = 500
_day = attrgetter("day")


class Said(NamedTuple):
    id: int
    day: date
    score: float
    topics: dict[str, float]
    outlet: str


@dataclass(frozen=True)
class Hearings:
    """By entity id, oldest first."""

    sole: dict[int, list[Said]]
    shared: dict[int, list[Said]]
    # By mention id, the earlier ones that it nearly copies.
    originals: dict[int, set[int]]

    def heard(self, entity_id: int, start: date, end: date) -> tuple[list[Said], dict[str, int]]:
        """The mentions that count, oldest first, and why others do not."""
        sole, shared = (
            _between(held.get(entity_id, []), start, end) for held in (self.sole, self.shared)
        )
        newest, kept = sole[-MOST_MENTIONS:], dict[int, Said]()
        for said in newest:
            if said.id not in self.originals or kept.keys().isdisjoint(self.originals[said.id]):
                kept[said.id] = said
        left_out = {
            "name several, so may be meant for another": len(shared),
            f"older than the newest {MOST_MENTIONS}": len(sole) - len(newest),
            "near-duplicates": len(newest) - len(kept),
        }
        return list(kept.values()), dict(+Counter(left_out))


@until_changed(Mention, MentionLink, Entity, Place, Project)
def hearings_current() -> Hearings:
    stamps, hearers = stamp_of(Mention, MentionLink), _hearers()
    # By mention, whom it bears on, and whether it speaks of them alone.
    subjects: dict[int, dict[int, bool]] = defaultdict(dict)
    for mention, entity, is_sole in MentionLink.objects.values_list("mention", "entity", "is_sole"):
        for each in hearers.get(entity, ()):
            subjects[mention][each] = is_sole or subjects[mention].get(each, False)
    sole: dict[int, list[Said]] = defaultdict(list)
    shared: dict[int, list[Said]] = defaultdict(list)
    for said in map(
        Said._make, Mention.objects.order_by("day", "text", "pk").values_list(*Said._fields)
    ):
        for entity, is_sole in subjects[said.id].items():
            (sole if is_sole else shared)[entity].append(said)
    inputs = repr((stamps, sorted((pk, sorted(each)) for pk, each in hearers.items())))
    pairs = tabulation_ensure(
        name="copies",
        edition=hashlib.sha256(inputs.encode()).hexdigest(),
        day=date.max,
        make=partial(_copies, sole.values()),
    )
    originals = defaultdict(set)
    for later, earlier in pairs:
        originals[later].add(earlier)
    return Hearings(dict(sole), dict(shared), dict(originals))


def _between(mentions: list[Said], start: date, end: date) -> list[Said]:
    return mentions[bisect_left(mentions, start, key=_day) : bisect_right(mentions, end, key=_day)]


def _hearers() -> dict[int, set[int]]:
    """A developer answers for its projects, and a city or district for the places in it."""
    districts = Place.objects.filter(level=Place.Level.DISTRICT).values_list("pk", "districts")
    district_ids = {name: pk for pk, names in districts for name in names}
    named = Entity.objects.filter(pk__in=MentionLink.objects.values("entity"))
    cities = set(Place.objects.filter(level=Place.Level.CITY).values_list("pk", flat=True))
    rows = named.values_list(
        "pk", "merged_into", "project__developer", "place__city", "place__districts"
    )
    hearers = {}
    for pk, root, developer, city, lies_in in rows:
        wider = (root, developer, city in cities and city, *map(district_ids.get, lies_in or ()))
        hearers[pk] = {pk, *filter(None, wider)}
    return hearers


def _copies(audiences: Collection[list[Said]]) -> set[tuple[int, int]]:
    """Only like opinions that are heard together are compared."""
    plain = {pk: likeness.essence(text) for pk, text in Mention.objects.values_list("pk", "text")}
    groups = defaultdict(list)
    for audience, mentions in enumerate(audiences):
        for said in mentions:
            if said.id in plain:
                groups[audience, leaning(said.score), frozenset(said.topics)].append(said.id)
    return {
        (ids[later], ids[earlier])
        for ids in {tuple(ids) for ids in groups.values() if len(ids) > 1}
        for later, earlier in _alike([plain[pk] for pk in ids])
    }


def _alike(texts: list[str]) -> Iterator[tuple[int, int]]:
    for start in range(0, len(texts), _BLOCK):
        end = start + _BLOCK
        scores = process.cdist(
            texts[start:end], texts[:end], scorer=fuzz.ratio, score_cutoff=likeness.NEAR_DUPLICATE
        )
        for row, earlier in np.argwhere(scores).tolist():
            if earlier < start + row and likeness.is_distinctive(texts[start + row]):
                yield start + row, earlier

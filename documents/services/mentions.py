"""Link mentions to what they speak of. A name that is shared or only similar links nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from canonical.models import Alias, Entity
from canonical.selectors.places import place_index
from compliance.batching.questions import METHOD_PREFIX
from documents.models.mentions import Mention, MentionLink
from documents.opinions import names
from documents.opinions.scorer import METHOD, opinion_of
from proppie.text import name_key

Basis = MentionLink.Basis
Kind = Entity.Kind

_MOST_SIFTED = 1_000
_BATCH = 200


class Target(NamedTuple):
    id: int
    # "project", "developer", or a place's level.
    kind: str


def mentions_link(*, mentions: QuerySet[Mention]) -> int:
    """Replace these mentions' links, and return how many of them have none."""
    unlinked = 0
    for demo in (False, True):
        ids = list(mentions.filter(is_demo=demo).values_list("pk", flat=True))
        for start in range(0, len(ids), _BATCH):
            batch = list(Mention.objects.filter(pk__in=ids[start : start + _BATCH]))
            register = _Register(batch, demo=demo)
            links = [link for mention in batch for link in register.links(mention)]
            MentionLink.objects.filter(mention__in=batch).delete()
            MentionLink.objects.bulk_create(links)
            unlinked += len(batch) - len({link.mention_id for link in links})
    return unlinked


def mentions_naming(*, entities: QuerySet[Entity]) -> QuerySet[Mention]:
    """All that are linked to these entities or could be. Sifting costs far less than linking."""
    held = dict(entities.values_list("pk", "key")[: _MOST_SIFTED + 1])
    if len(held) > _MOST_SIFTED:
        return Mention.objects.all()
    aliases = Alias.objects.filter(entity__id__any=held).values_list("key", flat=True)
    keys = {key.removesuffix(ending) for key in aliases for ending in names.FIRM_ENDINGS}
    keys |= set(map(name_key, held.values()))
    pattern = re.compile("|".join(map(re.escape, sorted(keys - {""}))))
    ids = set(MentionLink.objects.filter(entity__id__any=held).values_list("mention", flat=True))
    for pk, text, stated in Mention.objects.values_list("pk", "text", "stated").iterator():
        if pattern.search(name_key(" ".join([text, *stated.values()]))):
            ids.add(pk)
    return Mention.objects.filter(id__any=ids)


def mentions_rescore() -> int:
    """Score again what an earlier lexicon scored."""
    by_lexicon = Mention.objects.exclude(method__startswith=METHOD_PREFIX)
    due = list(by_lexicon.exclude(method=METHOD)[:5_000])
    for mention in due:
        opinion = opinion_of(mention.text)
        mention.score, mention.topics, mention.method = (
            opinion.score,
            opinion.topics,
            opinion.method,
        )
    return Mention.objects.bulk_update(due, ["score", "topics", "method"], batch_size=_BATCH)


class _Register:
    """The entities that a batch of mentions could mean, fetched together."""

    def __init__(self, mentions: Sequence[Mention], *, demo: bool) -> None:
        self.places = place_index()
        self.runs = {mention.pk: list(names.runs_of(mention.text)) for mention in mentions}
        stated = [value for mention in mentions for value in mention.stated.values()]
        numbers = [n for mention in mentions for n in names.RERA_NUMBER.findall(mention.text)]
        wanted = {run.key for runs in self.runs.values() for run in runs} | {*map(name_key, stated)}
        entities = Entity.objects.filter(is_demo=demo).annotate(root=Coalesce("merged_into", "pk"))
        self.place_ids = set(entities.filter(kind=Kind.PLACE).values_list("pk", flat=True))
        keys = {form for key in (*stated, *numbers) for form in (key, key.upper())}
        self.by_key = {
            key.casefold(): Target(root, level or kind)
            for key, root, kind, level in entities.filter(key__any=keys).values_list(
                "key", "root", "kind", "place__level"
            )
        }
        self.by_name: dict[str, set[Target]] = defaultdict(set)
        aliases = Alias.objects.filter(entity__is_demo=demo).annotate(
            root=Coalesce("entity__merged_into", "entity")
        )
        for key, root in aliases.filter(entity__kind=Kind.PROJECT, key__any=wanted).values_list(
            "key", "root"
        ):
            self.by_name[key].add(Target(root, Kind.PROJECT))
        firms = aliases.filter(entity__kind=Kind.DEVELOPER).values_list("key", "root")
        for key, root in firms.filter(key__any={k + e for k in wanted for e in names.FIRM_ENDINGS}):
            for ending in names.FIRM_ENDINGS:
                self.by_name[key.removesuffix(ending)].add(Target(root, Kind.DEVELOPER))

    def links(self, mention: Mention) -> list[MentionLink]:
        found = dict.fromkeys(self._stated(mention), Basis.COLUMN)
        # A column settles its kind, even if it names something that is not held.
        settled = {*mention.stated, *(_family(target) for target in found)}
        for target, basis in self._in_text(mention):
            if _family(target) not in settled:
                found.setdefault(target, basis)
        of_kind = Counter(target.kind for target in found)
        return [
            MentionLink(
                mention=mention, entity_id=target.id, basis=basis, is_sole=of_kind[target.kind] == 1
            )
            for target, basis in found.items()
        ]

    def _stated(self, mention: Mention) -> Iterator[Target]:
        for column, value in mention.stated.items():
            keyed = self.by_key.get(value.casefold())
            candidates = {keyed} if keyed else {*self._named(name_key(value)), *self._place(value)}
            fitting = [target for target in candidates if column in {"entity", _family(target)}]
            if len(fitting) == 1:
                yield fitting[0]

    def _in_text(self, mention: Mention) -> Iterator[tuple[Target, Basis]]:
        text = mention.text
        for number in names.RERA_NUMBER.findall(text):
            if target := self.by_key.get(number.casefold()):
                yield target, Basis.RERA_NUMBER
        places = [hit for hit in self.places.scan(text) if hit[0].id in self.place_ids]
        taken: list[names.Run] = []
        for run in sorted(self.runs[mention.pk], key=lambda run: run.start - run.end):
            targets = self._named(run.key)
            is_place = any(start <= run.start and run.end <= end for _, start, end in places)
            if targets and not is_place and not _overlaps(run.start, run.end, taken):
                taken.append(run)
                starts = {start for _, start, _ in places}
                if len(targets) == 1 and names.is_whole_name(text, run, place_starts=starts):
                    yield next(iter(targets)), Basis.NAME
        for known, start, end in places:
            is_building = names.goes_on(text, end) and not text[end:].lower().startswith(" phase")
            if not (is_building or _overlaps(start, end, taken)):
                yield Target(known.id, known.level), Basis.NAME

    def _named(self, key: str) -> set[Target]:
        return self.by_name.get(key, set())

    def _place(self, name: str) -> list[Target]:
        known = self.places.find(name)
        return [Target(known.id, known.level)] if known and known.id in self.place_ids else []


def _family(target: Target) -> str:
    return target.kind if target.kind in {Kind.PROJECT, Kind.DEVELOPER} else Kind.PLACE


def _overlaps(start: int, end: int, runs: Iterable[names.Run]) -> bool:
    return any(start < run.end and run.start < end for run in runs)

"""Find projects and developers by name, saying how close each match is."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain

from django.contrib.postgres.search import TrigramSimilarity
from django.db.models import Q, QuerySet
from rapidfuzz import fuzz

from canonical.models import Alias, Entity
from canonical.spelling import FIRM_WORDS, Likeness, likeness, romanised
from proppie.text import name_key, words

MOST_CANDIDATES = 200
MOST_SIMILAR = 3
SIMILAR_ENOUGH = 78


@dataclass(frozen=True)
class NameMatch:
    likeness: Likeness
    entities: tuple[Entity, ...]

    @property
    def is_found(self) -> bool:
        return bool(self.entities) and self.likeness is not Likeness.SIMILAR


def entities_by_key(*, keys: Collection[str], kinds: Collection[str]) -> dict[str, list[Entity]]:
    """The entities that go by each name key. A merged one is replaced by its root."""
    found = defaultdict(list)
    for alias in _aliases(kinds).filter(key__in=list(keys)):
        found[alias.key].append(alias)
    return {key: list(_roots(aliases)) for key, aliases in found.items()}


def entity_get(*, key: str, kind: str = "") -> Entity | None:
    return entities_get(keys=[key], kind=kind)[key]


def entities_get(*, keys: Collection[str], kind: str = "") -> dict[str, Entity | None]:
    """By each key as it was given, its entity. A merged one is replaced by its root.

    With no `kind` any entity will do, and a key that lacks its prefix is taken for a place's.
    """
    prefix = kind or Entity.Kind.PLACE
    spellings = {key: (key, key.upper(), f"{prefix}:{key.lower()}") for key in keys}
    held = Entity.objects.filter(key__in=list(chain.from_iterable(spellings.values())))
    held = held.filter(kind=kind) if kind else held
    roots = {each.key: each.merged_into or each for each in held.select_related("merged_into")}
    return {key: next(filter(None, map(roots.get, ways)), None) for key, ways in spellings.items()}


def name_match(*, name: str, kind: str) -> NameMatch:
    """The closest class of match that exists; merely similar names are never a find."""
    key = name_key(romanised(name))
    if exact := _roots(_aliases([kind]).filter(key=name_key(name))):
        return NameMatch(Likeness.EXACT, exact)
    if len(key) < 3:
        return NameMatch(Likeness.SIMILAR, ())
    candidates = (
        _aliases([kind])
        .filter(Q(key__trigram_similar=key) | Q(key__contains=key))
        .order_by(TrigramSimilarity("key", key).desc(), "pk")[:MOST_CANDIDATES]
    )
    is_word = cache(_is_known_word)
    by_likeness = defaultdict(list)
    for alias in candidates:
        by_likeness[likeness(name, alias.name, is_word=is_word)].append(alias)
    closest = min(by_likeness, default=Likeness.SIMILAR)
    aliases = by_likeness[closest]
    if closest is Likeness.SHORTENED and by_likeness[Likeness.PARTIAL]:
        closest, aliases = Likeness.PARTIAL, aliases + by_likeness[Likeness.PARTIAL]
    if closest is Likeness.SIMILAR:
        near = [alias for alias in aliases if _is_similar(romanised(name), alias.name)]
        return NameMatch(closest, _roots(near)[:MOST_SIMILAR])
    return NameMatch(closest, _roots(aliases))


def developer_match(*, name: str) -> NameMatch:
    """A company by its full name, or every company that starts with a brand such as Kolte-Patil."""
    typed = words(name)
    brand = [word for word in typed if word not in FIRM_WORDS]
    if not brand:
        return NameMatch(Likeness.SIMILAR, ())
    match = name_match(name=name, kind=Entity.Kind.DEVELOPER)
    if match.likeness <= Likeness.SHORTENED and brand != typed:
        return match
    candidates = _aliases([Entity.Kind.DEVELOPER]).filter(key__contains="".join(brand))
    branded = [alias for alias in candidates[: 5 * MOST_CANDIDATES] if _leads_with(alias, brand)]
    return NameMatch(Likeness.PARTIAL, _roots(branded)) if branded else match


def _is_similar(one: str, other: str) -> bool:
    """Sharing "Heights" is not enough: the words that tell names apart must be alike too."""
    leading = (words(name)[0] for name in (one, other))
    whole = fuzz.ratio(name_key(one), name_key(other))
    return whole >= SIMILAR_ENOUGH and fuzz.partial_ratio(*leading) >= SIMILAR_ENOUGH


def _leads_with(alias: Alias, brand: list[str]) -> bool:
    own = [word for word in words(alias.name) if word not in FIRM_WORDS]
    return any("".join(own[:length]) == "".join(brand) for length in range(1, len(brand) + 2))


def _aliases(kinds: Collection[str]) -> QuerySet[Alias]:
    return Alias.objects.filter(entity__kind__in=list(kinds)).select_related("entity__merged_into")


def _roots(aliases: Iterable[Alias]) -> tuple[Entity, ...]:
    return tuple(dict.fromkeys(alias.entity.merged_into or alias.entity for alias in aliases))


def _is_known_word(word: str) -> bool:
    """Whether English, or more than one registered name, has this word as it stands."""
    if is_common_english(word):
        return True
    names = Alias.objects.filter(key__contains=word).values_list("name", flat=True)[:50]
    return sum(word in words(name) for name in names) > 2


def is_common_english(word: str) -> bool:
    return word in _common_english()


@cache
def _common_english() -> frozenset[str]:
    from wordfreq import top_n_list

    return frozenset(top_n_list("en", 14_000, wordlist="small"))

"""Which entities are one. The verdicts depend on the store's content, never on its history."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from rapidfuzz import fuzz, process

from canonical.identity import UNNUMBERED, is_portal_key

_NEARLY_THE_SAME = 92
_MOST_CANDIDATES = 5


class Verdict(NamedTuple):
    entity_id: int
    target_id: int
    is_certain: bool
    score: float
    reason: str


@dataclass
class Candidate:
    """A project, with every name and pincode that it has had."""

    id: int
    key: str
    names: set[str] = field(default_factory=set)
    pincodes: set[str] = field(default_factory=set)
    portal_ids: set[str] = field(default_factory=set)
    # The lists that it appears in. Two entries in one list are two projects.
    lists: set[Hashable] = field(default_factory=set)

    @property
    def is_numbered(self) -> bool:
        return not self.key.startswith(UNNUMBERED)


def project_verdicts(projects: Sequence[Candidate], among: Collection[int]) -> Iterator[Verdict]:
    """Tie each project that has no RERA number to one that has, where there is such a one.

    Only those `among` are judged. `projects` must hold all that share a trait with one of them.
    """
    by_address: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    numbered_by: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    for project in sorted(projects, key=lambda each: (not is_portal_key(each.key), each.key)):
        for address in product(project.names, project.pincodes):
            by_address[address].append(project)
        if project.is_numbered:
            for trait in ("names", "pincodes", "portal_ids"):
                for value in getattr(project, trait):
                    numbered_by[trait, value].append(project)
    for project in projects:
        if project.is_numbered or project.id not in among:
            continue
        same_id = _distinct(numbered_by["portal_ids", value] for value in project.portal_ids)
        addresses = product(sorted(project.names), sorted(project.pincodes))
        namesakes = _distinct(by_address[address] for address in addresses)
        numbered = [each for each in namesakes if each.is_numbered]
        if len(same_id) == 1:
            yield Verdict(project.id, same_id[0].id, True, 1, "The same portal id")
        elif len(numbered) <= 1 and len(namesakes) > 1 and _is_alone(project, namesakes):
            target = (numbered or namesakes)[0]
            if target is not project and _is_alone(target, namesakes):
                yield Verdict(project.id, target.id, True, 0.9, "The only one of this name here")
        elif numbered:
            reason = "The same name and pincode, which others share"
            yield from (Verdict(project.id, each.id, False, 0.6, reason) for each in numbered)
        else:
            yield from _lookalikes(project, numbered_by)


def developer_verdicts(developers: Iterable[tuple[int, str, str]]) -> Iterator[Verdict]:
    """From (id, key, stem): names that are likely one company. None is certain."""
    alike = defaultdict(list)
    for pk, key, stem in developers:
        alike[stem].append((-len(key), key, pk))
    reason = "The same name but for its legal form, a plural or a misspelt trade"
    for stem, group in alike.items():
        (_, _, fullest), *others = sorted(group)
        yield from (Verdict(pk, fullest, False, 0.8, reason) for _, _, pk in others if stem)


def _distinct(groups: Iterable[list[Candidate]]) -> list[Candidate]:
    return list({project.id: project for group in groups for project in group}.values())


def _is_alone(project: Candidate, namesakes: list[Candidate]) -> bool:
    if project.is_numbered:
        return True
    entries = Counter(each for other in namesakes if not other.is_numbered for each in other.lists)
    return all(entries[each] == 1 for each in project.lists)


def _lookalikes(
    project: Candidate, numbered_by: dict[tuple[str, str], list[Candidate]]
) -> Iterator[Verdict]:
    if not project.pincodes:
        namesakes = _distinct(numbered_by["names", name] for name in project.names)
        if len(namesakes) <= _MOST_CANDIDATES:
            reason = "The same name, with no pincode to confirm it"
            yield from (Verdict(project.id, each.id, False, 0.4, reason) for each in namesakes)
        return
    neighbours = _distinct(numbered_by["pincodes", pincode] for pincode in project.pincodes)
    named = [(name, each.id) for each in neighbours for name in each.names]
    choices, found = [name for name, _ in named], set()
    for name in project.names:
        near = process.extract(
            name, choices, scorer=fuzz.ratio, score_cutoff=_NEARLY_THE_SAME, limit=None
        )
        found |= {named[index][1] for other, _, index in near if _may_be_a_slip(name, other)}
    reason = "Nearly the same name, in the same pincode"
    yield from (Verdict(project.id, pk, False, 0.5, reason) for pk in found)


def _may_be_a_slip(one: str, other: str) -> bool:
    """Names that differ in a figure or at the very end are phases or wings, not slips."""
    endings = [name.removesuffix("wing").removesuffix("building") for name in (one, other)]
    return (
        re.findall(r"\d+", one) == re.findall(r"\d+", other)
        and endings[0][-2:] == endings[1][-2:]
        and not (endings[0].startswith(endings[1]) or endings[1].startswith(endings[0]))
    )

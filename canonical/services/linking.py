"""Keep matches and merges in step with the store. What staff have decided is left alone.

Each step reads only what the entities that it is given could affect.
"""

from collections.abc import Collection, Iterable, Iterator

from canonical.identity import developer_stem
from canonical.matching import Verdict, developer_verdicts, project_verdicts
from canonical.models import Entity, Match
from canonical.parsing.spools import batched
from canonical.selectors.candidates import candidates_around, unnumbered_near
from canonical.services.bulk import column_set
from canonical.services.store import LONGEST_NAME


def projects_match(*, entity_ids: Collection[int]) -> set[int]:
    """Return the projects that were judged again."""
    judged = unnumbered_near(entity_ids=entity_ids)
    for ids in batched(judged):
        own = Entity.objects.filter(id__any=ids)
        verdicts = [
            verdict
            for demo in own.values_list("is_demo", flat=True).distinct()
            for verdict in project_verdicts(candidates_around(project_ids=ids, demo=demo), {*ids})
        ]
        _matches_replace(ids, verdicts)
    return set(judged)


def developers_match(*, entity_ids: Collection[int]) -> None:
    """Judge again the lookalikes of these developers, and of any that is new or renamed."""
    developers = Entity.objects.filter(kind=Entity.Kind.DEVELOPER)
    unstemmed = list(developers.filter(stem="").values_list("pk", flat=True))
    for ids in batched(unstemmed):
        names = developers.filter(id__any=ids).values_list("pk", "name")
        stems = {pk: developer_stem(name)[:LONGEST_NAME] for pk, name in names}
        column_set(model=Entity, column="stem", values={pk: s for pk, s in stems.items() if s})
    # One that was renamed may have left those that were matched to it.
    left = Match.objects.filter(target__id__any=unstemmed).values_list("entity", flat=True)
    affected = developers.filter(id__any={*entity_ids, *unstemmed, *left})
    for some in batched(affected.values_list("stem", flat=True).distinct()):
        alike = list(developers.filter(stem__any=some).values_list("pk", "key", "stem", "is_demo"))
        verdicts = [
            verdict
            for demo in (False, True)
            for verdict in developer_verdicts(each[:3] for each in alike if each[3] == demo)
        ]
        _matches_replace([each[0] for each in alike], verdicts)


def merges_follow_matches(*, entity_ids: Collection[int]) -> set[int]:
    """Set `merged_into` wherever the matches of these entities bear on it. Return both ends."""
    accepted = Match.objects.filter(status=Match.Status.ACCEPTED).values_list("entity", "target")
    affected, reached = set(entity_ids), set(entity_ids)
    while reached := {pk for pk, _ in accepted.filter(target__id__any=reached)} - affected:
        affected |= reached
    targets: dict[int, int] = {}
    reached = affected
    while steps := dict(accepted.filter(entity__id__any=reached)):
        targets |= steps
        reached = set(steps.values()) - targets.keys()
    wanted = {pk: list(chain_from(pk, targets))[-1] for pk in affected & targets.keys()}
    merged = Entity.objects.filter(id__any=affected).exclude(merged_into=None)
    held = dict(merged.values_list("pk", "merged_into"))
    moved = [pk for pk in wanted.keys() | held.keys() if wanted.get(pk) != held.get(pk)]
    column_set(model=Entity, column="merged_into", values={pk: wanted.get(pk) for pk in moved})
    return {end for pk in moved for end in (pk, wanted.get(pk), held.get(pk)) if end}


def chain_from(entity_id: int, targets: dict[int, int]) -> Iterator[int]:
    """An entity, the one that it is matched to, and so on."""
    seen = set()
    step: int | None = entity_id
    while step is not None and step not in seen:
        yield step
        seen.add(step)
        step = targets.get(step)


def _matches_replace(entity_ids: Collection[int], verdicts: Iterable[Verdict]) -> None:
    matches = list(Match.objects.filter(entity__id__any=entity_ids))
    towards = Match.objects.filter(target__id__any=entity_ids).exclude(decided_at=None)
    decided = [match for match in (*matches, *towards) if match.decided_at]
    judged = {frozenset((match.entity_id, match.target_id)) for match in decided}
    placed = {match.entity_id for match in decided if match.status == Match.Status.ACCEPTED}
    wanted = {
        (entity, target, Match.Status.ACCEPTED if certain else Match.Status.PROPOSED, score, reason)
        for entity, target, certain, score, reason in verdicts
        if entity not in placed and frozenset((entity, target)) not in judged
    }
    held = {
        (match.entity_id, match.target_id, match.status, match.score, match.reason): match.pk
        for match in matches
        if not match.decided_at
    }
    Match.objects.filter(id__any=[pk for row, pk in held.items() if row not in wanted]).delete()
    Match.objects.bulk_create(
        Match(entity_id=entity, target_id=target, status=status, score=score, reason=reason)
        for entity, target, status, score, reason in sorted(wanted - held.keys())
    )

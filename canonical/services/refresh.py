"""Bring everything that is derived from observations up to date."""

from collections.abc import Iterable
from functools import partial, update_wrapper

from django.db import transaction

from canonical.importing.base import Change
from canonical.models import Entity, Project
from canonical.services.disputes import conflicts_detect
from canonical.services.linking import developers_match, merges_follow_matches, projects_match
from canonical.services.projects import projects_rebuild
from canonical.services.store import store_lock
from proppie.discovery import discover


@transaction.atomic
def store_refresh(*, kinds: Iterable[str], entity_ids: Iterable[int]) -> None:
    """Call after any write to the store; an import does so itself.

    It runs each `link(change)` in the apps' `importers` modules, and after the commit each
    `store_changed(change)` in their `tasks` modules.
    """
    store_lock()
    change = Change(frozenset(kinds), frozenset(_derive(set(entity_ids))))
    for module in discover("importers"):
        if link := getattr(module, "link", None):
            link(change)
    for module in discover("tasks"):
        if hook := getattr(module, "store_changed", None):
            # The data is committed by then, so a failing hook is logged and fails nothing.
            transaction.on_commit(update_wrapper(partial(hook, change), hook), robust=True)


def _derive(touched: set[int]) -> set[int]:
    """Redo links, project rows and conflicts. Return the entities given and those they reach."""
    kinds = set(Entity.objects.filter(id__any=touched).values_list("kind", flat=True).distinct())
    has_register = bool(kinds & {Entity.Kind.PROJECT, Entity.Kind.DEVELOPER})
    if has_register:
        judged = projects_match(entity_ids=touched)
        moved = merges_follow_matches(entity_ids=touched | judged)
        portfolios = Project.objects.filter(developer__id__any=moved)
        touched |= moved | set(portfolios.values_list("pk", flat=True))
    held = Entity.objects.filter(id__any=touched).values_list("pk", "merged_into")
    roots = {merged_into or pk for pk, merged_into in held}
    touched |= roots
    conflicts_detect(entity_ids=touched, root_ids=roots)
    if has_register:
        touched |= projects_rebuild(entity_ids=touched)
        developers_match(entity_ids=touched)
    return touched

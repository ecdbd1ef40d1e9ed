"""What depends on more than one file, and so is worked out after a write, for what it touched."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice

from django.db import connection, transaction
from django.db.models import Max, Min, Q

from canonical.deeds.transliteration import latin_pattern
from canonical.market.slices import MarketModel
from canonical.models import (
    Alias,
    Entity,
    Listing,
    MarketBacklog,
    MarketCover,
    Observation,
    Place,
    Project,
    Transaction,
)
from canonical.selectors.places import place_index
from canonical.services.repeats import repeats_mark
from canonical.services.store import store_lock
from canonical.services.summaries import blocks_refresh, summaries_discard
from proppie.text import has_devanagari, name_key

ROWS_AT_ONCE = 10_000
_MODELS: tuple[MarketModel, ...] = (Transaction, Listing)

_Names = dict[int | None, dict[str, set[int]]]


@transaction.atomic
def market_refresh(*, entity_ids: Collection[int] = ()) -> None:
    """De-duplicate and link new rows, relink rows near the changed projects, and repack."""
    store_lock()
    names: _Names = {}
    for model in _MODELS:
        for ids in _backlog_take(model):
            repeats_mark(model=model, ids=ids)
            _rows_link(model, "id", ids, names)
    if projects := _projects_among(entity_ids):
        for model in _MODELS:
            for place in _places_with_rows(model, projects):
                _rows_link(model, "place_id", [place], names)
    blocks_refresh()


@transaction.atomic
def market_rebuild() -> None:
    """Redo everything, as if every row were new."""
    store_lock()
    for model in _MODELS:
        ends = model.objects.aggregate(first_id=Min("pk"), last_id=Max("pk"))
        if ends["first_id"]:
            MarketBacklog.objects.create(table=str(model._meta.model_name), **ends)
    summaries_discard()
    market_refresh()


def _backlog_take(model: MarketModel) -> Iterator[list[int]]:
    backlog = MarketBacklog.objects.filter(table=str(model._meta.model_name))
    runs = list(backlog.order_by("first_id").values_list("pk", "first_id", "last_id"))
    ids = (pk for _, first, last in runs for pk in range(first, last + 1))
    while some := list(islice(ids, ROWS_AT_ONCE)):
        yield some
    if runs:
        backlog.filter(id__any=[pk for pk, _, _ in runs]).delete()


def _projects_among(entity_ids: Collection[int]) -> list[int]:
    if not (entity_ids and MarketCover.objects.exists()):
        return []
    projects = Entity.objects.filter(id__any=entity_ids, kind=Entity.Kind.PROJECT)
    return list(projects.values_list("pk", flat=True))


def _places_with_rows(model: MarketModel, projects: list[int]) -> list[int]:
    """Wherever the projects are or were said to be: one that leaves frees its name for another."""
    said = Observation.objects.filter(
        entity__id__any=projects, attribute__in=["pincode", "locality", "village"]
    )
    pincodes, places, index = [], set(), place_index()
    for attribute, text in said.values_list("attribute", "text").distinct():
        if attribute == "pincode":
            pincodes.append(text)
        elif known := index.find(text):
            places.add(known.id)
    for rows in (
        Place.objects.filter(pincodes__overlap=pincodes).values_list("pk", flat=True),
        Project.objects.filter(entity__id__any=projects).values_list("place", flat=True),
        model.objects.filter(project__id__any=projects).values_list("place", flat=True),
    ):
        places.update(rows.distinct())
    held = MarketCover.objects.filter(table=str(model._meta.model_name), place__any=places - {None})
    return list(held.values_list("place", flat=True).distinct())


def _rows_link(model: MarketModel, column: str, ids: list[int], names: _Names) -> None:
    """Tie a row to a project if exactly one in its micromarket's pincodes has its name."""
    rows = model.objects.filter(**{"id__any" if column == "id" else "place__in": ids})
    named = rows.exclude(project_name="").exclude(place=None)
    held = list(named.values_list("place", "project_name", "project").distinct())
    if unread := {place for place, _, _ in held} - names.keys():
        found = _project_names(unread)
        names.update({place: found.get(place, {}) for place in unread})
    changed = {
        (place, name, match)
        for place, name, project in held
        if (match := _only_match(name, names[place])) != project
    }
    if not changed:
        return
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {model._meta.db_table} SET project_id = link.project "
            "FROM unnest(%s::bigint[], %s::text[], %s::bigint[]) AS link(place, name, project) "
            f"WHERE {column} = ANY(%s::bigint[]) AND place_id = link.place "
            "AND project_name = link.name AND project_id IS DISTINCT FROM link.project",
            [*map(list, zip(*changed, strict=True)), ids],
        )


def _project_names(place_ids: Iterable[int | None]) -> _Names:
    """For each micromarket, the projects there by the key of each name that they have had."""
    places = list(
        Place.objects.filter(pk__in=place_ids, level=Place.Level.MICROMARKET).values_list(
            "pk", "pincodes", "entity__is_demo"
        )
    )
    by_pincode = defaultdict(list)
    for pk, pincodes, is_demo in places:
        for pincode in pincodes:
            by_pincode[pincode, is_demo].append(pk)
    projects = Project.objects.filter(
        Q(pincode__in={pincode for pincode, _ in by_pincode})
        | Q(place__in=[pk for pk, _, _ in places])
    )
    where = {
        pk: {place, *by_pincode[pincode, is_demo]} - {None}
        for pk, place, pincode, is_demo in projects.values_list("pk", "place", "pincode", "is_demo")
    }
    names: _Names = defaultdict(lambda: defaultdict(set))
    aliases = Alias.objects.filter(entity__id__any=where).values_list("entity", "key")
    for project, key in aliases:
        for place in where[project]:
            names[place][key].add(project)
    return names


def _only_match(name: str, projects: Mapping[str, set[int]]) -> int | None:
    found = projects.get(name_key(name), set())
    if not found and has_devanagari(name) and projects and (pattern := latin_pattern(name)):
        found = {pk for key, pks in projects.items() if pattern.fullmatch(key) for pk in pks}
    return next(iter(found)) if len(found) == 1 else None

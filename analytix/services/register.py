"""Keep the dated project states level with the store.

As with the scores, a write only leaves a note. A worker acts on it, or else the next reader does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import connection
from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from analytix.models import ProjectState, StoreChange
from canonical.identity import developer_key
from canonical.models import Entity, Observation, Project
from canonical.projection import reading_of
from canonical.selectors.claims import HeldClaim, claims_by_root, root_by_member
from canonical.services.bulk import rows_copy
from canonical.services.projects import PROJECTED, Projector
from proppie.capacity import sole_transaction

# Two counts of bookings that are closer than this say little of a monthly pace.
SHORTEST_INTERVAL = timedelta(days=28)
# Projects whose observations are in memory at one time.
_CHUNK = 4000

_TEXTS = ("rera_number", "district", "pincode", "project_type", "registration_status")
_SHARED = (
    *("entity_id", "as_of", "is_demo", "developer_id", "place_id", "record_id", *_TEXTS),
    *("registration_date", "completion_date_proposed", "completion_date"),
    *("units_total", "units_booked", "complaints_count"),
)
_COLUMNS = (*_SHARED, "until", "booked_on", "earlier_booked", "earlier_booked_on")

State = dict[str, Any]


def change_note(*, entity_ids: Collection[int]) -> None:
    """Call in the transaction of a write, under the store's lock, which keeps notes in order."""
    StoreChange.objects.create(entity_ids=list(entity_ids))


def register_refresh() -> UUID:
    """Rebuild the states of the projects that have changed, and return the register's edition."""
    with connection.cursor() as cursor:
        # Every query of the register starts here, and the ORM would take longer than PostgreSQL.
        cursor.execute("SELECT register FROM analytix_storechange ORDER BY id DESC LIMIT 1")
        register: UUID | None = (cursor.fetchone() or [None])[0]
    if register:
        return register
    with sole_transaction("analytix.register"):
        # Read first: a write that commits from here on keeps its note, and gets its own rebuild.
        notes = list(StoreChange.objects.order_by("pk"))
        # A store that was filled before notes were kept gets one that sorts before any write's.
        *earlier, newest = notes or [StoreChange.objects.create(pk=0)]
        if newest.register:
            return newest.register
        register = next((each.register for each in reversed(earlier) if each.register), None)
        touched = {pk for each in (*earlier, newest) for pk in each.entity_ids}
        if _states_rebuild(touched) or register is None:
            register = uuid4()
        StoreChange.objects.filter(pk__in=[each.pk for each in earlier]).delete()
        StoreChange.objects.filter(pk=newest.pk).update(register=register, entity_ids=[])
    return register


def _states_rebuild(touched: Collection[int]) -> bool:
    removed, _ = ProjectState.objects.filter(entity__id__any=touched).delete()
    is_held = Exists(Project.objects.filter(entity=OuterRef("entity")))
    removed += ProjectState.objects.exclude(is_held).delete()[0]
    has_states = Exists(ProjectState.objects.filter(entity=OuterRef("entity")))
    ids = list(Project.objects.exclude(has_states).order_by("pk").values_list("pk", flat=True))
    if ids:
        projector = Projector()
        for start in range(0, len(ids), _CHUNK):
            states = _states(ids[start : start + _CHUNK], projector)
            rows = [[state.get(column) for column in _COLUMNS] for state in states]
            rows_copy(model=ProjectState, columns=_COLUMNS, rows=rows)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {ProjectState._meta.db_table}")
    return bool(removed or ids)


def _states(ids: Sequence[int], projector: Projector) -> list[State]:
    """The newest state is the `Project` row itself, so that it never differs from the Broker's."""
    days = _days_observed(ids)
    held = claims_by_root(root_ids=[pk for pk in ids if len(days[pk]) > 1], attributes=PROJECTED)
    states: list[State] = []
    for current in Project.objects.filter(entity__id__any=ids).values(*_SHARED):
        claims = [claim for claim in held.get(current["entity_id"], ()) if not claim.qualifier]
        states += _earlier_states(current, sorted(days[current["entity_id"]]), claims, projector)
        states.append(current | {"until": date.max} | _bookings(current, claims, projector))
    keys = {state["developer_key"] for state in states if "developer_key" in state}
    developers = Entity.objects.filter(key__any=keys).annotate(root=Coalesce("merged_into", "pk"))
    roots = dict(developers.values_list("key", "root"))
    for state in states:
        state.setdefault("developer_id", roots.get(state.get("developer_key", "")))
    return states


def _days_observed(ids: Sequence[int]) -> dict[int, set[date]]:
    root_of, days = root_by_member(root_ids=ids), defaultdict(set)
    observed = Observation.objects.filter(entity__id__any=root_of)
    for entity_id, day in observed.values_list("entity", "as_of").distinct():
        days[root_of[entity_id]].add(day)
    return days


def _earlier_states(
    current: State, days: Sequence[date], claims: list[HeldClaim], projector: Projector
) -> Iterator[State]:
    days, is_demo = [day for day in days if day < current["as_of"]], current["is_demo"]
    for day, until in zip(days, [*days[1:], current["as_of"]], strict=False):
        if not (known := [claim for claim in claims if claim.as_of <= day]):
            continue
        state: State = dict.fromkeys(_TEXTS, "") | projector.current(known)
        state |= {
            "entity_id": current["entity_id"],
            "as_of": day,
            "until": until,
            "is_demo": is_demo,
            "place_id": projector.place_id({k: v for k, v in state.items() if v}, demo=is_demo),
            "record_id": projector.leading_record(known),
        }
        if promoter := state.get("promoter_name"):
            state["developer_key"] = developer_key(promoter, demo=is_demo)
        yield state | _bookings(state, known, projector)


def _bookings(state: State, claims: list[HeldClaim], projector: Projector) -> State:
    """When the bookings were counted, and what the same source had counted before."""
    if state.get("units_booked") is None:
        return {}
    if not (counts := [claim for claim in claims if claim.attribute == "units_booked"]):
        return {"booked_on": state["as_of"]}
    rules: State = {"source_kinds": projector.source_kinds, "chosen_ids": projector.chosen_ids}
    now = reading_of(counts, **rules).current
    by = now.as_of - SHORTEST_INTERVAL
    if not (before := [c for c in counts if c.source_id == now.source_id and c.as_of <= by]):
        return {"booked_on": now.as_of}
    then = reading_of(before, **rules).current
    return {"booked_on": now.as_of, "earlier_booked": then.value, "earlier_booked_on": then.as_of}

"""Read an entity's observations as current values, and turn those into facts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.models import Conflict, Entity, Observation, Record, Source
from canonical.projection import Reading, completion_reading, reading_of
from canonical.selectors.claims import root_by_member
from proppie import catalogue
from proppie.facts import Fact, Passport, Pointer, Unit

# A row with no RERA number is tied to its project by name and place alone.
LINKED_CONFIDENCE = 0.9


@dataclass
class Dossier:
    """All that the store holds on one entity and on those merged into it."""

    entity: Entity
    observations: list[Observation]
    source_kinds: Mapping[int, str]
    chosen_ids: Collection[int]

    @cached_property
    def readings(self) -> dict[tuple[str, str], Reading[Observation]]:
        grouped = defaultdict(list)
        for observation in self.observations:
            grouped[observation.attribute, observation.qualifier].append(observation)
        return {
            key: reading_of(claims, source_kinds=self.source_kinds, chosen_ids=self.chosen_ids)
            for key, claims in sorted(grouped.items())
        }

    @cached_property
    def completion(self) -> Reading[Observation] | None:
        whole_project = (each for each in self.observations if not each.qualifier)
        return completion_reading(
            whole_project, source_kinds=self.source_kinds, chosen_ids=self.chosen_ids
        )

    def fact(self, attribute: str, qualifier: str = "") -> Fact | None:
        reading = self.readings.get((attribute, qualifier))
        return self.facts_of(reading)[0] if reading else None

    def facts(self, attributes: Collection[str] | None = None) -> list[Fact]:
        """Each current value, followed by any that dispute it."""
        return [
            fact
            for (attribute, _qualifier), reading in self.readings.items()
            if attributes is None or attribute in attributes
            for fact in self.facts_of(reading)
        ]

    def facts_of(self, reading: Reading[Observation], attribute: str = "") -> list[Fact]:
        return [
            self.fact_of(claim, attribute, disputed=bool(reading.rivals))
            for claim in (reading.current, *reading.rivals)
        ]

    def fact_of(
        self, observation: Observation, attribute: str = "", *, disputed: bool = False
    ) -> Fact:
        declared = catalogue.get(attribute or observation.attribute)
        is_linked = self.entity.kind == "project" and observation.entity_id != self.entity.pk
        note = _("This row has no RERA number. It is matched to the project by name and pincode.")
        value = observation.value
        return Fact(
            subject=self.entity.subject,
            attribute=declared.key,
            qualifier=observation.qualifier,
            value=value in (1, "yes") if declared.unit == Unit.YES_NO else value,
            unit=declared.unit,
            passport=record_passport(
                observation.record, observation.source, as_of=observation.as_of
            ).model_copy(
                update={
                    "confidence": observation.confidence * (LINKED_CONFIDENCE if is_linked else 1),
                    "stale": declared.is_stale(observation.as_of, timezone.localdate()),
                    "disputed": disputed,
                    "notes": (note,) if is_linked else (),
                }
            ),
        )


def record_passport(record: Record, source: Source, *, as_of: date) -> Passport:
    # A document has no columns, and its records count pages.
    where = _("%(file)s, row %(line)s") if record.file.headers else _("%(file)s, page %(line)s")
    return Passport(
        source=source.name,
        locator=where % {"file": record.file.name, "line": record.line},
        url=source.url,
        as_of=as_of,
        demo=source.is_demo,
        pointer=Pointer(kind="record", args={"record_id": record.pk}),
    )


def dossiers_of(
    entities: Iterable[Entity],
    *,
    attributes: Collection[str] | None = None,
    qualifier: str | None = None,
    known_on: date | None = None,
) -> list[Dossier]:
    """One dossier for each entity, in order. `known_on` leaves out what was said after that day."""
    roots = list(entities)
    root_of = root_by_member(root_ids=[root.pk for root in roots])
    wanted = Q(entity__in=list(root_of))
    if attributes is not None:
        wanted &= Q(attribute__in=list(attributes))
    if qualifier is not None:
        wanted &= Q(qualifier=qualifier)
    observations = Observation.objects.filter(wanted)
    if known_on:
        observations = observations.filter(as_of__lte=known_on)
    held, source_kinds = defaultdict(list), {}
    for observation in observations.prefetch_related("source", "record__file"):
        held[root_of[observation.entity_id]].append(observation)
        source_kinds[observation.source_id] = observation.source.kind
    chosen_ids = set(Conflict.objects.filter(wanted).values_list("chosen_id", flat=True))
    return [Dossier(root, held[root.pk], source_kinds, chosen_ids) for root in roots]


def dossier_of(entity: Entity, **narrowing: Any) -> Dossier:
    return dossiers_of([entity], **narrowing)[0]

"""The policy feed and sentiment in plain SQL. Each look-up is done before the clock starts."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.db import connection

from analytix.benchmarks.questions import Filters
from analytix.widgets.policy import GRS_SHOWN
from analytix.widgets.work import WHOLE
from canonical.models import Entity, Place
from canonical.selectors.areas import Area
from canonical.selectors.claims import ids_under
from documents.models.mentions import Mention
from documents.opinions.scorer import NEUTRAL_BAND
from documents.selectors.mentions import mentions_heard
from documents.tools.sentiment import FEWEST_MENTIONS, FEWEST_ON_A_TOPIC

Figures = dict[str, tuple[Any, ...]]

_GRS = f"""
SELECT code, count(*) OVER (), title, summary FROM documents_resolution AS gr
WHERE is_relevant AND NOT is_demo AND date BETWEEN %(start)s AND %(end)s AND ({{}})
ORDER BY date DESC, code DESC LIMIT {GRS_SHOWN}
"""
_BEARS_ON_PLACE = """
corridors::text[] && %(corridors)s OR districts::text[] && %(districts)s
OR %(authority)s = ANY(authorities)
OR EXISTS (SELECT FROM documents_resolutionplace WHERE resolution_id = gr.id AND place_id = %(pk)s)
"""
_TONES = f"""
WITH heard AS (
    SELECT score, topics FROM documents_mention
    WHERE day BETWEEN %(start)s AND %(end)s AND id <> ALL(%(unheard)s::bigint[]) AND id IN (
        SELECT mention_id FROM documents_mentionlink WHERE is_sole AND entity_id = ANY(%(ids)s)
    )
), scored AS (
    SELECT '{WHOLE}' AS topic, score FROM heard
    UNION ALL SELECT key, value::float8 FROM heard, jsonb_each_text(topics)
)
SELECT topic, count(*), avg(score), count(*) FILTER (WHERE score >= {NEUTRAL_BAND}),
    count(*) FILTER (WHERE score <= -{NEUTRAL_BAND})
FROM scored GROUP BY topic
"""


class _Mean(float):
    """A mean of floats depends on their order, so one that ends in a half may round either way."""

    def __eq__(self, shown: object) -> bool:
        return isinstance(shown, float) and abs(shown - self) < 0.005 + 1e-9


def policy_query(filters: Filters, area: Area | None) -> Callable[[], Figures]:
    parameters, place = _days(filters), area and area.place
    if place:
        is_wide = place.level != Place.Level.MICROMARKET
        parameters |= {"pk": place.pk, "corridors": place.corridors, "authority": place.authority}
        parameters |= {"districts": place.districts if is_wide else []}
    return partial(_policy, _GRS.format(_BEARS_ON_PLACE if place else "true"), parameters)


def sentiment_query(filters: Filters, area: Area | None) -> Callable[[], Figures]:
    """SQL cannot tell near-copies, so it is handed those that the `sentiment` tool leaves out."""
    key = area.subject.key if area else filters.get("developer") or filters["project"]
    entity, days = Entity.objects.get(key=key), _days(filters)
    ids, heard = ids_under(root_ids=[entity.pk]), mentions_heard(entity=entity, **days).mentions
    linked = Mention.objects.filter(links__entity__in=ids, day__range=tuple(days.values()))
    unheard = {*linked.values_list("pk", flat=True)} - {each.pk for each in heard}
    return partial(_tones, days | {"ids": list(ids), "unheard": list(unheard)})


def _days(filters: Filters) -> dict[str, Any]:
    end: date = filters.get("end") or filters["known_on"]
    return {"start": filters.get("start") or end - timedelta(filters["days"]), "end": end}


def _policy(sql: str, parameters: dict[str, Any]) -> Figures:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        rows = cursor.fetchall()
    return {code: (1,) for code, *_ in rows} | {WHOLE: (rows[0][1] if rows else 0,)}


def _tones(parameters: dict[str, Any]) -> Figures:
    with connection.cursor() as cursor:
        cursor.execute(_TONES, parameters)
        rows = cursor.fetchall()
    fewest = {WHOLE: FEWEST_MENTIONS}
    return {
        topic: (n, _Mean(mean) if n >= fewest.get(topic, FEWEST_ON_A_TOPIC) else None, *leanings)
        for topic, n, mean, *leanings in rows
    }

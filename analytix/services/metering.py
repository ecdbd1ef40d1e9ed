"""Admit or refuse a call, and count it, in one statement that every process shares."""

import math
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta
from django.db import connection
from django.utils import timezone

from analytix.models import Key, Meter

MINUTE = timedelta(minutes=1)

# The commit does not wait for the disk, so the meter's lock is held for microseconds. A crash of
# the database can forget the last moment's calls, in the client's favour.
ADMIT = """
WITH admitted AS (
    INSERT INTO analytix_meter AS meter
        (organisation_id, month, calls, minute_ends_at, minute_calls)
    VALUES (%(organisation)s, %(month)s, %(cost)s, %(minute_ends_at)s, 1)
    ON CONFLICT (organisation_id, month) DO UPDATE SET
        calls = meter.calls + %(cost)s,
        minute_calls =
            CASE WHEN meter.minute_ends_at > %(now)s THEN meter.minute_calls + 1 ELSE 1 END,
        minute_ends_at = CASE WHEN meter.minute_ends_at > %(now)s
            THEN meter.minute_ends_at ELSE excluded.minute_ends_at END
    WHERE (%(cost)s = 0 OR meter.calls < %(calls_a_month)s)
        AND (meter.minute_ends_at <= %(now)s OR meter.minute_calls < %(calls_a_minute)s)
    RETURNING calls, minute_calls, minute_ends_at
), counted AS (
    INSERT INTO analytix_usage AS usage (key_id, day, endpoint, calls)
    SELECT %(key)s, %(day)s, %(endpoint)s, 1 FROM admitted WHERE %(cost)s > 0
    ON CONFLICT (key_id, day, endpoint) DO UPDATE SET calls = usage.calls + 1
)
SELECT calls, minute_calls, minute_ends_at, set_config('synchronous_commit', 'off', true)
FROM admitted
"""


@dataclass(frozen=True)
class Admission:
    is_admitted: bool
    left_this_month: int
    left_this_minute: int
    seconds_left_in_minute: int


def call_admit(*, key: Key, endpoint: str, is_metered: bool, now: datetime) -> Admission:
    """A refused call is not counted. A minute starts with its first call."""
    organisation, day = key.organisation, timezone.localdate(now)
    month = day.replace(day=1)
    with connection.cursor() as cursor:
        cursor.execute(
            ADMIT,
            {
                "organisation": organisation.pk,
                "calls_a_month": organisation.calls_a_month,
                "calls_a_minute": organisation.calls_a_minute,
                "key": key.pk,
                "endpoint": endpoint,
                "cost": int(is_metered),
                "now": now,
                "day": day,
                "month": month,
                "minute_ends_at": now + MINUTE,
            },
        )
        admitted = cursor.fetchone()
    meters = Meter.objects.values_list("calls", "minute_calls", "minute_ends_at")
    calls, minute_calls, ends_at, *_ = admitted or meters.get(
        organisation=organisation, month=month
    )
    if ends_at <= now:
        minute_calls, ends_at = 0, now + MINUTE
    return Admission(
        is_admitted=bool(admitted),
        left_this_month=max(organisation.calls_a_month - calls, 0),
        left_this_minute=max(organisation.calls_a_minute - minute_calls, 0),
        seconds_left_in_minute=min(math.ceil((ends_at - now).total_seconds()), MINUTE.seconds),
    )


def quota_renews_at(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + relativedelta(months=1, day=1), time()))

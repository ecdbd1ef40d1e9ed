"""What a call costs, and whether today's caps allow another."""

from decimal import Decimal
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.utils import timezone

from audit.log import trace_active
from audit.metrics import spend_count
from proppie.providers.shapes import Request, Usage

# As shares of the price of fresh input.
CACHE_READ_PRICE = 0.1
CACHE_WRITE_PRICE = 1.25
# Counting bytes, not letters, allows for Devanagari taking more tokens.
BYTES_PER_TOKEN = 3.5

# Every call runs both, and building a query costs more than running it.
_ADD = """
INSERT INTO compliance_spend (day, owner, rupees) SELECT %s, unnest(%s::uuid[]), %s
ON CONFLICT (day, owner) DO UPDATE SET rupees = compliance_spend.rupees + excluded.rupees
"""
_SPENT = """
SELECT owner, rupees FROM compliance_spend WHERE day = %s AND (owner IS NULL OR owner = %s)
"""


def tokens_estimate(text: str) -> int:
    return round(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)


def request_tokens(request: Request) -> int:
    texts = [request.instructions, request.context, *(each.text for each in request.messages)]
    texts += [call.arguments for each in request.messages for call in each.calls]
    texts += [tool.as_json for tool in request.tools]
    return sum(map(tokens_estimate, texts))


def rupees_for(usage: Usage, *, model: str, tier: str) -> Decimal:
    fresh, written = settings.MODEL_PRICES.get(model) or settings.MODEL_PRICES[tier]
    read = usage.input + CACHE_READ_PRICE * usage.cache_read + CACHE_WRITE_PRICE * usage.cache_write
    return round(Decimal((read * fresh + usage.output * written) / 1_000_000), 4)


def spend_add(*, owner: UUID | None, rupees: Decimal) -> None:
    trace = trace_active()
    spend_count(float(rupees), tally=trace.tally if trace else None)
    with connection.cursor() as cursor:
        cursor.execute(_ADD, [timezone.localdate(), [None, owner] if owner else [None], rupees])


def cap_reached(*, owner: UUID | None) -> str | None:
    with connection.cursor() as cursor:
        cursor.execute(_SPENT, [timezone.localdate(), owner])
        spent = dict(cursor.fetchall())
    if spent.get(None, 0) >= settings.MODEL_RUPEES_PER_DAY:
        return "the daily spend cap is reached"
    if owner and spent.get(owner, 0) >= settings.MODEL_RUPEES_PER_USER_DAY:
        return "this user's daily spend cap is reached"
    return None

from datetime import date, datetime
from typing import Any

from django.utils import timezone
from pydantic import Field
from rest_framework.request import Request

from analytix.api.access import key_of
from analytix.selectors.usage import usage_in_month
from analytix.services.metering import quota_renews_at
from proppie.api.scopes import Scope
from proppie.api.shapes import Parameters, Shape
from proppie.api.spreadsheets import shapes_response
from proppie.api.views import ApiView, operation


class Month(Parameters):
    month: str | None = Field(
        None, pattern=r"^20[0-9]{2}-(0[1-9]|1[0-2])$", description="YYYY-MM. By default, this one."
    )


class UsageRow(Shape):
    day: date
    key: str = Field(description="Its prefix.")
    key_name: str
    endpoint: str
    calls: int


class UsageReport(Shape):
    organisation: str
    month: str
    calls: int
    calls_a_month: int = Field(description="The quota as it is now.")
    calls_a_minute: int
    month_ends_at: datetime
    results: list[UsageRow]


class UsageView(ApiView):
    """Your organisation's calls by day, key and endpoint. Asking uses none of the monthly quota."""

    scope, is_metered = Scope.USAGE, False

    @operation("Get usage", returns=UsageReport, query=Month, csv=True)
    def get(self, request: Request, query: Month) -> Any:
        organisation = key_of(request).organisation
        month = date.fromisoformat(f"{query.month}-01") if query.month else timezone.localdate()
        usage = usage_in_month(organisation=organisation, month=month).select_related("key")
        rows = [
            UsageRow(
                day=each.day,
                key=each.key.prefix,
                key_name=each.key.name,
                endpoint=each.endpoint,
                calls=each.calls,
            )
            for each in usage.order_by("day", "key", "endpoint")
        ]
        if self.wants_csv:
            return shapes_response(request, name=f"usage-{month:%Y-%m}", row=UsageRow, rows=rows)
        return UsageReport(
            organisation=organisation.name,
            month=f"{month:%Y-%m}",
            calls=sum(row.calls for row in rows),
            calls_a_month=organisation.calls_a_month,
            calls_a_minute=organisation.calls_a_minute,
            month_ends_at=quota_renews_at(month),
            results=rows,
        )

"""Put all that one API call logs under one trace, and tell the caller its id."""

from collections.abc import Callable
from contextlib import nullcontext

from django.http import HttpRequest, HttpResponse

from audit.log import trace_active, trace_open

View = Callable[[HttpRequest], HttpResponse]


def api_traced(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/v1/"):
            return get_response(request)
        active = trace_active()
        with nullcontext(active) if active else trace_open(actor="api") as trace:
            response = get_response(request)
        response["X-Trace-Id"] = str(trace.id)
        return response

    return middleware

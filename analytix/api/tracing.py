"""Put all that one API call logs under one trace. Authentication names its actor."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from audit.log import trace_open

View = Callable[[HttpRequest], HttpResponse]


def api_traced(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/v1/"):
            return get_response(request)
        with trace_open(actor="api"):
            return get_response(request)

    return middleware

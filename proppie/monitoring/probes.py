from django.http import HttpRequest, HttpResponse

from proppie.monitoring.health import healthz, livez
from proppie.monitoring.metrics import metrics
from proppie.security import View

VIEWS = {"/livez": livez, "/healthz": healthz, "/readyz": healthz, "/metrics": metrics}


def probes_answered(get_response: View) -> View:
    """The first middleware: a probe comes over plain HTTP, and to an address that has no name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (view := VIEWS.get(request.path_info)) is None:
            return get_response(request)
        response = view(request)
        response["Cache-Control"] = "no-store"
        return response

    return middleware

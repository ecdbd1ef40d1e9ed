"""The base of every endpoint. A view names its scope, and marks each handler with `operation`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import resolve
from django.utils.cache import get_conditional_response, patch_vary_headers, set_response_etag
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel
from pydantic_core import to_json
from rest_framework.exceptions import NotAcceptable, NotFound, ValidationError
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from proppie.api.errors import error_response
from proppie.api.reading import body_read, is_storable, parameters_check, parameters_of, query_read
from proppie.api.scopes import Scope

JSON, CSV = "application/json", "text/csv"
FORMATS = {"json": JSON, "csv": CSV}

Handler = Callable[..., Any]


@dataclass(frozen=True)
class Operation:
    """What a handler takes and gives. It drives both validation and the OpenAPI schema."""

    summary: str
    returns: type[BaseModel]
    query: type[BaseModel] | None = None
    body: type[BaseModel] | None = None
    # Whether the handler also answers with a spreadsheet, when `wants_csv`.
    csv: bool = False
    # The JSON Schema of any path parameter that is not plain text.
    path: dict[str, dict[str, Any]] = field(default_factory=dict)
    # Statuses other than 200 that carry `returns`, each with its meaning.
    also: dict[int, str] = field(default_factory=dict)
    # A request body, or else a value for each of some parameters, that works on the demo data.
    example: dict[str, Any] = field(default_factory=dict)


def operation(summary: str, **traits: Any) -> Callable[[Handler], Handler]:
    """Hand the method its validated `query` and `body`. It returns a shape, or any response."""
    declared = Operation(summary, **traits)

    def decorate(method: Handler) -> Handler:
        @wraps(method)
        def handler(view: "ApiView", request: Request, **given: Any) -> HttpResponseBase:
            view.check_request(request, declared)
            if declared.query:
                given["query"] = query_read(declared.query, request.query_params)
            if declared.body:
                given["body"] = body_read(declared.body, request.data)
            result = method(view, request, **given)
            return result if isinstance(result, HttpResponseBase) else Response(result)

        handler.operation = declared  # type: ignore[attr-defined]
        return handler

    return decorate


class ApiView(APIView):
    scope: ClassVar[Scope]
    # False leaves a call out of the monthly quota. It still counts towards the rate.
    is_metered: ClassVar[bool] = True
    http_method_names = ["get", "post", "head"]

    wants_csv = False

    def known_parameters(self, declared: Operation) -> dict[str, bool]:
        """Each parameter's name, and whether it may be repeated."""
        known = parameters_of(declared.query) if declared.query else {}
        return known | {"format": False} if declared.csv else known

    def check_request(self, request: Request, declared: Operation) -> None:
        if not is_storable(request.path):
            raise NotFound("The path holds a NUL character.")
        known = self.known_parameters(declared)
        lists = [name for name, is_list in known.items() if is_list]
        parameters_check(request.query_params, known=known, lists=lists)
        offered = [JSON, CSV] if declared.csv else [JSON]
        if named := request.query_params.get("format"):
            if named not in FORMATS:
                raise ValidationError({"format": "It is json or csv."})
            self.wants_csv = FORMATS[named] == CSV
        elif preferred := request.get_preferred_type(offered):
            self.wants_csv = preferred == CSV
        else:
            raise NotAcceptable(f"This answers only in {' or '.join(offered)}.")

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A spreadsheet is streamed past the renderers, and an error is JSON whatever was asked.
        return ShapeRenderer(), JSON

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        patch_vary_headers(response, ["Accept", "Authorization"])
        response["Cache-Control"] = "private, no-cache"
        is_read = request.method in ("GET", "HEAD") and response.status_code == 200
        if not (is_read and isinstance(response, Response)):
            return response
        set_response_etag(response.render())
        if "If-None-Match" not in request.headers:
            return response
        unchanged = get_conditional_response(request, etag=response["ETag"], response=response)
        if unchanged is None or unchanged.status_code != 304:
            return response
        for name, value in self.headers.items():
            unchanged[name] = value
        return unchanged


class ShapeRenderer(BaseRenderer):
    media_type, format, charset = JSON, "json", None

    def render(
        self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None
    ) -> bytes:
        return to_json(data, inf_nan_mode="null")


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponseBase:
    """The last route under /api/. A path that only lacks its final slash is answered as it is."""
    match = resolve(f"{request.path_info}/")
    if match.func is not no_such_route:
        request.resolver_match = match
        return match.func(request, *match.args, **match.kwargs)
    failure = error_response(NotFound("There is no such endpoint. /api/docs/ lists them all."))
    return HttpResponse(to_json(failure.data), status=404, content_type=JSON)

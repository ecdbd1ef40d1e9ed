from functools import cache

from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.generators import SchemaGenerator
from pydantic_core import to_json

from proppie.api.views import JSON, no_such_route


@cache
def _schema_json() -> bytes:
    """Anyone may ask, and it changes only with the code, so it is built once."""
    return to_json(SchemaGenerator().get_schema(public=True))


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema_json(), content_type=JSON)


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api-docs")),
    path("schema/", schema, name="api-schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="api-docs"),
    re_path(r"^[\s\S]", no_such_route),
]

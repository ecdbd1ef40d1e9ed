"""Call the API as a server would, through every middleware, but with no socket in between."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import perf_counter
from typing import Any, NamedTuple

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory
from django.test.utils import override_settings
from django.urls import include, path
from rest_framework.request import Request

from analytix.models import Organisation
from analytix.services.keys import key_create
from analytix.services.organisations import organisation_create
from canonical.models import Entity
from proppie.api.scopes import Scope
from proppie.api.shapes import Shape
from proppie.api.views import ApiView, operation

_UNLIMITED = 10**9


class OneRow(Shape):
    key: str
    name: str


class OneRowView(ApiView):
    """The baseline. Like every endpoint, it checks the key and counts the call."""

    scope = Scope.WIDGETS

    @operation("Read one row", returns=OneRow)
    def get(self, request: Request, pk: int) -> OneRow:
        entity = Entity.objects.get(pk=pk)
        return OneRow(key=entity.key, name=entity.name)


urlpatterns = [
    path("api/v1/one-row/<int:pk>/", OneRowView.as_view()),
    path("", include("proppie.urls")),
]


class Reply(NamedTuple):
    ms: float
    body: dict[str, Any]


class Caller:
    def __init__(self, secret: str) -> None:
        self._handler = WSGIHandler()
        self._requests = RequestFactory(headers={"Authorization": f"Bearer {secret}"})

    def one_row(self, pk: int) -> Reply:
        return self._get(f"/api/v1/one-row/{pk}/", {})

    def widget(self, widget_type: str, filters: Mapping[str, Any]) -> Reply:
        return self._get(f"/api/v1/widgets/{widget_type}/", filters)

    def _get(self, url: str, parameters: Mapping[str, Any]) -> Reply:
        environ = self._requests.get(url, parameters, secure=True).environ
        started = perf_counter()
        response = self._handler(environ, lambda *_: lambda _: None)
        content = b"".join(response)
        response.close()
        ms = (perf_counter() - started) * 1000
        if response.status_code != 200:
            raise RuntimeError(f"{url} {parameters} gave {response.status_code}: {content!r}")
        return Reply(ms, json.loads(content))


@contextmanager
def caller_open() -> Iterator[Caller]:
    organisation = organisation_create(name="Benchmark", owner=None)
    Organisation.objects.filter(pk=organisation.pk).update(
        calls_a_minute=_UNLIMITED, calls_a_month=_UNLIMITED
    )
    _key, secret = key_create(organisation=organisation, name="Benchmark", holder=None)
    hosts = [*settings.ALLOWED_HOSTS, "testserver"]
    with override_settings(ROOT_URLCONF=__name__, ALLOWED_HOSTS=hosts):
        yield Caller(secret)

"""Every operation under /api/v1/, found from the routes so that a new one cannot be forgotten."""

import csv
import io
from dataclasses import dataclass
from uuid import UUID

from drf_spectacular.generators import EndpointEnumerator

from proppie.api.errors import Failure


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    view: type

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def example(self):
        return getattr(self.view, self.method.lower()).operation.example

    @property
    def has_example_path(self):
        return all(name in self.example for name in self._path_names())

    def call(self, client, query=None, **options):
        """With its documented example. A path that has none gets an id that nothing has."""
        given = dict(self.example)
        path = self.path.format(
            **{name: given.pop(name, UUID(int=1)) for name in self._path_names()}
        )
        if self.method == "GET":
            return client.get(path, given | (query or {}), **options)
        return client.post(path, given, "application/json", query_params=query, **options)

    def _path_names(self):
        return [part[1:-1] for part in self.path.split("/") if part.startswith("{")]


def endpoints():
    found = EndpointEnumerator().get_api_endpoints()
    return [Endpoint(method, path, view.cls) for path, _regex, method, view in found]


def refusal(response):
    """The status and code of a response that is in the one error shape."""
    assert response["Content-Type"] == "application/json"
    return response.status_code, Failure.model_validate_json(response.content).error.code


def walk(client, path, **query):
    page = client.get(path, query).json()
    rows = page["results"]
    while page["next"]:
        page = client.get(page["next"]).json()
        rows += page["results"]
    return rows


def sheet(response):
    """Unquoted cells are read as numbers, and quoted ones as text."""
    text = b"".join(response.streaming_content).decode()
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline=""), quoting=csv.QUOTE_NONNUMERIC))

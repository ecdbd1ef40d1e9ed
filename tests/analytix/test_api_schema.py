"""Schemathesis, in process and on the demo data. `API_EXAMPLES=100 pytest` looks deeper."""

import os
from collections import Counter

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from schemathesis import GenerationMode, checks

from tests.analytix.calling import endpoints
from tests.keys import keyed_client

EXAMPLES = int(os.environ.get("API_EXAMPLES", 4))
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]
# What the docs refuse, but a schema cannot readably say.
UNSTATED = ("NUL", "It is empty", "levels deep")
NAMES = {"micromarket", "city", "district", "developer", "project", "name", "entity_id", "cursor"}


@pytest.fixture
def served(demo_store, settings):
    """As Django's own client does, keep the test's connection open across requests."""
    settings.API_CALLS_A_MINUTE = settings.API_CALLS_A_MONTH = 10**6
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    settings.ALLOWED_HOSTS = ["localhost"]
    yield schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "api.yaml"))
    assert "/api/v1/widgets/{widget_type}/rows/" in (tmp_path / "api.yaml").read_text()


def test_no_request_finds_a_server_error_or_a_departure_from_the_schema(served, subtests):
    headers = {"Authorization": f"Bearer {keyed_client().secret}"}
    statuses = Counter()
    # The access tests try bad keys. Here they would only hide what is behind a good one.
    served.config.generation.update(with_security_parameters=False)

    def send(case, mode):
        response = case.call_and_validate(headers=headers, checks=CHECKS)
        statuses[response.status_code] += 1
        if mode is GenerationMode.POSITIVE and response.status_code == 400:
            assert any(cause in response.text for cause in UNSTATED), response.text

    def explore(endpoint, mode):
        operation = served[endpoint.path][endpoint.method]

        @given(operation.as_strategy(generation_mode=mode))
        @hypothesis_settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        def check(case):
            send(case, mode)
            if mode is GenerationMode.POSITIVE and endpoint.example:
                send(named_as_in_example(case, endpoint.example), mode)

        with subtests.test(f"{endpoint}, {mode.value}"):
            check()

    for endpoint in endpoints():
        explore(endpoint, GenerationMode.POSITIVE)
        operation = served[endpoint.path][endpoint.method]
        if operation.query or operation.body:
            explore(endpoint, GenerationMode.NEGATIVE)
    print(f"Statuses: {dict(statuses)}")
    assert min(statuses[status] for status in (200, 400, 404, 422)) > 0


def named_as_in_example(case, example):
    """A random name finds nothing, so try the same case again on what the demo data holds."""
    path = {name: example.get(name, value) for name, value in (case.path_parameters or {}).items()}
    is_posted = isinstance(case.body, dict)
    drawn = case.body if is_posted else case.query or {}
    kept = {name: value for name, value in drawn.items() if name not in NAMES}
    known = {name: value for name, value in example.items() if name not in path} | kept
    parts = {"body": known, "media_type": "application/json"} if is_posted else {"query": known}
    return case.operation.Case(path_parameters=path, **parts)

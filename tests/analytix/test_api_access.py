from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import Sum
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from analytix.models import Key, Meter, Organisation, Usage
from analytix.services.keys import key_revoke
from analytix.services.metering import call_admit
from audit.models import Entry
from compliance.models import User
from proppie.api.scopes import Scope
from proppie.api.views import ApiView
from tests.analytix.calling import endpoints, refusal, sheet
from tests.keys import keyed_client

CHEAP = "/api/v1/widgets/"


def test_every_route_is_an_api_view_with_a_scope():
    def views(patterns, prefix=""):
        for each in patterns:
            route = prefix + str(each.pattern)
            if isinstance(each, URLResolver):
                yield from views(each.url_patterns, route)
            elif route.startswith("api/v1/"):
                yield each.callback.cls

    routed = set(views(get_resolver().url_patterns))
    assert routed == {endpoint.view for endpoint in endpoints()}
    assert all(issubclass(view, ApiView) and view.scope in Scope for view in routed)


def test_every_operation_refuses_every_kind_of_bad_key(db, settings):
    settings.CHAT_ADDRESS_RATE = 10_000
    revoked, suspended = keyed_client(), keyed_client()
    key_revoke(key=revoked.key, actor="test")
    Organisation.objects.filter(keys=suspended.key).update(is_suspended=True)
    signed_in = Client()
    signed_in.force_login(User.objects.create_superuser("admin"))
    guessed = f"Bearer {suspended.key.prefix}_{'a' * 40}"
    refused = [
        (Client(), (401, "no_key")),
        (signed_in, (401, "no_key")),
        (Client(headers={"Authorization": guessed}), (401, "unknown_key")),
        (Client(headers={"Authorization": "Bearer é"}), (401, "unknown_key")),
        (revoked, (401, "revoked_key")),
        (keyed_client(expires_at=timezone.now()), (401, "expired_key")),
        (suspended, (403, "suspended")),
        (
            keyed_client(holder=User.objects.create(username="gone", is_active=False)),
            (403, "suspended"),
        ),
    ]
    lacking = {scope: keyed_client(scopes=set(Scope.values) - {scope}) for scope in Scope.values}
    for endpoint in endpoints():
        for client, expected in [*refused, (lacking[endpoint.view.scope], (403, "missing_scope"))]:
            assert refusal(endpoint.call(client)) == expected, endpoint
    assert Client().get(CHEAP)["WWW-Authenticate"] == "Bearer"
    assert not Usage.objects.exists()


def test_a_secret_is_stored_nowhere(db):
    client = keyed_client()
    stored = str(
        [list(Key.objects.values()), list(Entry.objects.values("details", "payload__body"))]
    )
    assert client.key.prefix in stored
    assert client.secret.removeprefix(client.key.prefix) not in stored


def test_the_stack_costs_two_queries(db, django_assert_num_queries):
    client = keyed_client()
    with django_assert_num_queries(2):
        assert client.get(CHEAP).status_code == 200


def test_an_organisations_keys_share_its_rate(db, settings):
    settings.API_CALLS_A_MINUTE = 2
    one = keyed_client()
    two = keyed_client(organisation=one.key.organisation)
    assert [each.get(CHEAP)["RateLimit-Remaining"] for each in (one, two)] == ["1", "0"]
    refused = one.get(CHEAP)
    assert refusal(refused) == (429, "too_fast")
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert keyed_client().get(CHEAP).status_code == 200
    Meter.objects.update(minute_ends_at=timezone.now())
    assert one.get(CHEAP)["Quota-Remaining"] == str(settings.API_CALLS_A_MONTH - 3)


def test_a_used_quota_refuses_calls_but_still_shows_usage(db, settings):
    settings.API_CALLS_A_MONTH = 2
    client, stranger = keyed_client(), keyed_client()
    client.get(CHEAP), client.get("/api/v1/projects/P1/")
    refused = client.get(CHEAP)
    assert refusal(refused) == (429, "quota_used")
    usage = client.get("/api/v1/usage/").json()
    left = datetime.fromisoformat(usage["month_ends_at"]) - timezone.now()
    assert int(refused["Retry-After"]) == pytest.approx(left.total_seconds(), abs=60)
    assert [(row["key"], row["endpoint"], row["calls"]) for row in usage["results"]] == [
        (client.key.prefix, "/api/v1/projects/{id}/", 1),
        (client.key.prefix, CHEAP, 1),
    ]
    assert [row["calls"] for row in sheet(client.get("/api/v1/usage/?format=csv"))] == [1, 1]
    assert client.get("/api/v1/usage/?month=2001-01").json()["calls"] == 0
    assert stranger.get("/api/v1/usage/").json()["results"] == []
    theirs = {"organisation": client.key.organisation_id}
    assert refusal(stranger.get("/api/v1/usage/", theirs)) == (400, "invalid")


def test_the_quota_renews_at_midnight_in_india(db, settings):
    settings.API_CALLS_A_MONTH = 1
    key, midnight = keyed_client().key, datetime(2026, 3, 31, 18, 30, tzinfo=UTC)
    admitted = [
        call_admit(key=key, endpoint="/", is_metered=True, now=midnight + timedelta(seconds=at))
        for at in (-120, -1, 0)
    ]
    assert [each.is_admitted for each in admitted] == [True, False, True]


@pytest.mark.parametrize("limit", ["API_CALLS_A_MONTH", "API_CALLS_A_MINUTE"])
def test_limits_are_exact_across_connections(transactional_db, settings, limit):
    setattr(settings, limit, 25)
    first = keyed_client()
    clients = [first, *(keyed_client(organisation=first.key.organisation) for _ in range(5))]

    def call(client):
        try:
            return [client.get(CHEAP).status_code for _ in range(8)]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as pool:
        statuses = [status for each in pool.map(call, clients) for status in each]
    assert sorted(statuses) == [200] * 25 + [429] * 23
    assert Meter.objects.get().calls == Usage.objects.aggregate(n=Sum("calls"))["n"] == 25

"""Rates and sizes on every route. tests/browser/test_limits.py has what needs a real server."""

import re
from uuid import uuid4

import pytest
from django.contrib import admin
from django.forms import FileField
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.urls.resolvers import RoutePattern
from django.utils import translation

from canonical.admin.uploads import UploadForm
from compliance.models import User
from fractional.admin.forms import LeaseForm
from fractional.models import MOST_LEASES
from proppie.limits.bodies import LARGEST_FORM, body_limit_of
from proppie.limits.requests import ALLOWANCES
from tests.keys import keyed_client

SAMPLES = {"uuid": str(uuid4()), "int": "1"}


def paths(patterns=None, prefix="/"):
    """An address for each route that is not written as a regular expression."""
    for each in patterns or get_resolver().url_patterns:
        if isinstance(each.pattern, RoutePattern):
            own = re.sub(r"<(?:(\w+):)?\w+>", lambda m: SAMPLES.get(m[1], "x"), str(each.pattern))
            if isinstance(each, URLResolver):
                yield from paths(each.url_patterns, prefix + own)
            else:
                yield prefix + own


def test_every_route_has_a_rate_and_a_refusal_reads_no_table(
    db, client, settings, django_assert_num_queries
):
    settings.CHAT_ADDRESS_RATE = 0
    client.cookies["sessionid"] = "a" * 32
    found = [*paths(), "/no/such/page"]
    assert len(found) > 150
    for path in found:
        # While WhatsApp is off, its webhook first draws the page for a 404.
        with django_assert_num_queries(path == "/whatsapp/webhook"):
            response = client.post(path)
        assert (response.status_code, response["Retry-After"]) == (429, "60"), path
        assert "The limit for one network is 0 a minute" in response.text, path


def test_only_the_routes_that_take_a_file_take_more_than_a_form():
    larger = {path for path in paths() if body_limit_of(path).size > LARGEST_FORM}
    public = {path for path in larger if not path.startswith("/admin/")}
    assert public == {"/whatsapp/webhook", f"/c/{SAMPLES['uuid']}/papers/"}
    assert any(isinstance(field, FileField) for field in UploadForm.base_fields.values())
    expected = {"upload"} | {
        model._meta.model_name
        for model, desk in admin.site._registry.items()
        if any(isinstance(field, FileField) for field in desk.form.declared_fields.values())
    }
    assert {path.split("/")[3] for path in larger - public} == expected


def test_a_full_rent_roll_fits_in_one_form(settings):
    # Each row also sends its id, its asset and its tick for deleting.
    fields = MOST_LEASES * (len(LeaseForm.base_fields) + 3)
    assert 1_000 < fields < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 100


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("/analytix/narratives/delay/", "analytix:delay"),
        ("/analytix/narratives/counterfactual/", "analytix:counterfactual"),
        ("/analytix/widgets/x/rows.csv", "analytix:*_csv"),
        ("/analytix/widgets/x/card/", "analytix:*"),
        ("/fractional/assets/x/", "fractional:asset"),
        ("/documents/x/pages/1.jpg", "documents:page_picture"),
        ("/robots.txt", "*"),
    ],
)
def test_a_visitor_gets_their_allowance_and_no_more(db, client, settings, path, rule):
    settings.CHAT_VISITOR_RATE = 1
    client.force_login(User.objects.create_user("reader"))
    assert 429 not in [client.get(path).status_code for _ in range(ALLOWANCES[rule])]
    assert f"The limit is {ALLOWANCES[rule]} a minute." in client.get(path).text
    assert Client().get(path).status_code != 429


def test_guessing_a_staff_password_is_stopped_from_any_address(db):
    User.objects.create_user("asha", password="right", is_staff=True)

    def sign_in(number, name, password):
        given = {"username": name, "password": password}
        return Client(REMOTE_ADDR=f"192.0.2.{number}").post(reverse("admin:login"), given)

    assert sign_in(0, "asha", "right").status_code == 302
    assert {sign_in(number, "asha", "wrong").status_code for number in range(9)} == {200}
    assert "The limit is 10 a minute" in sign_in(99, " ASHA", "right").text
    assert sign_in(99, "other", "wrong").status_code == 200


def test_calls_with_no_key_are_limited_and_cost_a_neighbour_nothing(db, client, settings):
    settings.CHAT_ADDRESS_RATE = 2
    keyed = keyed_client()
    assert [keyed.get("/api/v1/usage/?no=1").status_code for _ in range(3)] == [400] * 3
    assert [client.get("/api/v1/usage/").status_code for _ in range(3)] == [401, 401, 429]
    assert client.get("/api/v1/usage/").json()["error"]["code"] == "too_fast"
    assert keyed.get("/api/v1/usage/").status_code == 200


def test_a_refusal_is_in_the_readers_language(services, client, settings):
    settings.CHAT_ADDRESS_RATE = 0
    with translation.override("en"):
        response = client.get("/", headers={"Accept-Language": "mr"})
    assert "मर्यादा मिनिटाला 0 आहे" in response.text

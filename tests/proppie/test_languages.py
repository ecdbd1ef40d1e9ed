import pytest
from django.utils import translation

pytestmark = pytest.mark.django_db


def test_the_switch_is_a_plain_form_that_returns_to_the_page(client):
    page = client.post("/language/", {"language": "mr", "next": "/privacy/"}, follow=True)
    assert page.request["PATH_INFO"] == "/privacy/"
    assert '<html lang="mr">' in page.text
    assert "माझी माहिती पुसा" in page.text


def test_the_browser_chooses_until_the_buyer_does(client):
    marathi = {"Accept-Language": "mr-IN,en;q=0.8"}
    assert '<html lang="mr">' in client.get("/", headers=marathi).text
    client.post("/language/", {"language": "en"})
    assert '<html lang="en">' in client.get("/", headers=marathi).text


def test_the_desk_stays_in_english(client):
    assert "Log in" in client.get("/admin/login/", headers={"Accept-Language": "mr"}).text


def test_a_requests_language_ends_with_it(client):
    assert '<html lang="mr">' in client.get("/", headers={"Accept-Language": "mr"}).text
    assert translation.gettext("Sources") == "Sources"

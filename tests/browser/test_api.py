"""The console, the reference and the manual's examples, against a real server."""

import json
import re
import shlex
from pathlib import Path
from uuid import uuid4

import httpx
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"
PASSWORD = "a long and unusual phrase"


def curl(line):
    """Send what a curl line says."""
    program, flag, header, url, *body = shlex.split(line)
    assert (program, flag, body[:1]) in (("curl", "-H", []), ("curl", "-H", ["--json"]))
    options = {"headers": [header.split(": ")], "trust_env": False, "timeout": 60}
    return (
        httpx.post(url, json=json.loads(body[1]), **options) if body else httpx.get(url, **options)
    )


def key_made(page):
    page.get_by_label("Organisation’s name").fill("Kalpit Analytics")
    page.get_by_role("button", name="Create organisation").click()
    page.get_by_role("button", name="Create key").click()
    return page.locator("#secret").inner_text()


def test_a_newcomer_makes_a_first_call_in_three_fields_and_four_clicks(new_page, server):
    page = new_page(width=375)
    page.goto("/analytix/console/")
    page.get_by_role("main").get_by_role("link", name="Create an account").click()
    page.get_by_label("Email").fill(f"{uuid4().hex}@example.test")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    secret = key_made(page)
    line = page.locator("#first-call").inner_text()
    assert curl(line).json()["data"]
    assert_accessible(page)

    examples = re.findall(r"^curl .*", MANUAL.read_text(), re.MULTILINE)
    assert len(examples) > 5
    for example in examples:
        response = curl(example.replace("$KEY", secret).replace("$API", f"{server.url}/api/v1"))
        assert response.status_code == 200, (example, response.text)
        assert not re.search(r'"(data|results)":\[\]', response.text), example

    page.get_by_role("link", name="Members").click()
    page.get_by_role("button", name="Create invitation link").click()
    assert_accessible(page)
    page.get_by_role("link", name="Keys", exact=True).click()
    expect(page.get_by_role("row", name="/api/v1/costs/")).to_be_visible()
    page.get_by_role("button", name="Revoke Key 1").click()
    page.get_by_role("button", name="Revoke for good").click()
    expect(page.get_by_role("status")).to_contain_text("is revoked")
    assert curl(line).json()["error"]["code"] == "revoked_key"


def test_staff_with_no_email_get_a_key_and_try_it_in_the_reference(new_page, server):
    server.database.execute(
        "INSERT INTO compliance_user (id, username, password, is_superuser, is_staff, is_active, "
        "first_name, last_name, email, date_joined) "
        "VALUES (gen_random_uuid(), 'first-staff', %s, true, true, true, '', '', '', now())",
        [PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)],
    )
    page, requested = new_page(), []
    page.goto("/analytix/console/")
    page.get_by_role("link", name="Staff sign-in").click()
    page.get_by_label("Username").fill("first-staff")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    secret = key_made(page)

    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/docs/")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close", exact=True).last.click()
    for summary, shown in (("Get a widget", "Rupakwadi"), ("Work out costs", "stamp_duty")):
        operation = page.locator(".opblock", has_text=summary)
        operation.get_by_text(summary).click()
        operation.get_by_role("button", name="Execute").click()
        answer = operation.locator(".live-responses-table tbody")
        expect(answer.locator(".response-col_status")).to_have_text("200")
        expect(answer).to_contain_text(shown)
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []

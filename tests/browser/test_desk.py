import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from audit.seals import seal_add
from compliance.services.roles import REVIEWERS
from proppie.database import database_used
from tests.desk import QUESTION, Staff, flag_raise


@pytest.fixture
def flags(served_database, django_db_blocker, models, settings, monkeypatch):
    """Two real turns in which a model lied, in the database that the server reads."""
    # Playwright's event loop is idle while these queries run.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    with django_db_blocker.unblock(), database_used(served_database.info.dbname):
        Staff("reviewer", REVIEWERS)
        raised = [flag_raise(models, settings) for _ in range(2)]
        seal_add()
    return raised


def test_a_reviewer_goes_from_a_flag_to_its_trace_to_a_verdict(flags, new_page, server):
    older, newer = flags
    page = new_page(width=360)

    def follow(role, name):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role(role, name=name).first.click()

    page.goto("/admin/")
    page.get_by_label("Username").fill("reviewer")
    page.get_by_label("Password").fill("reviewer")
    follow("button", "Log in")
    follow("link", "Open flags")
    page.locator("#result_list").get_by_role("link").first.click()
    expect(page.locator("mark").first).to_contain_text("9,999")

    follow("link", "Why did it say this?")
    expect(page.locator(".question")).to_contain_text(QUESTION)
    expect(page.locator(".integrity")).to_contain_text(re.compile("Intact.*Holds", re.DOTALL))
    expect(page.locator(".served")).not_to_contain_text("9,999")

    follow("link", "Give a verdict")
    page.get_by_label("Note").fill("No fact has that figure.")
    follow("button", "Rightly stopped")
    expect(page.locator(".desk h1")).to_contain_text(f"Flag {older.pk}:")
    query = "SELECT verdict, note FROM compliance_flag WHERE id = %s"
    kept = server.database.execute(query, [newer.pk]).fetchone()
    assert kept == ("rightly_stopped", "No fact has that figure.")

    follow("link", f"Flag {newer.pk}: rightly stopped")
    with page.expect_download() as download:
        follow("button", "Export as an evaluation case")
    assert json.loads(Path(download.value.path()).read_text("utf-8"))["ok"] is False


@pytest.mark.parametrize("has_script", [True, False])
def test_a_buyer_gives_a_thumb(new_page, has_script):
    page = new_page(java_script_enabled=has_script)
    page.goto("/")
    page.locator("#message").fill(QUESTION)
    page.get_by_role("button", name="Ask", exact=True).click()
    thumb = page.get_by_role("button", name="Helpful", exact=True)
    thumb.click()
    expect(thumb).to_have_attribute("aria-pressed", "true")

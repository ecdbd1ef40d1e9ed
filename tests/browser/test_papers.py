"""Uploading, with a real worker doing the reading."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.documents.uploads.samples import COST_SHEET


@pytest.fixture(scope="module", autouse=True)
def worker(served_database):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tests.browser.settings",
        "TEST_DATABASE": served_database.info.dbname,
    }
    command = [sys.executable, "-m", "celery", "-A", "proppie.celery", "worker", "--pool=solo"]
    command.append("--queues=ocr")
    process = subprocess.Popen(command, cwd=Path(__file__).parents[2], env=environment)
    yield
    process.kill()
    process.wait()


def send(page, name, content):
    page.locator("#paper-file").set_input_files({"name": name, "mimeType": "", "buffer": content})
    page.get_by_role("button", name="Upload", exact=True).click()


def opened(new_page, **options):
    page = new_page(**options)
    page.goto("/")
    page.get_by_role("button", name="Your papers").click()
    page.get_by_label("I am 18 or over").check()
    return page


def test_a_cost_sheet_is_uploaded_checked_cited_and_deleted(new_page):
    printer = new_page()
    rows = (line.rsplit(" ", 1) for line in COST_SHEET.splitlines())
    printer.set_content("<table>" + "".join(f"<tr><td>{a}<td>{b}" for a, b in rows))
    page = opened(new_page, width=360, height=740)
    assert_accessible(page)
    send(page, "<b>sheet.pdf", printer.pdf())
    answer = page.locator('[data-status="answered"] .answer')
    expect(answer).to_contain_text("stamp duty, payment before the agreement and parking")
    expect(answer).to_contain_text("₹5,60,000")
    assert_accessible(page)
    answer.locator("li", has_text="₹6,40,000").get_by_role("link").first.click()
    expect(page.locator("#sheet mark")).to_contain_text("Stamp Duty @ 7% 6,40,000")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Your papers").click()
    send(page, "broken.pdf", b"%PDF-1.7 cut short")
    expect(page.locator("#paper-list")).to_contain_text("damaged")
    assert_accessible(page)
    page.get_by_role("button", name="Delete <b>sheet.pdf").click()
    expect(page.locator("#paper-list li")).to_have_count(1)
    page.goto(page.url + "papers/")
    assert_accessible(page)


def test_it_works_without_javascript(new_page):
    page = opened(new_page, java_script_enabled=False)
    send(page, "sheet.txt", COST_SHEET.encode())
    page.get_by_role("button", name="Check sheet.txt").click(timeout=60_000)
    expect(page.locator(".answer")).to_contain_text("₹5,60,000")

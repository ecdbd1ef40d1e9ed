import csv
import re
from itertools import combinations

import pytest
from django.test import Client
from playwright.sync_api import expect

from analytix.services.organisations import organisation_create
from compliance.models import User
from proppie.database import database_used
from tests.analytix.test_dashboard import FORGET_GRS
from tests.browser.accessibility import assert_accessible

CITY = "/analytix/?place=Kalpanagar"


@pytest.fixture(scope="module")
def session_key(served_database, django_db_blocker):
    with (
        pytest.MonkeyPatch.context() as patch,
        django_db_blocker.unblock(),
        database_used(served_database.info.dbname),
    ):
        # Playwright's event loop is idle while these queries run.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        user, client = User.objects.create_user("dashboard-analyst"), Client()
        organisation_create(name="Kalpit Analytics", owner=user)
        client.force_login(user)
        return client.session.session_key


@pytest.fixture
def visit(session_key, new_page, server):
    """Open an address as a member. Any error in the console fails the test."""
    errors = []

    def note(message):
        # A refused filter is a 400 on purpose.
        if message.type == "error" and "status of 400" not in message.text:
            errors.append(message.text)

    def open_page(url, **options):
        page = new_page(**options)
        page.context.add_cookies([{"name": "sessionid", "value": session_key, "url": server.url}])
        page.on("console", note)
        page.goto(url)
        return page

    yield open_page
    assert errors == []


def test_without_javascript_a_member_filters_drills_down_and_downloads(visit):
    page = visit("/analytix/widgets/price_trend/?place=Kalpanagar", java_script_enabled=False)
    page.get_by_label("Place", exact=True).fill("रूपकवाडी")
    page.get_by_label("Window").select_option("730")
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(page.locator("h1")).to_have_text("Rupakwadi")
    assert page.url.endswith("&days=730")

    count = int(re.search(r"n\s=\s(\d+)", page.locator(".source-line").inner_text())[1])
    page.get_by_role("link", name="Rows behind").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".bar .note")).to_have_text(re.compile(f"Rows 51 to .* of {count}$"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) == count
    page.locator(".ledger a[data-sheet]").first.click()
    expect(page.locator("#exhibit")).to_contain_text("[withheld]")


def test_a_chart_is_read_by_pointer_and_by_keyboard_and_its_call_is_copied(visit):
    page = visit(
        "/analytix/widgets/price_trend/?place=Rupakwadi",
        permissions=["clipboard-read", "clipboard-write"],
    )
    page.get_by_text("API", exact=True).click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "/api/v1/widgets/price_trend/?micromarket=Rupakwadi" in copied

    marks, reading = page.locator(".plot a"), page.locator(".reading")
    marks.nth(2).hover()
    expect(reading).to_contain_text(re.compile("₹[0-9,]+ per sq ft · middle half"))
    page.mouse.move(0, 0)
    marks.nth(2).focus()
    page.keyboard.press("ArrowRight")
    period = marks.nth(3).get_attribute("data-reading").partition(":")[0]
    expect(reading.locator("strong")).to_have_text(period)
    page.keyboard.press("Enter")
    page.locator(".ledger a[data-sheet]").first.click()
    expect(page.locator("#sheet #exhibit")).to_contain_text("रूपकवाडी")
    assert_accessible(page)


def test_on_a_phone_one_tap_reads_a_place_on_the_map_and_another_filters_to_it(visit):
    page = visit(f"{CITY}&layer=sales", width=390, has_touch=True)
    page.locator(".map").get_by_role("link", name="Chitravadi").tap()
    expect(page.locator(".reading")).to_contain_text("sales a month")
    assert page.url.endswith("layer=sales")
    page.get_by_role("link", name="Filter to it").tap()
    expect(page.locator("h1")).to_have_text("Chitravadi")
    expect(page.locator(".map .when-narrow .chosen")).to_contain_text("Chitravadi")


def test_a_misspelt_name_and_an_empty_window_each_lead_on_to_data(visit):
    page = visit("/analytix/widgets/price_trend/?place=Rupkwd&start=1990-01-01&end=1990-12-31")
    assert_accessible(page)
    page.get_by_role("alert").get_by_role("link", name="Rupakwadi").click()
    expect(page.locator(".plot")).to_have_count(0)
    page.get_by_role("link", name="which has data").click()
    expect(page.locator(".plot .point").first).to_be_visible()


def test_a_slow_widget_arrives_after_the_page(visit, server):
    server.database.execute(FORGET_GRS)
    with server.database.transaction():
        server.database.execute("LOCK TABLE documents_resolution")
        page = visit(CITY)
        expect(page.locator("#policy_feed")).to_contain_text("taking longer")
    expect(page.locator("#policy_feed .feed li").first).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1280, "light")])
def test_the_dashboard_is_accessible_and_no_labels_collide(visit, width, scheme):
    page = visit(CITY, width=width, color_scheme=scheme)
    expect(page.locator("[data-deferred]")).to_have_count(0)
    page.locator("#supply_absorption").get_by_text("Table", exact=True).click()
    assert_accessible(page)
    drawings = page.locator(".plot, .map").evaluate_all(
        """all => all.map(svg => [...svg.querySelectorAll("text")]
            .map(text => text.getBoundingClientRect().toJSON()).filter(box => box.width))"""
    )
    assert len(drawings) == 5
    for boxes in drawings:
        assert all(
            box["height"] >= 11 and 0 <= box["left"] < box["right"] <= width for box in boxes
        )
        for one, other in combinations(boxes, 2):
            is_beside = one["right"] <= other["left"] or other["right"] <= one["left"]
            assert is_beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_a_counterfactual_is_asked_on_a_phone_and_a_citation_opens(visit):
    page = visit("/analytix/narratives/counterfactual/?project=Kalpit+Greens", width=390)
    page.get_by_label("Price change").fill("-5")
    page.get_by_role("button", name="Work out the ranges").click()
    expect(page.locator(".told > .callout.demo")).to_be_visible()
    assert_accessible(page)
    page.locator(".told a.cite").first.click()
    expect(page.locator("#sheet")).to_contain_text("Confidence")


def test_a_visitor_finds_the_landing_page_from_the_menu(new_page):
    page = new_page(width=390)
    page.goto("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Analytix").click()
    expect(page.locator(".landing").get_by_role("link", name="Sign in")).to_be_visible()
    assert_accessible(page)

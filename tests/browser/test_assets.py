from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def test_an_asset_is_found_from_the_menu_and_its_cards_open_their_sources(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Fractional assets").click()
    assert_accessible(page)
    page.get_by_role("link", name="Mrugjal One").click()
    risks = page.get_by_role("region", name="Risks")
    expect(risks).to_contain_text("outside the limits for an SM REIT")
    expect(risks.locator("time")).to_be_visible()
    risks.get_by_role("link", name="92.7% (").first.click()
    expect(page.locator("#sheet #exhibit")).to_contain_text("Private tenant 1")
    assert_accessible(page)


def test_on_a_phone_holdings_give_a_fit_until_consent_is_withdrawn(new_page):
    page = new_page(width=390, color_scheme="dark", locale="mr-IN")
    page.goto("/fractional/assets/rupak-tech-park/")
    page.get_by_role("link", name="List your holdings").click()
    page.get_by_role("button", name="I am 18 or over, and I agree").click()
    page.get_by_label("What is it worth?").fill("90 lakh")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_text("In all, ₹90 lakh")).to_be_visible()
    assert_accessible(page)

    page.goto("/fractional/assets/rupak-tech-park/")
    fit = page.get_by_role("region", name="Your portfolio")
    expect(fit).to_contain_text("its share of your holdings is 10%")
    assert_accessible(page)
    fit.get_by_role("link", name="Change your holdings").click()
    page.get_by_role("button", name="Withdraw").click()
    page.goto("/fractional/assets/rupak-tech-park/")
    expect(fit).not_to_contain_text("₹90 lakh")

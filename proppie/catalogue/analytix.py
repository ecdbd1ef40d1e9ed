"""What delay forensics and counterfactuals work out."""

from functools import partial

from proppie.catalogue.attribute import Attribute
from proppie.catalogue.register import HALF_YEAR
from proppie.facts import Unit

slip = partial(Attribute, subject="project or developer", derived=True, stale_after_days=HALF_YEAR)
given = partial(Attribute, subject="project or place", derived=True)
outcome = partial(given, meaning="A range. The qualifier is baseline, scenario or difference.")

ATTRIBUTES = (
    slip(
        "completion_date_promised",
        Unit.DATE,
        "Completion date filed at registration",
        "नोंदणीच्या वेळी दिलेली पूर्णत्व तारीख",
        stale_after_days=None,
        meaning="The proposed date, or the revised one if work was under way when RERA began.",
    ),
    slip(
        "slippage",
        Unit.MONTHS,
        "Slippage in the filed date",
        "नोंदवलेल्या तारखेतील सरकाव",
        meaning="From the date filed at registration to the last one. For a developer, the mean.",
    ),
    slip("slippage_blanket", Unit.MONTHS, "Blanket extensions' part", "सरसकट मुदतवाढीचा भाग"),
    slip("slippage_net", Unit.MONTHS, "Net slippage", "निव्वळ सरकाव"),
    slip(
        "slippage_percentile",
        Unit.PERCENTILE,
        "Percentile of net slippage",
        "निव्वळ सरकावाचे शतमक",
        meaning="Higher means more slippage. The qualifier names the peers.",
    ),
    slip("peer_slippage_median", Unit.MONTHS, "Peers' median net slippage", "समकक्षांचा मध्यक सरकाव"),
    slip("peers_unslipped", Unit.PERCENT, "Peers with no net slippage", "सरकाव नसलेले समकक्ष"),
    slip("projects_measured", Unit.COUNT, "Projects with dates to compare", "तारखा असलेले प्रकल्प"),
    slip("projects_slipped", Unit.COUNT, "Projects with net slippage", "निव्वळ सरकाव असलेले प्रकल्प"),
    slip("projects_abeyance", Unit.COUNT, "Projects in abeyance", "स्थगित प्रकल्प"),
    slip("projects_deregistered", Unit.COUNT, "Deregistered projects", "नोंदणी मागे घेतलेले प्रकल्प"),
    slip(
        "time_elapsed",
        Unit.PERCENT,
        "Share of the time elapsed",
        "उलटलेल्या कालावधीचे प्रमाण",
        meaning="Of the time from registration to the last completion date filed.",
    ),
    given("order_date", Unit.DATE, "Date of the order", "आदेशाची तारीख", subject="document"),
    given("records_cutoff", Unit.DATE, "Cut-off date for records", "नोंदींची अखेरची तारीख"),
    given("assumed_base_price", Unit.INR_PER_SQFT, "Baseline price", "मूळ दर"),
    given("assumed_price_change", Unit.PERCENT, "Change in price", "दरातील बदल"),
    given("assumed_launch_shift", Unit.MONTHS, "Change in launch date", "प्रारंभाच्या तारखेतील बदल"),
    given("assumed_base_interest", Unit.PERCENT, "Baseline interest rate", "मूळ व्याजदर"),
    given("assumed_new_interest", Unit.PERCENT, "Scenario interest rate", "पर्यायी व्याजदर"),
    given("assumed_home_area", Unit.SQFT, "Carpet area of one home", "एका घराचे चटई क्षेत्र"),
    given("assumed_homes", Unit.COUNT, "Homes to sell", "विक्रीसाठीची घरे"),
    given("assumed_booking_pace", Unit.NUMBER, "Baseline bookings a month", "दरमहा मूळ आरक्षणे"),
    given(
        "assumed_elasticity",
        Unit.NUMBER,
        "Elasticity of bookings to the EMI",
        "हप्त्यानुसार आरक्षणांची लवचिकता",
        meaning="The percentage by which bookings fall when the EMI rises by one percent.",
    ),
    outcome("scenario_rate", Unit.INR_PER_SQFT, "Price on carpet area", "चटई क्षेत्राचा दर"),
    outcome("scenario_price", Unit.INR, "Price of one home", "एका घराची किंमत"),
    outcome("scenario_percentile", Unit.PERCENTILE, "Price among comparables", "तुलनेतील स्थान"),
    outcome("scenario_emi", Unit.INR_PER_MONTH, "Buyer's EMI", "खरेदीदाराचा हप्ता"),
    outcome("scenario_income", Unit.INR_PER_MONTH, "Take-home income needed", "आवश्यक उत्पन्न"),
    outcome("scenario_demand", Unit.PERCENT, "Bookings against the baseline", "मूळच्या तुलनेत आरक्षणे"),
    outcome("scenario_months", Unit.MONTHS, "Time to book every home", "सर्व आरक्षणांचा कालावधी"),
    outcome("scenario_revenue", Unit.INR, "Revenue from every home", "सर्व घरांचा महसूल"),
    outcome(
        "scenario_first_year", Unit.INR, "Value booked in the first year", "पहिल्या वर्षातील विक्री"
    ),
)

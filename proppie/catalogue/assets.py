"""An asset sold in fractions: its stated terms, its rent roll, and what follows from them."""

from functools import partial

from proppie.catalogue.attribute import Attribute
from proppie.facts import Unit

YEAR = 366

# These come in through the asset and rent-roll importers, and never through the plain CSV.
stated = partial(Attribute, subject="asset", derived=True, stale_after_days=YEAR)
worked = partial(Attribute, subject="asset", derived=True)
rule = partial(Attribute, subject="rule", derived=True)
held = partial(Attribute, subject="portfolio", derived=True)
PERCENT, INR, YEARS = Unit.PERCENT, Unit.INR, Unit.YEARS

ATTRIBUTES = (
    stated("asset_sponsor", Unit.TEXT, "Sponsor", "प्रायोजक"),
    stated("asset_use", Unit.TEXT, "Use", "वापर"),
    stated("asset_structure", Unit.TEXT, "Structure", "रचना"),
    stated("asset_price", INR, "Price of the whole asset", "संपूर्ण मालमत्तेची किंमत"),
    stated("asset_area_sqft", Unit.SQFT, "Leasable area", "भाड्याने देण्यायोग्य क्षेत्र"),
    stated("asset_carpet_sqft", Unit.SQFT, "Carpet area", "चटई क्षेत्र"),
    stated("asset_ticket", INR, "Minimum ticket", "किमान गुंतवणूक"),
    stated("asset_investors", Unit.COUNT, "Investors", "गुंतवणूकदार"),
    stated("asset_earning_share", PERCENT, "Share in earning property", "उत्पन्न देणारा हिस्सा"),
    stated("asset_holding_years", YEARS, "Holding period", "धारण कालावधी"),
    stated("asset_lock_in_months", Unit.MONTHS, "Investors' lock-in", "गुंतवणूकदारांचा लॉक-इन"),
    stated("asset_purchase_costs", INR, "Costs of buying", "खरेदीचा खर्च"),
    stated("asset_running_costs", INR, "Yearly running costs", "वार्षिक चालू खर्च"),
    stated("asset_stated_yield", PERCENT, "Advertised yield", "जाहिरातीतील भाडे परतावा"),
    stated("asset_stated_return", PERCENT, "Advertised return (IRR)", "जाहिरातीतील परतावा"),
    stated("asset_acquisition_fee", PERCENT, "Acquisition fee, of the price", "संपादन शुल्क"),
    stated("asset_management_fee", PERCENT, "Yearly management fee", "वार्षिक व्यवस्थापन शुल्क"),
    stated("asset_performance_fee", PERCENT, "Performance fee, over the hurdle", "कामगिरी शुल्क"),
    stated("asset_hurdle", PERCENT, "Yearly hurdle", "वार्षिक किमान परतावा मर्यादा"),
    stated("asset_exit_fee", PERCENT, "Exit fee, of the sale", "निर्गमन शुल्क"),
    stated("lease_area_sqft", Unit.SQFT, "Area", "क्षेत्र"),
    stated("lease_rent", Unit.INR_PER_MONTH, "Rent", "भाडे"),
    stated("lease_escalation", PERCENT, "Escalation", "भाडेवाढ"),
    stated("lease_start", Unit.DATE, "Start", "सुरुवात"),
    stated("lease_lock_in_end", Unit.DATE, "Lock-in ends", "लॉक-इनची समाप्ती"),
    stated("lease_expiry", Unit.DATE, "Expiry", "मुदत समाप्ती"),
    stated("lease_deposit", INR, "Deposit", "अनामत रक्कम"),
    worked("roll_rent", INR, "Yearly rent", "वार्षिक भाडे"),
    worked("roll_tenants", Unit.COUNT, "Tenants", "भाडेकरू"),
    worked("roll_unread", Unit.COUNT, "Rows that could not be read", "न वाचता आलेल्या ओळी"),
    worked("roll_largest_share", PERCENT, "Largest tenant's share of rent", "मोठ्या भाडेकरूचा हिस्सा"),
    worked(
        "roll_wale",
        YEARS,
        "Average time left on the leases (WALE)",
        "भाडेकरारांची सरासरी उर्वरित मुदत",
        meaning="Weighted by rent. A lease past its expiry has no time left.",
    ),
    worked("roll_lock_in", YEARS, "Average time left in lock-in", "लॉक-इनची सरासरी उर्वरित मुदत"),
    worked("roll_expiring_share", PERCENT, "Share of rent expiring", "मुदत संपणाऱ्या भाड्याचा हिस्सा"),
    worked("roll_overdue_share", PERCENT, "Share of rent past expiry", "मुदत संपलेल्या भाड्याचा हिस्सा"),
    worked("roll_undated_share", PERCENT, "Share of rent with no expiry date", "मुदत नसलेले भाडे"),
    worked("roll_vacancy", PERCENT, "Vacancy, by area", "रिकामे क्षेत्र"),
    worked("asset_yield", PERCENT, "Gross rental yield on the price", "किमतीवरील ढोबळ भाडे परतावा"),
    worked("asset_rate", Unit.INR_PER_SQFT, "Price of leasable area", "भाडेयोग्य क्षेत्राचा दर"),
    worked("asset_carpet_rate", Unit.INR_PER_SQFT, "Price of carpet area", "चटई क्षेत्राचा दर"),
    worked("asset_rate_gap", PERCENT, "Gap in price from comparables", "तुलनात्मक दरापासून फरक"),
    worked("peer_yield_median", PERCENT, "Median gross yield of similar assets", "मध्यक भाडे परतावा"),
    worked("peer_rate_median", Unit.INR_PER_SQFT, "Median price of similar assets", "मध्यक दर"),
    worked(
        "premises_registered_rate",
        Unit.INR_PER_SQFT,
        "Median registered price of shops and offices",
        "दुकाने व कार्यालयांचा नोंदणीकृत मध्यक दर",
    ),
    worked(
        "premises_asking_rate",
        Unit.INR_PER_SQFT,
        "Median asking price of similar premises",
        "तत्सम जागांचा मागणी केलेला मध्यक दर",
    ),
    worked("asset_net_return", PERCENT, "Yearly return net of fees", "शुल्कानंतरचा वार्षिक परतावा"),
    worked("asset_gross_return", PERCENT, "Yearly return before fees", "शुल्कापूर्वीचा वार्षिक परतावा"),
    worked("asset_fee_drag", PERCENT, "Yearly return taken by fees", "शुल्कात जाणारा वार्षिक परतावा"),
    worked("asset_payout", PERCENT, "Yearly payout net of fees", "शुल्कानंतरचे वार्षिक वाटप"),
    worked("asset_ticket_proceeds", INR, "Paid back on a ticket in all", "एकूण परत मिळणारी रक्कम"),
    worked(
        "assumed_void_months", Unit.MONTHS, "Time to let empty space", "भाडेकरू मिळण्यास लागणारा काळ"
    ),
    worked("asset_alpha", Unit.SCORE, "Alpha score", "अल्फा गुण"),
    worked("asset_risk", Unit.SCORE, "Asset Risk score", "मालमत्ता जोखीम गुण"),
    worked("asset_fit", Unit.SCORE, "Portfolio Fit score", "पोर्टफोलिओ जुळणी गुण"),
    held("portfolio_total", INR, "Total of your holdings", "तुमची एकूण गुंतवणूक"),
    held("portfolio_amount", INR, "Amount considered", "विचाराधीन रक्कम"),
    held("portfolio_share_before", PERCENT, "Share of your holdings now", "सध्याचा हिस्सा"),
    held("portfolio_share_after", PERCENT, "Share of your holdings with it", "नंतरचा हिस्सा"),
    rule("sm_reit_size", INR, "Size of an SM REIT scheme", "एसएम रीट योजनेचा आकार"),
    rule("sm_reit_ticket", INR, "Minimum ticket of an SM REIT", "एसएम रीटमधील किमान गुंतवणूक"),
    rule("sm_reit_investors", Unit.COUNT, "Fewest investors in an SM REIT", "किमान गुंतवणूकदार"),
    rule("sm_reit_earning_share", PERCENT, "Least share in earning property", "किमान उत्पन्न हिस्सा"),
)

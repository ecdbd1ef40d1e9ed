"""Read amounts and circumstances out of a message, once its names have been blanked."""

from collections.abc import Sequence
from typing import Any

import regex
from django.utils import timezone

from broker.planning.figures import figures_of
from broker.planning.patterns import any_word
from broker.planning.plan import Slots
from proppie.amounts import Amount, Kind

# A bare number this large is rupees.
SMALLEST_PRICE = 100_000


# What a sum of money is, by the word nearest to it. An unmarked sum is the price.
MONEY_ROLES = {
    "loan": any_word(r"loan|borrow\w*|mortgage|karj\w*|कर्ज|लोन"),
    "reckoner_value": any_word(r"reckoner|rr|circle rate|government value|market value|रेकनर"),
    "rent": any_word(r"rent\w*|kiray\w+|bhad\w+|भाड"),
    "max_price": any_word(
        r"under(?!.?construction)|below|within|budget|up ?to|less than|max\w*|(?<!can i )afford|"
        r"andar|paryant|tak|aat|आत|पर्यंत|बजेट"
    ),
    "min_price": any_word(r"above|over|more than|at least|minimum"),
    "price": any_word(
        r"price\w*|cost\w*|worth|quot\w+|asking|flat|home|house|agreement|kimmat|किंमत"
    ),
}

_WOMAN = (
    r"wife|mother|mom|daughter|sister|woman|women|female|lady|ladies|bayko\w*|aai|patni|mahila|"
    r"पत्नी|बायको|महिल|आई"
)
_MAN = r"husband|father|son|brother|man|male|navra|pati|पती|पुरुष"
# Each slot takes the first of its values whose pattern is found.
CIRCUMSTANCES: dict[str, list[tuple[Any, regex.Pattern[str]]]] = {
    "buyer_type": [
        ("female", any_word(r"(two|both|all) (women|sisters|daughters)|women (jointly|together)")),
        (
            "joint",
            any_word(
                rf"joint\w*|couple|({_WOMAN}|{_MAN}) and (i|me|myself|{_WOMAN}|{_MAN})|"
                r"(me|i) and my (wife|husband)|with my (wife|husband)|both our names|"
                r"both of us|संयुक्त"
            ),
        ),
        (
            "company",
            any_word(r"(as|through|by|for) (a|my|our) (company|firm)|company['’]?s? (name|buyer)"),
        ),
        (
            "female",
            any_word(
                rf"(for|as|am|['’]m|if|is) (a |my |the )?(single )?({_WOMAN})|"
                rf"({_WOMAN})(['’]s)? (name|buyer|buys|is buying|ke naam|(chya )?nav[ae]\w*)|"
                r"woman|female|mahila|महिल|(पत्नी|बायको|आई)च्या"
            ),
        ),
        (
            "male",
            any_word(
                rf"(for|as|am|['’]m) (a |my )?({_MAN})|"
                rf"({_MAN})(['’]s)? (name|buys|is buying)|male|man"
            ),
        ),
    ],
    "property_type": [
        (
            "commercial",
            any_word(
                r"commercial|shops?|(an|buy\w*|for|construction|ready) offices?|office space|"
                r"दुकान|गाळा"
            ),
        ),
        ("plot", any_word(r"plots?|plotted|प्लॉट|भूखंड")),
        ("residential", any_word(r"residential|निवासी")),
    ],
    "under_construction": [
        (False, any_word(r"not under.construction")),
        (True, any_word(r"under.?construction|new launch|pre.?launch|upcoming|बांधकाम (चालू|सुरू)")),
        (
            False,
            any_word(
                r"re.?sale|ready.to.move|ready (flat|home|possession|apartment)s?|"
                r"completed|second.hand|(with|has) (an |its )?oc|पुनर्विक्री|रिसेल|तयार घर"
            ),
        ),
    ],
    "seller_is_nri": [
        (True, any_word(r"nri (seller|owner)|(seller|owner) is (an? )?nri|from an nri"))
    ],
    "jurisdiction": [
        ("gram_panchayat", any_word(r"gram ?panchayat|ग्रामपंचायत")),
        ("council", any_word(r"municipal council|nagar ?parishad|नगर ?परिषद")),
        ("influence_area", any_word(r"pmrda|influence area")),
    ],
    "goal": [
        ("self_use", any_word(r"first.time|self.use|end.use\w*|to live|own use")),
        ("investment", any_word(r"investor|as an investment|for investment|rent it out")),
    ],
    "risk_tolerance": [
        ("low", any_word(r"conservative|low.risk|risk.averse|not want much risk|cautious")),
        ("high", any_word(r"aggressive|high.risk")),
    ],
    "status": [
        ("lapsed", any_word(r"lapsed?|expired")),
        ("revoked", any_word(r"revoked|cancelled (projects?|registrations?)")),
        ("deregistered", any_word(r"de.?registered")),
        ("completed", any_word(r"completed(?! (by|in|before) \d)|finished|ready.to.move")),
        ("active", any_word(r"active")),
    ],
    "with_complaints": [
        (False, any_word(r"(no|without|zero) (any )?complaints?")),
        (True, any_word(r"(with|have|having) complaints?")),
    ],
    "order": [
        ("price", any_word(r"cheap\w*|lowest.price\w*|affordable")),
        ("size", any_word(r"largest|biggest")),
    ],
}
# Who is selling says nothing of who is buying.
_SELLER = any_word(
    rf"from (an? |my |the )?(\w+ )?({_WOMAN}|{_MAN}|couple)|"
    rf"(seller|owner)s? (is|are) (an? |my )?(\w+ )?({_WOMAN}|{_MAN}|couple)|"
    rf"({_WOMAN}|{_MAN}) (seller|owner)"
)
_EXCLUDES = regex.compile(
    r"(?i)\b(not?|non|never|exclud\w+|except|without|skip|hide|leave out)\W+(\w+\W+){0,2}$"
)
_YEAR = regex.compile(
    r"(?i)(?:\b(by|before|until|till|after|from)\s+(?:\w+\s+){0,2})?\b(20[1-4]\d)\b"
)


def slots_of(text: str, amounts: Sequence[Amount]) -> Slots:
    found, left = figures_of(text, amounts)
    for slot, values in CIRCUMSTANCES.items():
        within = _SELLER.sub("", text) if slot == "buyer_type" else text
        found[slot] = next((value for value, pattern in values if pattern.search(within)), None)
    if status := found["status"]:
        match = dict(CIRCUMSTANCES["status"])[status].search(text)
        if match and _EXCLUDES.search(text[: match.start()]):
            found |= {"status": None, "not_status": status, "under_construction": None}
    edges = [0, *(edge for each in amounts for edge in (each.start, each.end)), len(text)]
    for index, amount in enumerate(amounts):
        before = text[edges[2 * index] : amount.start]
        after = text[amount.end : edges[2 * index + 3]]
        found |= _amount_slots(amount, before, after) if amount in left else {}
    if nth_day := regex.search(r"(?i)\bday (\d{1,3})\b", text):
        found["days"] = int(nth_day[1])
    if share := found.pop("loan_share", None):
        found["loan"] = found.get("price") and found["price"] * share / 100
    return Slots(**found | _due_years(text))


def is_money(amount: Amount) -> bool:
    is_large = amount.kind is Kind.COUNT and amount.value >= SMALLEST_PRICE
    return is_large or amount.kind in (Kind.MONEY, Kind.RATE)


def _amount_slots(amount: Amount, before: str, after: str) -> dict[str, Any]:
    value = float(amount.value)
    if not 0 < value < 1e13:
        return {}
    if amount.kind is Kind.RATE:
        return {"rate": float(amount.to("INR/sqft"))}
    if amount.kind is Kind.BEDROOMS:
        return {"bedrooms": max(1, min(int(value), 20))}
    if amount.kind is Kind.AREA:
        is_gross = regex.match(r"(?i)\W*(super|built|sba|saleable)", after)
        return {} if is_gross else {"carpet_sqm": round(float(amount.to("sqm")), 8)}
    if amount.kind is Kind.DURATION:
        years = float(amount.to("years"))
        if years < 1 or regex.search(r"(?i)\b(last|past|ago|since)\b", before[-12:] + after[:5]):
            return {"days": round(years * 365.25)}
        return {} if _role_near(before, after) == "loan" else {"years": years}
    if amount.kind is Kind.PERCENT:
        if value > 20:
            return {"loan_share": value} if _role_near(before, after) == "loan" else {}
        return {"interest_rate": value} if regex.search(r"(?i)\bat $|interest", before) else {}
    if not is_money(amount):
        return {}
    role = _role_near(before, after)
    if amount.high:
        return {"min_price": value, "max_price": float(amount.high)}
    if amount.unit == "INR/month" or value < SMALLEST_PRICE:
        is_bare_rate = role in (None, "price") and amount.unit == "INR" and value >= 1_500
        return {"rent": value} if role == "rent" else {"rate": value} if is_bare_rate else {}
    return {role or "price": value}


def _role_near(before: str, after: str) -> str | None:
    """The role word closest to an amount, within its own phrase."""
    lead = regex.split(r"[.,;?!]\s|\b(?:and|with|but)\b", before)[-1][-40:]
    tail = regex.split(r"[.,;?!]|\b(?:and|with|but|for|in|on|at|is)\b", after)[0]
    distances: list[tuple[float, str]] = []
    for role, pattern in MONEY_ROLES.items():
        distances += [(len(lead) - match.end(), role) for match in pattern.finditer(lead)]
        if role != "min_price" and (match := pattern.search(tail)) and match.start() < 10:
            # "Under 80 lakh flat" is a limit, though "flat" is as near.
            distances.append((match.start() + (20 if role == "price" else 0.5), role))
    return min(distances)[1] if distances else None


def _due_years(text: str) -> dict[str, int]:
    this_year = timezone.localdate().year
    if match := regex.search(r"(?i)\b(this|next) year\b", text):
        year = this_year + (match[1].lower() == "next")
        return {"due_from_year": year, "due_to_year": year}
    years: dict[str, int] = {}
    for match in _YEAR.finditer(text):
        word, year = (match[1] or "").lower(), int(match[2])
        if word in ("after", "from"):
            years["due_from_year"] = year + (word == "after")
        else:
            years["due_to_year"] = year - (word == "before")
            years.setdefault("due_from_year", min(year, this_year) if word else year)
    return years

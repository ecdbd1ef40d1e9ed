"""The real files, read with nothing of PropPie's, by the rules that the manual states."""

import csv
import re
from datetime import date
from functools import cache
from time import strptime
from typing import NamedTuple

SQFT_PER_SQM = 1 / 0.09290304
SALES = {
    *("करारनामा", "असाईनमेंट डीड", "ट्रान्सफर डीड", "अँग्रीमेंट टू सेल", "अँग्रीमेंट टू सेल ऑफ फ्लॅट"),
    *("डीड ऑफ अपार्टमेंट", "अपार्टमेंट डीड", "अभिहस्तांतरणपत्र", "सेल डीड", "कन्व्हेन्स डीड", "खरेदीखत"),
}


class Sale(NamedTuple):
    day: date
    price: float
    market_value: float
    rate: float | None


class Filing(NamedTuple):
    key: str
    promoter: str
    district: str
    pincode: str
    kind: str
    promised: date
    due: date
    proposed: date
    total: int | None
    booked: int | None
    complaints: int


def table(path, skip=0):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file.readlines()[skip:]))


def amount(text):
    found = re.search(r"\d[\d,]*\.?\d*", re.sub(r"^\w\)", "", text))
    return float(found[0].replace(",", "")) if found else 0


def day(text, pattern="%d/%m/%Y"):
    return date(*strptime(text, pattern)[:3]) if text else None


@cache
def erandwane(real_data):
    rows = table(real_data / "igr/index2-erandwane.csv")
    return list({tuple(row.values()): row for row in rows}.values())


def erandwane_sales(real_data):
    sales = []
    for row in erandwane(real_data):
        price, value, area = (
            amount(row[name]) for name in ("consideration", "marketValue", "area")
        )
        sqft = area * SQFT_PER_SQM if "मीटर" in row["area"] else area if "फूट" in row["area"] else 0
        rate = price / sqft if sqft else None
        is_land = ("हेक्टर" in row["area"] and area) or sqft > 1_000 * SQFT_PER_SQM
        is_at_arms_length = price >= max(100_000, 0.7 * value)
        is_first_deed = not 0 < amount(row["stampDuty"]) <= 1_000
        is_plausible = rate is None or 1_500 <= rate <= 300_000
        if row["documentType"] in SALES and is_at_arms_length and is_first_deed:
            signed = day(row["executionDate"] or row["registrationDate"])
            sales += [Sale(signed, price, value, rate)] if is_plausible and not is_land else []
    return sales


@cache
def filings(real_data, name):
    found = {}
    for row in table(real_data / f"maharera/projects-{name}.csv"):
        proposed, revised, extended = (
            day(row[f"{which}_date_of_completion"], "%m/%d/%Y")
            for which in ("proposed", "revised_proposed", "extended")
        )
        total, booked = (
            int(float(text)) if (text := row[f"number_of_{which}appartments"]) else None
            for which in ("", "booked_")
        )
        found[row["rera_id"]] = Filing(
            key=row["rera_id"],
            promoter=row["promoter_name"],
            district=row["district"],
            pincode=row["location_pin_code"].removesuffix(".0").lstrip("0"),
            kind=row["project_type"],
            promised=revised or proposed,
            due=extended or revised or proposed,
            proposed=proposed,
            total=total,
            booked=booked,
            complaints=int(amount(row["complaints_count"])),
        )
    return found


def merged(earlier, later):
    """A later filing wins, but a blank in it erases nothing."""
    return earlier | {
        key: each._replace(total=earlier[key].total, booked=earlier[key].booked)
        if each.total is None and key in earlier
        else each
        for key, each in later.items()
    }


def company(name):
    """Case, punctuation, M/s, &, Pvt and Ltd make no difference."""
    plain = re.sub(r"^\W*(m\s?/\s?s|messrs)\b", "", name.lower()).replace("&", " and ")
    in_full = {"pvt": "private", "ltd": "limited", "pvtltd": "privatelimited"}
    return "".join(in_full.get(word, word) for word in re.findall(r"[^\W_]+", plain))

"""Read what the calculators need from a message: income, payments, dates, rates and areas."""

from calendar import monthrange
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

import regex

from broker.planning.patterns import any_word
from broker.planning.plan import Loose, Paid
from canonical.parsing.dates import period_end
from canonical.parsing.errors import RowError
from documents.parsers.days import FoundDay, days_in
from proppie.amounts import Amount, Kind
from proppie.formats import LAKH

Cues = dict[str, regex.Pattern[str]]


def _cues(**patterns: str) -> Cues:
    return {slot: any_word(pattern) for slot, pattern in patterns.items()}


SUMS = _cues(
    income=r"salary|earn\w*|income|take.home|in.hand|(?:i|we) make|ctc|lpa|pagar|kama[it]\w*|"
    r"utpanna|tankh\w+|पगार|उत्पन्न|कमा[वईत]|वेतन",
    savings=r"sav(?:ed|ings?)|down.?payment|own funds|cash|bachat|बचत|शिल्लक|डाऊन",
    existing_emis=r"(?:existing|other|current|running|car|personal|education|bike)(?: loan)? emis?|"
    r"(?:car|personal|education|bike) loan|already pay\w*|सध्याच\w+ हप्त|(?:chalu|purani) emi",
    paid=r"paid|gave|given|token|booking amount|advance|bhar(?:[ae]|l\w+)|di(?:y[ae]|le)|भरल|दिल",
    emi=r"emis?|instalment|hapta|हप्ता|ईएमआय",
    other=r"loan|borrow\w*|karj\w*|कर्ज|लोन|price\w*|cost\w*|worth|flat|home|house|budget|rent\w*|"
    r"किंमत|फ्लॅट|भाड",
)
DAYS = _cues(
    promised_on=r"promis\w+|due|agreed|agreement|supposed|deadline|possession (?:date|was|by)|"
    r"taba|milna tha|करार|ताबा|ठरल",
    handed_over_on=r"(?:got|received|took|gave|given) (?:the |my )?(?:possession|keys|it)|"
    r"handed over|moved in|until|till|mila|milala|मिळाला",
    allotted_on=r"allot\w+|book(?:ed|ing)|वाटप|बुकिंग|बुक",
)
PERCENTS = _cues(mclr=r"mclr|lending rate|sbi|एमसीएलआर", loading=r"loading|लोडिंग")
AREAS = _cues(
    saleable_sqft=r"super(?:.?built.?up)?|s\.?b\.?u?a|sale?able|sellable|सुपर|विक्रीयोग्य",
    built_up_sqft=r"(?<!super.?)built.?up|bua|(?<!सुपर )बिल्ट|बांधीव",
    carpet_sqft=r"carpet|कार्पेट|चटई",
)
TERMS = _cues(tenure=r"loan|tenure|repay\w*|karj\w*|कर्ज|मुदत")
_YEARLY = regex.compile(
    r"(?i)\b(lpa|ctc|p\.?a|annu\w+|yearly|(a|per) year|varshik)\b|वार्षिक|वर्षाला"
)
_MONTH = regex.compile(
    r"(?<![\d/-] ?)\b([\p{L}\p{M}]{2,12}|\d\d?(?=/))[ ,/-]{1,2}((?:20|२०)\d\d)\b"
)
_BREAK = regex.compile(r"(?i)[.,;?!।]\s|\b(?:and|with|but|aur|ani)\b|आणि")
_JOINT = regex.compile(r"(?i)\W*(?:of|in|as|ka|cha|che|ko|la|ला|रोजी)?\W*")
_SIGNED = regex.compile(
    r"(?i)(?<!(?:\bnot|n['’]t|never|before|without|\bno)\b[^.,;]{0,20})"
    r"(?:\b(?:signed|registered|executed|after) (?:the |an |my |our |sale )*agreement|"
    r"agreement (?:for sale )?(?:is|was|has been) (?:already )?(?:signed|registered|done)|"
    r"agreement (?:ho gaya|zale|jhala)|करार झाला)(?! (?:nahi|नाही))"
)
_OF_A_HOME = regex.compile(
    r"(?i)\b(?:price|cost|worth|flat|apartment|house|ghar|property|home(?! loan)|kimmat)|"
    r"किंमत|फ्लॅट|घर"
)
_NONE_OWED = regex.compile(r"(?i)\bno (?:other |existing )?(?:emis?|loans)\b")
SMALLEST_SUM = 1_000
LARGEST_BARE_AREA = 10_000
LARGEST_EMI = 300_000
REACH = 45


def figures_of(text: str, amounts: Sequence[Amount]) -> tuple[dict[str, Any], list[Amount]]:
    """The slots found, and the amounts that are left for the purchase itself."""
    days = _days_in(text)
    amounts = [a for a in amounts if not any(d.start < a.end and a.start < d.end for d in days)]
    marks: list[Amount | FoundDay] = [*days, *(_in_rupees(each, text) for each in amounts)]
    marks.sort(key=lambda mark: mark.start)
    edges = [0, *(edge for mark in marks for edge in (mark.start, mark.end)), len(text)]
    found: dict[str, Any] = {}
    loose: dict[str, Any] = {}
    payments: list[Paid] = []
    taken: list[Amount | FoundDay] = []
    for index, mark in enumerate(marks):
        before = text[edges[2 * index] : mark.start]
        after = text[mark.end : edges[2 * index + 3]]
        if isinstance(mark, FoundDay):
            if mark not in taken:
                slot = _cue_near(DAYS, before, after)
                (found if slot else loose).setdefault(slot or "day", mark.day)
        elif not _is_sum(mark) or (
            mark.kind is Kind.COUNT
            and mark.value < LARGEST_BARE_AREA
            and _cue_near(AREAS, before, after)
        ):
            if _measure_read(mark, before, after, found, loose):
                taken.append(mark)
        elif (slot := _cue_near(SUMS, before, after)) in (None, "paid") and (
            day := _day_of_payment(marks, index, before, after, bool(slot or payments))
        ):
            payments.append(Paid(amount=mark.value, on=day.day))
            taken += [mark, day]
        elif slot == "emi" and mark.value < LARGEST_EMI:
            is_offered = regex.search(r"(?i)\b(?:can|could|afford|manage|up ?to)\b", _lead(before))
            found["emi_budget" if is_offered or "income" not in found else "existing_emis"] = (
                mark.value
            )
            taken.append(mark)
        elif slot in (None, "other", "emi"):
            loose.setdefault("money", mark.value)
            loose.setdefault("is_price", bool(_OF_A_HOME.search(_lead(before) + _tail(after))))
        else:
            is_yearly = slot == "income" and _YEARLY.search(_lead(before) + " " + _tail(after))
            value = round(mark.value / 12) if is_yearly and "month" not in mark.unit else mark.value
            found[slot] = found.get(slot, 0) + value
            taken.append(mark)
    if payments:
        undated = [Paid(amount=found["paid"])] if "paid" in found else []
        dated = sum(each.amount for each in payments)
        # "I paid 50 lakh: 10 lakh in March, 40 lakh in May" gives the total, then its parts.
        found["payments"] = (*payments, *(undated if found.get("paid") != dated else []))
        found["paid"] = sum(each.amount for each in found["payments"])
    if _SIGNED.search(text):
        found["agreement_signed"] = True
    if _NONE_OWED.search(text):
        found["existing_emis"] = 0
    left = [each for each in amounts if each not in taken]
    return found | {"loose": Loose(**loose) if loose else None}, left


def _in_rupees(amount: Amount, text: str) -> Amount:
    """A salary of "18 LPA" is 18 lakh a year."""
    if amount.kind is Kind.COUNT and regex.match(r"(?i) ?lpa\b", text[amount.end :]):
        return replace(amount, value=amount.value * LAKH, kind=Kind.MONEY, unit="INR")
    return amount


def _is_sum(amount: Amount) -> bool:
    is_year = amount.kind is Kind.COUNT and 1990 <= amount.value <= 2060
    in_range = SMALLEST_SUM <= amount.value < 1e13
    return amount.kind in (Kind.MONEY, Kind.COUNT) and in_range and not is_year


def _measure_read(
    amount: Amount, before: str, after: str, found: dict[str, Any], loose: dict[str, Any]
) -> bool:
    """Whether the amount has no other use."""
    if not 0 <= amount.value < 1e9:
        return False
    is_bare = amount.kind is Kind.COUNT and not amount.in_words
    if amount.kind is Kind.PERCENT or (is_bare and amount.value <= 20):
        if slot := _cue_near(PERCENTS, before, after):
            found[slot] = amount.value
            return True
        if not is_bare or amount.value % 1 or not regex.search(r"\w", before + after):
            loose.setdefault("percent", amount.value)
    if amount.kind is Kind.AREA or (is_bare and amount.value >= 100):
        if slot := _cue_near(AREAS, before, after, taken=found):
            found[slot] = amount.value if is_bare else round(amount.to("sqft"), 2)
            return slot != "carpet_sqft"
        loose.setdefault("area", (amount.value, amount.unit or "sqft"))
    if amount.kind is Kind.DURATION:
        if amount.to("years") >= 1 and _cue_near(TERMS, before, after):
            found["tenure"] = amount.to("years")
        else:
            loose.setdefault("months", amount.to("months"))
    return False


def _day_of_payment(
    marks: Sequence[Amount | FoundDay], index: int, before: str, after: str, is_expected: bool
) -> FoundDay | None:
    """In "10 lakh on 5 May 2022", or "5 May 2022: 10 lakh"."""
    following = marks[index + 1] if index + 1 < len(marks) else None
    joint = r"\W*(?:paid )?(?:on|in)\W*" if not is_expected else r"\W*(?:paid )?(?:on|in|dated)?\W*"
    is_joined = regex.fullmatch(joint, after, regex.I) and not regex.search(r"[,;.\n]", after)
    if isinstance(following, FoundDay) and is_joined:
        return following
    earlier = marks[index - 1] if index else None
    if isinstance(earlier, FoundDay) and regex.fullmatch(r" ?(?:[:–-]|रोजी|ko|la) ?", before):
        return earlier
    return None


def _days_in(text: str) -> list[FoundDay]:
    """Whole dates, and months, each of which stands for its last day."""
    found = days_in(text)
    for match in _MONTH.finditer(text):
        if not any(each.start < match.end() and match.start() < each.end for each in found):
            with suppress(RowError, ValueError):
                year = int(match[2])
                month = int(match[1]) if match[1].isdigit() else period_end(match[0]).month
                found.append(FoundDay(date(year, month, monthrange(year, month)[1]), *match.span()))
    return found


def _lead(before: str) -> str:
    return _BREAK.split(before)[-1][-REACH:]


def _tail(after: str) -> str:
    return _BREAK.split(after + " ")[0][:REACH]


def _cue_near(cues: Cues, before: str, after: str, taken: Container[str] = ()) -> str | None:
    """The cue closest to a figure within its own phrase. One that follows must follow at once."""
    lead, tail = _lead(before), _tail(after)
    near = []
    for slot, pattern in cues.items():
        if slot in taken:
            continue
        near += [(len(lead) - m.end(), -len(m[0]), slot) for m in pattern.finditer(lead)]
        match = pattern.search(tail)
        if match and _JOINT.fullmatch(tail[: match.start()]):
            near.append((match.start() + 4 * (slot == "other"), -len(match[0]), slot))
    return min(near)[2] if near else None

"""What a promoter files: the Form B declaration and quarterly progress reports."""

from collections.abc import Iterator
from decimal import Decimal

from documents.extractors.form import (
    FIELD,
    GAP,
    NUMBER,
    PROSE,
    Extraction,
    Finding,
    Form,
    as_count,
    as_number,
    day_of,
    finding,
    present,
    titled,
)

FORM_B = "Form B"
QUARTERLY_REPORT = "Quarterly report"

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_HOMES = r"(?:apartments|flats|units|tenements)"
_TAKEN = r"(?:booked|sold|allotted)(?:\s?(?:/|or|and)\s?(?:booked|sold|allotted))?"
_COMPLETION = r"(?:date of (?:project )?completion|completion date|date of possession)"
_PERCENT = r"(\d{1,3}(?:\.\d+)?)\s?(?:%|per\s?cent)"
_LITIGATION = r"(?:litigations?|suits?|court cases?)"


def form_b_read(form: Form) -> Extraction:
    return _filing(form, FORM_B, [])


def quarterly_report_read(form: Form) -> Extraction:
    quarter_end = form.day("filing_period_end", r"(?:quarter|period) end(?:ed|ing)(?: on)?")
    return _filing(form, QUARTERLY_REPORT, present(quarter_end))


def _filing(form: Form, kind: str, findings: list[Finding]) -> Extraction:
    version = form.find(
        "filing_version",
        rf"\b(?:version|revision|ver\b|rev\b)(?: (?:no|number))?{GAP}v?(\d{{1,2}})\b(?![/-])",
        r"\bv(\d{1,2})\b",
        rf"\b({'|'.join(_ORDINALS)}) (?:version|filing)",
        read=lambda written: (
            int(written) if written.isdigit() else _ORDINALS.index(written.lower()) + 1
        ),
        qualifier=kind,
    )
    filed = form.day(
        "filing_date",
        r"date of (?:filing|submission|upload)|filing date|(?:filed|submitted|uploaded) on",
        r"(?:verified|affirmed|declared|signed)[^.]{0,60}? on(?: this)?(?: the)?",
        r"^\W*dated?",
        qualifier=kind,
    )
    is_revision = version is not None and version.value != 1
    findings += present(
        *form.project(),
        version,
        filed,
        *_completion(form, is_revision),
        form.count(
            "units_total",
            rf"total (?:(?:number|no\.?) of )?{_HOMES}|^\W*(?:number|no\.?) of {_HOMES}",
            rf"(?:out of|of the|comprises?|consists? of|total of) (\d[\d,]*) {_HOMES}",
        ),
        form.count(
            "units_booked",
            rf"(?<!\d[ ]){_HOMES} {_TAKEN}|{_TAKEN} {_HOMES}",
            rf"(?<!\d,?)(\d[\d,]*) (?:out )?of (?:the )?\d[\d,]* {_HOMES}[^.\d]{{0,20}}{_TAKEN}",
            rf"(?<!\d,?)(\d[\d,]*)(?: {_HOMES})? "
            rf"(?:have been |are |were |stand )?{_TAKEN}(?!\s*[:|])",
        ),
        form.find(
            "land_area",
            rf"(?:land area|area of (?:the )?(?:project )?(?:land|plot)|admeasuring){GAP}"
            rf"(?<!\d,?)({NUMBER})\s?(?:sq\.?\s?m|square met)",
            read=as_number,
        ),
        *_progress(form),
        _declared(form, "litigation_declared", _LITIGATION),
        _declared(form, "encumbrance_declared", r"(?:encumbrances?|mortgages?|mortgaged)"),
    )
    name = f"{kind}, version {version.value}" if version else kind
    return Extraction(titled(name, findings), findings, day_of(filed))


def _completion(form: Form, is_revision: bool) -> list[Finding]:
    extended = form.day("completion_date_extended", rf"extended {_COMPLETION}")
    revised = form.day(
        "completion_date_revised",
        rf"(?:revised|new)(?: proposed)? {_COMPLETION}",
        r"complet\w+[^.]{0,80}?(?:revised|extended|postponed|moved)(?:[^.]|\.\d){0,30}? to",
    )
    original = form.day(
        "completion_date_proposed",
        rf"(?:original|earlier)(?:ly)?(?: proposed)? {_COMPLETION}",
        r"(?:revised|extended|postponed|moved) from",
    )
    plain = form.day(
        "completion_date_revised" if is_revision and not revised else "completion_date_proposed",
        rf"(?<!(?:revised|extended|new|original|earlier)(?: proposed)? ){_COMPLETION}",
        r"(?:be completed|complete the (?:said )?project)"
        r"[^.]{0,140}?(?:by|before|is|on|till|up\s?to)",
    )
    dates = {each.attribute: each for each in present(plain, original, revised, extended)}
    # A revision that repeats its new date in the declaration has not proposed it twice.
    if revised and not original and plain and plain.value == revised.value:
        del dates[plain.attribute]
    return list(dates.values())


def _progress(form: Form) -> Iterator[Finding | None]:
    def percent(written: str) -> Decimal | None:
        return as_number(written) if as_number(written) <= 100 else None

    yield form.find(
        "construction_progress",
        rf"\b(?:overall|total|cumulative)\b[^.\d\n]{{0,30}}(?:progress|complet|work done)"
        rf"[^.\d]{{0,50}}{_PERCENT}",
        rf"^\W*(?:(?:construction|physical) progress"
        rf"|percentage of (?:work )?(?:complet\w+|work done))"
        rf"{GAP}(\d{{1,3}}(?:\.\d+)?)(?![\d/-])",
        rf"(?:project|construction|work)(?: work)? (?:is|was|stands at|has reached)"
        rf"(?: (?:about|now))? {_PERCENT}",
        read=percent,
    )
    rows = form.matches(rf"^\W*((?:wing|building|tower)[ ]\w{{1,3}})\b[^\n%]*?{_PERCENT}")
    for name, (page, row) in {row[1].title(): (page, row) for page, row in rows}.items():
        if (done := percent(row[2])) is not None:
            yield finding("building_work_done", done, page, row[0], FIELD, name)


def _declared(form: Form, attribute: str, noun: str) -> Finding | None:
    """Yes or no. A filing that is silent has declared neither."""
    answered = form.find(
        attribute,
        rf"^[^\n:|]{{0,30}}{noun}[^\n:|]{{0,30}}[:|]\s*(yes|no|nil|none|\d+)\b",
        read=lambda word: as_count(word) > 0 if word.isdigit() else word.lower() == "yes",
    )
    return (
        answered
        or form.find(
            attribute,
            rf"((?<!\b(?:not|no)\b[^.]{{0,30}})(?:is|been|subject to|are) (?:an? |one |two )?"
            rf"(?:pending )?{noun}|(?<!\bno\b[^.]{{0,30}}){noun}[^.]{{0,60}}(?:is|are) pending)",
            read=lambda _: True,
            confidence=PROSE,
        )
        or form.find(
            attribute,
            rf"(\b(?:no|free (?:from|of)|not)\b[^.]{{0,30}}?{noun})",
            read=lambda _: False,
            confidence=PROSE,
        )
    )

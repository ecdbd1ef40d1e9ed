"""Find identifiers by their shape, their checksum and the words beside them.

Every repetition in these patterns is bounded, so the time taken is linear in the text.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from compliance.pii.numbers import numbers_labelled


class Finding(NamedTuple):
    start: int
    end: int
    label: str


# Every identifier has an at sign or four digits close together.
_WORTH_A_LOOK = re.compile(r"\d(?:\D{0,3}\d){3}|[@＠]|[\[({]\s?at\s?[\])}]| dot ", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]")
_FOREIGN = re.compile("[^\x00-\x7f\u0900-\u0965]")
_DASHES = dict.fromkeys("‐‑‒–—−", "-")

_START, _END = "(?<![A-Za-z0-9])", "(?![A-Za-z0-9])"
_PAN_CUE = r"(?:\bpan\b|पॅन|पैन|permanent account)"
_CODES = re.compile(
    rf"""{_START}(?:
      (?P<pan>[a-z]{{5}}\d{{4}}[a-z])
    | (?P<spaced_pan>[a-z]{{3}}[ -]?[a-z][ -]?[a-z][ ./-]{{0,2}}\d\d ?\d\d[ ./-]{{0,2}}[a-z])
    | (?P<spelt_pan>(?:[a-z][ -]){{5}}(?:\d[ -]){{4}}[a-z])
    | (?P<gstin>\d\d[a-z]{{5}}\d{{4}}[a-z]\dz[a-z\d])
    | (?P<voter>[a-z]{{3}}[ /-]?\d{{7}})
    | (?P<passport>[a-z][ -]?\d{{7}})
    ){_END}""",
    re.IGNORECASE | re.VERBOSE,
)
# Run together with the words beside it, a PAN is known by its capitals or by "pan" before it.
_GLUED_PAN = re.compile(
    r"[A-Z]{3}[ABCFGHJLPT][A-Z]\d{4}[A-Z](?![A-Z\d])|(?i:(?:(?<=pan)|(?<=panno))[a-z]{5}\d{4}[a-z])"
)
_CUES = {
    "PAN": re.compile(_PAN_CUE, re.IGNORECASE),
    "VOTER_ID": re.compile(r"voter|\bepic\b|election|मतदार", re.IGNORECASE),
    "PASSPORT": re.compile(r"passport|पासपोर्ट|पारपत्र", re.IGNORECASE),
}
_HOLDER_TYPES = "ABCFGHJLPT"

_AT = re.compile(r" ?@ ?| ?[\[({] ?at ?[\])}] ?| at (?=[\w-]{2,40} dot )", re.IGNORECASE)
_MAILBOX = re.compile(r"(?:[A-Za-z0-9][\w.%+'-]{0,63})(?: dot [\w-]{1,30}){0,3}$", re.ASCII)
_DOT = r"(?:\.| ?[\[({] ?dot ?[\])}] ?| dot )"
_DOMAIN = re.compile(rf"(?:[a-z0-9-]{{1,63}}{_DOT}){{1,5}}[a-z]{{2,24}}{_END}", re.IGNORECASE)
_UPI_HANDLE = re.compile(
    r"(?:ok[a-z]{3,9}|[aiy][bx]l|upi|paytm|pt[a-z]{3,5}|[ry]?apl|wa(?:axis|icici|sbi|hdfcbank)|sbi"
    r"|icici|kotak|[a-z]{2,10}bank|axisb?|hdfc|airtel|jio|freecharge|ikwik|pnb|boi|barodampay"
    rf"|idfc|fbl|indus|federal|slice|gpay|phonepe){_END}",
    re.IGNORECASE,
)
_MAIL_HOST = re.compile(rf"(?:gmail|yahoo|hotmail|outlook|rediffmail){_END}", re.IGNORECASE)

# Digests of texts that held no identifier. Prompts and tools' results come by again and again.
_found_clean: set[bytes] = set()
MOST_REMEMBERED = 10_000


def redact(text: str) -> str:
    """Replace each identifier with a label such as [PAN], and leave the rest exactly as it was."""
    if not _WORTH_A_LOOK.search(text):
        return text
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    if digest in _found_clean:
        return text
    pieces, position = [], 0
    for start, end, label in find_identifiers(text):
        pieces += [text[position:start], f"[{label}]"]
        position = end
    if pieces:
        return "".join([*pieces, text[position:]])
    if len(_found_clean) >= MOST_REMEMBERED:
        _found_clean.clear()
    _found_clean.add(digest)
    return text


def find_identifiers(text: str) -> list[Finding]:
    if not _WORTH_A_LOOK.search(text):
        return []
    plain, places = _plain(text)
    candidates = [*_addresses(plain), *_codes(plain), *numbers_labelled(plain)]
    found: list[Finding] = []
    covered = 0
    for start, end, label in sorted(candidates, key=lambda each: (each[0], -each[1])):
        if end <= covered:
            continue
        start, covered = max(start, covered), end
        span = (places[start], places[end - 1] + 1) if places else (start, end)
        found.append(Finding(*span, label))
    return found


def _plain(text: str) -> tuple[str, list[int] | None]:
    """The text with ASCII digits and nothing invisible, and where each character came from."""
    if text.isascii():
        return text, None
    places = None
    if _INVISIBLE.search(text):
        hidden = {match.start() for match in _INVISIBLE.finditer(text)}
        places = [index for index in range(len(text)) if index not in hidden]
        text = _INVISIBLE.sub("", text)
    return _FOREIGN.sub(lambda match: _plain_character(match[0]), text), places


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    folded = _DASHES.get(character) or unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 and not character.isdigit() else character


def _addresses(text: str) -> Iterator[tuple[int, int, str]]:
    for at in _AT.finditer(text):
        domain = _DOMAIN.match(text, at.end()) or _MAIL_HOST.match(text, at.end())
        host = domain or _UPI_HANDLE.match(text, at.end())
        if host is None or (" " in at[0] and host[0][0].isdigit()):
            continue  # "2 flats @ 85.lakh" is a price.
        if at[0] == " @ " and not domain:
            continue
        if mailbox := _MAILBOX.search(text, max(0, at.start() - 100), at.start()):
            yield mailbox.start(), host.end(), "EMAIL" if domain else "UPI"


def _codes(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _GLUED_PAN.finditer(text):
        yield *match.span(), "PAN"
    for match in _CODES.finditer(text):
        kind, code = match.lastgroup or "", match[0]
        label = {"voter": "VOTER_ID", "passport": "PASSPORT"}.get(kind, "PAN")
        if kind == "spaced_pan":
            # "March 2024 a" has the shape too.
            letters = re.sub(r"[ ./-]", "", code)
            is_sure = letters[3].upper() in _HOLDER_TYPES and (
                code.isupper() or code.count("-") > 1 or letters[5:7] not in {"19", "20"}
            )
            is_sure &= code.isupper() or letters[3] in "pP" or "-" in code
        elif kind == "voter":
            is_sure = code.isalnum() and code.isupper() and not code.startswith("INR")
        else:
            is_sure = kind != "passport"
        if is_sure or _CUES[label].search(text, max(0, match.start() - 40), match.end() + 20):
            yield *match.span(), label

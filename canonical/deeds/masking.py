"""Take the people out of a deed's free text."""

from collections.abc import Iterable
from itertools import groupby

import regex

from canonical.deeds.spelling import tidy_line
from compliance.pii import redact

MASK = "[NAME]"

_LETTERS = r"[\p{L}\p{M}\d]"
_WORD = regex.compile(rf"{_LETTERS}+")
_ADDRESS = regex.compile(r"(?:वय|पत्ता|\bage|\baddress) ?:.*?(?=\d\) ?:|\",\"|$)", regex.I)
# Words that stand beside a name in a list of parties, and say nothing of who it is.
_ROLES = frozenset(
    """तर्फे व आणि चे च्या यांचे नाव नं क्र भागीदार लिहून लिहुन देणार घेणार कर्ज मान्यता मालक मे को ऑप हौ
    सोसा लि ली हौसिंग हाऊसिंग सोसायटी लिमिटेड मुंबई पुणे and of the through no co op ltd""".split()
)
_NOT_IN_A_NAME = "|".join(
    [*sorted(_ROLES), "यां.*?", "या", "हे", "ही", "येथील", "मधील", "सदनिका", "फ्लॅट", "to", "flat"]
)
_NAME_WORD = rf"(?!(?:{_NOT_IN_A_NAME})\b)\p{{L}}{_LETTERS}*"
_TITLED = regex.compile(
    # Many buildings are named श्री something.
    r"(?<!इमारतीचे नाव ?: ?)"
    r"(\b(?:श्रीमती|श्री|सौ|कुमारी|कु|कै|mrs|mr|ms|smt|shri|[sdw]/o)(?:\. ?| )|(?<!चे )\bनाव ?:-? ?)"
    rf"{_NAME_WORD}(?:\.? {_NAME_WORD}){{1,3}}",
    regex.I,
)
# Marathi follows a person's name with a form of यां, as in "... यांना" (to ...).
_HONOURED = regex.compile(rf"\b{_NAME_WORD}(?:\.? {_NAME_WORD}){{1,3}}(?= (?:यां|ह्यां))")
_CASE_ENDING = regex.compile(r"(?:ां|ं)?(?:ना|नी|च[ाीे]|च्या)$")
_RUN = regex.compile(rf"{regex.escape(MASK)}(?:[ .]*{regex.escape(MASK)})+")


def description_mask(text: str, *, parties: Iterable[str] = ()) -> str:
    """Mask the parties' names in any order, anyone named with a title, and PANs and phones."""
    text = tidy_line(text)
    named = _ADDRESS.sub(" ", tidy_line(" ".join(parties))).casefold()
    known = {word for word in _WORD.findall(named) if not word.isdigit()} - _ROLES
    spans = []
    for is_name, group in groupby(_WORD.finditer(text), lambda word: _is_among(word[0], known)):
        run = list(group)
        # One word alone is as likely to be the road or the building that shares a surname.
        if is_name and len(run) > 1:
            spans.append((run[0].start(), run[-1].end()))
    for start, end in reversed(spans):
        text = text[:start] + MASK + text[end:]
    text = _HONOURED.sub(MASK, _TITLED.sub(rf"\1{MASK}", text))
    return redact(_RUN.sub(MASK, text))


def _is_among(word: str, known: set[str]) -> bool:
    word = word.casefold()
    return word in known or _CASE_ENDING.sub("", word) in known

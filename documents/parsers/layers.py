"""Tell a PDF text layer that can be trusted from one whose font maps glyphs to wrong letters."""

import regex

from documents.parsers.plain import LONGEST_RUN
from proppie.text import normalise

_DEVANAGARI_WORD = regex.compile(r"(?<!\S)\S*[\p{Devanagari}&&\p{L}]\S*", regex.V1)
_SIGN = r"[\u093e-\u094d]"
# Spellings that no Marathi or Hindi word has.
_MALFORMED = regex.compile(
    rf"^\W*\p{{M}}|^\p{{M}}|{_SIGN}{_SIGN}|[ंँ][{_SIGN}ंँ]|[अ-औ]{_SIGN}|(\p{{L}})्\1्\1|र्र्|ष्ट्[ट]्|्र्य"
    r"|\p{Devanagari}[[\p{L}\p{M}\p{Co}\ufffd\ufffe]--[\p{Devanagari}a-zA-Z]]",
    regex.V1,
)
# Syllables that every run of Marathi or Hindi has. A wrong font map moves or swaps the ि and the
# र् in them, even where what comes out is well formed.
_EVERYDAY = regex.compile(r"आणि|नि[यरवधमक]|वि[कभधषद]|धिक|दिन|दिल|किय|लिए|र्[णवषयगथ]|िक|ित")
_SWAPPED = regex.compile(r"शािन|[लसबरवनभद]नणण|न[िन]ण[णयवथ]|\bआ[सलरवनभदबध]ण\b|[सलरनभबद]व(?:भाग|कास)")
_LATIN_WORD = regex.compile(
    r"(?<![^\s\p{Devanagari}])[^\s\p{Devanagari}]*\p{Latin}[^\s\p{Devanagari}]*"
)
# Legacy fonts draw Devanagari with Latin code points: `jftLVªh laö`, `¨É½þÉ®úÉ¹]Åõ`.
_LEGACY = regex.compile(
    r"[\xa1-\xa8\xaa-\xac\xaf\xb1\xb4-\xbf\xc0-\xff]|\p{Ll}\p{Lu}\p{Ll}*\p{Lu}|\p{Ll}[;\[\]{}~`^]\p{L}"
    r"|^[;\[]\p{Ll}{1,3}$|^[b-df-hj-np-tv-xz]{3,}$|kk|k[SZ]|\p{Ll}[A-Z]$"
)
_UNMAPPED = regex.compile(r"[\ufffd\ufffe\p{Co}\x00-\x08\x0e-\x1f]")


def layer_is_wrong(text: str) -> bool:
    if len(_UNMAPPED.findall(text)) > max(8, len(text) // 25):
        return True
    return _devanagari_is_wrong(text) or _is_legacy_font(text)


def _devanagari_is_wrong(text: str) -> bool:
    found = _DEVANAGARI_WORD.findall(regex.sub(r"\p{Cf}", "", text))
    if len(found) < 6:
        return False
    faults = sum(bool(_MALFORMED.search(word) or _SWAPPED.search(word)) for word in found)
    if faults >= max(2, len(found) * 0.015):
        return True
    return len(found) >= 80 and len(_EVERYDAY.findall(normalise(text))) < len(found) * 0.02


def _is_legacy_font(text: str) -> bool:
    found = [word for word in _LATIN_WORD.findall(text) if len(word) > 1]
    odd = sum(bool(_LEGACY.search(word[:LONGEST_RUN])) for word in found)
    return odd >= max(4, len(found) * 0.1)

"""Get from saved bytes to text. One encoding is settled for the whole file."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from canonical.parsing.content import Content

_BINARY = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_DECLARED = re.compile(rb"<meta[^>]{0,200}charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_PADDING = "\x00\x1a"


def decode(data: bytes) -> str | None:
    """The text of a file in any common encoding, or None if it is not text."""
    content = Content.of(data)
    encoding = encoding_of(content)
    return "".join(texts_of(content, encoding)) if encoding else None


def encoding_of(content: Content) -> str | None:
    """None if it is not text."""
    head = content.head
    if head.startswith(_BINARY):
        return None
    marked = next((name for mark, name in _MARKS if head.startswith(mark)), None)
    encoding = marked or _wide(head) or _narrow(content)
    sample = head.decode(encoding, errors="replace").rstrip(_PADDING)[:8000]
    return None if len(_CONTROL.findall(sample)) > max(2, len(sample) / 100) else encoding


def texts_of(content: Content, encoding: str) -> Iterator[str]:
    """The text in pieces, without its mark, its NULs or the padding at its end."""
    has_begun, padding = False, ""
    for decoded in codecs.iterdecode(content.pieces(), encoding, errors="replace"):
        piece = (decoded if has_begun else decoded.lstrip("\ufeff")).replace("\x00", "")
        if text := piece.rstrip(_PADDING):
            yield padding + text
            has_begun, padding = True, ""
        padding = (padding + piece[len(text) :])[:100]


def _wide(head: bytes) -> str | None:
    """UTF-16 with no mark: the high byte of Latin is 0, and of Devanagari 9."""
    sample = head[:4000]
    if b"\x00" not in sample:
        return None
    for high_bytes, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if high_bytes.count(0) + high_bytes.count(9) > 0.8 * len(high_bytes):
            return encoding
    return None


def _narrow(content: Content) -> str:
    if _fits(content, "utf-8"):
        return "utf-8"
    beyond_ascii = broken = 0
    for text in codecs.iterdecode(content.pieces(), "utf-8", errors="replace"):
        beyond_ascii += len(text) - len(text.encode("ascii", "ignore"))
        broken += text.count("\ufffd")
    # A few stray bytes in a Marathi file must not turn all of it into Latin letters.
    if beyond_ascii > 4 * broken:
        return "utf-8"
    declared = _DECLARED.search(content.head[:4000])
    return declared[1].decode() if declared and _fits(content, declared[1].decode()) else "cp1252"


def _fits(content: Content, encoding: str) -> bool:
    with suppress(LookupError, UnicodeError):
        # This refuses the codecs that do not give text, such as "zip".
        content.head.decode(encoding, errors="replace")
        for _ in codecs.iterdecode(content.pieces(), encoding):
            pass
        return True
    return False

"""Text files, with or without page markers."""

import unicodedata

import regex
from charset_normalizer import from_bytes

from documents.parsers.kinds import PageText, UnreadableDocumentError

PAGE_MARKER = regex.compile(
    r"^[ \t]*(?:-{2,}[ \t]*Page[ \t]+(\d{1,5})[ \t]*-{2,}|#+[ \t]*Page[ \t]+(\d{1,5}))[ \t]*$",
    regex.MULTILINE | regex.IGNORECASE,
)
# PDFium reports a hyphen at the end of a line as U+0002 or U+FFFE; some forms use soft hyphens.
_HYPHENS = regex.compile("[\x02\ufffe\xad]")
_UNPRINTABLE = regex.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ufeff\u200b\p{Cs}\p{Co}]")
# No real word or rule is so long, and on a longer run many patterns take time as its square.
LONGEST_RUN = 400
_LONG_WORD = regex.compile(rf"(?<!\S)\S{{{LONGEST_RUN + 1},}}")
_LONG_RULE = regex.compile(rf"(?<!\W)(\W{{{LONGEST_RUN - 1}}})\W+(\W)")


def text_clean(text: str) -> str:
    """Tidy white space and drop what cannot be shown, leaving the words as they were."""
    text = _UNPRINTABLE.sub("", _HYPHENS.sub("-", text))
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    text = _LONG_RULE.sub(r"\1\2", "\n".join(lines))
    return regex.sub(r"\n{3,}", "\n\n", _LONG_WORD.sub(_broken, text)).strip()


def _broken(word: regex.Match[str]) -> str:
    return " ".join(word[0][at : at + LONGEST_RUN] for at in range(0, len(word[0]), LONGEST_RUN))


def text_decode(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", errors="replace")
    if b"\0" not in content:
        try:
            return content.decode("utf-8-sig")
        except UnicodeDecodeError:
            if guess := from_bytes(content, cp_isolation=["cp1252"]).best():
                return str(guess)
    raise UnreadableDocumentError("It is not a PDF, an image or text.")


def text_pages(text: str) -> list[PageText]:
    """Split at `--- Page N ---`, `# Page N` or form feeds. Unmarked text is one page."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    markers = list(PAGE_MARKER.finditer(text))
    if not markers:
        bodies = text.rstrip().split("\f")
        return [PageText(number, text_clean(body)) for number, body in enumerate(bodies, 1)]
    numbers = [int(marker[1] or marker[2]) for marker in markers]
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    bodies = [text[marker.end() : end] for marker, end in zip(markers, ends, strict=True)]
    bodies[0] = text[: markers[0].start()] + bodies[0]
    if numbers[0] < 1 or numbers != sorted(set(numbers)):
        numbers = list(range(1, len(bodies) + 1))
    return [PageText(n, text_clean(body)) for n, body in zip(numbers, bodies, strict=True)]

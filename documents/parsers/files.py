"""Turn a PDF, an image or text into pages, deciding page by page whether OCR is needed."""

import io
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from documents.parsers.kinds import PDF, TEXT, PageText, Reading, UnreadableDocumentError
from documents.parsers.layers import layer_is_wrong
from documents.parsers.ocr import OcrUnavailableError, image_read, tesseract_ready
from documents.parsers.pdfs import Pdf
from documents.parsers.plain import text_clean, text_decode, text_pages
from proppie.confinement import Call, ExhaustedError, confined

if TYPE_CHECKING:
    from PIL.Image import Image

logger = logging.getLogger(__name__)

LARGEST_FILE = 50 * 2**20
LARGEST_TEXT = 5 * 2**20
LONGEST_PDF_TEXT = 10_000_000
PDF_MEMORY = 2**30
MOST_PAGES = 1_000
MOST_PIXELS = 60_000_000
OCR_DPI = 250
# The longest side that is rendered, however large a page claims to be.
LONGEST_SIDE = 4_200

Progress = Callable[[int, int], object]

_SIGNATURES = {
    b"\x89PNG\r\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"II*\0": "image/tiff",
    b"MM\0*": "image/tiff",
}


@dataclass(frozen=True)
class FileText:
    media_type: str
    pages: list[PageText]


def media_type_of(content: bytes) -> str:
    if b"%PDF-" in content[:1024]:
        return PDF
    if content[:4] == b"RIFF" and content[8:12] == b"WEBP":
        return "image/webp"
    return next((kind for start, kind in _SIGNATURES.items() if content.startswith(start)), TEXT)


def file_read(
    content: bytes, *, needs_text: bool = True, on_page: Progress | None = None
) -> FileText:
    """Raises `UnreadableDocumentError`. Without OCR, a page that needs it is marked as waiting.

    `on_page(number, count)` is called before each page of a PDF or image, and may refuse the file.
    """
    media_type = media_type_of(content)
    largest = LARGEST_TEXT if media_type == TEXT else LARGEST_FILE
    if len(content) > largest:
        raise UnreadableDocumentError(f"It is larger than {largest // 2**20} MB. Split it.")
    if media_type == TEXT:
        pages = text_pages(text_decode(content))
        _check_page_count(len(pages))
    else:
        reader = _PageReader(on_page or (lambda _number, _count: None))
        pages = list((_pdf_pages if media_type == PDF else _image_pages)(content, reader))
    if needs_text and not any(page.text or page.reading == Reading.AWAITING_OCR for page in pages):
        raise UnreadableDocumentError("It holds no text that can be read.")
    return FileText(media_type, pages)


def page_picture(content: bytes, *, number: int, dpi: int) -> bytes:
    """One page of a PDF as a JPEG."""
    picture = io.BytesIO()
    with _pdf_opened(content) as pdf:
        _rendered(pdf, number - 1, dpi).save(picture, "JPEG", quality=80)
    return picture.getvalue()


class _PageReader:
    """Looks for Tesseract once a file, and only if a page needs it."""

    def __init__(self, on_page: Progress) -> None:
        self.on_page = on_page
        self.program: str | None = None

    def __call__(self, number: int, draw: Callable[[], "Image"], layer: str = "") -> PageText:
        try:
            if self.program is None:
                self.program = ""
                self.program = tesseract_ready()
            if self.program:
                text, confidence = image_read(draw(), program=self.program, expected=len(layer))
                return PageText(number, text_clean(text) or layer, Reading.OCR, confidence, layer)
        except OcrUnavailableError as error:
            logger.warning("OCR will be tried again later. %s", error)
        return PageText(number, layer, Reading.AWAITING_OCR, 0.0, layer)


def _check_page_count(count: int) -> None:
    if count > MOST_PAGES:
        raise UnreadableDocumentError(f"It has {count} pages; the most is {MOST_PAGES}. Split it.")


@contextmanager
def _pdf_opened(content: bytes) -> Iterator[Call]:
    import pypdfium2

    try:
        with confined(Pdf, content, memory=PDF_MEMORY) as pdf:
            yield pdf
    except ExhaustedError as error:
        raise UnreadableDocumentError(str(error)) from None
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise UnreadableDocumentError(
                "The PDF is encrypted. Save a copy without its password, and import that."
            ) from None
        raise UnreadableDocumentError("The PDF is damaged or incomplete.") from None


def _pdf_pages(content: bytes, reader: _PageReader) -> Iterator[PageText]:
    with _pdf_opened(content) as pdf:
        _check_page_count(count := pdf("page_count"))
        room = LONGEST_PDF_TEXT
        for index in range(count):
            reader.on_page(index + 1, count)
            layer, is_scan = pdf("layer", index, room + 1)
            if (room := room - len(layer)) < 0:
                raise UnreadableDocumentError(
                    f"It holds more than {LONGEST_PDF_TEXT:,} characters. Split it."
                )
            if is_scan or layer_is_wrong(layer):
                # In Devanagari, the mark for a line-end hyphen stands for an unmapped glyph.
                kept = text_clean(layer.replace("\ufffe", ""))
                yield reader(index + 1, partial(_rendered, pdf, index, OCR_DPI, grey=True), kept)
            else:
                yield PageText(index + 1, text_clean(layer))


def _rendered(pdf: Call, index: int, dpi: int, *, grey: bool = False) -> "Image":
    return pdf("picture", index, dpi, LONGEST_SIDE, grey)


def _image_pages(content: bytes, reader: _PageReader) -> Iterator[PageText]:
    from PIL import Image, ImageSequence

    too_large = f"The image has more than {MOST_PIXELS // 10**6} megapixels. Scale it down."
    try:
        with Image.open(io.BytesIO(content)) as image:
            _check_page_count(count := getattr(image, "n_frames", 1))
            for number, frame in enumerate(ImageSequence.Iterator(image), 1):
                reader.on_page(number, count)
                if frame.width * frame.height > MOST_PIXELS:
                    raise UnreadableDocumentError(too_large)
                yield reader(number, _upright_on_white(frame).copy)
    except Image.DecompressionBombError:
        raise UnreadableDocumentError(too_large) from None
    except (OSError, SyntaxError):
        raise UnreadableDocumentError("The image is damaged or incomplete.") from None


def _upright_on_white(frame: "Image") -> "Image":
    from PIL import Image, ImageOps

    upright = ImageOps.exif_transpose(frame).convert("RGBA")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)

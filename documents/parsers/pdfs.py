"""All that PDFium is asked. `files` runs it confined, one file to a process."""

from contextlib import closing
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

# A page with less text than this over a large picture is a scan with a stamp or a caption.
SPARSE_TEXT = 300


class Pdf:
    def __init__(self, content: bytes) -> None:
        import pypdfium2

        self.document = pypdfium2.PdfDocument(content)

    def page_count(self) -> int:
        return len(self.document)

    def layer(self, index: int, longest: int) -> tuple[str, bool]:
        """The page's own text, as far as `longest`, and whether the page is a scan."""
        with closing(self.document[index]) as page:
            text = page.get_textpage().get_text_range()[:longest]
            return text, _is_scan(page, text)

    def picture(self, index: int, dpi: int, longest_side: int, is_grey: bool) -> "Image":
        with closing(self.document[index]) as page:
            scale = min(dpi / 72, longest_side / max(page.get_size()))
            with closing(page.render(scale=scale, grayscale=is_grey)) as bitmap:
                return bitmap.to_pil().copy()


def _is_scan(page: Any, layer: str) -> bool:
    from pypdfium2 import raw

    letters = sum(character.isalnum() for character in layer)
    if letters >= SPARSE_TEXT:
        return False
    if not letters:
        return next(page.get_objects(), None) is not None
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return covered > 0.25 * page.get_width() * page.get_height()

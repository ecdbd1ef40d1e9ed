from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from canonical.importing.options import ImportOptions
from canonical.parsing import decoding, delimited, json_streams, json_tables, limits, markup, sheets
from canonical.parsing.content import Content, check_bytes
from canonical.parsing.errors import NO_ROOM, FileRefusedError, is_disk_full
from canonical.parsing.tables import Table

# Told the stage, how much of it is done, and how much there is (0 if that is not known).
Progress = Callable[[str, int, int], None]

_OPENING_CHARACTERS = 200_000


def no_progress(stage: str, done: int, total: int) -> None:
    pass


@dataclass
class Incoming:
    """A file on its way in. Each view of its content is made once, when first asked for.

    `data`, `text`, `json` and `page` hold the whole file, and refuse one that is too large for
    that. To recognise a file, look first at `head` or `opening`.
    """

    name: str
    content: Content = field(repr=False)
    options: ImportOptions = field(default_factory=ImportOptions)
    path: Path | None = None
    url: str = ""
    progress: Progress = no_progress
    # Neighbours that an importer took in with this file; a folder's import passes over them.
    claimed: set[Path] = field(default_factory=set)

    @property
    def head(self) -> bytes:
        return self.content.head

    @cached_property
    def data(self) -> bytes:
        return self.content.whole()

    @cached_property
    def encoding(self) -> str | None:
        return decoding.encoding_of(self.content)

    @cached_property
    def texts(self) -> Callable[[], Iterator[str]]:
        """Gives the text in pieces. A table holds this, and so not the file's other views."""
        return partial(decoding.texts_of, self.content, self.encoding or "")

    @cached_property
    def opening(self) -> str:
        if self.encoding is None:
            return ""
        opening, texts = "", self.texts()
        while len(opening) < _OPENING_CHARACTERS and (text := next(texts, "")):
            opening += text
        return opening[:_OPENING_CHARACTERS]

    @cached_property
    def text(self) -> str:
        """Empty for a file that is not text."""
        self.content.check_whole()
        return "".join(self.texts()) if self.encoding else ""

    @cached_property
    def json(self) -> Any:
        """None for what is not JSON, and for a long list of records, which is only a table."""
        is_document = json_tables.is_json(self.opening) and not self._records()
        return json_tables.parse_json(self.text) if is_document else None

    @cached_property
    def page(self) -> LexborHTMLParser | None:
        return markup.parse_page(self.text) if markup.is_html(self.opening) else None

    @cached_property
    def is_workbook(self) -> bool:
        return self.head.startswith(sheets.OPENINGS) and sheets.is_workbook(self.data)

    @cached_property
    def tables(self) -> list[Table]:
        if self.is_workbook:
            return sheets.read_workbook(self.data)
        if records := self._records():
            return [records]
        if self.json is not None:
            return json_tables.read_json_tables(self.json)
        if self.page is not None:
            return markup.read_page_tables(self.page)
        return [delimited.stream_delimited(self.texts)] if self.opening else []

    def _records(self) -> Table | None:
        if isinstance(self._records_read, str):
            raise FileRefusedError(self._records_read)
        return self._records_read

    @cached_property
    def _records_read(self) -> Table | str | None:
        """The cause of a refusal is kept too, or each importer would read as far as the fault."""
        if self.content.size <= limits.PIECE_BYTES or not json_streams.is_records(self.opening):
            return None
        try:
            return json_streams.stream_records(self.texts)
        except FileRefusedError as error:
            return str(error)

    @property
    def is_data(self) -> bool:
        """Whether this is a workbook, JSON or a regular table, and so not prose."""
        if self.is_workbook or self._records() or self.json is not None:
            return True
        if self.page is not None or not self.tables:
            return False
        widths = [len(cells) for _, cells in self.tables[0].head]
        usual = max(set(widths), key=widths.count, default=0)
        return usual > 1 and widths.count(usual) >= max(2, 0.7 * len(widths))

    def sibling(self, relative: str, *, claim: bool = True) -> bytes | None:
        """The bytes of a file in or below this one's folder, or None if there is none."""
        if self.path is None or not relative:
            return None
        folder = self.path.parent.resolve()
        path = (folder / relative.replace("\\", "/")).resolve()
        if not (path.is_relative_to(folder) and path.is_file()):
            return None
        if claim:
            self.claimed.add(path)
        return read_bounded(path)


def content_read(path: Path, *, most: int) -> Content:
    try:
        with path.open("rb") as opened:
            check_bytes(path.stat().st_size, most=most)
            return Content.copied(opened, most=most)
    except OSError as error:
        cause = NO_ROOM if is_disk_full(error) else f"Cannot read {path}: {error.strerror}."
        raise FileRefusedError(cause) from error


def read_bounded(path: Path) -> bytes:
    return content_read(path, most=limits.FILE_BYTES).whole()


def check_file_size(size: int) -> None:
    check_bytes(size, most=limits.FILE_BYTES)

"""Small files that unpack to far more than memory holds."""

import gzip
import resource
import threading
import tracemalloc
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from canonical.importing.download import download
from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError
from documents.papers.reading import format_check, pages_of
from documents.parsers import files
from documents.parsers.kinds import UnreadableDocumentError
from proppie.confinement import ExhaustedError, confined
from proppie.finance.holding import Scenario, outcome_of
from tests.documents.papers import pdf
from tests.fuzz.seeds import workbook_members, zipped
from tests.proppie.finance.test_holding import PLAIN

MB = 2**20


@contextmanager
def memory_below(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()


def deflated(block, count):
    """A zlib stream of `block` many times over, made without packing more than one."""
    packer = zlib.compressobj(wbits=-15)
    once = packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH)
    return b"\x78\x9c" + once * count + packer.flush()


class Site(BaseHTTPRequestHandler):
    packed = {
        "/gzip": ("gzip", gzip.compress(b"a,b\n" * MB)),
        "/cut": ("gzip", gzip.compress(b"a,b\n" * MB)[:-20]),
        "/bomb": ("deflate", deflated(bytes(MB), 2_000)),
        "/twice": ("gzip, gzip", gzip.compress(gzip.compress(b"a,b"))),
        "/mislabelled": ("utf-8", b"a,b"),
    }

    def do_GET(self):
        coding, body = self.packed.get(self.path, ("", b""))
        self.send_response(200 if coding else 302)
        self.send_header("Content-Encoding", coding)
        self.send_header("Location", "/mislabelled" if self.path == "/moved" else self.path)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)
            for _ in range(0 if coding else 1_000):
                self.wfile.write(bytes(MB // 16))

    def log_message(self, *args):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_download_is_unpacked_only_as_far_as_the_limit(site, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5 * MB)
    assert download(f"{site}/gzip") == b"a,b\n" * MB
    with memory_below(20 * MB):
        assert download(f"{site}/moved") == b"a,b"
        for path, why in [
            ("bomb", "larger than 5 MB"),
            ("twice", "gzip, gzip"),
            ("cut", "cut short"),
            ("circle", "more than 5 times"),
        ]:
            with pytest.raises(FileRefusedError, match=why):
                download(f"{site}/{path}")


def refusal_of(content):
    with pytest.raises(UnreadableDocumentError) as refused:
        format_check(content)
        pages_of("paper", content, on_page=lambda number, count: None)
    return str(refused.value)


def test_a_pdf_stream_cannot_fill_this_process():
    stream = zlib.compress(deflated(b" " * MB, 2_000))
    bomb = (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Filter[/FlateDecode/FlateDecode]/Length %d>>stream\n%s\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>"
    ) % (len(stream), stream)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert len(bomb) < 20_000 and "more than 1 GB of memory" in refusal_of(bomb)
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 1.2 * before


def test_a_pdfs_text_is_counted_page_by_page(monkeypatch):
    monkeypatch.setattr(files, "LONGEST_PDF_TEXT", 30)
    turned = []
    with pytest.raises(UnreadableDocumentError, match="more than 30 characters"):
        files.file_read(pdf(*["A line of the text."] * 9), on_page=lambda n, _: turned.append(n))
    assert turned == [1, 2]


def test_a_workbook_with_a_far_cell_that_no_scan_finds_is_refused():
    members, sheet = workbook_members(), "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b'r="C2"', b"r='CU1000000'")
    assert "more than 2 GB of memory" in refusal_of(zipped(members))


def test_a_word_file_or_a_gzip_is_not_opened_at_all():
    word = zipped({"[Content_Types].xml": b"", "word/document.xml": bytes(MB)})
    for content in (word, gzip.compress(bytes(MB))):
        assert "I can read a PDF" in refusal_of(content)


def test_a_confined_parser_gives_results_and_errors_and_only_so_much_memory():
    with confined(bytearray, b"ab", memory=2**30) as call:
        assert call("upper") == b"AB"
        with pytest.raises(ValueError, match="not found"):
            call("index", b"z")
        with pytest.raises(ExhaustedError):
            call("__mul__", 2**30)


def test_a_simulation_holds_only_a_few_tables_of_its_size():
    scenario = Scenario(**PLAIN | {"n_paths": 100_000, "horizon_years": 10, "price_volatility": 5})
    with memory_below(5 * 8 * 100_000 * 10):
        outcome_of(scenario)

"""Call a parser, or a chain of them, as the product does. None writes to the database."""

import gzip
import io
import json
from datetime import date
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from broker.memory import Memory
from broker.planning.clauses import clauses_of
from broker.planning.concepts import concepts_in
from broker.planning.planner import plan_make
from broker.planning.pointing import only_points
from broker.planning.slots import slots_of
from broker.planning.tokens import tokens_of
from broker.whatsapp import payloads
from broker.whatsapp.deliveries import delivery_parse
from canonical.deeds.masking import description_mask
from canonical.importing.detection import importers, parts_of
from canonical.importing.incoming import Incoming
from canonical.importing.options import SETTINGS_FILE, options_beside
from canonical.importing.report import ImportReport
from canonical.importing.tabular import TableImporter
from canonical.parsing import dates
from canonical.parsing.archives import unwrap
from canonical.parsing.content import Content
from canonical.parsing.decoding import decode
from canonical.parsing.headers import match_headers
from canonical.parsing.json_streams import stream_records
from canonical.parsing.markup import parse_page
from canonical.parsing.project_page import page_entries
from compliance.verifier.requests import Request
from compliance.verifier.verifier import text_verify
from documents.extractors import extraction_of
from documents.papers.charges import charges_in
from documents.papers.kinds import PaperKind, kind_of
from documents.papers.reading import pages_of
from documents.papers.terms import terms_of
from documents.parsers.chunks import pages_cut
from documents.parsers.identity import details_read
from documents.parsers.kinds import DocType
from documents.parsers.parties import parties_masked
from documents.parsers.plain import text_pages
from documents.resolutions.anatomy import dissect
from documents.resolutions.classifier import classify
from documents.resolutions.geography import authorities_in, corridors_in
from documents.resolutions.quotes import quote_of
from proppie.amounts import find_amounts
from proppie.api.reading import JsonParser
from proppie.backup.archive import archive_read
from proppie.drafts import Sentence, Style
from proppie.facts import Fact, Passport, Subject
from proppie.jsonlines import JsonLinesCommand
from proppie.references import Ledger
from proppie.rendering import Renderer
from proppie.sentences import SentenceStream, split_sentences
from proppie.text import normalise

PROJECT = Subject(name="Kalpit Greens")
PASSPORT = Passport(source="MahaRERA", as_of=date(2025, 1, 2))
FACTS = [
    Fact(subject=PROJECT, attribute=attribute, value=value, unit=unit, passport=PASSPORT)
    for attribute, value, unit in [
        ("completion_date", date(2028, 6, 30), "date"),
        ("price", 8_500_000, "INR"),
    ]
]


def planned(message):
    plan_make(message, Memory())


def slots(message):
    """The planner without its look-ups, which is a hundred times as quick."""
    amounts = find_amounts(text := normalise(message))
    tokens_of(text, places=[], amounts=[(each.start, each.end) for each in amounts])
    slots_of(text, amounts), clauses_of(text, [], amounts), concepts_in(text), only_points(text)


def sentences(text):
    assert "".join(split_sentences(text)).strip() == text.strip()
    stream = SentenceStream()
    for start in range(0, len(text), 200):
        stream.feed(text[start : start + 200])


def rendered(text):
    ledger = Ledger({"f1": FACTS[0], "f2": FACTS[1]}, {"s1": PROJECT})
    Renderer(ledger).render(Sentence(text, 0, Style.TEXT))


def verified(text):
    text_verify(text=text, facts=FACTS, user_text=[text[:4_000]])


def date_order(cell):
    dates.order_of([(1, cell)])


def headers(line):
    for importer in importers().values():
        if isinstance(importer, TableImporter):
            match_headers(line.split("|")[:500], importer.fields, {})


def decoded(data):
    decode(data)


def unpacked(data):
    unwrap(Content.of(data))


def _incoming(given):
    return Incoming(
        "a.csv", unwrap(Content.of(given.encode() if isinstance(given, str) else given))
    )


def tables(given):
    for table in _incoming(given).tables:
        list(table.rows)


def records(text):
    if table := stream_records(lambda: [text[:40], text[40:]]):
        list(table.rows)


def project_page(text):
    page_entries(parse_page(text))


def imported(text):
    report = ImportReport("a.csv")
    for importer, part in parts_of(_incoming(text), report):
        if isinstance(importer, TableImporter):
            importer.parse(part, report)


@cache
def _folder():
    return TemporaryDirectory()


def options(text):
    folder = Path(_folder().name)
    (folder / SETTINGS_FILE).write_bytes(text.encode())
    options_beside(folder / "a.csv", root=folder)


def masked(text):
    description_mask(text, parties=["Abc Xyz", text[:40]])


def document(text):
    pages = text_pages(text)
    details_read(pages, file_name="a.txt")
    texts = [page.text for page in pages]
    list(pages_cut(texts))
    for doc_type in (DocType.RULING, DocType.TITLE_REPORT, DocType.INDEX_II):
        parties_masked(texts, doc_type=doc_type)


def extracted(text):
    pages = text_pages(text)
    for doc_type in DocType:
        extraction_of(doc_type, pages)


def resolution(text):
    pages = [page.text for page in text_pages(text)]
    quote_of(dissect(pages), pages)
    whole = "\n".join(pages)
    classify(title=whole[:700], decision=whole), corridors_in(whole), authorities_in(whole)


def paper(text):
    pages = pages_of("a.txt", text.encode(), on_page=lambda number, count: None)
    kind_of("\n".join(page.text for page in pages), has_charges=bool(charges_in(pages)))
    for kind in (PaperKind.COST_SHEET, PaperKind.AGREEMENT):
        terms_of(kind, pages)


def delivery(text):
    try:
        delivery_parse(text.encode(), phone_id="1")
    except ValueError as error:
        assert str(error) == "The body is not a JSON object."


def split_for_whatsapp(text):
    assert all(payloads.length(body) <= 100 for body in payloads.text_split(text, 100))


def json_lines(text):
    command = JsonLinesCommand(stdout=(written := io.StringIO()))
    command.answer_lines(lambda line: {"ok": bool(Request(**line).verdict())}, io.StringIO(text))
    for line in filter(None, written.getvalue().split("\n")):
        json.loads(line)


def api_body(text):
    JsonParser().parse(io.BytesIO(text.encode()))


def backup(tar):
    """A checksum would stop nearly every change at the first header, so each is put right."""
    mended = bytearray(tar)
    for start in range(0, len(tar) - 511, 512):
        if tar[start + 257 : start + 262] == b"ustar":
            mended[start + 148 : start + 156] = b" " * 8
            mended[start + 148 : start + 156] = b"%06o\0 " % sum(mended[start : start + 512])
    packed = gzip.compress(mended, 1) if len(tar) % 7 else tar
    list(archive_read(io.BufferedReader(io.BytesIO(packed)), "")[1])

"""Every parser that the project wrote: how to call it, its seeds and what it may raise."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from rest_framework.exceptions import APIException

from broker.language import language_of
from broker.whatsapp.formatting import plain
from broker.whatsapp.keywords import command_of
from canonical.deeds import areas, descriptions, index2, kinds, offices
from canonical.deeds.transliteration import latin_pattern
from canonical.parsing import cells, dates, register
from canonical.parsing.errors import FileRefusedError, RowError
from canonical.spelling import romanised
from compliance.pii import redact
from documents.opinions.scorer import opinion_of
from documents.opinions.syndication import entries_of, is_feed
from documents.parsers.days import days_in
from documents.parsers.kinds import UnreadableDocumentError
from documents.parsers.layers import layer_is_wrong
from documents.parsers.listing import listing_read
from documents.parsers.plain import text_decode
from documents.search.question import question_read
from fractional.importers import cells as asset_cells
from proppie.amounts import find_amounts
from proppie.api.lists import _position_of
from proppie.backup import BackupError
from proppie.numerals import devanagari_number, multiple
from proppie.references import UnresolvedReferenceError
from tests.fuzz import drivers, seeds

MESSAGE, CELL, FILE = 4_096, 100_000, 500_000


@dataclass(frozen=True)
class Target:
    parsers: tuple[Callable, ...]
    seeds: tuple[str, ...] | tuple[bytes, ...]
    # The longest input that the product lets through to it.
    longest: int
    declared: tuple[type[Exception], ...] = ()

    @property
    def is_text(self):
        return isinstance(self.seeds[0], str)

    def run(self, given):
        for parse in self.parsers:
            with suppress(*self.declared):
                parse(given[: self.longest])


_CELLS = (
    *(cells.text, cells.identifier, cells.pincode, cells.number, cells.count, cells.money),
    *(cells.area_sqm, cells.yes_no, cells.area_unit, cells.with_decimal_point),
)
_REGISTER = (
    *(register.rera_number, register.standing, register.survey_number, register.place_name),
    *(register.district, register.project_type, register.point),
)
_ASSET_CELLS = (
    *(asset_cells.slug, asset_cells.sized, asset_cells.period_or_day, asset_cells.period_in),
    asset_cells.rate(fraction_up_to="0.2"),
)
_DESCRIPTIONS = (
    descriptions.description_parse,
    drivers.masked,
    kinds.deed_kind,
    offices.office_key,
)
ROW, REFUSED, UNREADABLE = (RowError,), (FileRefusedError,), (UnreadableDocumentError,)

TARGETS = {
    "amounts": Target((find_amounts,), seeds.QUESTIONS, CELL),
    "numerals": Target((devanagari_number, multiple), ("साडेतीन", "पावणेदोनशे", "dedh"), MESSAGE),
    "planner": Target((drivers.planned,), seeds.QUESTIONS, MESSAGE),
    "slots": Target((drivers.slots, language_of, command_of), seeds.QUESTIONS, MESSAGE),
    "search": Target((question_read,), seeds.QUESTIONS, MESSAGE),
    "redaction": Target((redact,), seeds.PERSONAL, FILE),
    "sentences": Target((drivers.sentences,), seeds.DRAFTS, 20_000),
    "references": Target((drivers.rendered,), seeds.DRAFTS, 20_000, (UnresolvedReferenceError,)),
    "verifier": Target((drivers.verified,), seeds.DRAFTS, 20_000),
    "cells": Target(_CELLS, seeds.CELLS, CELL, ROW),
    "dates": Target(
        (dates.day, dates.period_end, drivers.date_order), seeds.CELLS, CELL, ROW + REFUSED
    ),
    "register": Target(_REGISTER, seeds.CELLS, CELL, ROW),
    "headers": Target((drivers.headers,), seeds.HEADERS, CELL, REFUSED),
    "decoding": Target((drivers.decoded, text_decode), seeds.ENCODED, FILE, REFUSED + UNREADABLE),
    "archives": Target((drivers.unpacked,), seeds.ARCHIVES, FILE, REFUSED),
    "workbooks": Target((drivers.tables,), seeds.WORKBOOKS, FILE, REFUSED),
    "delimited": Target((drivers.tables, listing_read), seeds.TABLES, FILE, REFUSED),
    "json_tables": Target((drivers.tables, drivers.records), seeds.JSON, FILE, REFUSED),
    "markup": Target((drivers.tables, drivers.project_page), seeds.PAGES, FILE, REFUSED),
    "importers": Target((drivers.imported,), seeds.TABLES + seeds.INDEX_TWO, FILE, REFUSED),
    "options": Target((drivers.options,), seeds.OPTIONS, FILE, REFUSED),
    "index2": Target((index2.index2_parse, index2.index2_parties), seeds.INDEX_TWO, 200_000),
    "descriptions": Target(_DESCRIPTIONS, seeds.DESCRIPTIONS, CELL),
    "areas": Target((areas.areas_in, areas.area_parse), seeds.DESCRIPTIONS, CELL),
    "transliteration": Target((latin_pattern, romanised), ("कल्पित ग्रीन्स", "Kalpit 2"), MESSAGE),
    "documents": Target((drivers.document, days_in, layer_is_wrong), seeds.DOCUMENTS, FILE),
    "extractors": Target((drivers.extracted,), seeds.DOCUMENTS, FILE),
    "resolutions": Target((drivers.resolution,), seeds.RESOLUTIONS, FILE),
    "papers": Target((drivers.paper,), seeds.PAPERS, FILE, UNREADABLE),
    "feeds": Target((is_feed, entries_of), seeds.FEEDS, FILE, REFUSED),
    "opinions": Target((opinion_of,), seeds.DRAFTS + seeds.QUESTIONS, MESSAGE),
    "deliveries": Target((drivers.delivery,), seeds.DELIVERIES, FILE),
    "whatsapp": Target((plain, drivers.split_for_whatsapp), seeds.DRAFTS, 20_000),
    "json_lines": Target((drivers.json_lines,), seeds.JSON, FILE),
    "api": Target(
        (drivers.api_body, _position_of), seeds.JSON + seeds.CURSORS, CELL, (APIException,)
    ),
    "asset_cells": Target(_ASSET_CELLS, seeds.CELLS, CELL, ROW),
    "asset_files": Target((drivers.imported,), seeds.ASSETS, FILE, REFUSED),
    "backup": Target((drivers.backup,), seeds.TARS, FILE, (BackupError,)),
}

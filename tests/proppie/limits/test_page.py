"""docs/limits.md says what the code does."""

import re
from pathlib import Path
from pkgutil import resolve_name

from django.conf import settings

from audit.toolbox import ToolInput
from broker.pages.views.serving import ALLOWANCES as PAGES
from proppie.limits.requests import ALLOWANCES as ROUTES

PAGE = Path(__file__).parents[3] / "docs" / "limits.md"
SCALES = {"": 1, "KB": 2**10, "MB": 2**20, "GB": 2**30, "million": 10**6}
VISITOR, NETWORK = settings.CHAT_VISITOR_RATE, settings.CHAT_ADDRESS_RATE


def held(module, names):
    return [resolve_name(f"{module}:{name}") for name in names.split()]


def both(*allowances):
    (allowance,) = set(allowances)
    return [VISITOR * allowance, NETWORK * allowance]


def figures_in_code():
    """By the opening words of each row, in the page's order."""
    bodies, imports = "proppie.limits.bodies", "canonical.parsing.limits"
    papers, files = "documents.papers.limits", "documents.parsers.files"
    depth = held("proppie.jsonlines", "DEEPEST_NESTING")
    opened, kept = held("proppie.limits.sockets", "OPENING_ALLOWANCE OPEN_ALLOWANCE")
    sign_in, stranger = held("proppie.limits.requests", "SIGN_IN_ALLOWANCE STRANGER_ALLOWANCE")
    narratives = ("analytix:delay", "analytix:counterfactual", "analytix:*_csv")
    form = [settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, settings.DATA_UPLOAD_MAX_NUMBER_FILES]
    return {
        "An address": held(bodies, "LONGEST_ADDRESS"),
        "Headers": held(bodies, "LARGEST_HEAD"),
        "A form": held(bodies, "LARGEST_FORM") + form,
        "An API body": held(bodies, "LARGEST_API_BODY") + depth,
        "A WhatsApp delivery": held("broker.whatsapp.views", "webhook.body_limit.size"),
        "A paper's upload": held("broker.views.papers", "papers.body_limit.size")
        + held(bodies, "FORM_OVERHEAD"),
        "An asset's document": held("fractional.admin.assets", "AssetAdmin.body_limit.size"),
        "An import": held("canonical.admin.uploads", "UploadAdmin.body_limit.size"),
        "A websocket frame": held("broker.consumers", "LONGEST_FRAME")
        + held("proppie.serve", "LARGEST_FRAME_BYTES"),
        "Questions": both(1),
        "WhatsApp messages": [VISITOR],
        "Papers": both(1),
        "Project": both(PAGES["page"]),
        "Searches": both(PAGES["lookup"]),
        "Websocket frames": both(*held("broker.consumers", "FRAMES_PER_QUESTION")),
        "Websockets opened": [NETWORK * opened],
        "Websockets open at once": [NETWORK * kept],
        "Each narrative": both(*map(ROUTES.get, narratives)),
        "The rest of the dashboard": both(ROUTES["analytix:*"]),
        "An asset's page": both(ROUTES["fractional:asset"]),
        "Pictures": both(ROUTES["documents:page_picture"]),
        "Signing in": both(sign_in),
        "API calls and webhooks": [NETWORK * stranger],
        "All pages": both(ROUTES["*"]),
        "A message": held("broker.services.turns", "LONGEST_MESSAGE")
        + held("broker.planning.planner", "MOST_ASKS"),
        "Turns at once": [settings.TURNS_AT_ONCE],
        "A conversation": held("broker.services.turns", "MOST_TURNS"),
        "A name": held("broker.pages.selectors", "LONGEST_NAME"),
        "A voice note": held("compliance.door.transcription", "LARGEST_AUDIO_BYTES"),
        "A paper": held(papers, "LARGEST_BYTES MOST_PAGES MOST_CHARACTERS"),
        "A buyer's papers": held(papers, "MOST_PAPERS MOST_WAITING"),
        "A buyer's lists": held("broker.services.saving", "MOST_SAVED")
        + held("broker.pages.services", "MOST_SHARED")
        + held("fractional.holdings", "MOST_HOLDINGS"),
        "An organisation's calls": [settings.API_CALLS_A_MINUTE, settings.API_CALLS_A_MONTH],
        "Organisations": held("analytix.services.organisations", "MOST_OWNED")
        + held("analytix.services.keys", "MOST_KEYS")
        + held("analytix.services.organisations", "MOST_INVITATIONS"),
        "A parameter": held("proppie.api.reading", "LONGEST_PARAMETER"),
        "A list's search": held("proppie.api.lists", "LONGEST_SEARCH_SECONDS"),
        "Rows": held("proppie.api.lists", "LARGEST_PAGE")
        + held("analytix.widgets.query", "MOST_ROWS")
        + held("proppie.api.spreadsheets", "MOST_ROWS"),
        "A widget's periods": held("analytix.widgets.periods", "MOST_PERIODS"),
        "A rent roll": held("fractional.models", "MOST_LEASES"),
        "A run": held("canonical.simulation.shapes", "MOST_PATHS LONGEST_HORIZON MOST_STEPS"),
        "Paths × years": held("canonical.simulation.shapes", "MOST_STEPS_AT_ONCE")
        + held("analytix.api.views.simulations", "MOST_STEPS_AT_ONCE"),
        "An organisation's unfinished": held("analytix.services.jobs", "MOST_UNFINISHED"),
        "Delimited text": held(imports, "STREAMED_BYTES"),
        "Any other file": held(imports, "FILE_BYTES"),
        "A download": held(imports, "FILE_BYTES DOWNLOAD_SECONDS REDIRECTS"),
        "Unpacked from": held(imports, "FILE_BYTES EXPANSION"),
        "Unpacked inside": held(imports, "EXPANDED_BYTES"),
        "Rows of deeds": held(imports, "STREAMED_ROWS"),
        "Rows of any other": held(imports, "ROWS CELLS"),
        "A row": held(imports, "COLUMNS ROW_CHARACTERS CELL_CHARACTERS"),
        "Rows above": held(imports, "ROWS_ABOVE_HEADER"),
        "Nesting": held(imports, "NESTING") + held("canonical.parsing.markup", "_DEEPEST_PAGE"),
        "`import.toml`": held("canonical.importing.options", "LARGEST_SETTINGS"),
        "A document": held(files, "LARGEST_FILE LARGEST_TEXT MOST_PAGES"),
        "A PDF's text": held(files, "LONGEST_PDF_TEXT"),
        "A picture": held(files, "MOST_PIXELS LONGEST_SIDE"),
        "Opening a PDF": held(files, "PDF_MEMORY")
        + held(imports, "WORKBOOK_MEMORY")
        + held("proppie.confinement", "MOST_SECONDS"),
        "A form whose": held("documents.extractors", "LONGEST_FORM"),
        "A feed": held("documents.opinions.syndication", "LARGEST_FEED")
        + held("documents.importers.mentions", "LONGEST_MENTION"),
        "A line of JSON": held("proppie.jsonlines", "LONGEST_LINE") + depth,
        "Text to verify": held("compliance.verifier.requests", "LONGEST_TEXT")
        + held("compliance.verifier.verifier", "LONGEST_SENTENCE")
        + held("compliance.verifier.requests", "MOST_FACTS MOST_MESSAGES"),
        "Text to translate": held("documents.services.translations", "LONGEST_TEXT"),
        "Text in a tool's input": [ToolInput.model_config["str_max_length"]],
        "An operator's file": held("proppie.operator_files", "LARGEST_BYTES"),
        "In a backup": held("proppie.backup.archive", "LARGEST_MEMBER_BYTES LARGEST_JSON_BYTES"),
    }


def test_every_figure_in_the_tables_is_the_codes():
    rows = re.findall(r"(?m)^\| (?!What |Kind )(.+?) \|(.+)$", PAGE.read_text("utf-8"))
    for (label, text), (opening, expected) in zip(rows, figures_in_code().items(), strict=True):
        written = re.findall(r"(\d(?:[\d,]*\d)?)(?: ([KMG]B|million))?", text)
        assert label.startswith(opening)
        assert [int(n.replace(",", "")) * SCALES[unit] for n, unit in written] == expected, label

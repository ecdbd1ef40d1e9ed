"""How often the right page is among the first five, and how often silence is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.db import connection

from canonical.services.imports import locations_import
from documents.embedders import EmbedderUnavailableError
from documents.evaluations.sets import DATA, set_read
from documents.search.question import question_read
from documents.search.ranking import Hit, Method, chunks_rank
from documents.selectors.search import Filters, documents_in_scope, documents_search
from documents.services.embeddings import chunks_embed
from proppie.reports import Measure, ReportOptions, scratch_store

DEPTH = 5
TARGET = 0.90


@dataclass(frozen=True)
class Case:
    question: str
    language: str
    pages: frozenset[tuple[str, int]]

    def is_met_by(self, hits: Sequence[Hit]) -> bool:
        found = {(hit.chunk.document.file_name, hit.chunk.page.number) for hit in hits}
        return not found.isdisjoint(self.pages)


def retrieval(options: ReportOptions) -> Iterator[Measure]:
    """`--quick` uses the development questions, on which search was tuned, and skips the GRs."""
    if options.data is None or not (options.data / "documents").is_dir():
        yield Measure("Retrieval", "not run: give --data, a folder that holds documents/")
        return
    cases = cases_read(DATA / f"retrieval-{'dev' if options.quick else 'test'}.jsonl")
    with scratch_store():
        yield from _loaded(options.data / "documents")
        yield from recall_measures(cases, "")
        yield from silence_measures(cases)
        if not options.quick and (options.data / "gr").is_dir():
            yield from _loaded(options.data / "gr")
            yield from recall_measures(cases, ", among the GRs too")


def cases_read(path: Path) -> list[Case]:
    return [
        Case(
            row["question"],
            row["language"],
            frozenset((Path(page["file"]).name, page["page"]) for page in row["pages"]),
        )
        for row in set_read(path)
    ]


def recall_measures(cases: Sequence[Case], setting: str) -> Iterator[Measure]:
    outcomes = {
        case: (
            case.is_met_by(documents_search(query=case.question, limit=DEPTH).hits),
            case.is_met_by(_ranked(case, Method.WORDS)),
            case.is_met_by(_ranked(case, Method.VECTORS)),
        )
        for case in cases
        if case.pages
    }
    for label, languages in (("all", {"en", "mr", "hinglish"}), ("Marathi", {"mr"})):
        rows = [outcome for case, outcome in outcomes.items() if case.language in languages]
        both, by_words, by_vectors = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        yield Measure(
            f"Recall@{DEPTH} of the right page, {label} (n={len(rows)}){setting}",
            f"{both:.3f}",
            f"BM25 {by_words:.3f}, vectors {by_vectors:.3f}",
            f"{TARGET:.2f}",
            both >= TARGET,
        )


def silence_measures(cases: Sequence[Case]) -> Iterator[Measure]:
    quoted = {
        case: [hit for hit, _ in documents_search(query=case.question, limit=DEPTH).passages]
        for case in cases
    }
    silent = [not hits for case, hits in quoted.items() if not case.pages]
    answered = [(case, hits) for case, hits in quoted.items() if case.pages and hits]
    right = sum(case.is_met_by(hits) for case, hits in answered)
    yield Measure("Unanswerable questions given no passage", f"{sum(silent)} of {len(silent)}")
    yield Measure(
        "Answerable questions given a passage", f"{len(answered)} of {len(cases) - len(silent)}"
    )
    yield Measure("Of those, with a passage from a right page", f"{right} of {len(answered)}")


def _ranked(case: Case, method: Method) -> list[Hit]:
    scope = documents_in_scope(case.question, Filters())
    return chunks_rank(question_read(case.question), scope, limit=DEPTH, method=method)


def _loaded(folder: Path) -> Iterator[Measure]:
    for report in locations_import(locations=[str(folder)], actor="eval"):
        if report.status == "refused":
            yield Measure(f"Refused: {report.name}", report.error)
    try:
        chunks_embed()
    except EmbedderUnavailableError as error:
        yield Measure("No vectors, so search is by BM25 alone", str(error))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


REPORTS = [retrieval]

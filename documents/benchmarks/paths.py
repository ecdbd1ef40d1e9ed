"""Searches of documents, GRs and mentions, to be timed on a generated store."""

from collections.abc import Iterator
from random import Random

from canonical.benchmarks.paths import Draw, Path
from canonical.models import Entity
from documents.benchmarks.prose import TOPICS
from documents.parsers.kinds import DocType
from documents.tools.gr import gr
from documents.tools.rag import rag
from documents.tools.sentiment import sentiment


def question(draw: Draw) -> str:
    """Three words of a topic, among the commonest words that the library has."""
    own = Random(draw.turn).sample(TOPICS[draw.turn % len(TOPICS)].split(), 3)
    return "What must the promoter of a project do about {} {} and {}?".format(*own)


def tools() -> Iterator[Path]:
    papered = Entity.objects.filter(documents__doc_type=DocType.RULING).order_by("key")
    keys = list(papered.values_list("key", flat=True).distinct()[:50])
    yield Path("rag: unfiltered", lambda d: rag({"query": question(d)}))
    yield Path("rag: the law", lambda d: rag({"query": question(d), "doc_types": ["law"]}))
    yield Path("rag: rulings", lambda d: rag({"query": question(d), "doc_types": ["ruling"]}))
    yield Path(
        "rag: a project's papers",
        lambda d: rag({"query": question(d), "entity_ids": [keys[d.turn % len(keys)]]}),
    )
    yield Path("gr: a locality", lambda d: gr({"micromarket_id": d.place, "days": 365}))
    yield Path("gr: by words", lambda d: gr({"query": "ring road", "days": 365}))
    for kind, field in (("project", "number"), ("place", "place")):
        yield Path(
            f"sentiment: a {kind}",
            lambda d, kind=kind, field=field: sentiment(  # type: ignore[misc]
                {"entity_type": kind, "entity_id": getattr(d, field)}
            ),
        )


PATHS = (tools,)

"""A buyer's turns and pages, to be timed on a generated store."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

from django.test import Client
from django.urls import reverse

from broker.benchmarks.turns import TARGET_MS, turn_taken
from canonical.benchmarks.paths import Draw, Path, page_get

QUESTIONS = {
    "lookup": {
        "by number": "When will {number} be ready?",
        "by name": "Tell me about {name} in {pincode}",
        "a misspelt name": "How many flats are booked in {misspelt}?",
        "a shared name": "When will {shared_name} be ready?",
        "the commonest names": "When will {common_name} be ready?",
        "a developer": "What else has {developer} built?",
        "projects in a place": "Show me projects in {place}",
        "prices": "What do flats sell for in {place}?",
        "costs": "What are all the costs of an 80 lakh flat in {place}?",
    },
    "complex": {
        "similar projects": "Show projects similar to {number}",
        "outlook": "What is the 5-year outlook for an 80 lakh flat in {number}?",
        "risks": "What are the risks of {number}?",
        "a market": "How is the market in {place}?",
        "the law": "What does the law say about interest on a refund for delayed possession?",
    },
}


def turns() -> Iterator[Path]:
    for kind, wordings in QUESTIONS.items():
        for name, wording in wordings.items():
            yield Path(f"turn: {name}", partial(_ask, wording), TARGET_MS[kind])


def pages() -> Iterator[Path]:
    def get(name: str, *args: str, **query: object) -> None:
        page_get(Client(), reverse(f"broker:{name}", args=args), **query)

    yield Path("page: welcome", lambda d: get("welcome"))
    yield Path("page: a project", lambda d: get("project", d.number))
    yield Path("page: a developer", lambda d: get("developer", d.developer_key))
    yield Path("page: search for a name", lambda d: get("search", q=d.name))
    yield Path("page: search for a place", lambda d: get("search", q=d.place))


def _ask(wording: str, draw: Draw) -> None:
    turn_taken(wording.format(misspelt=draw.misspelt, **asdict(draw)))


PATHS = (turns, pages)

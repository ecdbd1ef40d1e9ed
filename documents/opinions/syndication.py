"""The entries of an RSS or Atom feed, as plain text."""

import io
from datetime import UTC, datetime
from typing import Any, NamedTuple

import regex
from selectolax.lexbor import LexborHTMLParser

from canonical.parsing.errors import FileRefusedError
from proppie.text import squeeze

LARGEST_FEED = 20 * 2**20

_ROOT = regex.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF)[\s>]")


class Entry(NamedTuple):
    date: str
    title: str
    text: str
    url: str
    outlet: str


def is_feed(text: str) -> bool:
    return _ROOT.match(text[:4000]) is not None


def entries_of(text: str) -> list[Entry]:
    """Authors are never read. Given a stream, feedparser fetches nothing."""
    import feedparser

    try:
        feed = feedparser.parse(
            io.BytesIO(text.encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
        )
    except Exception as error:
        # Its lenient parser lets out errors of many kinds, as on `&#99999999999;`.
        raise FileRefusedError(f"The feed is damaged: {error}") from error
    channel = _plain(feed.feed.get("title", ""))
    return [
        Entry(
            date=_moment(entry),
            title=_plain(entry.get("title", "")),
            text=_plain((entry.get("content") or [{}])[0].get("value") or entry.get("summary", "")),
            url=entry.get("link", ""),
            outlet=_plain(entry.get("source", {}).get("title", "")) or channel,
        )
        for entry in feed.entries
    ]


def _moment(entry: Any) -> str:
    parts = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    return datetime(*parts[:5], tzinfo=UTC).isoformat() if parts else ""  # type: ignore[misc]


def _plain(markup: str) -> str:
    return squeeze(LexborHTMLParser(markup).text(separator=" ") or "") if markup else ""

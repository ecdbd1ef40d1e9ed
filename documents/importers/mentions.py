"""Dated posts, reviews and news lines, from a table or from RSS or Atom."""

from collections.abc import Collection

import regex
from django.utils import timezone

from canonical.importing import (
    Batch,
    Change,
    Field,
    FileRefusedError,
    Incoming,
    NewRows,
    Row,
    RowError,
    TableImporter,
)
from canonical.importing.download import is_url
from canonical.importing.rows import WITHHELD
from canonical.models import Entity
from canonical.parsing import cells, dates
from canonical.parsing.tables import Table, table_of
from documents.models.mentions import Mention
from documents.opinions import likeness, syndication
from documents.opinions.scorer import opinion_of
from documents.services.mentions import mentions_link, mentions_naming
from proppie.text import name_key

LONGEST_MENTION = 4_000

_HANDLE = regex.compile(r"(?<![\w.])(?:@|/?u/)[A-Za-z_][\w.]*\w")
_TARGETS = ("project", "developer", "place", "entity")


class Mentions(TableImporter):
    kind = "mentions"
    description = "what people said: dated posts, reviews or news, as a table, RSS or Atom"
    default_source = "Public mentions"
    dated_by = ("date",)
    fields = (
        Field(
            "text",
            (
                *("mention", "review", "review text", "comment", "comment text", "post", "body"),
                *("post text", "content", "message", "feedback", "tweet", "full text", "selftext"),
                *("snippet", "excerpt", "मजकूर", "प्रतिक्रिया", "अभिप्राय"),
            ),
        ),
        Field("title", ("headline", "subject", "शीर्षक")),
        Field(
            "date",
            (
                *("posted", "posted on", "posted at", "published", "published at", "published on"),
                *("created", "created at", "created utc", "review date", "post date", "pub date"),
                *("date posted", "timestamp", "time", "day", "दिनांक", "तारीख"),
            ),
            dates.day,
            required=True,
        ),
        Field("outlet", ("source", "platform", "site", "forum", "publisher", "channel", "स्रोत")),
        Field("url", ("link", "source url", "permalink", "दुवा"), cells.identifier),
        Field("rera_number", ("rera", "rera id", "maharera number", "rera registration number")),
        Field("project", ("project name", "project id", "society", "प्रकल्प")),
        Field("developer", ("builder", "promoter", "developer name", "builder name", "विकासक")),
        Field("place", ("locality", "micromarket", "micromarket id", "location", "area", "परिसर")),
        Field("entity", ("entity id", "entity name", "entity key", "about")),
        Field("entity_type", ("entity kind",)),
        Field(
            "author", ("user", "user name", "reviewer", "posted by", "name", "लेखक"), private=True
        ),
    )

    def recognise(self, file: Incoming) -> float:
        return 0.95 if syndication.is_feed(file.opening) else super().recognise(file)

    def tables(self, file: Incoming) -> list[Table]:
        if not syndication.is_feed(file.opening):
            return file.tables
        if file.content.size > syndication.LARGEST_FEED:
            raise FileRefusedError(f"The feed is larger than {syndication.LARGEST_FEED >> 20} MB.")
        rows = [syndication.Entry._fields, *syndication.entries_of(file.text)]
        return [table_of(enumerate(map(list, rows)))]

    def accepts(self, found: Collection[str]) -> bool:
        return "text" in found or {"title", "outlet"} <= set(found)

    def clean(self, row: Row, file: Incoming) -> None:
        if row["date"] > timezone.localdate():
            raise RowError(f"date: {row['date']} is in the future")
        title, text = row.values.pop("title", ""), row.get("text", "")
        if not text.startswith(title.rstrip(".…")):
            text = f"{title}{'' if title[-1] in '.!?।' else '.'} {text}".strip()
        text = _without_people(text or title, author=row.get("author", ""))
        if not likeness.essence(text):
            raise RowError("text: it is blank")
        if len(text) > LONGEST_MENTION:
            row.warn(f"only the first {LONGEST_MENTION:,} characters were kept")
        row.values["text"] = text[:LONGEST_MENTION]
        if "url" in row.values and not (is_url(row["url"]) and len(row["url"]) <= 600):
            row.drop("url", cause="the link is not a web address and was left out")
        if file.options.place:
            row.values.setdefault("place", file.options.place)

    def mask(self, row: Row) -> None:
        for name in {"title", "text"} & row.shown.keys():
            row.shown[name] = _without_people(row.shown[name], author=row.get("author", ""))

    def identity(self, row: Row) -> object:
        plain = likeness.essence(row["text"])
        occasion = () if likeness.is_distinctive(plain) else (row["date"], row.get("url"))
        return plain, sorted(map(name_key, _stated(row).values())), occasion

    def scope(self, batch: Batch) -> object:
        return self.kind

    def write(self, rows: NewRows, batch: Batch) -> None:
        for some in rows.batches:
            self._add(some, batch)
        if unlinked := mentions_link(mentions=Mention.objects.filter(record__file=batch.file)):
            batch.report.note(
                f"Mentions that name no one project, developer or place held: {unlinked:,}. "
                "They are kept, and linked if the register later has it."
            )

    def _add(self, rows: list[Row], batch: Batch) -> None:
        mentions = []
        for row in rows:
            if row.repeat:
                row.warn("dropped as a duplicate of an earlier row")
                continue
            opinion = opinion_of(row["text"])
            mentions.append(
                Mention(
                    record_id=row.record_id,
                    source=batch.source,
                    is_demo=batch.demo,
                    day=row["date"],
                    text=row["text"],
                    outlet=row.get("outlet", batch.source.name)[:200],
                    url=row.get("url", ""),
                    stated=_stated(row),
                    score=opinion.score,
                    topics=opinion.topics,
                    method=opinion.method,
                )
            )
        Mention.objects.bulk_create(mentions, batch_size=1_000)
        batch.report.added["mentions"] += len(mentions)


def link(change: Change) -> None:
    """A new name can link a mention, and a second bearer of a name unlinks it."""
    named = Entity.objects.filter(
        id__any=change.entity_ids, kind__in=[Entity.Kind.PROJECT, Entity.Kind.DEVELOPER]
    )
    if Mention.objects.exists() and named.exists():
        mentions_link(mentions=mentions_naming(entities=named))


def _stated(row: Row) -> dict[str, str]:
    stated = {name: row[name] for name in _TARGETS if name in row.values}
    kind = row.get("entity_type", "").lower()
    if "entity" in stated and kind:
        family = {"builder": "developer", "promoter": "developer"}.get(kind, kind)
        stated[family if family in _TARGETS else "place"] = stated.pop("entity")
    return stated | ({"project": row["rera_number"]} if "rera_number" in row.values else {})


def _without_people(text: str, *, author: str) -> str:
    """Take out handles, and the author's name where it is signed or quoted in full."""
    if " " in author:
        text = regex.sub(rf"\b{regex.escape(author)}\b", WITHHELD, text, flags=regex.I)
    return _HANDLE.sub(WITHHELD, text)


IMPORTERS = [Mentions()]

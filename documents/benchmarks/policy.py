"""The fictional state's GRs and mentions, each tied to its places as analysis would leave it."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import accumulate
from random import Random

from django.utils import timezone

from canonical.benchmarks import naming
from canonical.benchmarks.geography import geography
from canonical.benchmarks.sizes import Size
from canonical.models import Entity, Project
from canonical.services.bulk import instances_copy, rows_copy
from canonical.services.sources import source_ensure, source_file_create
from canonical.services.store import records_add
from documents.demo.wider_context import OUTLETS, POSTS
from documents.models.library import Document
from documents.models.mentions import Mention, MentionLink
from documents.models.resolutions import Resolution, ResolutionPlace
from documents.opinions.scorer import opinion_of
from documents.resolutions import classifier
from documents.resolutions.vocabulary import TOPICS
from documents.spelling import levelled
from proppie.catalogue import SourceKind

_DEPARTMENTS = ("Urban Development", "Housing", "Revenue and Forest", "Public Works")


def resolutions_generate(*, texts: Mapping[Document, Sequence[str]]) -> None:
    random, ids = Random("resolutions"), _place_ids()
    source = source_ensure(name="Fictional Government Resolutions", kind=SourceKind.DOCUMENT)
    markets = geography().markets
    drawn = random.choices(markets, [market.weight for market in markets], k=len(texts))
    resolutions, named = [], []
    for (document, chunks), market in zip(texts.items(), drawn, strict=True):
        place, reach = market.place, random.random()
        resolution = Resolution(
            code=document.reference.removeprefix("GR "),
            source=source,
            text=document,
            quoted=document,
            title=document.title,
            department=random.choice(_DEPARTMENTS),
            date=document.date or timezone.localdate(),
            summary=chunks[0].partition(".")[0],
            summary_page=1,
            search_text=levelled(" ".join([document.title, *chunks])),
            is_relevant=random.random() < 0.3,
            topic=random.choice(list(TOPICS)),
            impact=random.choice(("positive", "neutral", "unclear")),
            method=classifier.METHOD,
            is_statewide=reach > 0.95,
            districts=list(place.districts) if reach < 0.7 else [],
            corridors=list(place.corridors) if reach < 0.1 else [],
            authorities=[place.authority] if 0.1 < reach < 0.3 else [],
        )
        resolutions.append(resolution)
        if reach < 0.2:
            named.append((resolution, ids[place.key]))
    Resolution.objects.bulk_create(resolutions, batch_size=500)
    ResolutionPlace.objects.bulk_create(
        ResolutionPlace(resolution=resolution, place_id=pk, part="decision", page=1)
        for resolution, pk in named
    )
    rows_copy(
        model=Document.entities.through,
        columns=("document_id", "entity_id"),
        rows=[(resolution.text_id, pk) for resolution, pk in named],
    )


def mentions(size: Size) -> None:
    """The demo's posts, each with some words of its own, over three years."""
    random, today, ids = Random("mentions"), timezone.localdate(), _place_ids()
    source = source_ensure(name="Fictional residents' posts", kind=SourceKind.OTHER)
    file = source_file_create(
        source=source, name="posts.csv", kind="mentions", data=b"", as_of=today, headers=["text"]
    )
    opinions = {text: opinion_of(text) for texts in POSTS.values() for text in texts}
    posts = random.choices(list(opinions), k=size.mentions)
    texts = [f"{post} {' '.join(naming.word(random) for _ in range(6))}" for post in posts]
    records = records_add(file=file, rows=[(n + 2, [text], None) for n, text in enumerate(texts)])
    instances_copy(
        model=Mention,
        instances=(
            Mention(
                record_id=record,
                source=source,
                day=today - timedelta(days=random.randint(0, 1_095)),
                text=text,
                outlet=random.choice(OUTLETS),
                score=opinions[post].score,
                topics=opinions[post].topics,
                method=opinions[post].method,
            )
            for record, post, text in zip(records, posts, texts, strict=True)
        ),
    )
    markets = geography().markets
    busyness = list(accumulate(market.weight for market in markets))
    projects = list(Project.objects.order_by("pk").values_list("pk", flat=True))
    discussed = random.sample(projects, len(projects) // 20)

    def subject() -> int:
        [market] = random.choices(markets, cum_weights=busyness)
        return random.choice(discussed) if random.random() < 0.5 else ids[market.place.key]

    held = Mention.objects.order_by("pk").values_list("pk", flat=True)
    rows_copy(
        model=MentionLink,
        columns=("mention_id", "entity_id", "basis", "is_sole"),
        rows=[(pk, subject(), "column", True) for pk in held],
    )


def _place_ids() -> dict[str, int]:
    return dict(Entity.objects.filter(kind=Entity.Kind.PLACE).values_list("key", "pk"))


STORE_PARTS = (mentions,)

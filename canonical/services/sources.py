"""Sources, and the encrypted originals of their files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from django.core.files.storage import default_storage

from audit.log import event_record
from canonical.models import Source, SourceFile
from canonical.parsing.content import Content
from canonical.parsing.errors import FileRefusedError
from proppie.catalogue import SourceKind
from proppie.encryption import decrypted, encrypted_file
from proppie.text import normalise


def source_name(*, name: str, demo: bool) -> str:
    """A fictional source says so in its name, and so never shares one with a real source."""
    says_so = re.search("demo|fictional", name, re.IGNORECASE)
    return f"{name} (demo)" if demo and not says_so else name


def source_ensure(*, name: str, kind: SourceKind, url: str = "", demo: bool = False) -> Source:
    """A source keeps the most trusted kind that any of its files gave it, in whatever order."""
    name = source_name(name=name, demo=demo)
    source, _ = Source.objects.get_or_create(
        name__iexact=name, defaults={"name": name, "kind": kind.value, "is_demo": demo}
    )
    if source.is_demo != demo:
        raise FileRefusedError(f"Real and fictional data cannot share the source {name!r}.")
    best = min(kind, SourceKind(source.kind), key=list(SourceKind).index).value
    url = source.url or ("" if demo else url)
    if (best, url) != (source.kind, source.url):
        source.kind, source.url = best, url
        source.save(update_fields=["kind", "url"])
    return source


def source_file_create(
    *,
    source: Source,
    name: str,
    kind: str,
    data: bytes | Content,
    as_of: date,
    is_dated: bool = True,
    headers: Sequence[str] = (),
    digest: str = "",
) -> SourceFile:
    content = data if isinstance(data, Content) else Content.of(data)
    sha256 = content.sha256
    file = SourceFile.objects.create(
        source=source,
        name=normalise(name)[-255:],
        kind=kind,
        sha256=sha256,
        digest=digest,
        as_of=as_of,
        is_dated=is_dated,
        headers=[normalise(header) for header in headers],
        raw=f"raw/{sha256}",
    )
    if not SourceFile.objects.filter(raw=file.raw.name).exclude(pk=file.pk).exists():
        # No row vouches for a file of this name: it may be half of one, left by a crash.
        default_storage.delete(f"raw/{sha256}")
        with encrypted_file(content.pieces()) as sealed:
            default_storage.save(f"raw/{sha256}", sealed)
    return file


def source_file_pieces(*, file: SourceFile, actor: str) -> Iterator[bytes]:
    """The original bytes. They can name people, so each reading is logged."""
    stored = default_storage.open(str(file.raw.name), "rb")
    event_record("canonical.file.read", actor=actor, details={"sha256": file.sha256})

    def pieces() -> Iterator[bytes]:
        with stored:
            yield from decrypted(stored)

    return pieces()


def raw_files_discard(*, names: Iterable[str | None]) -> None:
    """Delete those of the stored originals that no file row refers to."""
    unused = set(filter(None, names))
    unused -= set(SourceFile.objects.filter(raw__in=unused).values_list("raw", flat=True))
    for name in unused:
        default_storage.delete(name)

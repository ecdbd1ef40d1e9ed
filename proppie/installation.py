"""Refuse a process whose keys or file store are not the database's.

Left alone, a second machine would generate keys of its own, and then write files that no other can
open and log entries that no other can verify.
"""

import hashlib
import logging
import secrets
from functools import cache

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from proppie.database import transaction_lock
from proppie.models import Fingerprint

Of = Fingerprint.Of

VARIABLES = {
    Of.SECRET_KEY: "PROPPIE_SECRET_KEY",
    Of.AUDIT_KEY: "PROPPIE_AUDIT_KEY",
    Of.ENCRYPTION_KEY: "PROPPIE_ENCRYPTION_KEYS",
}

logger = logging.getLogger(__name__)


class ForeignStoreError(Exception):
    """The message says what to do."""


def keys_held() -> dict[Of, list[str]]:
    return {
        Of.SECRET_KEY: [settings.SECRET_KEY],
        Of.AUDIT_KEY: [settings.AUDIT_KEY],
        Of.ENCRYPTION_KEY: list(settings.ENCRYPTION_KEYS),
    }


def key_lines(keys: dict[Of, list[str]]) -> str:
    return "\n".join(f"{VARIABLES[of]}={','.join(each)}" for of, each in keys.items())


def key_problems() -> list[str]:
    """The variables that lack a key which the database has been used with."""
    held = {(of.value, _digest(key)) for of, keys in keys_held().items() for key in keys}
    used = set(Fingerprint.objects.exclude(of=Of.FILE_STORE).values_list("of", "digest"))
    return sorted({VARIABLES[Of(of)] for of, _ in used - held})


@transaction.atomic
def installation_join() -> None:
    """Check this process against the database, and record what it is the first to use."""
    transaction_lock("proppie.installation")
    if wrong := key_problems():
        raise ForeignStoreError(
            f"this database was written with other keys. Set {', '.join(wrong)} to what "
            "`proppie keys` prints on a machine that works with it. If you changed a key on "
            "purpose, see `proppie manage accept --help`."
        )
    for of, keys in keys_held().items():
        Fingerprint.objects.get_or_create(of=of, digest=_digest(keys[0]))
    try:
        _file_store_join()
    except OSError as error:
        # Chat needs no file, and readiness reports the store.
        logger.warning("Cannot check the file store: %s", error)


@transaction.atomic
def fingerprint_replace(of: Of) -> None:
    """From now on only this process's first key of that use, or its file store, is required."""
    Fingerprint.objects.filter(of=of).delete()
    if of == Of.FILE_STORE:
        _file_store_join()
    else:
        Fingerprint.objects.create(of=of, digest=_digest(keys_held()[of][0]))


def installation_begin(keys: dict[Of, list[str]]) -> None:
    """After a restore, whatever keys and store the empty database had known."""
    Fingerprint.objects.all().delete()
    for of, (first, *_) in keys.items():
        Fingerprint.objects.create(of=of, digest=_digest(first))
    _file_store_join()


def _file_store_join() -> None:
    """The store holds a marker, so that it may move, or be reached by several addresses."""
    if (known := Fingerprint.objects.filter(of=Of.FILE_STORE).first()) is None:
        digest = secrets.token_hex(16)
        default_storage.save(f"installation/{digest}", ContentFile(b"PropPie\n"))
        Fingerprint.objects.create(of=Of.FILE_STORE, digest=digest)
    elif not default_storage.exists(f"installation/{known.digest}"):
        raise ForeignStoreError(
            f"this database's files are not in {settings.SHARED_FILES or settings.MEDIA_ROOT}. "
            "Give every machine the same PROPPIE_FILES. If the store was replaced on purpose, run "
            "`proppie manage accept files`."
        )


@cache
def _digest(key: str) -> str:
    """Slow to compute, in case an operator chose a key that could be guessed."""
    return hashlib.pbkdf2_hmac("sha256", key.encode(), b"proppie.fingerprint", 10_000, 16).hex()

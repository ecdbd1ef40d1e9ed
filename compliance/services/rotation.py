"""Encrypt again, under the first key, everything that the registry lists as encrypted."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cryptography.fernet import InvalidToken
from django.core.files.storage import FileSystemStorage, Storage
from django.db import transaction
from django.db.models import FileField, Model, QuerySet

from audit.log import event_record
from compliance.registry import encrypted_fields
from proppie.encryption import decrypt, decrypted, encrypt, encrypted_file
from proppie.installation import Of, fingerprint_replace


@dataclass
class Rotation:
    done: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def keys_rotate(*, actor: str) -> Rotation:
    """Each item is replaced whole or not at all, so a run can be stopped and repeated."""
    rotation = Rotation()
    for model, name in encrypted_fields():
        label = f"{model._meta.label}.{name}"
        for item, rotate in _items(model, name):
            try:
                rotate()
            except InvalidToken:
                rotation.failures.append(f"{label} {item}: none of the keys opens it.")
            except OSError as error:
                rotation.failures.append(f"{label} {item}: {error.strerror or error}.")
            else:
                rotation.done[label] += 1
    if not rotation.failures:
        fingerprint_replace(Of.ENCRYPTION_KEY)
    counts = {"done": rotation.done.total(), "failed": len(rotation.failures)}
    event_record(
        "compliance.keys.rotated", actor=actor, ok=not counts["failed"], details={**counts}
    )
    return rotation


def _items(model: type[Model], name: str) -> Iterator[tuple[object, Callable[[], None]]]:
    column, rows = model._meta.get_field(name), model._base_manager.all()
    if isinstance(column, FileField):
        for path in set(rows.values_list(name, flat=True)) - {"", None}:
            yield path, partial(_file_rotate, column.storage, path)
    else:
        for pk in list(rows.values_list("pk", flat=True)):
            yield pk, partial(_value_rotate, rows.filter(pk=pk), name)


@transaction.atomic
def _value_rotate(row: QuerySet[Model], name: str) -> None:
    if token := row.select_for_update().values_list(name, flat=True).first():
        row.update(**{name: encrypt(decrypt(bytes(token)))})


def _file_rotate(storage: Storage, path: str) -> None:
    with storage.open(path, "rb") as stored, encrypted_file(decrypted(stored)) as sealed:
        if isinstance(storage, FileSystemStorage):
            draft = storage.save(f"{path}.new", sealed)
            Path(storage.path(draft)).replace(storage.path(path))
        else:
            # An object store replaces an object in one step.
            storage.save(path, sealed)

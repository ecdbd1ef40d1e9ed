"""Encryption at rest, for raw files and anything else that names a person.

A value is one Fernet token. A file may instead be a heading and then a token to a line, so that it
never has to fit in memory. Each of those holds the file's id and its own number, and an empty one
ends the file, so that none can be swapped, moved or cut off.
"""

import base64
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.core.files import File

_HEADING = b"PropPie pieces 1\n"
_ID_BYTES, _NUMBER_BYTES = 16, 8
_BYTES_IN_MEMORY = 1024 * 1024


def encrypt(plain: bytes) -> bytes:
    return _cipher().encrypt(plain)


def decrypt(sealed: bytes) -> bytes:
    return b"".join(decrypted(BytesIO(sealed)))


@contextmanager
def encrypted_file(pieces: Iterable[bytes]) -> Iterator[File]:
    """A temporary file, ready for a storage to save."""
    cipher, file_id = _cipher(), os.urandom(_ID_BYTES)
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as sealed:
        sealed.write(_HEADING)
        for number, piece in enumerate(chain(filter(None, pieces), [b""])):
            sealed.write(cipher.encrypt(file_id + number.to_bytes(_NUMBER_BYTES) + piece) + b"\n")
        sealed.seek(0)
        yield File(sealed)


def decrypted(sealed: IO[bytes]) -> Iterator[bytes]:
    """Raises `InvalidToken`, perhaps after some pieces, if no key fits or the file was changed."""
    cipher, opening = _cipher(), sealed.read(len(_HEADING))
    if opening != _HEADING:
        yield cipher.decrypt(opening + sealed.read())
        return
    file_id = b""
    for number, line in enumerate(iter(sealed.readline, b"")):
        plain = cipher.decrypt(line.rstrip())
        file_id = file_id or plain[:_ID_BYTES]
        label = file_id + number.to_bytes(_NUMBER_BYTES)
        if not plain.startswith(label):
            break
        if plain == label:
            return
        yield plain[len(label) :]
    raise InvalidToken


def _cipher() -> MultiFernet:
    digests = (hashlib.sha256(key.encode()).digest() for key in settings.ENCRYPTION_KEYS)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])

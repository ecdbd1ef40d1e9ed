"""Encrypt a stream under a passphrase: scrypt, then AES-256-GCM on each 64 KB.

A piece's nonce holds its number and whether it is the last, so none can be moved or cut off.
"""

import io
import os
import unicodedata
from typing import IO, Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from proppie.backup import BackupError, DamagedError

FAMILY = b"PropPie sealed "
MAGIC = FAMILY + b"1\n"
SALT_BYTES, TAG_BYTES, PIECE_BYTES = 16, 16, 64 * 1024


class Sealer(io.RawIOBase):
    def __init__(self, target: IO[bytes], passphrase: str) -> None:
        salt = os.urandom(SALT_BYTES)
        target.write(MAGIC + salt)
        self.target, self.cipher = target, _cipher(passphrase, salt)
        self.held, self.count = bytearray(), 0

    def write(self, data: Any) -> int:
        self.held += data
        while len(self.held) >= PIECE_BYTES:
            self._seal(is_last=False)
        return len(data)

    def finish(self) -> None:
        """The last piece is the only short one, even if it is empty."""
        self._seal(is_last=True)

    def _seal(self, *, is_last: bool) -> None:
        piece = bytes(self.held[:PIECE_BYTES])
        del self.held[:PIECE_BYTES]
        self.target.write(self.cipher.encrypt(_nonce(self.count, is_last), piece, MAGIC))
        self.count += 1


class Unsealer(io.RawIOBase):
    def __init__(self, source: IO[bytes], passphrase: str) -> None:
        if source.read(len(MAGIC)) != MAGIC:
            raise BackupError("A newer PropPie sealed this archive. Upgrade, and restore it again.")
        self.source, self.cipher = source, _cipher(passphrase, source.read(SALT_BYTES))
        self.piece, self.count, self.has_ended = io.BytesIO(), 0, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self.piece.readinto(buffer)) and not self.has_ended:
            self.piece = io.BytesIO(self._next_piece())
        return size

    def _next_piece(self) -> bytes:
        sealed = self.source.read(PIECE_BYTES + TAG_BYTES)
        self.has_ended = len(sealed) < PIECE_BYTES + TAG_BYTES
        try:
            piece = self.cipher.decrypt(_nonce(self.count, self.has_ended), sealed, MAGIC)
        except InvalidTag:
            if self.count == 0:
                raise BackupError("The passphrase is wrong, or the archive is damaged.") from None
            raise DamagedError("it was changed or cut short") from None
        self.count += 1
        return piece


def _cipher(passphrase: str, salt: bytes) -> AESGCM:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogateescape")
    return AESGCM(Scrypt(salt, length=32, n=2**17, r=8, p=1).derive(typed))


def _nonce(count: int, is_last: bool) -> bytes:
    return count.to_bytes(11) + bytes([is_last])

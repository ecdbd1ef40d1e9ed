import gzip
import io
import json
import os
import tarfile

import pytest

from proppie.backup import BackupError, DamagedError
from proppie.backup.archive import MANIFEST, archive_read, archive_written
from proppie.backup.sealing import MAGIC, PIECE_BYTES, SALT_BYTES, TAG_BYTES

DESCRIPTION = {
    "format": 1,
    "version": "0.1.0",
    "made_at": "2026-01-01T00:00:00Z",
    "migrations": [],
    "columns": {},
    "keys": {"secret": ["s"], "audit": ["the-audit-key"], "encryption": ["e"]},
}
CONTENT = os.urandom(3 * PIECE_BYTES)


def written(passphrase="", **changes):
    target = io.BytesIO()
    with archive_written(target, passphrase) as add:
        add(MANIFEST, json.dumps(DESCRIPTION | changes).encode())
        add("files/raw/one", CONTENT)
    return target.getvalue()


def read(archive, passphrase=""):
    return dict(archive_read(io.BufferedReader(io.BytesIO(archive)), passphrase)[1])


def test_an_unsealed_archive_is_a_tar_that_any_tool_opens():
    with tarfile.open(fileobj=io.BytesIO(written())) as tar:
        assert tar.getnames() == [MANIFEST, "files/raw/one", "SHA256SUMS"]
    assert read(written()) == {"files/raw/one": CONTENT}


def test_a_sealed_archive_opens_only_whole_and_with_its_passphrase():
    archive = written("चार शब्द")
    assert read(archive, "चार शब्द") == {"files/raw/one": CONTENT}
    assert not archive[len(MAGIC) + SALT_BYTES :].startswith(written()[:4])
    with pytest.raises(BackupError, match="needs its passphrase"):
        read(archive)
    with pytest.raises(BackupError, match="passphrase is wrong"):
        read(archive, "another")
    with pytest.raises(DamagedError, match="cut short"):
        read(archive[: len(MAGIC) + SALT_BYTES + 2 * (PIECE_BYTES + TAG_BYTES)], "चार शब्द")


def test_no_cut_or_changed_byte_goes_unseen():
    archive = written()
    for at in [0, 20, 200, len(archive) // 2, len(archive) - 6, len(archive) - 1]:
        for damaged in archive[:at], archive[:at] + bytes([archive[at] ^ 0xFF]) + archive[at + 1 :]:
            with pytest.raises(DamagedError):
                read(damaged)


def test_an_edit_that_was_zipped_again_fails_its_checksum():
    edited = gzip.decompress(written()).replace(CONTENT[:16], bytes(16))
    with pytest.raises(DamagedError, match="checksums"):
        read(gzip.compress(edited))


def test_a_newer_format_is_named_whatever_else_it_changed():
    with pytest.raises(BackupError, match=r"format 2.*Upgrade"):
        read(written(format=2, columns="elsewhere"))


def test_an_error_never_quotes_a_key():
    with pytest.raises(DamagedError) as raised:
        read(written(made_at="never"))
    assert "the-audit-key" not in str(raised.value)


@pytest.mark.parametrize(
    "header",
    [
        {"name": "files/../../outside"},
        {"name": "/absolute"},
        {"name": "files/raw/link", "type": tarfile.SYMTYPE, "linkname": "../../outside"},
        {"name": "files/raw/huge", "size": 4 * 1024**3},
        {"name": "files/raw/extended", "type": tarfile.XHDTYPE, "size": 1024**3},
    ],
)
def test_a_member_that_is_no_plain_file_is_refused_from_its_header(header):
    member = tarfile.TarInfo()
    for field, value in header.items():
        setattr(member, field, value)
    with pytest.raises(DamagedError, match=r"not a plain file|too large"):
        read(gzip.compress(member.tobuf(tarfile.USTAR_FORMAT)))

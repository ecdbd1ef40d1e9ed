import pytest
from cryptography.fernet import InvalidToken

from proppie.encryption import decrypt, encrypt, encrypted_file


def lines_of(*pieces):
    with encrypted_file(pieces) as file:
        return file.read().splitlines(keepends=True)


def test_a_file_opens_whether_it_was_sealed_whole_or_in_pieces():
    assert decrypt(encrypt(b"abc")) == decrypt(b"".join(lines_of(b"a", b"", b"bc"))) == b"abc"
    assert decrypt(b"".join(lines_of())) == b""


def test_no_piece_can_be_dropped_moved_or_taken_from_another_file():
    heading, one, two, end = lines_of(b"a", b"b")
    foreign = lines_of(b"a", b"c")[2]
    for lines in ([], [one, two], [one, end], [two, one, end], [one, foreign, end]):
        with pytest.raises(InvalidToken):
            decrypt(b"".join([heading, *lines]))

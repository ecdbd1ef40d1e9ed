import io
import logging
from hashlib import sha256
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compliance.pii import redact
from compliance.pii.logs import RedactingFilter

IDENTIFIERS = {
    "AADHAAR": [
        "2345 6789 0124",
        "2345-6789-0124",
        "234567890124",
        "२३४५ ६७८९ ०१२४",
        "2345\u200b6789\u200b0124",
        "2345\u00a06789\u00a00124",
    ],
    "PHONE": [
        "+91 98765 43210",
        "+९१ ९८७६५ ४३२१०",
        "9876543210",
        "09876543210",
        "919876543210",
        "987-654-3210",
        "(020) 2567 8901",
        "022-26543210",
        "+1 (415) 555-0134",
        "９８７６５４３２１０",
    ],
    "PAN": [
        "abcpe1234f",
        "ABCPE1234F",
        "ABCPE 1234 F",
        "abcpe-1234-f",
        "ABCPE/1234/F",
        "ABCPE१२३४F",
    ],
    "EMAIL": ["a.b+c@example.co.in", "asha [at] example [dot] com", "9876543210@example.com"],
    "UPI": ["asha.k@okhdfcbank", "9876543210@ybl"],
    "CARD": ["4111 1111 1111 1111", "4111111111111111"],
    "VOTER_ID": ["XYZ1234567"],
}


@pytest.mark.parametrize(
    ("label", "written"), [(label, each) for label, all_ in IDENTIFIERS.items() for each in all_]
)
def test_an_identifier_is_replaced_and_nothing_else_changes(label, written):
    assert redact(f"माझा  ८० लाख\u200d: {written}, ok.") == f"माझा  ८० लाख\u200d: [{label}], ok."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a/c no. 50100123456789", "a/c no. [ACCOUNT]"),
        ("passport K1234567", "passport [PASSPORT]"),
        ("PANABCPE1234Fhai", "PAN[PAN]hai"),
        ("mob9876543210", "mob[PHONE]"),
        ("9876543210 9123456780", "[PHONE] [PHONE]"),
        ("Pune 411057 9876543210", "Pune 411057 [PHONE]"),
        ("9876543210,9123456780", "[PHONE],[PHONE]"),
    ],
)
def test_context_decides(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "₹9876543210",
        "Rs. 7500000000/-",
        "9,87,65,43,210",
        "price 8500000000",
        "rent 65000 70000",
        "8400 9100 7250 psf",
        "UTR 412345678901",
        "P52100000501",
        "202403151234567890",
        "411057 411045",
        "2024-06-30 12:30:45.123456+05:30",
        "30-06-2024 01-07-2024",
        "2021 2022 2023",
        "18.5912345678, 73.7389012345",
        "0.9876543210",
        "9876543210.25",
        "by March 2024 a notice came",
        "2 flats @ 85.5 lakh",
    ],
)
def test_other_figures_are_left(text):
    assert redact(text) == text


@given(st.integers(0, 2**128 - 1))
def test_uuids_and_hashes_are_left(number):
    key = UUID(int=number)
    text = f"{key} {sha256(key.bytes).hexdigest()}"
    assert redact(text) == text


def test_long_hostile_input_finishes():
    for piece in ("1 ", "9", "a@", "a."):
        assert redact(piece * 20_000 + " call 9876543210").endswith("call [PHONE]")


def test_log_records_are_redacted():
    stream = io.StringIO()
    handler = logging.StreamHandler(stream)
    handler.addFilter(RedactingFilter())
    logger = logging.Logger("test")
    logger.addHandler(handler)
    try:
        raise ValueError("asha@example.com")
    except ValueError:
        logger.exception("No user %s", "9876543210")
    assert "No user [PHONE]" in stream.getvalue()
    assert "ValueError: [EMAIL]" in stream.getvalue()
    assert "asha@" not in stream.getvalue()


def test_a_text_seen_before_is_redacted_as_it_was_the_first_time():
    clean = "Ready in 2027 \ud83d"
    for _ in range(2):
        assert redact(clean) == clean
        assert redact(f"{clean} 2345 6789 0124") == f"{clean} [AADHAAR]"

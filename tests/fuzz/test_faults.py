"""Each input that once found a fault."""

import pytest

from documents.parsers.plain import LONGEST_RUN, text_clean
from tests.fuzz import seeds
from tests.fuzz.targets import TARGETS
from tests.fuzz.watching import fault_of

FOUND = [
    ("numerals", "शे" * 2_000),
    ("options", "a = " + "9" * 4_400),
    ("feeds", seeds.FEEDS[0].replace("Late", "&#99999999999;")),
    ("feeds", seeds.FEEDS[0].replace("Late", "&#xd800;")),
    ("workbooks", seeds.WORKBOOKS[0][:60] + b"\xff" * 9 + seeds.WORKBOOKS[0][69:]),
    ("workbooks", seeds.WORKBOOKS[0][:60] + seeds.WORKBOOKS[0][600:]),
    ("documents", "<" * 200_000),
    ("extractors", "TITLE REPORT\n" + "A" * 30_000),
    ("asset_cells", "1" * 100_000),
    ("papers", "1 " * 20_000 + "x"),
    ("documents", "QUARTERLY PROGRESS REPORT\n" + "9" * 30_000),
]
# Far more than any of these needs, and far less than the slow ones took.
HANG_SECONDS = 10


@pytest.mark.parametrize(("name", "given"), FOUND, ids=lambda value: ascii(value[:20]))
def test_it_is_read_or_refused(db, name, given):
    assert fault_of(TARGETS[name].run, given, seconds=HANG_SECONDS) == ""


def test_the_watch_sees_a_crash_and_a_hang():
    assert fault_of(int, "x", seconds=1).startswith("ValueError")
    assert fault_of(lambda _: any(False for _ in iter(int, 1)), "", seconds=0.01).startswith("Hang")


def test_a_documents_runs_are_cut_to_a_length_that_no_pattern_minds():
    rule, word = "-" * LONGEST_RUN, "a" * LONGEST_RUN
    assert text_clean(f"{word}\nb{rule[2:]}c") == f"{word}\nb{rule[2:]}c"
    assert text_clean(word * 3) == f"{word} {word} {word}"
    assert text_clean("a" + "-\n" * 5_000 + "b") == "a" + "-\n" * (LONGEST_RUN // 2) + "b"

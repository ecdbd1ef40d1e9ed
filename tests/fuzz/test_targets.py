"""The fuzzers' targets, briefly and the same every time. docs/contributing.md has the long runs."""

from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.fuzz.mutations import AWKWARD
from tests.fuzz.targets import TARGETS

# Each run of these starts a process or asks the database.
SLOW = {"workbooks", "planner", "search", "asset_files"}


@st.composite
def mutated(draw, target):
    text = draw(st.sampled_from(target.seeds))
    pieces = st.sampled_from(AWKWARD) | st.text(max_size=3)
    if not target.is_text:
        pieces = st.binary(max_size=4)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces) + text[start + draw(st.integers(0, 4)) :]
    return text


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_raises_only_what_it_declares(db, name):
    target = TARGETS[name]

    @settings(max_examples=5 if name in SLOW else 20, phases=[Phase.generate])
    @given(mutated(target))
    def run(text):
        target.run(text)

    run()


@pytest.mark.parametrize("name", TARGETS)
def test_each_parser_accepts_a_seed(db, name):
    """Otherwise fuzzing would never get past its first check."""
    target, accepted = TARGETS[name], set()
    for parse in target.parsers:
        for seed in target.seeds:
            if parse not in accepted:
                with suppress(*target.declared):
                    parse(seed)
                    accepted.add(parse)
    assert accepted == set(target.parsers)

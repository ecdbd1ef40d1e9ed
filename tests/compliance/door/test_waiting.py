"""Whoever waits on a model holds no database connection, and waits for no other caller."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from compliance.door import ModelUnavailableError, Visit, embeddings_request
from compliance.door.breaker import breaker_is_open
from compliance.publishing import Publisher
from compliance.services.prompts import prompt_for
from compliance.writing.writer import ModelWriter, Outcome
from proppie.capacity import working
from proppie.drafts import Draft
from proppie.providers.shapes import Message
from tests.scripted import Says

HELLO = [Message("user", "Hello")]
# More than the pool's connections.
CROWD = 24


def write():
    draft = Draft()
    visit = Visit("honest_broker", "frontier")
    return ModelWriter(visit, draft, Publisher(draft.ledger)).write([*HELLO]) == Outcome.VERIFIED


def embed():
    return embeddings_request(model="small", texts=["Hello"], patience=60) == [[0, 1.0]]


def test_more_callers_than_connections_wait_together(transactional_db, models, settings):
    settings.MODEL_TIERS = {"frontier": ["openai:big"], "cheap": []}
    settings.MODEL_PATIENCE_SECONDS = 60
    prompt_for(name="honest_broker", owner=None)
    together = threading.Barrier(CROWD, timeout=25)

    def holds_all(heard):
        together.wait()
        return Says("I do not know. Please ask me again.", pause=together.wait)

    def call(caller):
        try:
            return caller()
        finally:
            connection.close()

    models.otherwise = holds_all
    # A turn has a seat, and a narrative in a request has none.
    for callers in ([working()(write), write] * (CROWD // 2), [embed] * CROWD):
        with ThreadPoolExecutor(CROWD) as threads:
            assert all(threads.map(call, callers))
    assert len(models.heard) == 2 * CROWD


def test_a_call_past_the_limit_is_not_made_and_blames_no_model(db, models, settings):
    settings.TURNS_AT_ONCE = 0
    for _ in range(3):
        with pytest.raises(ModelUnavailableError, match="too many calls"):
            Visit("honest_broker", "frontier").complete(lambda: HELLO)
    assert models.heard == [] and not breaker_is_open("anthropic:big")

"""Two hundred conversations on one web process, with a slow model, API traffic and imports.

With `-s` it prints its figures. `DRILL_CONVERSATIONS` changes the number.
"""

import itertools
import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from uuid import uuid4

import httpx
import psycopg
import pytest

from proppie.local import postgres
from tests.drills import gauges
from tests.drills.chat import Buyer, status_of, text_of
from tests.drills.cluster import cluster_running
from tests.drills.crowd import (
    NUMBER,
    Asker,
    apartments_of,
    number_of,
    register_write,
    slow_model,
    together,
)
from tests.drills.waiting import PATIENCE_SECONDS, wait_for

CONVERSATIONS = int(os.environ.get("DRILL_CONVERSATIONS", "200"))
# For 200, this is the default of 256.
TURNS_AT_ONCE = CONVERSATIONS * 32 // 25
PROJECTS = 2_000 + 4 * CONVERSATIONS
HABITS = ("uses_the_form", "reconnects", "resends", "reconnects", *["stays"] * 6)
# The pool, and the one by which others know that the process lives.
MOST_CONNECTIONS = 20 + 1
MOST_MEGABYTES = 1_500
# Each of 200 asks once in half a minute.
STEADY_SECONDS = CONVERSATIONS * 0.15

# An import's last step is to note that the scores are behind.
GATE = """
CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM pg_advisory_xact_lock(hashtext('drill')); RETURN NEW; END $$;
CREATE TRIGGER gate BEFORE INSERT ON canonical_scorebacklog FOR EACH ROW EXECUTE FUNCTION gate();
"""

_days = (date(2025, 1, 1) + timedelta(days) for days in itertools.count())


@pytest.fixture(scope="module")
def model():
    with slow_model() as server:
        yield server


@pytest.fixture(scope="module")
def cluster(model, tmp_path_factory):
    with cluster_running(
        tmp_path_factory.mktemp("cluster"), webs=0, workers=(), demo=False
    ) as running:
        register_import(running)
        running.add(
            "web",
            PGAPPNAME="web",
            OPENAI_BASE_URL=f"{model.url}/v1",
            PROPPIE_MODELS="openai:slow",
            PROPPIE_ROUTE="model",
            PROPPIE_TURNS_AT_ONCE=str(TURNS_AT_ONCE),
            PROPPIE_MODEL_TIMEOUT=str(PATIENCE_SECONDS),
            PROPPIE_ADDRESS_RATE="100000",
        )
        running.wait_until_ready()
        yield running


@pytest.fixture(scope="module")
def web(cluster):
    return cluster.nodes["web-1"]


@pytest.fixture(scope="module")
def api_call(cluster, web):
    """Fetch some project, and say how many seconds that took."""
    limits = ("--rate=10000", "--quota=1000000")
    key = cluster.run("manage", "api_key", "Drill", *limits).stdout.strip()
    headers, draws = {"Authorization": f"Bearer {key}"}, random.Random(7)

    def call():
        number = number_of(draws.randrange(PROJECTS))
        response = client.get(f"{web.url}/api/v1/projects/{number}/")
        assert response.status_code == 200 and number in response.text, response.text
        return response.elapsed.total_seconds()

    with httpx.Client(headers=headers, trust_env=False, timeout=PATIENCE_SECONDS) as client:
        yield call


@pytest.fixture(scope="module")
def crowd(web):
    habits = itertools.islice(itertools.cycle(HABITS), CONVERSATIONS)
    buyers = together(lambda habit: Asker(web, habit), list(habits))
    yield buyers
    together(Asker.leave, buyers)


def register_import(cluster):
    path = register_write(cluster.folder / "register.csv", projects=PROJECTS, day=next(_days))
    cluster.run("import", path, "--source", "Drill")


@contextmanager
def import_held(cluster):
    """An import that has written its rows, and holds the store's lock until the block ends."""
    cluster.sql(GATE)
    blocked = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ThreadPoolExecutor(1) as thread:
        with psycopg.connect(cluster.database_url(postgres.DATABASE)) as database:
            database.execute("SELECT pg_advisory_xact_lock(hashtext('drill'))")
            importing = thread.submit(register_import, cluster)
            wait_for(lambda: cluster.sql(blocked), "the import")
            yield
        importing.result()


def assert_each_got_their_own(cluster, model, buyers):
    """What was heard, what is stored and what is traced agree, and the model was asked once."""
    stored = cluster.sql(
        """
        SELECT turn.conversation_id::text, turn.number, turn.question, turn.status,
            turn.answer_json::text, array_agg(payload.body ORDER BY entry.position),
            bool_and(payload.owner = conversation.owner)
        FROM broker_turn turn
        JOIN broker_conversation conversation ON conversation.id = turn.conversation_id
        LEFT JOIN audit_entry entry ON entry.trace_id = turn.trace_id
            AND entry.action IN ('broker.asked', 'broker.answered')
        LEFT JOIN audit_payload payload ON payload.entry_id = entry.id
        GROUP BY turn.id
        """
    )
    turns = {(f"/c/{conversation}/", number): rest for conversation, number, *rest in stored}
    counts, calls = Counter(path for path, _number in turns), Counter(model.asked)
    for buyer in buyers:
        assert counts[buyer.path] == len(buyer.numbers) == len(buyer.answers)
        assert set(NUMBER.findall(json.dumps(buyer.heard))) == set(buyer.numbers)
        if buyer.habit == "stays":
            assert buyer.endings == Counter(range(1, len(buyer.numbers) + 1))
        for index, (number, heard) in enumerate(zip(buyer.numbers, buyer.answers, strict=True)):
            question, status, answer, traced, is_theirs = turns[buyer.path, index + 1]
            asked, answered = map(json.loads, traced)
            assert (status, is_theirs, calls[number]) == ("answered", True, 2)
            assert question == asked["inputs"]["message"] == buyer.question_on(number)
            assert set(NUMBER.findall(answer)) == {number} and question in heard
            figure = f"It has {apartments_of(number):,}"
            assert heard.count(figure) == answered["outputs"]["text"].count(figure) == 1


def test_many_turns_beside_api_traffic_and_imports(cluster, web, model, api_call, crowd):
    def use():
        return len(gauges.connections_of(cluster, "web")), gauges.megabytes_of(web)

    def steadily(buyer):
        time.sleep(STEADY_SECONDS * crowd.index(buyer) / len(crowd))
        return [buyer.take_turn()]

    def at_once(buyer):
        return [buyer.take_turn(), buyer.take_turn()]

    # The first of each loads what the process keeps.
    alone = [crowd[-1].take_turn() for _ in range(5)][1:]
    idle = [api_call() for _ in range(41)][1:]
    print(f"\nOne turn alone: {gauges.spread(alone)}\nAPI, idle: {gauges.spread(idle)}")
    with (
        gauges.repeated(use, pause=0.25) as used,
        gauges.repeated(lambda: register_import(cluster), pause=0) as imports,
    ):
        for how in (steadily, at_once):
            started, cpu = time.perf_counter(), gauges.cpu_seconds_of(web)
            with gauges.repeated(api_call, pause=0.2) as calls:
                turns = [*itertools.chain(*together(how, crowd))]
            seconds, cpu = time.perf_counter() - started, gauges.cpu_seconds_of(web) - cpu
            print(
                f"{len(crowd)} asking {how.__name__.replace('_', ' ')}: {len(turns)} turns,",
                f"{len(turns) / seconds:.1f} a second, {cpu / len(turns) * 1000:.0f} ms CPU each",
                f"\n  turn: {gauges.spread(turns, against=alone)}",
                f"\n  API, {len(calls)} calls: {gauges.spread(calls, against=idle)}",
            )
    connections, megabytes = map(max, zip(*used, strict=True))
    print(f"Beside {len(imports)} imports of {PROJECTS:,} projects")
    print(f"Web process at its peak: {connections} connections, {megabytes:.0f} MB")
    assert 0 < connections <= MOST_CONNECTIONS and megabytes < MOST_MEGABYTES
    assert_each_got_their_own(cluster, model, crowd)


def test_all_wait_on_the_model_together_and_hold_nothing(cluster, web, model, api_call, crowd):
    def others_are_served():
        api_call()
        assert httpx.get(f"{web.url}/healthz", trust_env=False, timeout=60).is_success
        wait_for(lambda: set(gauges.connections_of(cluster, "web")) == {"idle"}, "idle connections")

    def all_reach(gate, buyers):
        wait_for(lambda: len(gate.held) >= len(buyers), f"{len(buyers)} calls at once")
        assert sorted(gate.held) == sorted(buyer.numbers[-1] for buyer in buyers)

    last = together(lambda _: Asker(web), range(TURNS_AT_ONCE - CONVERSATIONS))
    with import_held(cluster), ThreadPoolExecutor(2) as threads:
        model.before_reply.close()
        model.mid_text.close()
        try:
            turns = [threads.submit(together, Asker.take_turn, crowd)]
            all_reach(model.before_reply, crowd)
            others_are_served()
            # Only the built-in writer answers this.
            assert status_of(Buyer(web).ask(web, "Show your work")) == "answered"

            model.before_reply.open()
            all_reach(model.mid_text, crowd)
            turns.append(threads.submit(together, Asker.take_turn, last))
            all_reach(model.mid_text, crowd + last)
            others_are_served()
            late = Buyer(web)
            assert "many people" in text_of(late.ask(web, "Show your work"))
            form = {"message": "Show your work", "key": str(uuid4())}
            assert late.post(web, late.path, form).status_code == 503
            print(f"\n{TURNS_AT_ONCE} turns waiting: {gauges.megabytes_of(web):.0f} MB")
            assert gauges.megabytes_of(web) < MOST_MEGABYTES
        finally:
            model.before_reply.open()
            model.mid_text.open()
        for each in turns:
            each.result()
    together(Asker.leave, last)
    assert status_of(late.ask(web, "Show your work")) == "answered"
    assert_each_got_their_own(cluster, model, crowd + last)
    cluster.run("manage", "check_audit_log")
    assert "Traceback" not in web.log

"""Readiness, metrics and trace ids."""

import re
import socket
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from uuid import uuid4

import pytest
from prometheus_client.parser import text_string_to_metric_families
from redis import RedisError

from audit.log import event_record, trace_open
from audit.models import Entry
from compliance.door.spending import spend_add
from proppie.monitoring import health, measures
from proppie.monitoring.instruments import counts_share, queue_client

ALERTS = Path(__file__).parents[2] / "deploy" / "alerts.yml"


@pytest.fixture
def scrape(client, settings, services):
    """What was counted since the test began, by name and labels."""
    settings.METRICS_TOKEN = "token"

    def samples():
        text = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
        families = text_string_to_metric_families(text)
        return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}

    def since():
        return {key: value - before.get(key, 0) for key, value in samples().items()}

    before = samples()
    return since


@pytest.fixture
def silent_queue(settings):
    """A server that accepts connections and answers nothing."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        real, settings.REDIS_URL = (
            settings.REDIS_URL,
            f"redis://127.0.0.1:{listener.getsockname()[1]}",
        )
        queue_client.cache_clear()
        yield
    settings.REDIS_URL = real
    queue_client.cache_clear()
    if latest := health._CHECKS["queue"].latest:
        latest.result()


def test_a_hung_queue_is_named_and_the_process_is_still_alive(db, client, silent_queue):
    response = client.get("/healthz")
    assert response.status_code == 503
    assert [name for name, passes in response.json().items() if not passes] == ["queue"]
    assert client.get("/livez").status_code == 200


def test_a_missing_migration_or_file_store_is_not_ready(db, client, settings, monkeypatch):
    assert client.get("/readyz").status_code == 200
    settings.MEDIA_ROOT = f"{__file__}/files"
    monkeypatch.setattr(health, "_migrations_needed", lambda: {("audit", "9999_later")})
    checks = client.get("/readyz").json()
    assert [name for name, passes in checks.items() if not passes] == ["migrations", "files"]


def test_metrics_need_the_token(client, settings):
    settings.METRICS_TOKEN = "token"
    for given in ("", "Bearer ", "Bearer tokeñ"):
        assert client.get("/metrics", headers={"Authorization": given}).status_code == 401


def test_a_turn_is_measured_and_its_header_finds_its_trace(demo_store, client, scrape):
    question = {"message": "When will Kalpit Greens be ready?", "key": uuid4()}
    response = client.post(f"/c/{uuid4()}/", question)

    trace = Entry.objects.filter(trace_id=response["X-Trace-Id"])
    assert trace.filter(action="broker.answered").exists()
    counted, verified = scrape(), trace.filter(action="compliance.verified")
    assert counted["proppie_turns_total", "answered"] == 1
    assert counted["proppie_turn_seconds_count", "simple"] == 1
    assert counted["proppie_turn_rupees_bucket", "simple", "0.0"] == 1
    assert counted["proppie_first_token_seconds_count",] == 1
    assert counted["proppie_generation_seconds_count", "honest_broker"] == 1
    assert counted["proppie_verifier_seconds_count",] == verified.count()
    assert counted["proppie_sentences_total", "passed"] == sum(
        e.details["passed"] for e in verified
    )
    assert counted["proppie_requests_total", "3xx", "broker"] == 1


def test_a_failed_complex_turn_still_counts_with_its_cost(db, scrape):
    with suppress(RuntimeError), trace_open(actor="buyer"):
        event_record("broker.asked")
        event_record("tool.called", details={"tool": "simulate"})
        event_record("model.called", ok=False, details={"model": "openai:big"})
        spend_add(owner=None, rupees=Decimal("2.5"))
        raise RuntimeError
    counted = scrape()
    assert counted["proppie_turns_total", "failed"] == 1
    assert counted["proppie_model_calls_total", "openai:big", "failed"] == 1
    assert [counted["proppie_turn_rupees_bucket", "complex", le] for le in ("2.0", "5.0")] == [0, 1]


def test_counts_wait_out_an_outage_of_the_cache(db, scrape, settings, tmp_path):
    real, settings.REDIS_URL = settings.REDIS_URL, f"unix://{tmp_path}/none"
    queue_client.cache_clear()
    measures.TURNS.add("answered")
    with pytest.raises(RedisError):
        counts_share()
    settings.REDIS_URL = real
    queue_client.cache_clear()
    assert scrape()["proppie_turns_total", "answered"] == 1


def test_every_alert_reads_a_metric_and_a_bucket_that_exist(db, scrape):
    measures.GENERATION_SECONDS.observe(1, "risk_narrative")
    measures.MODEL_CALLS.add("openai:big", "ok")
    measures.TASKS.add("audit.tasks.log_seal", "success")
    served, rules = scrape(), ALERTS.read_text()
    assert set(re.findall(r"proppie_\w+", rules)) <= {name for name, *_ in served}
    for name, bound in re.findall(r'(proppie_\w+_bucket)\{[^}]*le="([\d.]+)', rules):
        assert any(key[0] == name and bound in key for key in served), name

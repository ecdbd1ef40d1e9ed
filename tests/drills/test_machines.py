"""Two web processes and two workers that share no disk."""

import json
import re
import time

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.broker.whatsapp.conftest import SECRET, delivery, signature_of
from tests.broker.whatsapp.meta import PHONE_ID, TOKEN, body_of, meta_served
from tests.documents.papers import picture, png
from tests.drills.chat import Buyer, status_of, text_of
from tests.drills.cluster import cluster_running
from tests.drills.waiting import wait_for

QUESTION = "When will Kalpit Greens be ready?"
RATE = 5


@pytest.fixture(scope="module")
def meta():
    with meta_served() as server:
        yield server


@pytest.fixture(scope="module")
def cluster(meta, tmp_path_factory):
    with cluster_running(
        tmp_path_factory.mktemp("cluster"),
        scheduler=True,
        PROPPIE_VISITOR_RATE=str(RATE),
        PROPPIE_LOG_FORMAT="json",
        PROPPIE_LOG_LEVEL="INFO",
        PROPPIE_URL="http://localhost",
        WHATSAPP_API_URL=f"{meta.url}/v25.0",
        WHATSAPP_PHONE_ID=PHONE_ID,
        WHATSAPP_TOKEN=TOKEN,
        WHATSAPP_APP_SECRET=SECRET,
        WHATSAPP_VERIFY_TOKEN="verify",
    ) as running:
        yield running


def upload(buyer, web, content, name):
    response = buyer.post(web, f"{buyer.path}papers/", {"consent": "1"}, {"paper": (name, content)})
    assert response.status_code == 302, response.text
    return response.headers["X-Trace-Id"]


def metrics_of(cluster, web):
    token = {"Authorization": f"Bearer {cluster.environment['PROPPIE_METRICS_TOKEN']}"}
    text = httpx.get(f"{web.url}/metrics", headers=token, trust_env=False, timeout=30).text
    families = text_string_to_metric_families(text)
    return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}


def test_a_conversation_begun_on_one_web_process_continues_on_the_other(cluster):
    one, other = cluster.webs
    buyer = Buyer(one)
    assert "Kalpit Greens" in text_of(buyer.ask(one, QUESTION))
    cluster.stop("web-1")
    try:
        assert "Kalpit Greens" in text_of(buyer.ask(other, "Any complaints against it?"))
    finally:
        cluster.start("web-1")
    assert "Any complaints against it?" in buyer.get(one).text


def test_an_answer_streams_to_a_page_on_the_other_web_process(cluster):
    one, other = cluster.webs
    buyer = Buyer(one)
    with buyer.chat(other) as watching:
        answer = buyer.ask(one, QUESTION)
        assert watching.read_until(lambda message: status_of(message) == "answered") == answer


def test_rate_limits_are_shared(cluster):
    buyer = Buyer(cluster.webs[0])
    replies = [buyer.ask(cluster.webs[number % 2], "Hello") for number in range(RATE + 1)]
    assert [status_of(each) for each in replies] == ["answered"] * RATE + ["refused"]


def test_an_upload_to_one_is_read_by_a_worker_and_shown_by_the_other(cluster):
    one, other = cluster.webs
    buyer, before = Buyer(one), cluster.s3.objects()
    sheet = b"Cost sheet\nProject: Kalpit Greens\nAgreement value: Rs. 81,23,000\nGST: Rs. 4,06,150"
    trace_id = upload(buyer, one, sheet, "sheet.txt")

    line = rf'.*"origin_id": "{trace_id}".*paper_reading", "outcome": "success".*'
    assert json.loads(wait_for(lambda: re.search(line, cluster.nodes["worker-2"].log), "it")[0])
    assert "81,23,000" in text_of(buyer.ask(other, "Check my cost sheet"))
    (stored,) = (body for key, body in cluster.s3.objects().items() if key not in before)
    assert b"81,23,000" not in stored
    assert not list(cluster.folder.glob("homes/*/*"))


def test_whatsapp_and_the_seal_go_on_while_the_ocr_queue_is_full(cluster, meta):
    web, number = cluster.webs[0], "919000000001"
    # With its worker stopped in the middle of a page, the queue stays full on any hardware.
    with cluster.frozen("worker-2"):
        for page in range(6):
            upload(Buyer(web), web, png(picture(f"Cost sheet {page}")), "scan.png")
        meta.heard_at[number] = time.time()
        message = {"from": number, "id": "wamid.1", "timestamp": str(int(time.time()))}
        body = delivery(message | {"type": "text", "text": {"body": QUESTION}})
        headers = {"X-Hub-Signature-256": signature_of(body)}
        httpx.post(f"{web.url}/whatsapp/webhook", content=body, headers=headers, trust_env=False)

        wait_for(lambda: "Kalpit Greens" in str([*map(body_of, meta.delivered)]), "the answer")
        (newest,) = cluster.sql("SELECT max(id) FROM audit_entry")
        wait_for(
            lambda: cluster.sql("SELECT 1 FROM audit_seal WHERE last_entry_id >= %s", newest),
            "a seal",
        )
        assert metrics_of(cluster, web)["proppie_queue_length", "ocr"] >= 5
    wait_for(lambda: cluster.redis.llen("ocr") == 0, "the scans to be read")


def test_each_web_process_reports_the_turns_of_all(cluster):
    def has_counted_all(web):
        ((logged,),) = cluster.sql("SELECT count(*) FROM audit_entry WHERE action = 'broker.asked'")
        return metrics_of(cluster, web)["proppie_turns_total", "answered"] == logged

    for web in cluster.webs:
        Buyer(web).ask(web, QUESTION)
    wait_for(lambda: all(map(has_counted_all, cluster.webs)), "the counts to meet", 60)


@pytest.mark.parametrize(
    ("part", "check"), [("s3", "files"), ("valkey", "queue"), ("postgres", "database")]
)
def test_readiness_names_a_service_that_hangs(cluster, part, check):
    with httpx.Client(base_url=cluster.webs[0].url, trust_env=False, timeout=10) as client:
        with cluster.frozen(part):
            response = client.get("/healthz")
            assert (response.status_code, response.json()[check]) == (503, False)
            assert client.get("/livez").status_code == 200
        cluster.wait_until_ready()


def test_an_operators_file_reaches_every_machine(cluster, tmp_path):
    (tmp_path / "practice.toml").write_text("[income_share_limit]\nvalue = 33")
    cluster.run("manage", "operator_file", tmp_path / "practice.toml")
    code = "from proppie.rules.book import book; print(book()['income_share_limit'][0].value)"
    assert cluster.python(code) == "33"


@pytest.mark.parametrize("variable", ["PROPPIE_AUDIT_KEY", "PROPPIE_FILES"])
def test_a_machine_that_would_make_its_own_is_refused(cluster, variable):
    done = cluster.run("worker", check=False, **{variable: ""})
    assert done.returncode == 1 and variable in done.stderr


def test_keys_rotate_on_s3(cluster):
    old, before = cluster.environment["PROPPIE_ENCRYPTION_KEYS"], cluster.s3.objects()
    cluster.run("manage", "rotate_keys", PROPPIE_ENCRYPTION_KEYS=f"new,{old}")

    after = cluster.s3.objects()
    encrypted = [key for key in before if key.split("/")[1] in ("raw", "documents")]
    assert after.keys() == before.keys() and all(after[key] != before[key] for key in encrypted)
    code = (
        "from django.core.files.storage import default_storage as s\n"
        "from proppie.encryption import decrypt\n"
        f"print(sum(bool(decrypt(s.open(k.partition('/')[2]).read())) for k in {encrypted}))"
    )
    assert int(cluster.python(code, PROPPIE_ENCRYPTION_KEYS="new")) == len(encrypted) > 5
    stale = httpx.get(f"{cluster.webs[0].url}/healthz", trust_env=False)
    assert (stale.status_code, stale.json()["keys"]) == (503, False)

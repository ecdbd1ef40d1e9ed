"""Kill each part in turn. Users are told, it recovers by itself, and no work is lost or doubled."""

import shutil
import threading
from uuid import uuid4

import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed, InvalidStatus

from proppie.local.postgres import DATABASE
from proppie.unavailable import TRY_AGAIN_LATER
from tests.broker.whatsapp.conftest import SECRET
from tests.broker.whatsapp.meta import PHONE_ID, TOKEN, meta_served
from tests.browser.conftest import GATE, Server
from tests.drills.chat import Buyer, status_of, text_of
from tests.drills.cluster import cluster_running
from tests.drills.users import QUESTION, Users, work_caught_midway
from tests.drills.waiting import PATIENCE_SECONDS, wait_for
from tests.scripted import Says, ScriptedServer

FOR_A_MODEL = "Compare Kalpit Greens and Chitravadi Courtyard"
PAGES = ["/", "/projects/P00000000001/", "/search/?q=Kalpit", "/fractional/", "/analytix/"]


@pytest.fixture(scope="module")
def model():
    with ScriptedServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(scope="module")
def meta():
    with meta_served() as server:
        yield server


@pytest.fixture(scope="module")
def cluster(meta, model, tmp_path_factory):
    with cluster_running(
        tmp_path_factory.mktemp("cluster"),
        webs=0,
        workers=[],
        PROPPIE_URL="http://localhost",
        WHATSAPP_API_URL=f"{meta.url}/v25.0",
        WHATSAPP_PHONE_ID=PHONE_ID,
        WHATSAPP_TOKEN=TOKEN,
        WHATSAPP_APP_SECRET=SECRET,
        WHATSAPP_VERIFY_TOKEN="verify",
    ) as running:
        running.add(
            "web",
            OPENAI_API_KEY="drill",
            OPENAI_BASE_URL=f"{model.url}/v1",
            PROPPIE_MODELS="openai:drill",
            PROPPIE_MODEL_TIMEOUT="2",
        )
        # One worker takes every queue, so that one blow catches every kind of work.
        running.add("worker", "--threads=16")
        running.add("scheduler")
        running.sql(GATE)
        running.wait_until_ready()
        yield running


@pytest.fixture(scope="module")
def users(cluster, meta):
    return Users(cluster, meta)


@pytest.fixture
def web(cluster):
    return cluster.webs[0]


@pytest.fixture
def holding(cluster, web):
    """In `holding(question)`, its answer streams and does not finish."""
    database = psycopg.connect(cluster.database_url(DATABASE), autocommit=True)
    yield Server(web.url, database).holding
    database.close()


@pytest.fixture
def page(web):
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        opened = playwright.chromium.launch(executable_path=path).new_page(
            viewport={"width": 390, "height": 760}
        )
        opened.set_default_timeout(PATIENCE_SECONDS * 1000)
        opened.goto(web.url)
        yield opened


@pytest.fixture(autouse=True)
def every_answer_has_its_trace(cluster):
    """After each drill. A drill that fails must not leave a part down for the next."""
    yield
    for name in ("postgres", "valkey"):
        cluster.start(name)
    for name, node in cluster.nodes.items():
        if not node.is_running:
            cluster.start(name)
    untraced = """
        SELECT id FROM broker_turn turn WHERE status = 'answered' AND (
            SELECT count(DISTINCT action) FROM audit_entry WHERE trace_id = turn.trace_id AND ok
            AND action IN ('broker.asked', 'compliance.verified', 'broker.answered')
        ) < 3
    """
    assert cluster.sql(untraced) == []


def form_ask(buyer, web, key):
    return buyer.post(web, buyer.path, {"key": str(key), "message": QUESTION})


def page_ask(page, question):
    page.get_by_label("Your question").fill(question)
    page.get_by_role("button", name="Ask", exact=True).click()


def assert_unavailable(response, saying):
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert saying in response.text


def assert_all_is_served(users, web):
    for path in PAGES:
        shown = users.staff.http.get(web.url + path, follow_redirects=True)
        assert shown.status_code == 200 and 'data-state="failed"' not in shown.text, path
    assert users.api.get("/projects/").status_code == 200
    buyer = Buyer(web)
    assert form_ask(buyer, web, uuid4()).is_redirect
    assert 'data-status="answered"' in buyer.get(web).text


def test_the_worker_dies_mid_import(cluster, users, web):
    with work_caught_midway(users) as owed:
        cluster.kill("worker-1")
    assert cluster.sql("SELECT 1 FROM canonical_sourcefile WHERE name LIKE 'register-%'") == []
    assert_all_is_served(users, web)
    cluster.start("worker-1")
    owed.assert_done_once()


def test_the_web_process_dies_mid_answer(cluster, web, holding, page):
    with holding(QUESTION):
        page_ask(page, QUESTION)
        expect(page.locator("#turn-1 .answer")).to_contain_text("Kalpit Greens")
        cluster.kill("web-1")
    expect(page.locator("#refusal")).to_contain_text("The connection dropped")
    page.screenshot(path=cluster.folder / "web-dead.png")
    cluster.start("web-1")
    expect(page.locator("#turn-1")).to_contain_text("Something went wrong before I could finish")
    expect(page.locator("#refusal")).to_be_empty()
    page.screenshot(path=cluster.folder / "web-back.png")
    shown = "SELECT action FROM audit_entry JOIN broker_turn USING (trace_id) WHERE status = %s"
    assert ("compliance.verified",) in cluster.sql(shown, ["failed"])

    page.get_by_role("button", name="Try again").click()
    expect(page.locator('#turn-2[data-status="answered"]')).to_contain_text("Kalpit Greens")


def test_valkey_dies(cluster, users, web, page):
    buyer = Buyer(web)
    cluster.redis.rpush("a queue", "a task")
    with buyer.chat(web) as chat:
        chat.resume()
        cluster.kill("valkey")
        assert_all_is_served(users, web)
        chat.send(QUESTION)
        wait_for(lambda: "answered" in map(status_of, chat.resume()), "an answer with no stream")
        # A new page gets no socket, and falls back on its plain form.
        page.reload()
        page_ask(page, QUESTION)
        expect(page.locator('[data-status="answered"]')).to_contain_text("Kalpit Greens")
        owed = users.work_leave()
        assert "Waiting for a worker" in owed.upload_page

        cluster.start("valkey")
        assert cluster.redis.lpop("a queue") == b"a task"
        owed.assert_done_once()
        assert status_of(chat.ask("Any complaints against it?")) == "answered"
        assert "partial" in map(status_of, chat.heard)


def test_postgres_dies(cluster, users, web, page):
    buyer, key, phone = Buyer(web), uuid4(), "919111111111"
    with work_caught_midway(users) as owed, buyer.chat(web) as chat:
        cluster.kill("postgres")
        with pytest.raises(ConnectionClosed) as closed:
            chat.ask(QUESTION)
    assert closed.value.rcvd.code == TRY_AGAIN_LATER
    with pytest.raises(InvalidStatus, match="503"):
        buyer.ask(web, QUESTION)
    for path in [*PAGES, owed.upload_path]:
        assert_unavailable(users.staff.get(web, path), "I cannot reach my records")
    assert_unavailable(form_ask(buyer, web, key), f"{QUESTION}</textarea>")
    assert_unavailable(users.paper_upload(buyer, 0), "may not have been saved")
    assert_unavailable(users.whatsapp_send(phone), "unavailable")
    assert_unavailable(users.api.get("/projects/"), '{"error":{"code":"unavailable"')
    page_ask(page, QUESTION)
    expect(page.locator("#refusal")).to_contain_text("Your question is kept")
    page.screenshot(path=cluster.folder / "postgres-dead-chat.png")
    other = page.context.browser.new_page(viewport=page.viewport_size)
    other.goto(web.url + PAGES[1])
    other.screenshot(path=cluster.folder / "postgres-dead-page.png")

    cluster.start("postgres")
    expect(page.locator('[data-status="answered"]')).to_contain_text("Kalpit Greens")
    expect(other.locator("h1")).to_contain_text("Kalpit Greens")
    assert form_ask(buyer, web, key).is_redirect and users.whatsapp_send(phone).is_success
    assert_all_is_served(users, web)
    owed.assert_done_once()
    assert users.whatsapp_answers(phone) == 1


def test_a_service_that_hangs_is_not_waited_for(cluster, users, web):
    with cluster.frozen("valkey"):
        assert_all_is_served(users, web)
    with cluster.frozen("postgres"):
        assert_unavailable(users.staff.get(web, "/"), "I cannot reach my records")
        assert_unavailable(users.api.get("/projects/"), '"code":"unavailable"')
    cluster.wait_until_ready()
    assert status_of(Buyer(web).ask(web, QUESTION)) == "answered"


@pytest.mark.parametrize("hang", ["before it answers", "mid-stream"])
def test_the_provider_hangs(cluster, web, model, hang):
    def silence(heard):
        model.closing.wait()
        return Says(status=500)

    model.otherwise = Says("Both of these", fault="hang") if hang == "mid-stream" else silence
    answer = Buyer(web).ask(web, FOR_A_MODEL)
    assert status_of(answer) == "answered" and "Chitravadi Courtyard" in text_of(answer)
    calls = """
        SELECT ok FROM audit_entry WHERE action = 'model.called'
        AND trace_id = (SELECT trace_id FROM broker_turn ORDER BY id DESC LIMIT 1)
    """
    assert cluster.sql(calls) == [(False,)]


def test_the_file_store_refuses_writes(cluster, users, web):
    with cluster.frozen("worker-1"):
        owed = users.work_leave()
        cluster.s3.writes_refuse()
    try:
        assert_all_is_served(users, web)
        assert_unavailable(users.file_import(0), "I cannot save or open files")
        wait_for(lambda: "The file store failed" in owed.upload_page, "the import to say so")
        wait_for(lambda: "I cannot store files" in owed.papers_page, "the paper to say so")
    finally:
        cluster.s3.writes_refuse(False)
    owed.assert_done_once()
    wait_for(lambda: not cluster.s3.objects("store/uploads/"), "the staged file to go")


def test_the_log_verifies_after_it_all(cluster, web):
    assert status_of(Buyer(web).ask(web, QUESTION)) == "answered"
    assert "entries are intact" in cluster.run("manage", "check_audit_log").stdout

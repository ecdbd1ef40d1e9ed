"""Production mode, in a real web process behind a pretended proxy."""

import json
import os
import socket
import subprocess
import sys
from uuid import uuid4

import httpx
import pytest
from django.core import checks
from django.db import connection
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from documents.parsers.ocr import tesseract_found

SITE = "homes.example"
PRODUCTION = {"PROPPIE_PRODUCTION": "1", "PROPPIE_URL": f"https://{SITE}"}
PROXIED = {"Host": SITE, "X-Forwarded-Proto": "https"}


def deployment_check(home, **environment):
    command = [sys.executable, "-m", "proppie", "manage", "check", "--deploy"]
    return subprocess.run(
        [*command, "--fail-level", "WARNING"],
        env=os.environ
        | {"DJANGO_SETTINGS_MODULE": "proppie.settings", "PROPPIE_HOME": str(home)}
        | environment,
        capture_output=True,
        text=True,
    )


def test_production_settings_pass_the_deployment_checks(tmp_path):
    if not tesseract_found():
        pytest.skip("a deployment needs Tesseract with Marathi")
    done = deployment_check(tmp_path, **PRODUCTION)
    assert done.returncode == 0, done.stderr
    assert not (tmp_path / "postgres").exists()


def test_debug_is_refused_in_production(tmp_path):
    done = deployment_check(tmp_path, **PRODUCTION, PROPPIE_DEBUG="1")
    assert done.stderr.startswith("proppie: PROPPIE_DEBUG")


@pytest.mark.parametrize(
    ("setting", "value", "expected"),
    [
        ("TRUSTED_PROXIES", ["*"], "proppie.E001"),
        ("TRUSTED_PROXIES", ["0.0.0.0/0"], "proppie.E001"),
        ("ALLOWED_HOSTS", ["*"], "proppie.W004"),
        ("AUDIT_KEY", "short", "proppie.W005"),
    ],
)
def test_an_unsafe_setting_is_named_with_its_remedy(settings, setting, value, expected):
    def hints():
        found = checks.run_checks(tags=["security"], include_deployment_checks=True)
        return {message.id: message.hint for message in found}

    assert expected not in hints()
    setattr(settings, setting, value)
    assert hints()[expected]


@pytest.fixture(scope="module")
def site(django_db_setup, store_factory, tmp_path_factory):
    """It trusts 127.0.0.1 as its proxy, and allows each address one question."""
    with store_factory("production", lambda: None)():
        database = connection.settings_dict["NAME"]
    folder = tmp_path_factory.mktemp("production")
    (folder / "one_question.py").write_text(
        "from tests.browser.settings import *\nCHAT_ADDRESS_RATE = 1\n"
        f"CACHES['default']['KEY_PREFIX'] = '{uuid4().hex}'"
    )
    environment = os.environ | PRODUCTION | {"TEST_DATABASE": database}
    environment["DJANGO_SETTINGS_MODULE"] = "one_question"
    environment["PYTHONPATH"] = os.pathsep.join([str(folder), *sys.path])
    with socket.create_server(("127.0.0.1", 0)) as listener, (folder / "log").open("w") as log:
        command = [sys.executable, "-m", "proppie.serve", str(listener.fileno())]
        process = subprocess.Popen(
            command, env=environment, pass_fds=[listener.fileno()], stderr=log
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        client.log = lambda: [
            json.loads(line) for line in (folder / "log").read_text().splitlines()
        ]
        yield client
    process.kill()
    process.wait()


def socket_of(site, *, origin=f"https://{SITE}", host=SITE, forwarded_for="192.0.2.1"):
    session = site.get("/", headers=PROXIED).cookies["sessionid"]
    return connect(
        f"ws://{host}/c/{uuid4()}/",
        sock=socket.create_connection(("127.0.0.1", site.base_url.port)),
        origin=origin,
        additional_headers={"Cookie": f"sessionid={session}", "X-Forwarded-For": forwarded_for},
        open_timeout=60,
    )


def test_pages_need_https_and_a_known_name_but_probes_need_neither(site):
    assert site.get("/livez", headers={"Host": "10.1.2.3"}).json() == {"alive": True}
    assert site.get("/", headers={"Host": SITE}).headers["Location"] == f"https://{SITE}/"
    assert site.get("/", headers=PROXIED | {"Host": "other.example"}).status_code == 400
    page = site.get("/", headers=PROXIED)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "includeSubDomains" in page.headers["Strict-Transport-Security"]
    assert all("Secure" in cookie for cookie in page.headers.get_list("Set-Cookie"))
    assert site.get("/metrics").status_code == 404


@pytest.mark.parametrize(
    "foreign",
    [
        {"origin": "https://other.example"},
        {"origin": f"https://{SITE}:8443"},
        {"origin": f"http://{SITE}"},
        {"origin": None},
        {"origin": "https://other.example", "host": "other.example"},
    ],
)
def test_a_socket_from_another_origin_is_refused(site, foreign):
    with pytest.raises(InvalidStatus, match="403"), socket_of(site, **foreign):
        pass


def test_the_client_is_whoever_the_proxy_saw_and_not_whoever_they_claim(site):
    def first_reply(forwarded_for):
        with socket_of(site, forwarded_for=forwarded_for) as chat:
            assert chat.response.headers["X-Trace-Id"]
            chat.send(json.dumps({"type": "ask", "key": str(uuid4()), "message": "Hello"}))
            while (kind := json.loads(chat.recv(60))["type"]) not in ("accepted", "refused"):
                pass
            return kind

    assert first_reply("192.0.2.7") == "accepted"
    assert first_reply("192.0.2.99, 192.0.2.7") == "refused"
    assert first_reply("192.0.2.8") == "accepted"


def test_every_log_line_is_json_with_the_responses_trace_id_and_no_identifier(site):
    trace_id = site.get("/nowhere/9876543210", headers=PROXIED).headers["X-Trace-Id"]
    lines = [line for line in site.log() if line.get("trace_id") == trace_id]
    assert {line["logger"] for line in lines} == {"proppie.served", "django.request"}
    assert "9876543210" not in str(site.log())

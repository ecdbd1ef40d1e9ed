"""What is committed, installed as a user would install it and run far from the checkout."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from proppie.discovery import PROJECT_APPS
from tests.drills.chat import Buyer, status_of, text_of

ROOT = Path(__file__).resolve().parents[2]
QUESTION = "When will Kalpit Greens be ready?"
PAGES = ["/", "/analytix/", "/fractional/", "/api/docs/", "/admin/login/", "/accounts/login/"]

pytestmark = pytest.mark.skipif(
    not (shutil.which("uv") and (ROOT / ".git").exists()), reason="needs uv and a git checkout"
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """Built by way of the source archive, so that a file missing from either shows."""
    folder = tmp_path_factory.mktemp("dist")
    run("uv", "build", "--out-dir", folder, clone)
    return next(folder.glob("*.whl"))


@pytest.fixture(params=["wheel", "git"])
def installed(request, clone, tmp_path):
    """A new environment, with the newest releases that the project allows and no lock file."""
    source = (
        request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{clone.as_uri()}"
    )
    leaked = ("PROPPIE_", "PYTHON", "DJANGO_", "DATABASE_URL", "REDIS_URL", "OPENAI_", "ANTHROPIC_")
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(leaked) or name == "PROPPIE_CACHE"
    } | {
        "UV_TOOL_DIR": str(tmp_path / "tools"),
        "UV_TOOL_BIN_DIR": str(tmp_path / "bin"),
        "PROPPIE_HOME": str(tmp_path / "home"),
    }
    options = {"env": environment, "cwd": tmp_path}
    run("uv", "tool", "install", "--python", sys.executable, source, **options)
    return SimpleNamespace(program=tmp_path / "bin" / "proppie", options=options)


@contextmanager
def serving(installed):
    command = [installed.program, "up", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **installed.options) as up:
        try:
            ready = next(line for line in up.stdout if "ready at" in line)
            yield SimpleNamespace(url=re.search(r"http://[^/]+", ready)[0])
        finally:
            up.send_signal(signal.SIGTERM)
    assert up.returncode == 0


def test_the_wheel_holds_every_committed_file_of_the_product_and_nothing_else(clone, wheel):
    packages = run("git", "ls-files", "proppie", *PROJECT_APPS, cwd=clone).splitlines()
    assets = run("git", "ls-files", "templates", "static", cwd=clone).splitlines()
    held = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == {*packages, *(f"proppie/{name}" for name in assets)}


def test_an_install_serves_pages_and_answers_in_both_languages(installed):
    with serving(installed) as web:
        buyer = Buyer(web)
        for path in PAGES:
            page = buyer.get(web, path)
            assert page.status_code == 200, path
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
            assert {buyer.get(web, asset).status_code for asset in assets} == {200}, path

        answer = buyer.ask(web, QUESTION)
        assert status_of(answer) == "answered" and "Kalpit Greens" in text_of(answer)

        buyer.post(web, "/language/", {"language": "mr"})
        assert re.search(r"<title>[\u0900-\u097f]", buyer.get(web, "/").text)

        questions = [QUESTION, "कल्पित ग्रीन्सचा ताबा कधी मिळेल?"]
        lines = run(installed.program, "ask", "--json", *questions, **installed.options)
    english, marathi = map(json.loads, lines.splitlines())
    assert english["citations"] and "Kalpit Greens" in english["text"]
    assert marathi["citations"] and "आहे" in marathi["text"]

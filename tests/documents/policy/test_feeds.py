import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from canonical.parsing import limits
from documents.models.feeds import Feed
from documents.models.mentions import Mention
from documents.models.resolutions import Resolution
from documents.services import feeds
from documents.services.feeds import feed_run, feeds_due
from documents.tasks.feeds import feeds_dispatch
from proppie.celery import app
from proppie.holds import held

pytestmark = pytest.mark.django_db

POSTS = b"date,text\n2024-05-01,Wakad is lovely\n"
MORE = POSTS + b"2024-05-02,Baner is noisy\n"
CAPTCHA = b'<html><form><img src="captcha.aspx"><input name="code"></form></html>'


@pytest.fixture
def site():
    pages, answers = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = pages.get(self.path)
            tag = f'"{hash(body)}"'
            status = 404 if body is None else 304 if self.headers["If-None-Match"] == tag else 200
            answers.append((self.path, status))
            self.send_response(status)
            self.send_header("ETag", tag)
            self.end_headers()
            self.wfile.write(body if status == 200 else b"")

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.pages, server.answers = pages, answers
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


def ran(feed):
    assert feed_run(feed=feed)
    return Feed.objects.get(pk=feed.pk)


def command(*arguments):
    out = StringIO()
    call_command("feed", *arguments, stdout=out)
    return out.getvalue()


def test_a_url_is_asked_conditionally(site):
    site.pages["/posts.csv"] = POSTS
    feed = Feed.objects.create(name="posts", location=f"{site.url}/posts.csv")

    outcomes = [ran(feed).last_outcome, ran(feed).last_outcome]
    site.pages["/posts.csv"] = MORE

    assert [*outcomes, ran(feed).last_outcome] == ["imported", "unchanged", "imported"]
    assert [status for _, status in site.answers] == [200, 304, 200]
    assert Mention.objects.count() == 2


def test_a_folder_skips_unchanged_files_and_retries_refused_ones(tmp_path):
    (tmp_path / "import.toml").write_text('source = "Ward forum"')
    (tmp_path / "may").mkdir()
    (tmp_path / "may" / "posts.csv").write_bytes(POSTS)
    (tmp_path / "bad.csv").write_bytes(b"")
    feed = Feed.objects.create(name="inbox", location=str(tmp_path))

    first = ran(feed)
    assert (first.last_outcome, first.last_error) == ("partly", "bad.csv: The file is empty.")
    assert Mention.objects.get().source.name == "Ward forum"
    assert ran(feed).last_result == "Files: 1 unchanged, 1 refused."

    (tmp_path / "bad.csv").write_bytes(MORE)
    assert (ran(feed).last_outcome, feed.last_error, Mention.objects.count()) == ("imported", "", 2)


def test_a_run_out_of_time_leaves_the_rest_for_the_next(tmp_path, monkeypatch):
    (tmp_path / "posts.csv").write_bytes(POSTS)
    feed = Feed.objects.create(name="inbox", location=str(tmp_path))

    with monkeypatch.context() as patch:
        patch.setattr(feeds, "RUN_SECONDS", 0)
        assert "1 left for the next run" in ran(feed).last_result
    assert ran(feed).last_outcome == "imported"


def test_an_oversized_answer_is_refused(site, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    site.pages["/"] = POSTS

    assert "larger than" in ran(Feed.objects.create(name="big", location=site.url)).last_error


def test_the_scheduler_runs_what_is_due_and_a_failure_stops_nothing(site, monkeypatch):
    monkeypatch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", True)
    site.pages["/posts.csv"] = POSTS
    Feed.objects.create(name="a-gone", location=f"{site.url}/gone")
    Feed.objects.create(name="b-posts", location=f"{site.url}/posts.csv")
    Feed.objects.create(name="c-paused", location=f"{site.url}/paused", is_active=False)

    feeds_dispatch()
    feeds_dispatch()

    assert site.answers == [("/gone", 404), ("/posts.csv", 200)]
    assert [feed.last_outcome for feed in Feed.objects.all()] == ["failed", "imported", ""]
    Feed.objects.update(last_run_at=timezone.now() - timedelta(hours=25))
    assert feeds_due().count() == 2


def test_runs_never_overlap(tmp_path):
    feed = Feed.objects.create(name="inbox", location=str(tmp_path))
    with held(f"feed:{feed.pk}"):
        assert not feed_run(feed=feed)

    assert feed_run(feed=feed)


def test_pdfs_are_fetched_when_asked_and_only_from_the_same_site(site, pdf_of, english_gr):
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    site.pages["/1.pdf"] = site.pages["/3.pdf"] = pdf_of(english_gr())
    site.pages["/grs.csv"] = (
        "code,title,url\n"
        f"202403140000000118,A flyover,{site.url}/1.pdf\n"
        f"202403140000000218,A highway,{site.url}/2.pdf\n"
        f"202403140000000318,A tunnel,{elsewhere}/3.pdf\n"
    ).encode()
    feed = Feed.objects.create(name="grs", location=f"{site.url}/grs.csv")
    ran(feed)
    assert len(site.answers) == 1

    Feed.objects.update(fetches_pdfs=True)
    outcomes = [ran(feed).last_outcome for _ in range(4)]

    asked = [path for path, _ in site.answers]
    assert [asked.count(f"/{n}.pdf") for n in (1, 2, 3)] == [1, feeds.TRIES_PER_PDF, 0]
    assert outcomes == ["partly", "partly", "partly", "unchanged"]
    assert "hereby given" in Resolution.objects.get(code="202403140000000118").summary


def test_a_captcha_stops_the_feed(site):
    site.pages["/"] = CAPTCHA

    feed = ran(Feed.objects.create(name="portal", location=site.url))

    assert (feed.last_outcome, len(site.answers)) == ("failed", 1)
    assert "never works around" in feed.last_error


def test_the_command(site):
    location = site.url.replace("//", "//user:secret@") + "/posts.csv"
    command("set", "posts", location, "--every", "6h", "--options", '{"place": "Baner"}')
    with pytest.raises(CommandError, match="Failed: posts"):
        command("run")
    assert "404" in command("list")
    assert "secret" not in command("list")

    site.pages["/posts.csv"] = POSTS
    assert "1 mentions" in command("run", "posts")
    assert Mention.objects.get().stated == {"place": "Baner"}
    command("remove", "posts")
    assert command("list") == "There are no feeds.\n"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--every", "1m"], "interval"),
        (["--options", '{"colour": "red"}'], "no such option"),
        (["--options", '{"kind": "poems"}'], "choose from"),
        (["--options", "[1]"], "JSON object"),
    ],
)
def test_bad_settings_are_refused(tmp_path, flags, cause):
    with pytest.raises(CommandError, match=cause):
        command("set", "inbox", str(tmp_path), *flags)


def test_the_admin_shows_errors_and_lets_staff_overrule(client, django_user_model, imported):
    client.force_login(django_user_model.objects.create(is_staff=True, is_superuser=True))
    ran(Feed.objects.create(name="inbox", location="/no/such/folder"))
    imported("posts.csv", POSTS)
    imported("grs.csv", "code,title\n202403140000000118,Approval of a flyover at Wakad\n")

    assert "does not exist" in client.get(reverse("admin:documents_feed_changelist")).text
    for model in (Feed, Mention, Resolution):
        name = f"admin:documents_{model._meta.model_name}"
        change = reverse(f"{name}_change", args=[model.objects.get().pk])
        assert client.get(reverse(f"{name}_changelist")).status_code == 200
        assert client.get(change).status_code == 200
    form = {"is_relevant": "on", "topic": "roads", "impact": "negative"}
    client.post(change, form | {"places-TOTAL_FORMS": 0, "places-INITIAL_FORMS": 0})
    assert Resolution.objects.values_list("impact", "method").get() == ("negative", "staff")

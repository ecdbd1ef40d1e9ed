"""Sizes, through the real server. An answer to a body that was never sent cannot have read it."""

import socket
from contextlib import contextmanager, suppress
from http.client import HTTPResponse
from urllib.parse import urlsplit
from uuid import UUID, uuid4

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.browser.accessibility import assert_accessible
from tests.browser.test_consumers import Visitor

KB, MB = 2**10, 2**20
CHAT = f"/c/{UUID(int=1)}/"


@contextmanager
def begun(server, path, *headers, end="\r\n\r\n"):
    address = urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port), timeout=60) as line:
        head = [f"POST {path} HTTP/1.1", f"Host: {address.netloc}", *headers]
        line.sendall(("\r\n".join(head) + end).encode())
        yield line


def answer_on(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("path", "size", "words"),
    [
        (CHAT, MB + 1, "larger than 1 MB"),
        ("/accounts/login/", MB + 1, "larger than 1 MB"),
        ("/no/such/page", MB + 1, "larger than 1 MB"),
        ("/api/v1/costs/", 64 * KB + 1, '"code":"too_large"'),
        ("/whatsapp/webhook", 3 * MB + 1, "larger than 3 MB"),
        (f"{CHAT}papers/", 16 * MB + 1, "over 15 MB"),
        ("/admin/fractional/asset/add/", 51 * MB + 1, "over 50 MB"),
        ("/admin/canonical/upload/add/", 10**15, "over 100 MB"),
    ],
)
def test_a_declared_size_is_refused_before_any_of_the_body_is_sent(server, path, size, words):
    with begun(server, path, f"Content-Length: {size}", "Expect: 100-continue") as line:
        assert line.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 413"
        assert words in answer_on(line)[1]


@pytest.mark.parametrize(("path", "largest"), [(CHAT, MB), ("/api/v1/costs/", 64 * KB)])
def test_a_chunked_body_is_refused_at_the_first_byte_too_many(server, path, largest):
    chunk = b"%x\r\n%s\r\n" % (largest, b"x" * largest)
    with begun(server, path, "Transfer-Encoding: chunked") as line:
        line.sendall(chunk + b"0\r\n\r\n")
        assert answer_on(line)[0] in (401, 403)
    with begun(server, path, "Transfer-Encoding: chunked") as line:
        line.sendall(chunk + b"1\r\nx\r\n")
        assert answer_on(line)[0] == 413
        line.sendall(b"0\r\n\r\n")
        assert line.recv(1) == b""


def test_the_desk_takes_no_large_file_from_a_stranger(server):
    with begun(server, "/admin/canonical/upload/add/", f"Content-Length: {90 * MB}") as line:
        status, page = answer_on(line)
    assert status == 403 and "Only staff" in page


def test_a_visitors_large_files_are_counted_before_they_are_sent(server, settings):
    headers = (f"Content-Length: {9 * MB}", "Expect: 100-continue", f"Cookie: sessionid={uuid4()}")
    answers = []
    for _ in range(settings.CHAT_VISITOR_RATE + 1):
        with begun(server, f"{CHAT}papers/", *headers) as line:
            answers.append(line.recv(12)[-3:])
    assert answers == [b"100"] * settings.CHAT_VISITOR_RATE + [b"429"]


def test_an_address_and_headers_have_limits(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        long = client.get("/search/", params={"q": "x" * 17 * KB})
    assert long.status_code == 414 and "16 KB" in long.text and long.headers["X-Trace-Id"]
    with begun(server, "/", "Cookie: " + "x" * 64 * KB, end="") as line:
        assert answer_on(line) == (400, "The headers are larger than 64 KB.")


def test_a_compressed_frame_is_measured_unpacked(server):
    with Visitor(server).connect() as chat:
        assert "permessage-deflate" in chat.response.headers["Sec-WebSocket-Extensions"]
        with suppress(ConnectionClosed):
            chat.send(" " * 20 * MB)
        with pytest.raises(ConnectionClosed, match=r"1009.*65536 bytes"):
            chat.recv(timeout=60)


def test_a_buyer_with_no_script_is_told_that_the_file_is_too_large(new_page, tmp_path):
    with (scan := tmp_path / "scan.pdf").open("wb") as file:
        file.truncate(60 * MB)
    page = new_page(width=375, java_script_enabled=False)
    page.goto("/papers/")
    page.get_by_label("I am 18 or over").check()
    page.locator("#paper-file").set_input_files(scan)
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.get_by_role("main")).to_contain_text("That file is over 15 MB")


def test_the_refusal_is_accessible(new_page):
    page = new_page(width=375)
    assert page.goto(f"/?q={'x' * 17 * KB}").status == 414
    assert_accessible(page)

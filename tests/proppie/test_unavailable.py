"""What each kind of caller is told while the database is down."""

import asyncio
from contextlib import ExitStack
from uuid import uuid4

import pytest
from django.db import OperationalError, connection
from django.test import Client

from proppie.database import database_reach, database_used
from proppie.unavailable import TRY_AGAIN_LATER, sockets_excused


@pytest.fixture
def reachable(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        yield
        connection.close()


@pytest.fixture
def visitor(reachable):
    client = Client(raise_request_exception=False)
    client.cookies["sessionid"] = "a" * 32
    with database_used("no_such_database"):
        yield client


@pytest.mark.parametrize("path", ["/", "/analytix/", "/fractional/", "/admin/", "/no-such-page/"])
def test_a_page_says_so_and_when_to_come_back(visitor, path):
    response = visitor.get(path)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "I cannot reach my records just now" in response.text
    assert "no-store" in response["Cache-Control"] and "no_such_database" not in response.text


def test_it_is_said_in_marathi(visitor):
    assert "थोडा वेळ उपलब्ध नाही" in visitor.get("/", headers={"Accept-Language": "mr"}).text


def test_a_question_is_handed_back_as_text_with_its_key(visitor):
    key = uuid4()
    form = f"key={key}&message=Is+%3Cb%3E+late"
    page = visitor.post(f"/c/{uuid4()}/", form, "application/x-www-form-urlencoded").text
    assert "Is &lt;b&gt; late</textarea>" in page and f'name="key" value="{key}"' in page
    assert "unavailable.js" not in page


def test_the_api_keeps_its_error_shape(visitor):
    key = f"pp_{'a' * 8}_{'a' * 40}"
    response = visitor.get("/api/v1/projects/", headers={"Authorization": f"Bearer {key}"})
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert response.json()["error"]["code"] == "unavailable"


@pytest.mark.parametrize(
    ("is_open", "told"), [(True, {"code": TRY_AGAIN_LATER}), (False, {"status": 503})]
)
def test_a_socket_is_told_to_try_again_later(is_open, told):
    sent = []

    async def consumer(scope, receive, send):
        if is_open:
            await send({"type": "websocket.accept"})
        raise OperationalError

    async def send(message):
        sent.append(message)

    asyncio.run(sockets_excused(consumer)({}, None, send))
    assert any(told.items() <= message.items() for message in sent)


def test_a_pool_full_of_dead_connections_serves_the_next_query(reachable):
    connection.ensure_connection()
    with ExitStack() as stack:
        pids = [
            stack.enter_context(connection.pool.connection()).info.backend_pid for _ in range(8)
        ]
    pids.append(connection.connection.info.backend_pid)
    connection.close()
    with database_reach() as direct:
        direct.execute("SELECT pg_terminate_backend(p, 5000) FROM unnest(%s::int[]) p", [pids])
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        assert cursor.fetchone()[0] not in pids

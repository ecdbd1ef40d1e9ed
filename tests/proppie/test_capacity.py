import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import caches
from django.db import connection, transaction

from proppie.capacity import Room, Seats, sole_transaction, waiting, working

PATIENCE_SECONDS = 60
# More than the seats, and more than the pool's connections.
CROWD = 25


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def query(sql="SELECT 1"):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


@pytest.fixture
def threads(db):
    """They are outside the test's transaction."""
    with ThreadPoolExecutor(CROWD) as executor:
        yield executor


def test_a_full_room_refuses_and_a_failure_gives_its_place_back():
    room = Room(lambda: 1)
    with pytest.raises(ValueError), room.place() as first:
        for _ in range(2):
            with room.place() as second:
                assert first and not second
        raise ValueError
    with room.place() as again:
        assert again


def test_the_oldest_ticket_gets_the_next_seat(threads):
    seats, seated = Seats(1, stall_seconds=PATIENCE_SECONDS), []

    def sit(ticket):
        seats.take(ticket)
        seated.append(ticket)
        seats.leave()

    seats.take(1)
    for ticket in (9, 3, 7, 2):
        threads.submit(sit, ticket)
    until(lambda: seats.queued == 4)
    assert seated == []
    seats.leave()
    threads.shutdown()
    assert seated == [2, 3, 7, 9]


def test_stuck_work_does_not_keep_others_from_a_seat(threads):
    seats = Seats(1, stall_seconds=0.01)
    seats.take(1)
    threads.submit(seats.take, 2).result(PATIENCE_SECONDS)


def test_threads_that_wait_hold_no_connection_and_no_seat(threads):
    all_waiting = threading.Barrier(CROWD, timeout=15)

    @working()
    def work(_):
        query()
        with waiting():
            with working():
                query()
            holds_one = connection.connection is not None
            all_waiting.wait()
        return holds_one, query()

    assert set(threads.map(work, range(CROWD))) == {(False, 1)}


def test_a_transaction_keeps_its_connection_while_it_waits(db):
    with transaction.atomic():
        before = query("SELECT txid_current()")
        with working(), waiting():
            pass
        assert query("SELECT txid_current()") == before


def test_only_one_thread_waits_in_the_database_for_a_sole_transaction(threads):
    blocked = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    blocked += " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    arrived = []

    @working()
    def rebuild():
        arrived.append(query())
        with sole_transaction("rebuild"):
            return query(blocked)

    query("SELECT pg_advisory_lock(hashtext('rebuild'))")
    try:
        rebuilds = [threads.submit(rebuild) for _ in range(CROWD)]
        until(lambda: len(arrived) == CROWD and query(blocked))
        assert query(blocked) == 1 and not any(each.done() for each in rebuilds)
    finally:
        query("SELECT pg_advisory_unlock(hashtext('rebuild'))")
    assert {each.result(PATIENCE_SECONDS) for each in rebuilds} == {0}


def test_requests_share_their_connections_to_the_cache(services):
    def connection_id():
        return caches.create_connection("default")._cache.get_client().client_id()

    assert connection_id() == connection_id()

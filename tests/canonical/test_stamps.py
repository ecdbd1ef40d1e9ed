import psycopg
import pytest
from django.db import connection, transaction

from canonical.models import Match, Source
from canonical.stamps import until_changed


@until_changed(Source)
def names():
    return sorted(Source.objects.values_list("name", flat=True))


def other_process():
    return psycopg.connect(**connection.get_connection_params())


def source_add(other, name):
    other.execute("SET lock_timeout = '2s'")
    other.execute(
        "INSERT INTO canonical_source (name, kind, url, is_demo) VALUES (%s, 'other', '', false)",
        [name],
    )


def test_an_unchanged_table_is_not_read_again(db, django_assert_num_queries):
    first = names()
    with django_assert_num_queries(1):
        assert names() is first


def test_each_write_of_a_transaction_is_seen_and_so_is_its_rollback(db):
    Source.objects.create(name="a")
    assert names() == ["a"]
    with transaction.atomic():
        Source.objects.update(name="b")
        assert names() == ["b"]
        Source.objects.all().delete()
        assert names() == []
        transaction.set_rollback(True)
    assert names() == ["a"]


@pytest.mark.django_db(transaction=True)
def test_other_processes_writes_are_seen_as_they_commit_and_do_not_wait_for_each_other():
    with other_process() as slow, other_process() as quick:
        source_add(slow, "slow")
        source_add(quick, "quick")
        assert names() == []
        quick.commit()
        assert names() == ["quick"]
        slow.commit()
        assert names() == ["quick", "slow"]


def test_nothing_is_kept_of_a_table_that_has_no_stamp(db):
    matches = until_changed(Match)(lambda: list(Match.objects.all()))
    assert matches() is not matches()

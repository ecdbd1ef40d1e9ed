import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection


@pytest.mark.django_db(transaction=True)
def test_the_scale_report_runs_every_path_and_leaves_no_database():
    out = StringIO()
    call_command("bench", "scale", "--quick", "--json", stdout=out)
    names = [json.loads(line)["name"] for line in out.getvalue().splitlines()]
    kinds = ("search:", "rag:", "turn:", "page:", "desk:", "A model turn", "Recall@10", "Peak")
    assert all(any(name.startswith(kind) for name in names) for kind in kinds)
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_database WHERE datname LIKE 'proppie_state%'")
        assert not cursor.rowcount

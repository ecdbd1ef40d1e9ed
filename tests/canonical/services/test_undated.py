import pytest
from django.utils import timezone

from canonical.models import Conflict, Project
from tests.canonical.register import MARCH, ONE, current, load

pytestmark = pytest.mark.django_db

DATED = f"rera id,apartments,last modified\n{ONE},200,{MARCH}\n"
UNDATED = f"rera id,apartments,booked\n{ONE},150,90\n"


@pytest.mark.parametrize("files", [(DATED, UNDATED), (UNDATED, DATED)])
def test_an_undated_file_fills_gaps_and_replaces_nothing(files):
    for file in files:
        load(file)
    assert (current(ONE, "units_total"), current(ONE, "units_booked")) == (200, 90)
    assert Project.objects.get().units_total == 200
    assert load(UNDATED).status == "unchanged"


def test_the_report_says_so_and_a_date_mends_it():
    load(DATED)
    assert "(2 give way now). To let them, import it again with --as-of" in load(UNDATED).as_text()
    load(UNDATED, as_of=timezone.localdate())
    assert (current(ONE, "units_total"), Conflict.objects.count()) == (150, 0)
    assert load(UNDATED).status == "unchanged"

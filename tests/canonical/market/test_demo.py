from datetime import timedelta

from django.utils import timezone

from canonical.comparing import deeds
from canonical.market.slices import Slice
from canonical.models import MarketBlock, MarketCover, Transaction
from canonical.selectors.summaries import summary_of
from canonical.services.demo import demo_rows_remove
from tests.canonical.tools.test_compare import compare


def test_the_demo_has_a_past(demo_store):
    then = timezone.localdate() - timedelta(days=100)
    earlier, now = (
        summary_of(Slice(measure="sale_rate", is_demo=True, known_on=day)) for day in (then, None)
    )
    assert 0 < earlier.n < now.n and earlier.as_of <= then


def test_a_busy_area_does_not_crowd_out_a_deeds_own_project(demo_store, monkeypatch):
    monkeypatch.setattr(deeds, "MOST_FROM_AREA", 3)
    monkeypatch.setattr(deeds, "MOST_FROM_OWN", 3)
    sales = Transaction.objects.filter(deed="sale", left_out="", project__key="P00000000001")
    result = compare({"entity_id": f"transaction:{sales.latest('day').pk}", "k": 9})
    own = {f"transaction:{deed.pk}" for deed in sales}
    assert 3 <= len(own & {each.entity_id for each in result.comparables}) <= result.candidates <= 9


def test_removing_the_demo_removes_its_summaries(demo_store):
    assert summary_of(Slice(measure="sale_rate", is_demo=True)).n
    assert not summary_of(Slice(measure="sale_rate")).n
    demo_rows_remove()
    assert not MarketBlock.objects.exists() and not MarketCover.objects.exists()

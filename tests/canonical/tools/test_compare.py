from statistics import median

import pytest

from canonical.models import Project, Transaction
from canonical.tools.compare import compare
from proppie import catalogue
from proppie.exhibits import exhibit_open
from proppie.jsonlines import BadInputError

GREENS, COURTYARD, TOWERS = "P00000000001", "P00000000002", "P00000000003"


def test_the_nearest_projects_come_first_and_every_fact_opens(demo_store):
    result = compare({"entity_id": GREENS, "k": 4})
    scores = [each.similarity_score for each in result.comparables]
    assert len(scores) == 4 and scores == sorted(scores, reverse=True)
    assert GREENS not in [each.entity_id for each in result.comparables]
    assert result.about(result.comparables[0].entity_id).fact("pincode").value == "449001"
    for fact in result.facts:
        assert fact.unit == catalogue.get(fact.attribute).unit
        assert fact.passport.demo and exhibit_open(fact.passport.pointer)


def test_filters_narrow_the_candidates(demo_store):
    result = compare({"entity_id": GREENS, "k": 50, "filters": {"pincode": "449003"}})
    assert len(result.comparables) == Project.objects.filter(pincode="449003").count()
    assert all(each.key_diffs["location"].comparable == "449003" for each in result.comparables)


def test_a_sale_is_most_like_a_description_of_itself(demo_store):
    sales = Transaction.objects.filter(deed="sale", left_out="", rate__gt=0, place__isnull=False)
    deed = sales.latest("day")
    key = f"transaction:{deed.pk}"
    flat = {"carpet_area_sqft": deed.carpet_sqft, "price": float(deed.consideration)}
    assert compare({"place": deed.place.key, **flat}).comparables[0].entity_id == key
    others = [each.entity_id for each in compare({"entity_id": key}).comparables]
    assert len(others) == 5 and key not in others


def test_side_by_side(demo_store):
    result = compare({"entity_ids": [GREENS, "Chitravadi Courtyard", TOWERS]})
    rows = {each.key: each for each in result.dimensions}
    assert len(rows) == 10
    assert list(rows["status"].values.values()) == ["active", "active", "lapsed"]
    assert (rows["complaints"].values[COURTYARD], rows["shift"].values[COURTYARD]) == (None, 0)
    assert "status" in result.key_differences
    for row in rows.values():
        facts = {key: result.facts[index] for key, index in row.fact_indexes.items()}
        assert all(fact.value == row.values[key] for key, fact in facts.items())
        assert len({fact.attribute for fact in facts.values()}) == 1


def test_a_blank_is_no_difference(demo_store):
    assert "complaints" not in compare({"entity_ids": [TOWERS, COURTYARD]}).key_differences


def test_a_quote_is_placed_among_the_projects_own_sales(demo_store):
    request = {"entity_id": GREENS, "quoted_price": 6_900_000, "carpet_area_sqft": 750, "k": 0}
    result = compare(request)
    position, sample = result.position, result.fact("registered_rate_median").sample
    sales = Transaction.objects.filter(project__key=GREENS, deed="sale", left_out="", rate__gt=0)
    rates = list(sales.filter(day__gte=sample.start).values_list("rate", flat=True))
    assert (position.basis, position.scope, position.quoted) == (
        "registered sales",
        "project",
        9200,
    )
    assert (position.n, position.median) == (len(rates), round(median(rates)))
    assert position.percentile == round(100 * sum(rate < 9200 for rate in rates) / len(rates))


def test_a_price_with_bedrooms_is_set_against_asking_prices(demo_store):
    result = compare({"place": "Rupakwadi", "quoted_price": 100_000, "bedrooms": 2})
    assert (result.position.basis, result.position.percentile) == ("asking prices", 1)
    assert result.fact("quote_gap").qualifier == "below"


def test_a_real_place_never_borrows_demo_prices(demo_store):
    result = compare({"place": "Wakad", "quoted_price": 8_000_000, "carpet_area_sqft": 700})
    assert (result.position, result.comparables) == (None, [])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "give one of"),
        ({"entity_ids": [GREENS]}, "two to five"),
        ({"entity_ids": [GREENS, "Kalpit Greens"]}, "the same project"),
        ({"entity_ids": [GREENS, "Rupakwadi"]}, "Only projects"),
        ({"entity_id": "transaction:x"}, "No transaction"),
        ({"entity_id": "Rupakwadi"}, "Describe a flat"),
        ({"entity_id": "Mrugjal Realty"}, "is a developer"),
        ({"entity_id": GREENS, "k": 51}, "k must be less than or equal to 50"),
    ],
)
def test_bad_input_names_its_cause(demo_store, given, cause):
    with pytest.raises(BadInputError, match=cause):
        compare(given)


def test_real_comparables_share_the_pincode(real_store):
    result = compare({"entity_id": "P52100000501"})
    assert result.candidates > 11_000
    assert len({fact.value for fact in result.facts if fact.attribute == "pincode"}) == 1

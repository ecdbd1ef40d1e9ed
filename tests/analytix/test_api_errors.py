import pytest
from django.db import connection

from tests.analytix.calling import endpoints, refusal
from tests.keys import keyed_client

JSON = "application/json"


@pytest.fixture
def api(db):
    return keyed_client()


@pytest.mark.parametrize(
    ("body", "kind", "expected"),
    [
        ('{"city": ', JSON, (400, "bad_json")),
        (b"\xff\xfe\xfd", JSON, (400, "bad_json")),
        ('{"property_value": NaN}', JSON, (400, "bad_json")),
        ('{"property_value": 1e999}', JSON, (400, "bad_json")),
        ('{"property_value": ' + "9" * 5_000 + "}", JSON, (400, "bad_json")),
        ('{"city": "a\\u0000"}', JSON, (400, "bad_json")),
        ('{"\\ud800": 1}', JSON, (400, "bad_json")),
        ("[" * 21 + "]" * 21, JSON, (400, "too_deep")),
        ("[" * 60_000, JSON, (400, "too_deep")),
        (" " * 70_000, JSON, (413, "too_large")),
        ("city=Pune", "application/x-www-form-urlencoded", (415, "unsupported_media_type")),
        ("[]", JSON, (400, "invalid")),
        ("null", JSON, (400, "invalid")),
        ('{"property_value": "dear"}', JSON, (400, "invalid")),
        ('{"property_value": -1}', JSON, (400, "invalid")),
        ('{"city": "Pune"}', JSON, (422, "unanswerable")),
        ('{"city": "Atlantis", "property_value": 1}', JSON, (422, "unanswerable")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_bodies(api, body, kind, expected):
    assert refusal(api.post("/api/v1/costs/", body, kind)) == expected


@pytest.mark.parametrize(
    ("path", "expected", "says"),
    [
        ("/api/v1/nothing/", (404, "not_found"), "/api/docs/"),
        ("/api/v2/a%0Ab", (404, "not_found"), "/api/docs/"),
        ("/api/v1/widgets/nothing/", (404, "not_found"), "price_trend"),
        ("/api/v1/projects/a%00b/", (404, "not_found"), "NUL"),
        ("/api/v1/costs/", (405, "method_not_allowed"), "GET"),
        ("/api/v1/projects/?distrct=Pune", (400, "invalid"), "Did you mean district?"),
        ("/api/v1/projects/?district=", (400, "invalid"), "empty"),
        ("/api/v1/projects/?district=a&district=b", (400, "invalid"), "once"),
        ("/api/v1/projects/?name=a%00", (400, "invalid"), "NUL"),
        ("/api/v1/projects/?name=" + "a" * 501, (400, "invalid"), "500"),
        ("/api/v1/projects/?demo=perhaps", (400, "invalid"), "demo"),
        ("/api/v1/projects/?page_size=501", (400, "invalid"), "500"),
        ("/api/v1/projects/?format=xml", (400, "invalid"), "csv"),
        ("/api/v1/projects/?cursor=é", (422, "unanswerable"), "next"),
        ("/api/v1/projects/?district=Atlantis", (422, "unanswerable"), "district: No place"),
        ("/api/v1/projects/?" + "a=1&" * 6_001, (413, "too_large"), "parameters"),
        ("/api/v1/transactions/?date_from=03/04/2025", (400, "invalid"), "YYYY-MM-DD"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_bad_requests(api, path, expected, says):
    response = api.get(path)
    assert refusal(response) == expected
    assert says in response.json()["error"]["message"]


def test_every_operation_refuses_an_unknown_parameter_and_an_unknown_type(api):
    for endpoint in endpoints():
        response = endpoint.call(api, {"colour": "red"})
        assert [each["field"] for each in response.json()["error"]["fields"]] == ["colour"]
        response = endpoint.call(api, headers={"Accept": "application/xml"})
        assert refusal(response) == (406, "not_acceptable"), endpoint


def test_a_body_as_powershell_writes_it_and_a_path_without_its_slash(api):
    body = '{"city": "पुणे", "property_value": 8000000}'
    answers = [
        api.generic("POST", path, body.encode(encoding), JSON).json()["total"]
        for path, encoding in [
            ("/api/v1/costs/", "utf-8"),
            ("/api/v1/costs/", "utf-16"),
            ("/api/v1/costs", "utf-8-sig"),
        ]
    ]
    assert answers == [answers[0]] * 3


def test_errors_are_in_english_whatever_is_asked(api):
    response = api.get("/api/v1/transactions/?deed=x", headers={"Accept-Language": "mr"})
    assert "Select a valid choice" in response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [("admin_shutdown", (503, "unavailable")), ("division_by_zero", (500, "server_error"))],
)
def test_a_failing_database(api, caplog, code, expected):
    with connection.cursor() as cursor:
        cursor.execute(f"""
            CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN RAISE 'an inner detail' USING ERRCODE = '{code}'; END $$;
            CREATE TRIGGER fail BEFORE INSERT ON analytix_meter EXECUTE FUNCTION fail()
        """)
    response = api.get("/api/v1/widgets/")
    assert refusal(response) == expected
    assert ("Retry-After" in response) == (response.status_code == 503)
    assert response["X-Trace-Id"]
    assert "an inner detail" in caplog.text
    assert "an inner detail" not in response.text

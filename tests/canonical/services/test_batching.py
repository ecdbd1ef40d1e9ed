"""How much is read or written at a time never changes what is stored, nor what is reported."""

import gzip
import json
from datetime import date, timedelta
from random import Random

import pytest
from django.db import transaction

from canonical.models import Entity, Listing, Match, Record, SourceFile, Transaction
from canonical.parsing import limits
from canonical.services.refresh import store_refresh
from tests.canonical.register import JANUARY, LATER, MARCH, as_csv, load, store_content
from tests.canonical.services.test_imports import run

pytestmark = pytest.mark.django_db

NAMES = ("Namuna Greens", "Namunna Greens", "NAMUNA-GREENS", "Kalpit Court", "नमुना पार्क")
FIRMS = ("Namuna Homes LLP", "Namuna Homes Pvt Ltd", "NAMUNAHOMES LLP", "Kalpit Builders")
PINCODES = ("411057", "411038", "411014", "411004", "411045", "")
PLACES = ("Wakad", "Kothrud", "Baner", "Namunawadi", "")


def files(random):
    """Messy files of several kinds, drawn from so few values that their rows often collide."""
    pick = random.choice

    def day():
        return f"{date(2023, 3, 1) + timedelta(pick((1, 2, 20))):%d/%m/%Y}"

    def number():
        return f"P9990000000{random.randrange(6)}"

    kinds = {
        "rera id,project name,promoter,pincode,apartments,project area,last modified,lat,lon": lambda: [  # noqa: E501
            *(pick((number(), number(), "")), pick(NAMES), pick(FIRMS), pick(PINCODES)),
            *(pick((10, 20, "many")), pick(("1.234", "12,5")), day(), "18,55", "73,85"),
        ],
        "projectId,projectName,statusName,pinCode": lambda: [
            *(random.randrange(8), pick(NAMES), pick(("Lapsed", "Active")), pick(PINCODES))
        ],
        "projectId,projectName,buildingNameNumber,totalUnitCount": lambda: [
            *(random.randrange(3), pick(NAMES), pick("AB"), random.randint(1, 3))
        ],
        "Doc No,Doc Name,Registration Date,Consideration,Village,Seller,Property Description": lambda: [  # noqa: E501
            *(random.randrange(3), "Sale", day(), pick((5_000_000, "x")), pick(PLACES[:2])),
            *(pick(("A B", "C D")), 'सदनिका "4",\r\nक्षेत्र 50 चौ.मी. कारपेट'),
        ],
        "locality,price,bedrooms": lambda: [pick(PLACES), pick((9_000, 20_000, 30_000, 0)), 2],
        "entity,attribute,value,as_of": lambda: [
            *(number(), pick(("land_area", "colour")), pick(("1.234", "12,5")), day())
        ],
    }
    for header, row in kinds.items():
        names, rows = header.split(","), [row() for _ in range(24)]
        if random.random() < 0.3:
            lines = (json.dumps(dict(zip(names, each, strict=True))) for each in rows)
            yield pick(("{}", "[{}]")).format(",\n".join(lines)).encode()
        else:
            rows.insert(random.randrange(24), names)
            rows.insert(random.randrange(24), [*row(), "extra"])
            text = as_csv([["A title"], names, *rows]).decode() + '1,"open,2\nThe end\n'
            yield text.encode(pick(("utf-8", "utf-16")))


def market_content():
    tables = [
        SourceFile.objects.values_list("sha256", "digest"),
        Record.objects.values_list("line", "cells", "digest"),
        Transaction.objects.values_list("record__digest", "place", "fingerprint", "left_out"),
        Listing.objects.values_list("record__digest", "place", "fingerprint", "offer", "left_out"),
    ]
    return [sorted(map(repr, table)) for table in tables]


def outcome(seed):
    random = Random(seed)
    with transaction.atomic():
        reports = [load(file, as_of=random.choice((MARCH, LATER))) for file in files(random)]
        result = [report.as_json() for report in reports], store_content(), market_content()
        transaction.set_rollback(True)
    return result


@pytest.mark.parametrize(("seed", "rows", "piece"), [(1, 2, 7), (2, 5, 61), (3, 3, 256)])
def test_tiny_batches_give_what_one_batch_gives(seed, rows, piece, monkeypatch):
    whole = outcome(seed)
    assert len({report["kind"] for report in whole[0]}) == 5
    assert all(whole[1]) and all(whole[2])
    monkeypatch.setattr(limits, "BATCH_ROWS", rows)
    monkeypatch.setattr(limits, "PIECE_BYTES", piece)
    assert outcome(seed) == whole


@pytest.mark.parametrize("seed", range(3))
def test_linking_after_each_row_gives_what_linking_everything_gives(seed):
    random = Random(seed)
    for _ in range(14):
        number = random.choice(("", "", f"P9990000000{random.randrange(4)}"))
        cells = [random.choice(each) for each in (("", "7", "8"), NAMES[:3], FIRMS, PINCODES[-3:])]
        header = ["rera id", "project id", "project name", "promoter", "pincode"]
        load(as_csv([header, [number, *cells]]), as_of=random.choice((JANUARY, MARCH, LATER)))
    stepwise = store_content()
    assert Match.objects.filter(entity__kind="project").exists()
    Match.objects.all().delete()
    Entity.objects.update(stem="", merged_into=None)
    everything = Entity.objects.exclude(kind="place").values_list("pk", flat=True)
    store_refresh(kinds=["match"], entity_ids=everything)
    assert store_content() == stepwise


def test_the_last_row_settles_the_encoding_and_the_dates_of_the_first(monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 2)
    monkeypatch.setattr(limits, "PIECE_BYTES", 64)
    rows = [[f"P999{n:08}", "Namuna", "03/04/2022"] for n in range(9)]
    rows.append(["P99900000009", "Café", "12/28/2022"])
    load(as_csv([["rera id", "project name", "registration date"], *rows], "cp1252"))
    assert Entity.objects.get(key="P99900000000").project.registration_date == date(2022, 3, 4)
    assert Entity.objects.get(key="P99900000009").name == "Café"


def test_every_rejected_row_is_listed_however_many(tmp_path):
    content = "locality,price,bedrooms\nWakad,20000,2\n" + "Wakad,0,2\n" * 1_500
    (tmp_path / "rents.csv").write_text(content)
    (report,), _ = run(tmp_path / "rents.csv")
    assert [each["line"] for each in report["rejected"]] == list(range(3, 1_503))
    kept = load(content).as_json()
    assert (len(kept["rejected"]), kept["rows_rejected"]) == (1_000, 1_500)


def test_only_a_table_that_streams_may_pass_the_limit_on_what_is_held_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 500)
    monkeypatch.setattr(limits, "PIECE_BYTES", 100)
    monkeypatch.setattr(limits, "STREAMED_BYTES", 100_000)
    rows = [{"locality": "Wakad", "price": 20_000 + n, "bedrooms": 2} for n in range(50)]
    table = as_csv([list(rows[0]), *(row.values() for row in rows)])
    contents = {
        "a.csv": table,
        "b.csv.gz": gzip.compress(table),
        "c.jsonl": "\n".join(map(json.dumps, rows)).encode(),
        "d.json": json.dumps({"data": rows}).encode(),
        "e.csv.gz": gzip.compress(table + b"\n" * 90_000),
        "f.csv": table * 200,
        "g.json": json.dumps(rows).encode()[:-1],
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    reports, _ = run(tmp_path)
    assert [report["rows"] for report in reports[:3]] == [50, 50, 50]
    causes = ("save it as CSV", "expands to more than", "larger than", "never closed")
    assert all(cause in report["error"] for cause, report in zip(causes, reports[3:], strict=True))


def test_a_line_without_end_costs_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "PIECE_BYTES", 50_000)
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 120_000)
    report = load(f"locality,price,bedrooms\r\n{'a,' * 200_000}\r\nWakad,20000,2\r\n")
    assert report.rejected == [{"line": 2, "cause": "it is longer than 100,000 characters"}]
    assert Record.objects.get().line == 3

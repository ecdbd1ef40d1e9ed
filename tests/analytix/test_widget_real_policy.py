"""The policy feed equals what the real GRs' own texts and index say."""

from canonical.services.imports import locations_import
from tests.analytix import real_files as files
from tests.analytix.asking import assert_drills_reproduce, widget


def test_the_feed_lists_the_grs_that_name_the_place(db, real_data):
    folder = real_data / "gr"
    index = [row for row in files.table(folder / "index.csv") if row["mr_file"]]
    naming = [row for row in index if "हिंजवडी" in (folder / row["mr_file"]).read_text("utf-8")]
    others = [row for row in index if row["department"] == "Housing Department"][:3]
    texts = [
        str(folder / row[f"{tongue}_file"]) for row in naming + others for tongue in ("mr", "en")
    ]
    list(locations_import(locations=texts, actor="test"))
    dated = sorted(((files.day(r["date"], "%d-%m-%Y"), r["code"]) for r in naming), reverse=True)

    def feed(**query):
        result = widget("policy_feed", micromarket="Hinjewadi", **query)
        return [(row.date, row.key) for row in result.data]

    assert len(dated) > 1 and feed() == dated
    assert feed(known_on=dated[1][0]) == dated[1:]
    assert feed(start=dated[0][0]) == dated[:1]
    assert_drills_reproduce("policy_feed", micromarket="Hinjewadi")

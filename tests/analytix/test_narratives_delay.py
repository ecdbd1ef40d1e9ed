from datetime import date

import pytest

from analytix.narratives.delay.slips import slips_of
from analytix.narratives.services import delay_narrate
from canonical.models import Entity, Project
from canonical.selectors.track_records import project_records
from compliance.models import Flag
from documents.parsers.kinds import Details
from documents.services.library import document_store
from proppie.drafts import Style
from proppie.exhibits import exhibit_open
from proppie.jsonlines import BadInputError
from tests.canonical.register import as_csv, load

EARLIER, LATER = date(2024, 1, 13), date(2024, 9, 1)
HEADER = [
    *("district", "rera_id", "project_name", "promoter_name", "proposed_date_of_completion"),
    *("extended_date_of_completion", "number_of_appartments", "number_of_booked_appartments"),
]


def key(number):
    return f"P999000000{number:02}"


def row(number, extended):
    promoter = "Namuna Homes LLP" if number in (9, 21) else f"Udaharan {number} Builders LLP"
    return ["Pune", key(number), f"Namuna {number}", promoter, "2021-06-30", extended, 100, 40]


@pytest.fixture
def register(db):
    """All were due in June 2021, so 12 months are excused. Project n has slipped n - 12 more."""
    ends = [f"{2021 + (5 + n) // 12}-{(5 + n) % 12 + 1:02}-28" if n else "" for n in range(24)]
    load(as_csv([HEADER, *(row(n, end) for n, end in enumerate(ends))]), "a.csv", as_of=EARLIER)


def tell(**query):
    told = delay_narrate(query=query, actor="test")
    assert not Flag.objects.exists() and "couldn’t verify" not in told.text, told.text
    return told


def fact_of(told, attribute):
    return next(c.fact for c in told.answer.citations.values() if c.fact.attribute == attribute)


def test_slippage_is_split_and_ranked_among_named_peers(register):
    told = tell(project=key(21))
    slippage, standing = told.figures.slippage, told.figures.standing
    assert (slippage.months, slippage.blanket_months, slippage.net_months) == (21, 12, 9)
    assert (standing.percentile, standing.n) == (round(100 * 21.5 / 24), 24)
    assert standing.unslipped_percent == round(100 * 13 / 24)
    assert "among projects in Pune district first due in 2021" in told.text
    assert "not proof of delay" in told.text
    peers = exhibit_open(fact_of(told, "slippage_percentile").passport.pointer).context["rows"]
    assert [each[2] for each in peers] == [str(max(0, n - 12)) for n in range(24)]


def test_what_is_missing_is_unknown_and_not_zero(register):
    figures = tell(project=key(3)).figures
    assert (figures.status, figures.complaints, figures.elapsed_percent) == (None, None, None)
    assert "I don’t know the number of complaints." in figures.unknown


def test_a_file_that_lists_no_extensions_cannot_show_that_there_were_none(db):
    load(as_csv([HEADER[:5], row(1, "")[:5]]), as_of=EARLIER)
    figures = tell(project=key(1)).figures
    assert (figures.slippage, figures.standing) == (None, None)
    assert "whether the completion date has moved" in figures.unknown[0]


def test_a_revision_at_registration_is_not_slippage_and_is_not_hidden(db):
    header = [*HEADER, "revised_proposed_date_of_completion", "project_status"]
    ongoing = [*row(1, ""), "2023-06-30", "On-Going Project"]
    load(as_csv([header, ongoing, [*row(2, "2022-06-30"), "", "New Project"]]), as_of=EARLIER)
    told = tell(project=key(1))
    assert told.figures.slippage.months == 0 and "the shift is 24 months" in told.text


def test_a_later_filing_changes_today_and_not_what_was_known_before(register):
    before = tell(project=key(14)).figures
    later = [row(14, "2026-06-30"), row(15, "2026-06-30")]
    load(as_csv([HEADER, *later]), "b.csv", as_of=LATER)
    now, then = tell(project=key(14)).figures, tell(project=key(14), known_on="2024-08-31")
    assert (now.slippage.months, now.standing.percentile) == (60, round(100 * 23 / 24))
    assert [each.date for each in now.timeline][1:] == [date(2022, 8, 28), date(2026, 6, 30)]
    assert then.figures == before
    assert max(each.as_of for each in then.citations if each.as_of) == EARLIER
    with pytest.raises(BadInputError, match="no record of Namuna 14"):
        tell(project=key(14), known_on="2023-01-01")


def test_a_developer_is_averaged_and_opens_on_its_projects(register):
    told = tell(developer="Namuna Homes")
    slippage = told.figures.slippage
    assert (slippage.months, slippage.blanket_months, slippage.net_months) == (15, 10.5, 4.5)
    assert (told.figures.companies, told.figures.statuses) == (["Namuna Homes LLP"], {"unknown": 2})
    # Fifteen of the other 22 have a net slippage of four months or less.
    assert told.figures.standing.percentile == round(100 * 16.5 / 23)
    rows = exhibit_open(fact_of(told, "slippage_net").passport.pointer).context["rows"]
    assert [(each[1], each[5]) for each in rows] == [(key(21), "9"), (key(9), "0")]


def test_a_brand_names_its_companies_and_counts_once_among_its_peers(register):
    figures = tell(developer="Udaharan").figures
    assert (len(figures.companies), figures.standing) == (22, None)
    assert any("matched them by name" in each for each in figures.unknown)


def test_an_order_is_listed_only_once_it_is_known_and_never_as_a_cause(register):
    text = b"Order of the Authority. The complaint is disposed of with these directions."
    details = Details(title="Order in a sample complaint", doc_type="order", date=date(2024, 6, 1))
    named = [Entity.objects.get(key=key(21))]
    document_store(name="order.txt", content=text, details=details, entities=named)
    told = tell(project=key(21))
    assert fact_of(told, "order_date").value == date(2024, 6, 1)
    assert "can’t tell whether any of these had an effect" in told.text
    assert "sample complaint" not in tell(project=key(21), known_on="2024-05-31").text


def test_a_lapsed_project_says_so_first_and_is_not_ranked(demo_store):
    told = tell(project="Mrugjal Towers")
    assert told.answer.parts[0].style == Style.WARNING and "lapsed" in told.text.split("\n")[0]
    assert told.is_demo and told.figures.standing is None


def test_bookings_stand_beside_the_time_gone_when_they_were_reported(demo_store):
    told = tell(project="Kalpit Greens")
    project, day = Project.objects.get(rera_number=told.figures.key), fact_of(told, "booked_share")
    gone = day.passport.as_of - project.registration_date
    whole = project.completion_date - project.registration_date
    assert told.figures.elapsed_percent == round(100 * gone / whole)
    assert "when bookings were counted" in told.text and "when progress was reported" in told.text


def test_no_sentence_is_stopped_for_the_demo_developers(demo_store):
    for developer in Entity.objects.filter(kind="developer", merged_into=None)[:6]:
        assert tell(developer=developer.key).figures.projects


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({}, "give a project or a developer"),
        ({"project": "a", "developer": "b"}, "not both"),
        ({"project": "Nowhere Heights"}, "no project is known"),
        ({"developer": "Nobody At All"}, "no developer is known"),
        ({"project": "a", "known_on": "2999-01-01"}, "future"),
        ({"project": "a\0"}, "NUL"),
    ],
)
def test_bad_input_names_its_cause(db, query, cause):
    with pytest.raises(BadInputError, match=cause):
        tell(**query)


def test_real_slippage_is_the_one_that_scores_use_and_is_told_whole(real_store):
    projects = Project.objects.filter(district="Nashik")
    scored = {each.id: each.slip for each in project_records(projects) if each.slip is not None}
    slips = slips_of(list(projects.values_list("pk", flat=True)), known_on=None)
    assert len(scored) > 1000 and {pk: slip.net for pk, slip in slips.items()} == scored
    for project in projects.exclude(developer=None).order_by("rera_number")[:2000:250]:
        tell(project=project.entity.key)
        tell(developer=project.developer.key)

from datetime import date
from itertools import permutations

import pytest
from django.db import transaction
from django.forms import model_to_dict

from canonical.models import Observation, Place, SourceFile
from canonical.selectors.readings import dossier_of
from canonical.services.imports import locations_import
from canonical.services.sources import source_file_pieces
from documents.models.library import Document
from documents.models.resolutions import Resolution
from documents.services.resolution_analysis import resolution_overrule, resolutions_catch_up

CODE = "202404021122334425"
TITLE = "वाकड येथील उड्डाणपूल प्रकल्पास मान्यता देण्याबाबत"
DECISION = "वाकड येथील उड्डाणपूल प्रकल्पास प्रशासकीय मान्यता देण्यात येत आहे."
LISTING = (
    "code,department,date,title,url\n"
    f"{CODE},Urban Development Department,14-03-2024,Approval of a flyover,https://gr.example/a..pdf\n"
)


def state():
    resolution = Resolution.objects.get()
    ids = ["id", "source", "text", "english", "scan", "pdf", "quoted"]
    return (
        model_to_dict(resolution, exclude=ids),
        resolution.pdf.sha256,
        sorted(resolution.places.values_list("place", "part", "page")),
        sorted(Document.objects.values_list("sha256", "is_machine_translated", "date", "title")),
    )


def places(code=CODE):
    return {naming.place.entity.name for naming in Resolution.objects.get(code=code).places.all()}


def test_the_pieces_make_one_gr_in_any_order(imported, gr_text, english_gr, pdf_of):
    files = {
        "index.csv": LISTING,
        f"{CODE}.pdf.mr.txt": gr_text(TITLE, DECISION),
        f"{CODE}.pdf.en.txt": english_gr(),
        f"{CODE}.pdf": pdf_of(english_gr()),
    }
    states = []
    for order in list(permutations(files))[::5]:
        with transaction.atomic():
            for name in order:
                imported(name, files[name])
            assert {imported(name, files[name]).status for name in order} == {"unchanged"}
            states.append(state())
            transaction.set_rollback(True)

    assert all(other == states[0] for other in states)
    fields, _, _, documents = states[0]
    assert (fields["title"], fields["title_mr"]) == ("Approval of a flyover", TITLE)
    assert (fields["summary"], fields["summary_page"]) == (DECISION, 2)
    assert (fields["date"], fields["method"]) == (date(2024, 3, 14), "rules/1")
    assert sorted(document[1] for document in documents) == [False, True]


def test_the_pdf_is_kept_as_the_original(imported, gr_text, pdf_of):
    imported(f"{CODE}.pdf.mr.txt", gr_text(TITLE, DECISION))
    imported(f"{CODE}.pdf", pdf := pdf_of("Any words"))

    assert b"".join(source_file_pieces(file=Resolution.objects.get().pdf, actor="test")) == pdf
    assert "damaged" in imported(f"{CODE}.pdf", b"%PDF-1.4 cut short", refused=True).error


def test_an_index_brings_its_files_and_leaves_a_bad_one_to_be_refused(db, tmp_path, gr_text):
    (tmp_path / "index.csv").write_text(
        f"code,department,title,mr_file,pdf_file\n{CODE},Housing,A flyover,a.txt,{CODE}.pdf\n"
    )
    (tmp_path / "a.txt").write_text(gr_text(TITLE, DECISION))
    (tmp_path / f"{CODE}.pdf").write_bytes(b"%PDF-1.4 cut short")

    reports = list(locations_import(locations=[str(tmp_path)], actor="test"))

    assert [report.status for report in reports] == ["imported", "refused"]
    assert Resolution.objects.get().summary == DECISION


def test_a_lone_text_has_its_code_in_its_body_or_none(imported, gr_text):
    imported("download.txt", gr_text(TITLE, DECISION, code=CODE).encode("utf-16"))
    report = imported("other.txt", gr_text(TITLE, DECISION))

    assert places() == {"Wakad"}
    assert "No GR code" in report.notes[0]
    assert Resolution.objects.filter(code__startswith="uncoded-", date=date(2024, 3, 14)).exists()


def test_a_lone_pdf_is_known_by_its_content(imported, english_gr, pdf_of):
    imported("download.pdf", pdf_of(english_gr(CODE)))

    resolution = Resolution.objects.get(code=CODE)
    assert (resolution.department, resolution.impact) == ("Public Works Department", "positive")
    assert resolution.summary.startswith("Approval is hereby given")
    assert resolution.pdf.name == "download.pdf"


def test_machine_made_english_is_never_quoted(imported, english_gr):
    imported(f"{CODE}.pdf.en.txt", english_gr())

    resolution = Resolution.objects.get()
    assert (resolution.summary, resolution.is_title_machine_made) == ("", True)
    assert places() == {"Wakad"}


def test_a_saved_portal_page(imported):
    imported(
        "page.html",
        "<html><table><tr><th>Department Name<th>Title<th>Unique Code<th>G.R. Date<th>Download"
        f"<tr><td>Revenue Department<td>Stamp duty amnesty<td>{CODE}<td>01-04-2024"
        f'<td><a href="../Site/{CODE}.pdf"><img src="i.png"></a></table></html>',
    )

    resolution = Resolution.objects.get()
    assert resolution.url == f"https://gr.maharashtra.gov.in/Site/{CODE}.pdf"
    assert (resolution.date, resolution.is_statewide) == (date(2024, 4, 1), True)
    assert resolution.department == "Revenue and Forest Department"


def test_a_listing_that_a_spreadsheet_saved(imported):
    report = imported(
        "grs.csv",
        "Unique Code;Title;G.R. Date;Download\n"
        f"2.02404E+17;Ring road;4/2/2024;https://gr.example/{CODE}.pdf\n"
        "2.02405E+17;Lost for good;5/2/2024;\n",
    )

    assert list(Resolution.objects.values_list("code", "date")) == [(CODE, date(2024, 4, 2))]
    assert "save the column as text" in report.rejected[0]["cause"]


@pytest.mark.parametrize(
    ("title", "decision", "expected"),
    [
        ("सोलापूर शहरातील जुना पुणे नाका येथील रस्ता", "रस्त्यास मान्यता", {"Solapur"}),
        ("बुलढाणा जिल्ह्यातील पाणीपुरवठा योजना", "चिखली येथील योजनेस मान्यता", {"Buldhana"}),
        ("मुंबई महानगरपालिका अधिनियम, १८८८ नुसार सूट", "सूट", set()),
        ("जमीन परतावा", "हिंजवडीतील व Wakad येथील जमिनींना परतावा", {"Hinjewadi", "Wakad"}),
    ],
)
def test_places_that_only_seem_to_be_named(imported, gr_text, title, decision, expected):
    imported(f"{CODE}.txt", gr_text(title, f"{decision} देण्यात येत आहे."))

    assert places() == expected


def test_an_adverse_gr_is_observed_until_staff_overrule_it(imported, gr_text):
    stopped = "वाकड येथील उड्डाणपूल प्रकल्पाची मान्यता रद्द करण्यात येत आहे."
    imported(f"{CODE}.txt", gr_text("उड्डाणपूल रद्द करण्याबाबत", stopped, preamble="बाणेर येथील"))
    imported("index.csv", LISTING.replace("Approval", "Cancellation"))

    observed = Observation.objects.get(attribute="gr_adverse")
    assert (observed.entity.key, observed.qualifier) == ("place:wakad", CODE)
    assert (observed.text, observed.as_of) == ("Cancellation of a flyover", date(2024, 3, 14))
    fact = dossier_of(Place.objects.get(pk=observed.entity_id).entity).fact_of(observed)
    assert fact.passport.locator == f"GR {CODE}, page 2"

    resolution = Resolution.objects.get()
    resolution.impact = "unclear"
    resolution_overrule(resolution=resolution, actor="test")
    imported("index.csv", LISTING.replace("Approval", "Scrapping"))

    assert Resolution.objects.values_list("impact", "method").get() == ("unclear", "staff")
    assert not Observation.objects.exists()
    assert not SourceFile.objects.filter(kind="gr-adverse").exists()


def test_a_new_method_classifies_again(imported):
    imported("index.csv", LISTING)
    Resolution.objects.update(method="rules/0", impact="unclear")

    assert (resolutions_catch_up(), resolutions_catch_up()) == (1, 0)
    assert Resolution.objects.get().impact == "positive"


def test_a_fictional_gr_cannot_take_a_real_code(imported):
    imported("index.csv", LISTING)

    assert "never mix" in imported("index.csv", LISTING, demo=True, refused=True).error

from django.utils import timezone

from canonical.services.imports import bytes_import
from tests.broker.talking import ask, cited

PROJECTS = """rera_id,project_name,promoter_name,district,pincode
P52100099991,Zarokha Heights,Vexmora Homes LLP,Pune,411057
P52100099992,Zarokha Gardens,Vexmora Homes LLP,Pune,411057
P52100099993,Ambar Court,Vexmora Towers Private Limited,Pune,411057
"""


def imported(name, text):
    report = bytes_import(name=name, data=text.encode(), actor="test")
    assert report.status == "imported", report.as_text()


def test_what_is_said_of_any_of_a_brands_companies_is_told_under_that_companys_name(db):
    imported("projects.csv", PROJECTS)
    said = "Vexmora Towers Private Limited gave possession very late"
    imported("reviews.csv", f"date,source,text\n{timezone.localdate()},A forum,{said}\n")
    answer = ask("What do people say about the builder Vexmora?")
    counted = {(fact.subject.name, fact.value) for fact in cited(answer, "mention_count")}
    assert counted == {("Vexmora Towers Private Limited", 1)}

from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError

from compliance.models import Generation, PromptVersion
from compliance.services.prompts import prompt_for, prompt_withdraw
from compliance.services.roles import COMPLIANCE
from tests.desk import Staff, said, texts

NAME = "honest_broker"
ADD = f"/admin/compliance/promptversion/add/?name={NAME}"


@pytest.fixture
def second(demo_store):
    return Staff("second", COMPLIANCE)


def live():
    return prompt_for(name=NAME, owner=None)


def propose(staff, addition=" Be brief."):
    text = staff.read("compliance_promptversion_add", name=NAME).css_first("textarea").text()
    fields = {"text": text.replace("\n", "\r\n") + addition, "reason": "Shorter", "share": 100}
    return staff.client.post(ADD, fields, follow=True)


def decide(staff, decision, version, **fields):
    return said(staff.post(f"compliance_promptversion_{decision}", version.pk, **fields))


def test_a_proposal_starts_from_the_live_text_and_shows_only_its_change(officer):
    assert "This is the live text" in propose(officer, addition="").text
    version = propose(officer).context["version"]
    page = officer.read("compliance_promptversion_change", version.pk)
    assert (texts(page, "ins"), texts(page, "del")) == (["Be brief."], [])
    assert "unchanged words" in texts(page, ".diff summary")[0]
    assert live().number == 1


def test_only_a_second_person_with_sign_off_approves(officer):
    version = propose(officer).context["version"]
    writer = Staff("writer", permissions="view_promptversion add_promptversion")
    assert "second person" in decide(officer, "approve", version, share=100)
    for decision in ("approve", "retire"):
        response = writer.post(f"compliance_promptversion_{decision}", version.pk, share=100)
        assert response.status_code == 403
    assert "only your own" in decide(writer, "withdraw", version)
    assert live().number == 1
    assert "Retired" in decide(officer, "withdraw", version)


def test_a_proposal_that_was_approved_meanwhile_cannot_be_withdrawn(officer, second):
    version = propose(officer).context["version"]
    decide(second, "approve", version, share=20)
    with pytest.raises(ValidationError, match="before its sign-off"):
        prompt_withdraw(version=version, actor=version.author)
    assert PromptVersion.objects.get(status="trial") == version


def test_trial_promote_and_roll_back(officer, second):
    first, version = live(), propose(officer).context["version"]
    assert "greater than or equal to 1" in decide(second, "approve", version, share=0)
    decide(second, "approve", version, share=20)
    assert PromptVersion.objects.get(status="trial").share == 20
    decide(second, "approve", version, share=100)
    assert live() == version
    assert "approving another" in decide(second, "retire", version)
    page = officer.read("compliance_promptversion_change", first.pk)
    assert "Roll back to this version" in texts(page, "button")
    decide(officer, "approve", first, share=100)
    assert live() == first


def test_a_trial_is_compared_with_the_live_version_over_the_same_days(officer, second):
    def generate(count, **fields):
        fields = {"sentences": 4, "outcome": "verified"} | fields
        Generation.objects.bulk_create(Generation(trace_id=uuid4(), **fields) for _ in range(count))

    version = propose(officer).context["version"]
    generate(7, prompt=live())
    decide(second, "approve", version, share=50)
    generate(40, prompt=live(), was_helpful=True)
    generate(10, prompt=version)
    generate(10, prompt=version, outcome="retried", miscited=1)
    generate(5, prompt=version, writer="cache")
    generate(5, prompt=version, outcome="unavailable")
    cells = texts(officer.read("compliance_promptversion_change", version.pk), ".compared td")
    assert cells[0] == cells[2] == "100.0%91.2% to 100.0%, n = 40"
    assert cells[3:] == [
        "50.0% worse29.9% to 70.1%, n = 20",
        "87.5% worse78.5% to 93.1%, n = 80",
        "No data",
    ]

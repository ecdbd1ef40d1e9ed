import json
from io import StringIO

import pytest
from django.core.management import CommandError

from compliance.models import Flag, KeptAnswer
from documents.services.translations import TranslationRefusedError, text_translate
from tests.answering import answering, command, items_in

pytestmark = pytest.mark.django_db

MARATHI = "P00000000001 मधील ६५ चौ.मी. सदनिकेची किंमत १४ मार्च २०२४ रोजी ८५.५ लाख होती, आता {f3} आहे."
ENGLISH = "In ⟦A⟧, a flat of ⟦B⟧ sq m cost ⟦E⟧ lakh on ⟦C⟧ March ⟦D⟧, and is now ⟦F⟧."


def says(models, text):
    models.otherwise = answering(lambda item: {"text": text})


def test_figures_are_hidden_restored_and_paid_for_once(models):
    says(models, ENGLISH)
    first, again = (text_translate(text=text) for text in (MARATHI, f" {MARATHI}\n"))
    assert first.text == (
        "In P00000000001, a flat of 65 sq m cost 85.5 lakh on 14 March 2024, and is now {f3}."
    )
    assert (first, first.is_machine_made, len(models.heard)) == (again, True, 1)
    assert not any(letter.isdigit() for letter in items_in(models.heard[0])[0]["text"])


def test_english_goes_into_marathi(models):
    says(models, "मुद्रांक शुल्क ⟦A⟧ टक्के आहे.")
    translation = text_translate(text="Stamp duty is 6 percent.")
    assert (translation.language, translation.text) == ("mr", "मुद्रांक शुल्क 6 टक्के आहे.")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("lakh", "crore"),
        (" lakh", ""),
        ("sq m", "sq ft"),
        ("March", "May"),
        ("⟦F⟧", "more"),
        ("⟦F⟧", "⟦F⟧ or ⟦F⟧"),
        ("⟦F⟧", "⟦F⟧ or {f4}"),
        ("⟦F⟧", "⟦F⟧, up 9%"),
        ("⟦F⟧", "⟦F⟧, up nine percent"),
        ("⟦B⟧ sq m cost ⟦E⟧", "⟦E⟧ sq m cost ⟦B⟧"),
        ("⟦A⟧", "⟦A⟧7"),
        ("⟦F⟧.", "⟦F⟧. You should buy it."),
        ("⟦F⟧.", "⟦F⟧. The builder is a fraud."),
        (ENGLISH, "⟦A⟧ मधील ⟦B⟧ चौ.मी. सदनिकेची किंमत ⟦C⟧ मार्च ⟦D⟧ रोजी ⟦E⟧ लाख होती, आता ⟦F⟧ आहे."),
    ],
)
def test_a_translation_that_changes_or_adds_anything_checkable_is_refused(models, right, wrong):
    says(models, ENGLISH.replace(right, wrong))
    with pytest.raises(TranslationRefusedError, match="refused"):
        text_translate(text=MARATHI)
    assert (KeptAnswer.objects.get().answer, Flag.objects.count()) == (None, 1)


def test_a_private_text_is_redacted_and_never_kept(models):
    says(models, "मला ⟦A⟧ वर फोन करा.")
    for _time in range(2):
        assert "[PHONE]" in text_translate(text="Call me on 98765 43210.", is_private=True).text
    assert (len(models.heard), KeptAnswer.objects.count()) == (2, 0)


def test_the_command_answers_each_line_and_names_what_is_wrong(models):
    says(models, ENGLISH)
    asked = [{"text": MARATHI}, {"text": "1234"}, {"text": "a" * 3000}, {"text": "x", "to": "fr"}]
    out = command("translate", stdin=StringIO("\n".join(map(json.dumps, asked))))
    good, *bad = map(json.loads, out.splitlines())
    assert good["is_machine_made"]
    assert [line["error"][:16] for line in bad] == [
        "The text has no ",
        "The text is long",
        "to must be 'en' ",
    ]
    assert "machine-made" in command("translate", MARATHI)


def test_with_no_model_it_says_so():
    with pytest.raises(CommandError, match="no model is configured"):
        command("translate", MARATHI)
    assert not Flag.objects.exists()

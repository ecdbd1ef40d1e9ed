import json

import pytest

from compliance.models import Generation, KeptAnswer
from documents.evaluations.model_tasks import as_answered, chrf
from documents.evaluations.sets import DATA
from documents.questions.translation import Passage
from proppie.text import normalise
from tests.answering import answering, command

pytestmark = pytest.mark.django_db


def report(*arguments):
    lines = map(json.loads, command("evaluate", "--json", *arguments).splitlines())
    return {line["name"]: line["result"] for line in lines}


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def two_models(models, settings):
    settings.MODEL_TIERS = {"frontier": ["anthropic:big"], "cheap": ["openai:own"]}
    settings.MODEL_PRICES = settings.MODEL_PRICES | {"openai:own": (0, 0)}
    return models


@pytest.mark.parametrize("name", ["sentiment", "extraction", "translation"])
def test_with_no_model_a_report_says_so(name):
    assert "none is configured" in report(name, "--quick")["Models"]


def test_each_model_is_measured_by_itself_and_nothing_is_kept(two_models):
    labels = {case["text"]: case["sentiment"] for case in cases("sentiment-dev")}

    def step(heard):
        def tone(item):
            right = {"positive": 1, "negative": -1}.get(labels.get(item["text"]), 0)
            score = right if heard.provider == "anthropic" else 0
            return {"evidence": item["text"][:5], "score": score, "topics": []}

        return answering(tone)(heard)

    two_models.otherwise = step
    measures = report("sentiment", "--quick")
    assert measures["anthropic:big: accuracy"] == "1.00"
    assert float(measures["openai:own: accuracy"]) < 0.4
    assert measures["openai:own: rupees an item"] == "₹0.0000"
    assert measures["anthropic:big: rupees an item"] != "₹0.0000"
    assert measures["openai:own: latency an item"].endswith(" ms")
    assert not (KeptAnswer.objects.exists() or Generation.objects.exists())


def test_extraction_counts_a_real_quotation_of_the_wrong_thing_as_wrong(two_models):
    decoy = {"field": "units_total", "page": 1, "quotation": "had 310 homes", "written": "310"}
    two_models.otherwise = answering(lambda item: {"found": [decoy]})
    assert report("extraction")["openai:own: wrong values let through"] == "1 of 1"


def test_the_reference_translations_pass_and_score_in_full(two_models):
    references = {}
    for case in cases("translation"):
        for given, wanted in (("mr", "en"), ("en", "mr")):
            passage = Passage.of(case[given])
            references[passage.shown()["text"]] = as_answered(passage, normalise(case[wanted]))
    two_models.otherwise = answering(lambda item: references[item["text"]].model_dump())
    measures = report("translation")
    assert measures["Reference translations that pass the checks"] == "40 of 40"
    assert measures["openai:own: chrF into mr"] == measures["openai:own: chrF into en"] == "1.00"
    assert chrf("stamp duty", "मुद्रांक शुल्क") == 0 < chrf("stamp tax", "stamp duty") < 1


def test_a_model_that_fails_leaves_the_rules_figures_and_says_why(two_models, real_data):
    measures = report("gr_relevance", f"--data={real_data}")
    assert measures["openai:own: F1"] == measures["F1"]
    assert measures["openai:own: usable answers"].startswith("0 of")
    assert "openai:own" in measures["openai:own: last failure"]

"""An asset's terms and rent roll as cited tables. They hold no prose, so nothing is verified."""

from collections.abc import Iterator

from fractional.models import Asset
from fractional.selectors.assets import FEES, LEASE_TERMS, TERMS, lease_facts, term_facts
from proppie import catalogue
from proppie.answers import Answer
from proppie.drafts import Draft, Wording
from proppie.facts import Fact, Subject
from proppie.rendering import Renderer


def sheet_of(asset: Asset) -> Answer:
    """Its parts are the terms, the fees and, if there is one, the rent roll."""
    draft, terms = Draft(), term_facts(asset)
    for heading, names in (("Term", [n for n in TERMS if n not in FEES]), ("Fee", FEES)):
        rows = [
            [
                draft.label(terms[name]) if name in terms else catalogue.label(f"asset_{name}"),
                terms.get(name, "not stated"),
            ]
            for name in names
        ]
        draft.table([heading, "As stated"], rows)
    if leases := list(asset.leases.all()):
        labels = [catalogue.label(f"lease_{name}") for name in LEASE_TERMS]
        draft.table(
            ["Tenant", *labels],
            (
                [Subject(name=str(each)), *_cells(draft, lease_facts(each), bool(each.tenant))]
                for each in leases
            ),
        )
    renderer = Renderer(draft.ledger)
    parts = tuple(map(renderer.render, draft.take()))
    return Answer(parts=parts, citations=renderer.citations)


def _cells(draft: Draft, facts: dict[str, Fact], is_let: bool) -> Iterator[Wording]:
    for name in LEASE_TERMS:
        if name not in facts:
            yield "not stated" if is_let else "–"
        else:
            yield draft.phrase(
                "{f} {f.qualifier}" if facts[name].qualifier else "{f}", f=facts[name]
            )

from collections.abc import Sequence

from audit.log import step_logged
from compliance.door.spending import cap_reached, rupees_for, spend_add
from compliance.door.visit import ModelUnavailableError
from compliance.pii import redact
from proppie.capacity import waiting
from proppie.providers.shapes import ProviderError


def embeddings_request(*, model: str, texts: Sequence[str], patience: float) -> list[list[float]]:
    from proppie.providers.openai_chat import embed

    if cap := cap_reached(owner=None):
        raise ModelUnavailableError(cap)
    sent = [redact(text) for text in texts]
    with step_logged("model.embedded", inputs=sent, model=f"openai:{model}") as step:
        try:
            with waiting():
                vectors, usage = embed(model, sent, patience=patience)
        except ProviderError as error:
            raise ModelUnavailableError(f"openai:{model}: {error}") from None
        step.details["tokens"] = usage.total
    spend_add(owner=None, rupees=rupees_for(usage, model=f"openai:{model}", tier="embedding"))
    return vectors

"""Speech to text. Audio cannot be redacted first, so it passes only with its speaker's consent."""

import time
from decimal import Decimal
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied

from audit.log import step_logged, trace_open
from compliance.door import breaker, visit
from compliance.door.spending import cap_reached, spend_add
from compliance.door.visit import ModelUnavailableError
from compliance.models import Consent
from compliance.pii import redact
from compliance.services.personas import consent_stands
from proppie.capacity import waiting
from proppie.providers.shapes import ProviderError

AUDIO_SUFFIXES = {"audio/ogg": "ogg", "audio/mpeg": "mp3", "audio/mp4": "m4a"}
LARGEST_AUDIO_BYTES = 1024 * 1024
# Speech in Opus at 16 kbit/s. It prices a call whose provider reports no duration.
BYTES_PER_SECOND = 2_000
PATIENCE_SECONDS = 45


def transcription_is_configured() -> bool:
    return bool(settings.TRANSCRIPTION_MODEL)


def transcription_request(*, owner: UUID, audio: bytes, media_type: str) -> str:
    """What was said, redacted. Neither the audio nor the raw words are kept or logged."""
    if not consent_stands(owner=owner, purpose=Consent.Purpose.VOICE):
        raise PermissionDenied("Audio goes to a provider only with its speaker's consent.")
    model = settings.TRANSCRIPTION_MODEL
    if not model or breaker.breaker_is_open(model):
        raise ModelUnavailableError("no transcription model is available")
    if cap := cap_reached(owner=owner):
        raise ModelUnavailableError(cap)
    with trace_open(actor="buyer", owner=owner):
        pauses = iter(visit.BACKOFF_SECONDS)
        while True:
            try:
                return _attempt(model, owner, audio, f"note.{AUDIO_SUFFIXES[media_type]}")
            except ProviderError as error:
                pause, wait = next(pauses, None), error.wait or 0
                if pause is None or not error.can_retry or wait > visit.LONGEST_WAIT_SECONDS:
                    # One buyer's unreadable audio must not close the door on everyone.
                    if error.can_retry:
                        breaker.breaker_fail(model, wait=error.wait)
                    raise ModelUnavailableError(f"{model}: {error}") from None
                with waiting():
                    time.sleep(max(wait, pause))


def _attempt(model: str, owner: UUID, audio: bytes, file_name: str) -> str:
    from proppie.providers.openai_chat import transcribe

    name = model.partition(":")[2]
    with step_logged("model.transcribed", model=model, bytes=len(audio)) as step:
        with waiting():
            words, seconds = transcribe(name, audio, file_name=file_name, patience=PATIENCE_SECONDS)
        step.outputs = heard = redact(words.strip())
    minutes = (seconds or len(audio) / BYTES_PER_SECOND) / 60
    rupees = round(Decimal(minutes * settings.TRANSCRIPTION_RUPEES_PER_MINUTE), 4)
    spend_add(owner=owner, rupees=rupees)
    breaker.breaker_succeed(model)
    return heard

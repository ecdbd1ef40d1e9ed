from django.apps import apps
from django.db import models

from canonical.models.summaries import MarketBlock
from compliance.models import Consent
from compliance.notice import NOTICE
from compliance.registry import encrypted_fields, kinds

FIELDS = [(model, field) for model in apps.get_models() for field in model._meta.fields]
# These hold public figures packed as arrays, with nothing to encrypt.
PACKED = {MarketBlock}


def test_every_model_with_an_owner_is_registered():
    owned = {model for model, field in FIELDS if field.name == "owner"}
    assert Consent in owned
    assert owned - {kind.model for kind in kinds()} == set()


def test_every_stored_file_and_binary_is_registered_for_key_rotation():
    stored = {
        (model, field.name)
        for model, field in FIELDS
        if isinstance(field, models.BinaryField | models.FileField) and model not in PACKED
    }
    assert stored - set(encrypted_fields()) == set()


def test_no_two_kinds_share_a_name():
    names = [kind.name for kind in kinds()]
    assert len(names) == len(set(names))


def test_the_notice_explains_every_purpose():
    assert set(NOTICE) == set(Consent.Purpose)

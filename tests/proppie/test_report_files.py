from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from proppie.reports import files_kept_in


def test_a_reports_files_never_reach_the_real_store(settings, tmp_path):
    real = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "default": real}
    with files_kept_in(tmp_path):
        default_storage.save("raw/fiction", ContentFile(b"made up"))
    assert (tmp_path / "raw/fiction").read_bytes() == b"made up"
    assert not default_storage.exists("raw/fiction")

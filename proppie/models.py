from django.db import models


class Fingerprint(models.Model):
    """Identifies a key, or the file store, that every process on this database must share."""

    class Of(models.TextChoices):
        SECRET_KEY = "secret"
        AUDIT_KEY = "audit"
        ENCRYPTION_KEY = "encryption"
        FILE_STORE = "files"

    of = models.CharField(max_length=10, choices=Of)
    digest = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["of", "digest"], name="proppie_fingerprint_once"),
            models.UniqueConstraint(
                fields=["of"], condition=~models.Q(of="encryption"), name="proppie_one_key_a_use"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.of} {self.digest}"


class Discard(models.Model):
    """A stored file that is still to be deleted."""

    name = models.CharField(max_length=255)

    def __str__(self) -> str:
        return self.name

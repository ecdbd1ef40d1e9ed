from django.db import models
from django.utils.translation import gettext_lazy as _


class Consent(models.Model):
    """One grant of one purpose. Withdrawing dates it; granting again adds a row."""

    class Purpose(models.TextChoices):
        PERSONA = "persona", _("Remember my situation")
        PERSONA_TO_MODEL = "persona_to_model", _("Let a language model see my situation")
        HOLDINGS = "holdings", _("Remember my holdings")
        ALERT_MAIL = "alert_mail", _("Send my alerts by email")
        PAPERS = "papers", _("Store the papers that I upload")
        VOICE = "voice", _("Send my voice notes to a transcription provider")
        WHATSAPP = "whatsapp", _("Talk to me on WhatsApp")

    owner = models.UUIDField(db_index=True)
    purpose = models.CharField(max_length=30, choices=Purpose)
    notice = models.PositiveSmallIntegerField(default=1, help_text="The version that was shown.")
    granted_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "purpose"],
                condition=models.Q(withdrawn_at=None),
                name="consent_one_standing",
            )
        ]

    def __str__(self) -> str:
        return f"{self.purpose} by {self.owner}"


class Declaration(models.Model):
    """What a buyer told us that is not a consent. With this row, they are not invited again."""

    owner = models.UUIDField(primary_key=True)
    is_minor = models.BooleanField(default=False, help_text="If so, no consent can be given.")
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Declaration of {self.owner}"


class Persona(models.Model):
    owner = models.UUIDField(primary_key=True)
    sealed = models.BinaryField(help_text="Its features as JSON, encrypted.")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Persona of {self.owner}"

"""The consent notice: for each purpose, the data, its use, and what withdrawing does."""

from django.utils.translation import gettext_lazy as _

from compliance.models import Consent

# Each grant records this. Raise it whenever the meaning of an item changes.
NOTICE_VERSION = 1

NOTICE = {
    Consent.Purpose.PERSONA: _(
        "Your goal, budget, horizon, comfort with risk and whether you live in India, kept "
        "encrypted. I use them to keep comparisons to your budget, run scenarios over your "
        "horizon and frame risks. Withdrawing deletes them at once. An answer that used them "
        "says so, and stays in your history until you delete it."
    ),
    Consent.Purpose.PERSONA_TO_MODEL: _(
        "Those same five answers, sent with your question to the language model provider that "
        "this service uses, which may be outside India. Without this, I write the answers "
        "that use them without a model."
    ),
    Consent.Purpose.HOLDINGS: _(
        "The kind, city and value of each investment that you list, kept encrypted. I use them "
        "only to show you how a fractional asset fits beside them, and never send them to a "
        "language model. Withdrawing deletes them at once."
    ),
    Consent.Purpose.ALERT_MAIL: _(
        "Your account's email address and the projects that you saved, used to write to you when "
        "one of them changes. Without this, alerts appear only here."
    ),
    Consent.Purpose.PAPERS: _(
        "The cost sheets, agreements and other papers that you upload, shown only to you, so that "
        "I can check them and answer questions on them. The files are kept encrypted; their text "
        "is kept with identifiers masked. Withdrawing removes them, but not what an earlier answer "
        "quoted."
    ),
    Consent.Purpose.VOICE: _(
        "The audio of your voice notes, sent to a transcription provider, which may be outside "
        "India. Audio cannot be redacted first, so the provider hears everything that you say."
    ),
    Consent.Purpose.WHATSAPP: _(
        "Your phone number, kept encrypted, and your messages, which pass through Meta, so that "
        "I can answer you on WhatsApp. Sending STOP there also withdraws this."
    ),
}

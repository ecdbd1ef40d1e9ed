from pathlib import Path

import environ

from proppie.discovery import PROJECT_APPS
from proppie.home import home_dir, secret

env = environ.Env()

HOME = home_dir()
DEBUG = env.bool("PROPPIE_DEBUG", default=False)

# Three keys, so that changing the one that signs sessions loses no file and breaks no seal.
SECRET_KEY = env.str("PROPPIE_SECRET_KEY", default="") or secret("secret-key")
AUDIT_KEY = env.str("PROPPIE_AUDIT_KEY", default="") or secret("audit-key")
# The first encrypts; all decrypt.
ENCRYPTION_KEYS = env.list("PROPPIE_ENCRYPTION_KEYS", default=[]) or [secret("encryption-key")]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "proppie",
    *PROJECT_APPS,
]

AUTH_USER_MODEL = "compliance.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("mr", "मराठी")]
LOCALE_PATHS = [Path(__file__).resolve().parent.parent / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "Asia/Kolkata"

# The log sits below the redactor in the layers, so it is handed the function by name.
AUDIT_REDACTOR = "compliance.pii.redact"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"redact": {"()": "compliance.pii.logs.RedactingFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["redact"]}
    },
    "root": {"handlers": ["console"], "level": env.str("PROPPIE_LOG_LEVEL", default="WARNING")},
}

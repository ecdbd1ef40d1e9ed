from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

from proppie.discovery import PROJECT_APPS
from proppie.home import home_dir, secret

env = environ.Env()

HOME = home_dir()
DEBUG = env.bool("PROPPIE_DEBUG", default=False)
IS_PRODUCTION = env.bool("PROPPIE_PRODUCTION", default=False)
if DEBUG and IS_PRODUCTION:
    raise ImproperlyConfigured("PROPPIE_DEBUG shows settings to visitors. Unset it in production.")

# Three keys, so that changing the one that signs sessions loses no file and breaks no seal.
SECRET_KEY = env.str("PROPPIE_SECRET_KEY", default="") or secret("secret-key")
AUDIT_KEY = env.str("PROPPIE_AUDIT_KEY", default="") or secret("audit-key")
# The first encrypts; all decrypt.
_encryption_keys = env.str("PROPPIE_ENCRYPTION_KEYS", default="") or secret("encryption-key")
ENCRYPTION_KEYS = [key for key in _encryption_keys.split(",") if key]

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

_log_format = env.str("PROPPIE_LOG_FORMAT", default="") or ("json" if IS_PRODUCTION else "plain")
if _log_format not in ("json", "plain"):
    raise ImproperlyConfigured("PROPPIE_LOG_FORMAT must be json or plain.")
_log_level = env.str("PROPPIE_LOG_LEVEL", default="").upper()
if _log_level not in ("", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"):
    raise ImproperlyConfigured("PROPPIE_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "proppie.monitoring.logs.JsonFormatter"},
        "plain": {"()": "proppie.monitoring.logs.PlainFormatter"},
    },
    "filters": {"redact": {"()": "compliance.pii.logs.RedactingFilter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": _log_format,
            "filters": ["redact"],
        }
    },
    "root": {"handlers": ["console"], "level": _log_level or "WARNING"},
    "loggers": {
        # A line for each request, socket, turn and task.
        "proppie.served": {"level": _log_level or ("INFO" if IS_PRODUCTION else "WARNING")},
        # Django's own handlers do not redact.
        "django": {"handlers": [], "level": _log_level or "WARNING"},
    },
}

from pathlib import Path
from urllib.parse import urlsplit

from proppie.settings.accounts import SITE_URL
from proppie.settings.core import IS_PRODUCTION, env

# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
_package = Path(__file__).resolve().parent.parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

_hosts = dict.fromkeys(
    filter(None, [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"])
)
ALLOWED_HOSTS = [each.strip() for each in env.list("PROPPIE_HOSTS", default=[])] or list(_hosts)
ROOT_URLCONF = "proppie.urls"
ASGI_APPLICATION = "proppie.asgi.application"

MIDDLEWARE = [
    "proppie.monitoring.probes.probes_answered",
    "proppie.monitoring.observing.requests_observed",
    "proppie.security.untrusted_proxies_reported",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "proppie.security.content_security_policy",
    "analytix.api.tracing.api_traced",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "proppie.languages.LocaleMiddleware",
    "proppie.limits.requests.requests_limited",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

# Only these addresses and networks are believed about X-Forwarded-For and X-Forwarded-Proto.
TRUSTED_PROXIES = [
    each.strip() for each in env.list("PROPPIE_PROXIES", default=["127.0.0.1", "::1"])
]

_is_behind_tls = IS_PRODUCTION or env.bool("PROPPIE_HTTPS", default=False)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _is_behind_tls
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _is_behind_tls else 0
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = IS_PRODUCTION
SESSION_COOKIE_AGE = 30 * 24 * 3600

# A full rent roll in the admin has more fields than Django allows by default.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1

# With none, /metrics is off.
METRICS_TOKEN = env.str("PROPPIE_METRICS_TOKEN", default="")

# Questions a minute. A mobile network puts many people behind one address.
CHAT_VISITOR_RATE = env.int("PROPPIE_VISITOR_RATE", default=20)
CHAT_ADDRESS_RATE = env.int("PROPPIE_ADDRESS_RATE", default=120)
# In one web process. Past it, a question is refused at once.
TURNS_AT_ONCE = env.int("PROPPIE_TURNS_AT_ONCE", default=256)

# How long the dashboard waits for its widgets. The browser fetches those that are left.
DASHBOARD_PATIENCE_SECONDS = env.float("PROPPIE_DASHBOARD_PATIENCE", default=2.0)

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

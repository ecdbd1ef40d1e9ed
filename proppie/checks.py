"""System checks, each with its remedy. `check --deploy` adds those for a public site."""

from collections.abc import Iterator
from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import CheckMessage, Error, Info, Tags, Warning, register
from django.http.request import validate_host

from proppie.installation import VARIABLES, Of, keys_held
from proppie.operator_files import operator_files_ignored

SHORTEST_KEY = 32


@register(Tags.security)
def proxies(**_: Any) -> list[CheckMessage]:
    return [
        Error(
            f"PROPPIE_PROXIES lists {each!r}, which is not the address or network of a proxy.",
            hint="List your proxies, like 10.0.0.0/24. Trusting all lets anyone forge an address.",
            id="proppie.E001",
        )
        for each in settings.TRUSTED_PROXIES
        if not _is_a_network(each)
    ]


@register()
def operator_files(**_: Any) -> list[CheckMessage]:
    return [
        Warning(
            f"{path} is ignored, as the other machines cannot see it.",
            hint=f"Run `proppie manage operator_file {path}`, then delete it.",
            id="proppie.W001",
        )
        for path in operator_files_ignored()
    ]


@register(Tags.security, deploy=True)
def deployment(**_: Any) -> list[CheckMessage]:
    return [*_site(), *_secrets(), *_mail()]


def _site() -> Iterator[CheckMessage]:
    if not settings.IS_PRODUCTION:
        yield Warning("Production mode is off.", "Set PROPPIE_PRODUCTION=1.", id="proppie.W002")
    url = urlsplit(settings.SITE_URL)
    if url.scheme != "https" or not validate_host(url.hostname or "", settings.ALLOWED_HOSTS):
        yield Warning(
            f"Links in mail and on WhatsApp lead to {settings.SITE_URL}.",
            hint="Set PROPPIE_URL to the site's https:// address, on one of PROPPIE_HOSTS.",
            id="proppie.W003",
        )
    if "*" in settings.ALLOWED_HOSTS:
        yield Warning(
            "The site answers to any name, so a password-reset link can be led elsewhere.",
            hint="List its names in PROPPIE_HOSTS. Health checks need none.",
            id="proppie.W004",
        )


def _secrets() -> Iterator[CheckMessage]:
    given = {VARIABLES[of]: keys_held()[of][0] for of in (Of.AUDIT_KEY, Of.ENCRYPTION_KEY)}
    for variable, key in (given | {"PROPPIE_METRICS_TOKEN": settings.METRICS_TOKEN}).items():
        if 0 < len(key) < SHORTEST_KEY:
            yield Warning(
                f"{variable} is short enough to guess.",
                hint=f"Use {SHORTEST_KEY} or more random characters.",
                id="proppie.W005",
            )


def _mail() -> Iterator[CheckMessage]:
    if "filebased" in settings.EMAIL_BACKEND:
        # Across machines the files are scattered, and lost with each container.
        yield (Warning if settings.SHARED_FILES else Info)(
            "Mail is written to this machine's data folder, and reaches nobody.",
            hint="Set EMAIL_URL, like smtp+tls://USER:PASSWORD@HOST:587.",
            id="proppie.W006",
        )


def _is_a_network(text: str) -> bool:
    try:
        return ip_network(text).prefixlen > 0
    except ValueError:
        return False

"""Every request has a rate, so a new route is limited before anyone thinks of it."""

from fnmatch import fnmatchcase
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from proppie.limits.bodies import REFUSED
from proppie.limits.rates import TooFastError, rate_count
from proppie.limits.refusals import Refusal
from proppie.security import View

# Requests allowed for each question, by the name of the route. The first that fits counts.
ALLOWANCES: dict[str, float] = {
    "analytix:delay": 1,
    "analytix:counterfactual": 1,
    "analytix:*_csv": 1,
    "fractional:asset": 3,
    "documents:page_picture": 6,
    "analytix:*": 15,
    "*": 30,
}
SIGN_IN_ALLOWANCE = 0.5
# A key or a signature has limits of its own, so here only those who are turned away are counted.
CREDENTIALLED = ("/api/v1/", "/whatsapp/webhook")
STRANGER_ALLOWANCE = 1


def requests_limited(get_response: View) -> View:
    """Middleware. It comes after the language is known, and before anything reads the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if refusal := getattr(request, "scope", {}).get(REFUSED):
            return refusal.response(request)
        if request.path_info.startswith(CREDENTIALLED):
            response = get_response(request)
            if not _is_turned_away(response):
                return response
            return _refusal(request, "stranger", None, STRANGER_ALLOWANCE) or response
        name = _route_name(request)
        kind = next(pattern for pattern in ALLOWANCES if fnmatchcase(name, pattern))
        # The cookie stands for the visitor unread. A forged one gains no more than having none.
        visitor = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        refused = _refusal(request, kind, visitor, ALLOWANCES[kind])
        if not refused and name == "admin:login" and request.method == "POST":
            # Buyers' sign-in is limited by allauth, which the desk's own form bypasses.
            account = request.POST.get("username", "").strip().casefold()
            refused = _refusal(request, "sign-in", account, SIGN_IN_ALLOWANCE)
        return refused or get_response(request)

    return middleware


def _is_turned_away(response: HttpResponse) -> bool:
    is_metered = "RateLimit-Limit" in response.headers
    return response.status_code >= HTTPStatus.BAD_REQUEST and not (
        is_metered or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
    )


def _route_name(request: HttpRequest) -> str:
    try:
        request.resolver_match = resolve(request.path_info)
    except Resolver404:
        return ""
    return request.resolver_match.view_name


def _refusal(
    request: HttpRequest, kind: str, visitor: str | None, allowance: float
) -> HttpResponse | None:
    address = request.META.get("REMOTE_ADDR", "")
    try:
        rate_count(kind=f"route:{kind}", visitor=visitor, address=address, allowance=allowance)
    except TooFastError as error:
        return Refusal.of_rate(error).response(request)
    return None

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from broker.models.pages import Edition, SharedReport
from broker.pages.report import report_folio
from broker.pages.selectors import project_get, reports_shared_by
from broker.pages.services import edition_build, report_revoke, report_share
from broker.pages.views.serving import edition_expired, limited, not_held, page_render, refusal
from broker.views.privacy import private
from compliance.visitors import visitor_ensure, visitor_of
from proppie.jsonlines import BadInputError
from proppie.presenting.sources import source_render


@private
@require_safe
@limited("page")
def report(request: HttpRequest, key: str) -> HttpResponse:
    entity = project_get(key=key)
    if entity is None:
        return not_held(request)
    edition = edition_build(compose=lambda: report_folio(entity.subject))
    has_shared = reports_shared_by(owner=visitor_of(request.session)).exists()
    return page_render(request, edition, project=entity, has_shared=has_shared)


@private
@require_POST
@limited("page")
def share(request: HttpRequest, digest: str) -> HttpResponse:
    edition = Edition.objects.filter(digest=digest, folio_json__kind="report").first()
    if edition is None:
        return edition_expired(request)
    try:
        return redirect(report_share(edition=edition, owner=visitor_ensure(request.session)))
    except BadInputError as error:
        return _mine_render(request, status=HTTPStatus.BAD_REQUEST, problem=str(error))


@private
@require_safe
@limited("lookup")
def shared(request: HttpRequest, token: str) -> HttpResponse:
    frozen = SharedReport.objects.filter(token=token).first()
    if frozen is None:
        return _link_dead(request)
    is_maker = frozen.owner == visitor_of(request.session)
    link = request.build_absolute_uri(frozen.get_absolute_url())
    return page_render(request, frozen, is_frozen=True, is_maker=is_maker, link=link)


@private
@require_safe
@limited("lookup")
def source(request: HttpRequest, token: str, path: str) -> HttpResponse:
    frozen = SharedReport.objects.filter(token=token).first()
    if frozen is None:
        return _link_dead(request)
    back_url = frozen.get_absolute_url()
    return source_render(request, frozen, frozen.folio.answer, path, back_url=back_url)


@private
@require_POST
def revoke(request: HttpRequest, token: str) -> HttpResponse:
    theirs = reports_shared_by(owner=visitor_of(request.session))
    report_revoke(report=get_object_or_404(theirs, token=token))
    return redirect(f"{reverse('broker:shared_reports')}?revoked=1")


@private
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    return _mine_render(request)


def _mine_render(
    request: HttpRequest, *, status: HTTPStatus = HTTPStatus.OK, problem: str = ""
) -> HttpResponse:
    context = {"reports": reports_shared_by(owner=visitor_of(request.session)), "problem": problem}
    return render(request, "pages/shared_reports.html", context, status=status)


def _link_dead(request: HttpRequest) -> HttpResponse:
    why = _("Its maker may have revoked it, it may have expired, or the link may be incomplete.")
    return refusal(request, HTTPStatus.NOT_FOUND, _("This report is not available"), why)

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import ValidationError

from compliance.notice import NOTICE
from compliance.services.personas import consent_stands, owner_is_minor
from compliance.visitors import visitor_ensure
from fractional.forms import HoldingForm
from fractional.holdings import KINDS, Holding
from fractional.models import Asset
from fractional.services.portfolios import PURPOSE, holding_add, holding_remove, holdings_get
from proppie import formats
from proppie.jsonlines import BadInputError


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def holdings(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    form = HoldingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            holding_add(owner=owner, holding=form.holding)
        except (BadInputError, PermissionDenied) as error:
            messages.error(request, str(error))
        return redirect("fractional:holdings")
    held = holdings_get(owner=owner)
    listed = Asset.objects.shown().filter(slug__in=[each.asset_id for each in held])
    names = dict(listed.values_list("slug", "name"))
    context = {
        "form": form,
        "stands": consent_stands(owner=owner, purpose=PURPOSE),
        "is_minor": owner_is_minor(owner=owner),
        "purpose": PURPOSE.value,
        "notice": NOTICE[PURPOSE],
        "total": formats.rupees_in_words(sum(each.value for each in held)),
        "rows": [
            {
                "name": names.get(each.asset_id) or KINDS[each.kind or "other"],
                "city": each.city,
                "value": formats.rupees_in_words(each.value),
                "json": each.model_dump_json(),
            }
            for each in held
        ],
    }
    return render(request, "fractional/holdings.html", context, status=400 if form.errors else 200)


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    try:
        holding = Holding.model_validate_json(request.POST.get("holding", ""))
    except ValidationError:
        raise BadRequest("No such holding.") from None
    holding_remove(owner=visitor_ensure(request.session), holding=holding)
    return redirect("fractional:holdings")

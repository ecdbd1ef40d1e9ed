from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db import models, transaction
from django.forms import DateInput
from django.http import HttpRequest
from django.utils import formats, timezone
from django.utils.html import format_html_join

from documents.parsers.files import LARGEST_FILE
from fractional.admin.forms import AssetForm, LeaseForm, LeaseFormSet
from fractional.models import MOST_LEASES, Asset, Lease
from fractional.selectors.assets import asset_documents, term_facts
from fractional.services.assets import asset_enter, asset_remove, document_attach, leases_enter
from fractional.services.summaries import is_behind
from proppie import catalogue
from proppie.answers import source_line
from proppie.limits.bodies import takes


class LeaseInline(admin.StackedInline):
    model, form, formset = Lease, LeaseForm, LeaseFormSet
    extra, max_num = 0, MOST_LEASES
    verbose_name_plural = "Rent roll (leave the tenant and rent blank for an empty unit)"
    fields = [
        ("tenant", "is_company"),
        ("unit", "area_sqft"),
        ("rent", "deposit"),
        ("escalation", "escalation_months"),
        ("start", "lock_in_end", "expiry"),
    ]
    formfield_overrides = {
        models.DateField: {"widget": DateInput(format="%Y-%m-%d", attrs={"type": "date"})},
    }


@admin.register(Asset)
@takes(LARGEST_FILE)
class AssetAdmin(admin.ModelAdmin):
    form, inlines = AssetForm, [LeaseInline]
    list_display = ["name", "sponsor", "use", "place", "is_published", "is_demo", "summarised"]
    list_filter = ["use", "structure", "is_published", "is_demo"]
    list_select_related = ["place"]
    search_fields = ["name", "slug", "sponsor"]
    ordering = ["name"]
    save_on_top = True
    fieldsets = [
        (
            "Source",
            {
                "description": "Every figure that you change now will cite this.",
                "fields": [("source", "locator"), ("as_of", "is_independent")],
            },
        ),
        (
            "Asset",
            {
                "fields": [
                    ("name", "slug"),
                    ("sponsor", "is_published"),
                    ("use", "structure"),
                    ("locality", "rera_number"),
                ]
            },
        ),
        (
            "Terms",
            {
                "description": "Leave blank what is not stated. A blank is never taken as zero.",
                "fields": [
                    ("price", "ticket"),
                    ("area_sqft", "carpet_sqft"),
                    ("investors", "earning_share"),
                    ("holding_years", "lock_in_months"),
                    ("purchase_costs", "running_costs"),
                    ("stated_yield", "stated_return"),
                ],
            },
        ),
        (
            "Fees",
            {
                "fields": [
                    ("acquisition_fee", "exit_fee"),
                    ("management_fee", "management_basis"),
                    ("performance_fee", "hurdle"),
                ]
            },
        ),
        ("Documents", {"fields": ["documents", "document"]}),
        ("Where each term came from", {"classes": ["collapse"], "fields": ["sources"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Asset]:
        return super().get_queryset(request).prefetch_related("summaries")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """The id is in addresses that others keep, so it never changes."""
        return ["documents", "sources", *(["slug"] if obj else [])]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    @admin.display(description="Summaries")
    def summarised(self, asset: Asset) -> str:
        if not (summaries := asset.summaries.all()):
            return "pending"
        if any(is_behind(each, asset) for each in summaries):
            return "out of date"
        made_at = timezone.localtime(min(each.made_at for each in summaries))
        return formats.date_format(made_at, "j M Y, H:i")

    @admin.display(description="Held")
    def documents(self, asset: Asset) -> str:
        held = asset_documents(asset) if asset.pk else []
        rows = ((each.title, each.doc_type.replace("_", " ")) for each in held)
        return format_html_join("", "<div>{} ({})</div>", rows) or "None"

    @admin.display(description="Sources")
    def sources(self, asset: Asset) -> str:
        held = Asset.objects.filter(pk=asset.pk).first()
        facts = term_facts(held).values() if held else ()
        rows = ((catalogue.label(fact.attribute), source_line(fact)) for fact in facts)
        return format_html_join("", "<div>{}: {}</div>", rows) or "None"

    def save_model(self, request: Any, obj: Asset, form: AssetForm, change: bool) -> None:
        asset_enter(
            asset=obj,
            sourced=form.sourced_changes,
            passport=form.passport,
            actor=request.user.actor,
        )
        if upload := form.cleaned_data["document"]:
            # Reading it may take OCR, which must not hold the store's lock.
            transaction.on_commit(partial(self._attach, request, obj, upload.name, upload.read()))

    def save_formset(self, request: Any, form: AssetForm, formset: Any, change: bool) -> None:
        saved = formset.save(commit=False)
        if saved or formset.deleted_objects:
            leases_enter(
                asset=form.instance,
                saved=saved,
                removed=formset.deleted_objects,
                passport=form.passport,
                actor=request.user.actor,
            )

    def delete_model(self, request: Any, obj: Asset) -> None:
        asset_remove(asset=obj, actor=request.user.actor)

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Asset]) -> None:
        for asset in queryset:
            self.delete_model(request, asset)

    def _attach(self, request: Any, asset: Asset, name: str, data: bytes) -> None:
        report = document_attach(asset=asset, name=name, data=data, actor=request.user.actor)
        if report.status == "refused":
            messages.error(request, f"{report.name} was refused. {report.error}")
        else:
            messages.success(request, f"{report.name} was added.")

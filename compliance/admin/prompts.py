"""Propose, compare and sign off prompts. The rule of two people is the service's to hold."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse

from compliance.models import PromptVersion, User
from compliance.review.diffs import words_changed
from compliance.selectors.measures import MOST_MEASURED
from compliance.selectors.prompts import comparison_of
from compliance.services.prompts import (
    prompt_approve,
    prompt_for,
    prompt_propose,
    prompt_retire,
    prompt_withdraw,
    prompts_enter,
    prompts_shipped,
)
from proppie.desk.pages import DeskAdmin, cleaned, desk_page

SIGN_OFF, PROPOSE = "compliance.sign_off_prompt", "compliance.add_promptversion"
LONGEST_PROMPT = 20_000

Status = PromptVersion.Status


class ShareForm(forms.Form):
    share = forms.IntegerField(
        min_value=1,
        max_value=100,
        help_text="Percent of buyers. Below 100, it is tried beside the live version.",
    )


class ProposalForm(ShareForm):
    text = forms.CharField(max_length=LONGEST_PROMPT, widget=forms.Textarea({"rows": 24}))
    reason = forms.CharField(max_length=300, help_text="What changed, and why.")
    field_order = ["text", "reason", "share"]

    def clean_text(self) -> str:
        text = self.cleaned_data["text"].replace("\r\n", "\n")
        if text == self.initial["text"]:
            raise ValidationError("This is the live text. Change something first.")
        return text


@admin.register(PromptVersion)
class PromptVersionAdmin(DeskAdmin):
    list_display = ["version", "status", "trial_share", "reason", "author", "approver"]
    list_filter = ["status", "name"]
    list_select_related = ["author", "approver"]
    ordering = ["name", "-number"]
    decisions = {"approve": SIGN_OFF, "retire": SIGN_OFF, "withdraw": PROPOSE}

    def version(self, version: PromptVersion) -> str:
        return str(version)

    def trial_share(self, version: PromptVersion) -> str | None:
        return f"{version.share}%" if version.status == Status.TRIAL else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(PROPOSE)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        # A prompt that no model has yet been sent has no row.
        prompts_enter()
        return super().get_changelist_instance(request)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        template, name = "compliance/promptversion/propose", request.GET.get("name", "")
        if name not in prompts_shipped():
            names = list(prompts_shipped())
            return desk_page(request, template, opts=self.opts, title="Which prompt?", names=names)
        live = prompt_for(name=name, owner=None)
        sent = request.POST if request.method == "POST" else None
        form = ProposalForm(sent, initial={"text": live.text, "share": 100})
        if form.is_valid():
            version = prompt_propose(name=name, actor=cast(User, request.user), **form.cleaned_data)
            return self.stay(
                request, version, f"Proposed {version}. It awaits a second person’s sign-off."
            )
        title = f"Propose a change to {live}"
        return desk_page(request, template, opts=self.opts, title=title, form=form)

    def page_context(self, request: HttpRequest, row: PromptVersion) -> dict[str, Any]:
        comparison = comparison_of(version=row)
        return vars(comparison) | {
            "title": str(row),
            "version": row,
            "was_served": row.approver_id or row.number == 1,
            "is_own": row.author_id == request.user.pk,
            "changes": list(words_changed(comparison.live.text, row.text)),
            "most": MOST_MEASURED,
        }

    def approve(self, request: HttpRequest, version: PromptVersion) -> HttpResponse:
        share = cleaned(ShareForm(request.POST))["share"]
        prompt_approve(version=version, actor=cast(User, request.user), share=share)
        state = "live" if share == 100 else f"on trial with {share}% of buyers"
        return self.stay(request, version, f"Approved: {version} is {state}.")

    def retire(self, request: HttpRequest, version: PromptVersion) -> HttpResponse:
        prompt_retire(version=version, actor=cast(User, request.user))
        return self.stay(request, version, f"Retired {version}.")

    def withdraw(self, request: HttpRequest, version: PromptVersion) -> HttpResponse:
        prompt_withdraw(version=version, actor=cast(User, request.user))
        return self.stay(request, version, f"Retired {version}.")

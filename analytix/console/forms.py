from datetime import datetime, timedelta

from django import forms
from django.utils import timezone

from analytix.models import Membership
from proppie.api.scopes import Scope


class OrganisationForm(forms.Form):
    name = forms.CharField(
        label="Organisation’s name",
        max_length=120,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "organization"}),
    )


class KeyForm(forms.Form):
    name = forms.CharField(label="Key’s name", max_length=80)
    days = forms.TypedChoiceField(
        label="Expires",
        choices=[("", "Never"), (7, "In 7 days"), (90, "In 90 days"), (365, "In a year")],
        coerce=int,
        required=False,
    )
    scopes = forms.MultipleChoiceField(
        choices=Scope.choices,
        initial=Scope.values,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one scope."},
    )

    @property
    def expires_at(self) -> datetime | None:
        days = self.cleaned_data["days"]
        return timezone.now() + timedelta(days) if days else None


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Membership.Role.choices, initial=Membership.Role.MEMBER)

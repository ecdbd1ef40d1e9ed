"""Whatever staff type into an asset must say where it came from."""

from decimal import Decimal
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import MaxValueValidator
from django.utils import timezone

from canonical.importing import RowError
from canonical.models import Entity
from canonical.parsing import cells
from canonical.selectors.names import entity_get
from canonical.selectors.places import place_find
from compliance.pii import redact
from documents.parsers.files import LARGEST_FILE
from fractional.models import Lease
from fractional.provenance import passport_stated
from fractional.selectors.assets import TERMS
from fractional.tenants import may_be_named

SOURCED = {*TERMS, "management_basis"}


class RupeesField(forms.DecimalField):
    """Takes "60 crore" and "12,00,000", since a long run of zeros is easily miscounted."""

    widget = forms.TextInput(attrs={"placeholder": "Such as 85 lakh"})

    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        if value in self.empty_values:
            return None
        try:
            return cells.money(str(value))
        except RowError as error:
            raise forms.ValidationError(f"{error}.") from None


class AssetForm(forms.ModelForm):
    locality = forms.CharField(required=False, help_text="A locality or city in the gazetteer.")
    rera_number = forms.CharField(
        label="RERA number", required=False, help_text="If it is part of a registered project."
    )
    source = forms.CharField(
        required=False, max_length=150, help_text="Such as: Offer document of Namuna Partners."
    )
    locator = forms.CharField(label="Where in it", required=False, max_length=150)
    as_of = forms.DateField(
        label="Dated",
        required=False,
        validators=[MaxValueValidator(timezone.localdate)],
        widget=forms.DateInput(attrs={"type": "date"}),
        help_text="Blank means today.",
    )
    is_independent = forms.BooleanField(
        label="It is independent of the sponsor",
        required=False,
        help_text="Otherwise its figures are labelled as the sponsor’s own statement.",
    )
    document = forms.FileField(
        label="Add a document",
        required=False,
        help_text="A title report, lease or offer document. Anyone can read its text, in which "
        "people’s names are masked.",
    )

    class Meta:
        field_classes = dict.fromkeys(
            ("price", "ticket", "purchase_costs", "running_costs"), RupeesField
        )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        place, project = self.instance.place, self.instance.project
        self.initial["locality"] = place.name if place else ""
        self.initial["rera_number"] = project.key if project else ""

    def clean_slug(self) -> str:
        """Ids are looked up in lower case."""
        return str(self.cleaned_data["slug"]).lower()

    def clean_locality(self) -> str:
        name = self.cleaned_data["locality"]
        if "locality" in self.changed_data:
            place = place_find(name) if name else None
            self.instance.place = self._linked(name, place.entity if place else None, "place")
        return name

    def clean_rera_number(self) -> str:
        number = self.cleaned_data["rera_number"]
        found = entity_get(key=number, kind=Entity.Kind.PROJECT) if number else None
        self.instance.project = self._linked(number, found, "project")
        return number

    def clean_document(self) -> UploadedFile | None:
        if (upload := self.cleaned_data["document"]) and upload.size > LARGEST_FILE:
            raise forms.ValidationError(f"It is larger than {LARGEST_FILE >> 20} MB. Split it.")
        return upload

    def clean(self) -> dict[str, Any] | None:
        if self.sourced_changes and not self.cleaned_data.get("source"):
            self.add_error("source", "Say where the figures that you changed come from.")
        return super().clean()

    @property
    def sourced_changes(self) -> list[str]:
        changed = SOURCED.intersection(self.changed_data)
        return sorted(changed | ({"management_fee"} if "management_basis" in changed else set()))

    @property
    def passport(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not given["source"]:
            return {}
        return passport_stated(
            source=redact(given["source"]),
            locator=", ".join(filter(None, [redact(given["locator"]), "entered by staff"])),
            as_of=given["as_of"] or timezone.localdate(),
            by_sponsor=not given["is_independent"],
            demo=self.instance.is_demo,
        )

    def _linked(self, typed: str, found: Entity | None, kind: str) -> Entity | None:
        if typed and found is None:
            raise forms.ValidationError(f"The store holds no such {kind}.")
        if found and found.is_demo != self.instance.is_demo:
            raise forms.ValidationError("Real and fictional data never mix.")
        return found


class LeaseForm(forms.ModelForm):
    is_company = forms.BooleanField(label="Is a company", required=False)

    def clean_tenant(self) -> str:
        name = self.cleaned_data["tenant"]
        is_vouched = self["is_company"].value() or "tenant" not in self.changed_data
        if name and not (is_vouched or may_be_named(name)):
            raise forms.ValidationError(
                "PropPie keeps no person’s name. Write “Private tenant 1”, or tick “Is a company”."
            )
        return redact(name)

    class Meta:
        model = Lease
        fields = "tenant is_company unit area_sqft rent escalation escalation_months".split()
        fields += ["start", "lock_in_end", "expiry", "deposit"]
        field_classes = {"rent": RupeesField, "deposit": RupeesField}


class LeaseFormSet(forms.BaseInlineFormSet):
    def clean(self) -> None:
        super().clean()
        if self.has_changed() and not self.data.get("source", "").strip():
            raise forms.ValidationError("Say, under Source, where these leases come from.")

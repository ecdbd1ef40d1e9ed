from typing import Any

from django import forms

from canonical.parsing import cells
from canonical.parsing.errors import RowError
from canonical.selectors.places import place_find
from fractional.holdings import KINDS, Holding
from fractional.models import Asset, Use
from fractional.selectors.assets import asset_city

ELSEWHERE = "Elsewhere"


class AssetFilterForm(forms.Form):
    q = forms.CharField(label="Name, sponsor or place", required=False, max_length=100)
    use = forms.ChoiceField(
        required=False,
        choices=[("", "Any"), *((value, label.capitalize()) for value, label in Use.choices)],
    )


class HoldingForm(forms.Form):
    what = forms.ChoiceField(label="What is it?")
    value = forms.CharField(
        label="What is it worth?", max_length=40, help_text="Such as 85 lakh, or 12,00,000."
    )
    city = forms.CharField(
        label="Where is it?",
        required=False,
        max_length=100,
        help_text="A city or locality, for property that is not listed here. Never an address.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.assets = {
            f"asset:{each.slug}": each for each in Asset.objects.shown().order_by("name")
        }
        listed = [(key, each.name + " (demo)" * each.is_demo) for key, each in self.assets.items()]
        what: Any = self.fields["what"]
        what.choices = [*KINDS.items(), *([("A fraction of", listed)] if listed else [])]

    def clean_value(self) -> float:
        try:
            value = cells.money(self.cleaned_data["value"])
        except RowError:
            value = None
        if value is None or not 1 <= value <= 10**12:
            raise forms.ValidationError("Write an amount in rupees, such as 85 lakh.")
        return float(value)

    @property
    def holding(self) -> Holding:
        """Of what was typed as its place, only a name from the gazetteer is kept."""
        given = self.cleaned_data
        if asset := self.assets.get(given["what"]):
            city = asset_city(asset)
            kind = asset.use if asset.use not in ("", Use.OTHER) else "land"
            known = {"kind": kind, "city": city.name if city else "", "asset_id": asset.slug}
        elif given["city"] and given["what"] != "other":
            place = place_find(given["city"])
            known = {"kind": given["what"], "city": place.entity.name if place else ELSEWHERE}
        else:
            known = {"kind": given["what"]}
        return Holding.model_validate(known | {"value": given["value"]})

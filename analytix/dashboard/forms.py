"""The forms of the dashboard and the narratives. All are sent by GET, so a view can be shared."""

from datetime import date
from typing import Any, get_args

from django import forms
from django.utils import timezone

from analytix.dashboard.atlas import LAYERS
from analytix.dashboard.filters import Filters
from analytix.dashboard.panels import PRICE_BASES
from analytix.widgets.query import MOST_DAYS, Grouping, Period, Segment

EARLIEST, LATEST = date(1960, 5, 1), date(2099, 12, 31)
WINDOWS = {
    "": "Latest on record",
    "30": "Last 30 days",
    "90": "Last 90 days",
    "180": "Last 180 days",
    "365": "Last year",
    "730": "Last 2 years",
    "1826": "Last 5 years",
    "3652": "Last 10 years",
}


class Day(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"})
    default_error_messages = {"invalid": "Give a date like 2026-03-31."}

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label=label, required=False, input_formats=["%Y-%m-%d"], **options)

    def validate(self, value: date | None) -> None:
        if value and not EARLIEST <= value <= LATEST:
            raise forms.ValidationError(f"Give a date from {EARLIEST} to {LATEST}.")


def name_field(label: str, placeholder: str, **attrs: str) -> forms.CharField:
    box = forms.TextInput(attrs={"placeholder": placeholder, "autocomplete": "off", **attrs})
    return forms.CharField(label=label, required=False, max_length=200, widget=box)


def _choice(label: str, blank: str, choices: dict[str, str]) -> forms.ChoiceField:
    message = f"“%(value)s” is not one of: {', '.join(choices)}."
    return forms.ChoiceField(
        label=label,
        required=False,
        choices={"": blank} | choices,
        error_messages={"invalid_choice": message},
    )


def _named(literal: Any) -> dict[str, str]:
    return {value: value.capitalize() for value in get_args(literal)}


class FilterForm(forms.Form):
    place = name_field("Place", "Name or pincode", list="places")
    developer = name_field("Developer", "Any")
    segment = _choice("Segment", "All", _named(Segment))
    days = forms.IntegerField(
        label="Window",
        required=False,
        min_value=1,
        max_value=MOST_DAYS,
        widget=forms.Select(choices=WINDOWS.items()),
    )
    start = Day("From")
    end = Day("To")
    known_on = Day("As known on")
    basis = _choice("Prices from", "Best available", PRICE_BASES)
    bedrooms = _choice("Bedrooms", "Any", {str(count): f"{count} BHK" for count in range(1, 6)})
    project = name_field("Project", "Name or RERA number")
    period = _choice("Step", "To suit the window", _named(Period))
    group_by = _choice("Group by", "The next level down", _named(Grouping))
    layer = _choice("Map", "", {name: layer.title for name, layer in LAYERS.items()})
    anchor = _choice("Window ends", "Today", {"latest": "On the newest row"})
    offset = forms.IntegerField(required=False, min_value=0, max_value=100_000)
    demo = forms.BooleanField(required=False)

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        days = data.get("days", "")
        if days.isdecimal() and days not in WINDOWS:
            self.fields["days"].widget.choices = [*WINDOWS.items(), (days, f"Last {days} days")]

    def clean(self) -> None:
        start, end, known_on = map(self.cleaned_data.get, ("start", "end", "known_on"))
        if start and end and start > end:
            self.add_error("start", "It is after the window’s last day.")
        if known_on and known_on > timezone.localdate():
            self.add_error("known_on", "It cannot be in the future.")

    def filters(self) -> Filters:
        given = {name: value or "" for name, value in self.cleaned_data.items()}
        # A place is itself real or fictional.
        given["demo"] = "true" if given["demo"] and not given["place"] else ""
        # A first day says how long the window is, whatever the list of windows was left at.
        given["days"] = "" if given["start"] else given["days"]
        return Filters({}).changed(**given)


def _number(label: str, help_text: str = "", *, whole: bool = False) -> forms.Field:
    """Its limits are the narrative's own, which says when one is passed."""
    field = forms.IntegerField if whole else forms.FloatField
    return field(label=label, help_text=help_text, required=False)


class DelayForm(forms.Form):
    project = name_field("Project", "Name or RERA number")
    developer = name_field("Or developer", "Company or brand")
    known_on = Day("As known on")


class CounterfactualForm(forms.Form):
    project = name_field("Project", "Name or RERA number")
    micromarket = name_field("Or place", "Locality or city", list="places")
    known_on = Day("As known on")
    price_change_percent = _number("Price change, %", "-5 is 5% cheaper")
    launch_shift_months = _number("Launch moved, months", "-6 is earlier", whole=True)
    interest_rate = _number("Home loan rate, %", "What buyers would pay")
    base_price_per_sqft = _number("Price per sq ft, ₹")
    carpet_sqft = _number("Carpet area, sq ft")
    units = _number("Homes to sell", whole=True)
    base_monthly_bookings = _number("Bookings a month")
    base_interest_rate = _number("Loan rate now, %")
    elasticity_low = _number("Elasticity, low", "% fewer bookings for 1% more EMI")
    elasticity_high = _number("Elasticity, high")

    def rows(self) -> tuple[list[forms.BoundField], list[forms.BoundField]]:
        """The question, and the baseline that the records fill in if it is left empty."""
        fields = list(self)
        return fields[:6], fields[6:]

"""Filters that are read strictly, and keep fictional rows apart from real ones."""

from typing import Any, ClassVar

from django.db.models import QuerySet
from django_filters import FilterSet, TypedChoiceFilter

from proppie.api.errors import Unanswerable
from proppie.jsonlines import BadInputError

Rows = QuerySet[Any]


class FlagFilter(TypedChoiceFilter):
    """Strictly true or false. django-filter's own ignores a value that it cannot read."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        choices = [("true", "true"), ("false", "false")]
        super().__init__(*args, choices=choices, coerce=lambda text: text == "true", **kwargs)


class RecordFilters(FilterSet):
    # The filters that say whose rows are meant. The others pick some of those.
    naming: ClassVar[tuple[str, ...]] = ()
    demo_field: ClassVar[str] = "is_demo"

    demo = FlagFilter(
        help_text="Fictional rows, not real ones. By default, only when a name asks for them, or "
        "while nothing real has been imported."
    )

    def may_fall_back(self) -> bool:
        """Whether fictional rows may stand in, unasked, where there are no real ones."""
        return True

    def filter_queryset(self, queryset: Rows) -> Rows:
        given = {name: value for name, value in self.form.cleaned_data.items() if name in self.data}
        is_demo = given.pop("demo", None)
        names = {name: given.pop(name) for name in self.naming if name in given}
        queryset = self._narrowed(queryset, names)
        if is_demo is None:
            real = queryset.filter(**{self.demo_field: False})
            is_demo = (bool(names) or self.may_fall_back()) and not real.exists()
        return self._narrowed(queryset.filter(**{self.demo_field: is_demo}), given)

    def _narrowed(self, queryset: Rows, given: dict[str, Any]) -> Rows:
        for name, value in given.items():
            try:
                queryset = self.filters[name].filter(queryset, value)
            except BadInputError as error:
                raise Unanswerable({name: str(error)}) from None
        return queryset

"""What a file does not say about itself: from flags, or from an `import.toml` beside it."""

import tomllib
from collections.abc import Mapping
from datetime import date, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Self

from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from canonical.parsing import dates
from canonical.parsing.decoding import decode
from canonical.parsing.errors import FileRefusedError
from canonical.parsing.tables import cell_text
from proppie.catalogue import SourceKind

SETTINGS_FILE = "import.toml"
LARGEST_SETTINGS = 2**20


class ImportOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    kind: str = ""
    as_of: date | None = None
    source: str = Field(default="", max_length=180)
    source_kind: SourceKind | None = None
    place: str = Field(default="", max_length=200)
    # A value for a field, in every row that has none of its own.
    set: dict[str, str] = Field(default_factory=dict)
    # The field that each of the file's headers stands for.
    map: dict[str, str] = Field(default_factory=dict)
    date_order: dates.DateOrder | None = None
    demo: bool = False

    @field_validator("as_of", mode="before")
    @classmethod
    def _read_day(cls, value: Any) -> Any:
        if isinstance(value, str):
            value = dates.period_end(value.strip())
        value = value.date() if isinstance(value, datetime) else value
        if isinstance(value, date) and value > timezone.localdate():
            raise ValueError(f"{value} is in the future")
        return value

    @field_validator("set", mode="before")
    @classmethod
    def _write_as_cells(cls, value: Any) -> Any:
        return {k: cell_text(v) for k, v in value.items()} if isinstance(value, dict) else value

    @classmethod
    def checked(cls, values: Mapping[str, Any], *, origin: str) -> Self:
        """Build options from an operator's input, leaving out what is blank."""
        given = {key.lower().replace("-", "_"): value for key, value in values.items() if value}
        try:
            return cls(**given)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem["msg"].removeprefix("Value error, ")
            if problem["type"] == "extra_forbidden":
                cause = f"there is no such option; choose from {', '.join(cls.model_fields)}"
            raise FileRefusedError(f"{origin}: {problem['loc'][0]}: {cause}.") from error

    def over(self, defaults: Self) -> Self:
        merged = {"set": defaults.set | self.set, "map": defaults.map | self.map}
        return defaults.model_copy(update=self.model_dump(exclude_defaults=True) | merged)


def pairs(entries: list[str], *, origin: str) -> dict[str, str]:
    """Read `left=right` entries. A header may hold "=", and a field's name never does."""
    found = {}
    for entry in entries:
        left, _, right = entry.rpartition("=") if "map" in origin else entry.partition("=")
        if not (left.strip() and right.strip()):
            raise FileRefusedError(f"{origin}: write {entry!r} as two parts joined by '='.")
        found[left.strip()] = right.strip()
    return found


def options_beside(path: Path, *, root: Path) -> ImportOptions:
    """The settings for a file, from its own folder and those above it as far as `root`."""
    options = ImportOptions()
    for folder in reversed([parent for parent in path.parents if parent.is_relative_to(root)]):
        settings = folder / SETTINGS_FILE
        if not settings.is_file():
            continue
        if settings.stat().st_size > LARGEST_SETTINGS:
            raise FileRefusedError(f"{settings} is larger than {LARGEST_SETTINGS >> 20} MB.")
        try:
            content = tomllib.loads(decode(settings.read_bytes()) or "")
        except (OSError, RecursionError, ValueError) as error:
            raise FileRefusedError(f"{settings} cannot be read: {error}") from error
        tables = {
            pattern: table
            for pattern, table in content.items()
            if isinstance(table, dict) and pattern not in ImportOptions.model_fields
        }
        for_all = {key: value for key, value in content.items() if key not in tables}
        names = (path.name.casefold(), path.relative_to(folder).as_posix().casefold())
        for pattern, table in (("*", for_all), *tables.items()):
            if any(n == pattern.casefold() or fnmatchcase(n, pattern.casefold()) for n in names):
                given = ImportOptions.checked(table, origin=f"{settings} [{pattern}]")
                options = given.over(options)
    return options

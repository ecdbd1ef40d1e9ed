"""Read a request. What breaks the published schema is a 400; what only makes no sense is a 422."""

import json
import math
import re
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from difflib import get_close_matches
from functools import cache
from typing import IO, Any, TypeVar

from django.http import QueryDict
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from pydantic import BaseModel
from pydantic import ValidationError as PydanticError
from pydantic_core import ErrorDetails
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import BaseParser

from proppie.api.errors import MOST_FAULTS, TooLarge, Unanswerable
from proppie.jsonlines import DEEPEST_NESTING

LARGEST_BODY = 64 * 1024
LONGEST_PARAMETER = 500
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")

Model = TypeVar("Model", bound=BaseModel)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        raw = stream.read(LARGEST_BODY + 1)
        if len(raw) > LARGEST_BODY:
            raise TooLarge(f"The body is larger than {LARGEST_BODY // 1024} KB.")
        try:
            # Given bytes, this also reads the BOM and UTF-16 that PowerShell writes.
            value = json.loads(raw, parse_float=_finite, parse_constant=_finite)
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise ParseError(f"The body is not JSON: {error}", "bad_json") from None
        for text in _texts(value, DEEPEST_NESTING):
            if not is_storable(text):
                raise ParseError("The body holds a NUL or half a surrogate pair.", "bad_json")
        return value


def is_storable(text: str) -> bool:
    """Whether PostgreSQL can take it."""
    return "\0" not in text and text == text.encode(errors="replace").decode()


def parameters_check(given: QueryDict, *, known: Collection[str], lists: Collection[str]) -> None:
    """A mistyped or empty filter must not quietly widen the answer."""
    faults = {}
    for name, values in given.lists():
        if name not in known:
            faults[name] = f"There is no such parameter. {_hint(name, known)}"
        elif len(values) > 1 and name not in lists:
            faults[name] = "Give it only once."
        elif not all(value.strip() for value in values):
            faults[name] = "It is empty. Give a value, or leave it out."
        elif not all(map(is_storable, values)):
            faults[name] = "It holds a NUL character."
        elif max(map(len, values)) > LONGEST_PARAMETER:
            faults[name] = f"It is longer than {LONGEST_PARAMETER} characters."
    if faults:
        raise ValidationError(faults)


@cache
def parameters_of(model: type[BaseModel]) -> dict[str, bool]:
    """Each parameter's name, and whether it takes a list."""
    return {
        name: any(each.get("type") == "array" for each in field.get("anyOf", [field]))
        for name, field in model.model_json_schema()["properties"].items()
    }


@cache
def _dates_of(model: type[BaseModel]) -> list[str]:
    return [
        name
        for name, field in model.model_json_schema()["properties"].items()
        if any(each.get("format") == "date" for each in field.get("anyOf", [field]))
    ]


def query_read(model: type[Model], given: QueryDict) -> Model:
    values = {
        name: given.getlist(name) if is_list else given[name]
        for name, is_list in parameters_of(model).items()
        if name in given
    }
    # Pydantic would also read a number as a Unix time.
    if loose := [
        name for name in _dates_of(model) if name in given and not _DAY.fullmatch(str(given[name]))
    ]:
        raise ValidationError(dict.fromkeys(loose, "Enter a date as YYYY-MM-DD."))
    try:
        return model.model_validate(values)
    except PydanticError as error:
        is_sense = all(map(_is_beyond_schema, error.errors()))
        raise (Unanswerable if is_sense else ValidationError)(_faults(error)) from None


def body_read(model: type[Model], given: Any) -> Model:
    faults = {}
    for found in _validator(model).iter_errors(given):
        error = best_match([found])
        faults[".".join(map(str, error.absolute_path)) or "body"] = f"{error.message}."
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise ValidationError(faults)
    try:
        return model.model_validate(given)
    except PydanticError as refused:
        raise Unanswerable(_faults(refused)) from None


@cache
def _validator(model: type[BaseModel]) -> Draft202012Validator:
    formats = Draft202012Validator.FORMAT_CHECKER
    return Draft202012Validator(model.model_json_schema(), format_checker=formats)


def _is_beyond_schema(error: ErrorDetails) -> bool:
    """JSON Schema can state neither a rule across fields nor the bounds of a date."""
    bounds = [bound for name, bound in error.get("ctx", {}).items() if name in ("ge", "le")]
    return error["type"] == "value_error" or any(isinstance(each, date | str) for each in bounds)


def _faults(error: PydanticError) -> dict[str, Any]:
    return {
        ".".join(map(str, each["loc"])): f"{each['msg'].removeprefix('Value error, ').rstrip('.')}."
        for each in error.errors()
    }


def _hint(name: str, known: Collection[str]) -> str:
    if nearest := get_close_matches(name[:60], known, n=1):
        return f"Did you mean {nearest[0]}?"
    return f"This takes {', '.join(sorted(known)) or 'none'}."


def _texts(value: Any, levels: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        if not levels:
            raise _too_deep()
        for child in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from _texts(child, levels - 1)


def _too_deep() -> ParseError:
    return ParseError(f"The JSON is nested more than {DEEPEST_NESTING} levels deep.", "too_deep")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number

"""A command that answers each JSON line on standard input with one on standard output."""

import json
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any

from django.core.management import BaseCommand
from pydantic import ValidationError

LONGEST_LINE = 1_000_000
DEEPEST_NESTING = 20


class BadInputError(ValueError):
    """The input cannot be used. The message names the cause, and is safe to show."""

    @classmethod
    def of(cls, error: ValidationError) -> "BadInputError":
        problems = [
            f"{'.'.join(map(str, item['loc'])) or 'input'}: {item['msg']}"
            for item in error.errors()[:5]
        ]
        worded = "; ".join(problems).replace(": Input should be", " must be")
        return cls(worded.replace("Value error, ", ""))


class JsonLinesCommand(BaseCommand):
    stealth_options = ("stdin",)

    def answer_lines(
        self, answer: Callable[[dict[str, Any]], dict[str, Any]], stdin: IO[str] | None = None
    ) -> None:
        """A bad line gets `{"error"}` in its place, and the rest are still answered."""
        if stdin is None:
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
        for line in _bounded_lines(stdin or sys.stdin):
            try:
                result = answer(_parse(line))
            except ValidationError as error:
                result = {"error": str(BadInputError.of(error))}
            except BadInputError as error:
                result = {"error": str(error)}
            self.stdout.write(
                json.dumps(result, ensure_ascii=False).encode(errors="replace").decode()
            )
            self.stdout.flush()


def _bounded_lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(LONGEST_LINE)
        if line.strip():
            yield line


def _parse(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise BadInputError(f"The line is longer than {LONGEST_LINE:,} characters.")
    too_deep = BadInputError(f"The JSON is nested more than {DEEPEST_NESTING} levels deep.")
    try:
        value = json.loads(line)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadInputError(f"The line is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise BadInputError("Each line must be a JSON object.")
    if _is_deeper(value, DEEPEST_NESTING):
        raise too_deep
    return value


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(child, levels - 1) for child in children)

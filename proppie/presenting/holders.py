from dataclasses import dataclass
from typing import Protocol

from django.urls import reverse


class Holder(Protocol):
    """Whatever keeps an answer, and so knows where its citations open."""

    def source_url(self, path: str) -> str:
        """`path` is a cited fact, then the inputs followed from it: `f3`, `f3.0`, `f3.0.2`."""


@dataclass(frozen=True)
class SourceRoute:
    """A holder for an answer whose sources open at a named route, with the path given last."""

    name: str
    args: tuple[object, ...] = ()

    def source_url(self, path: str) -> str:
        return reverse(self.name, args=[*self.args, path])

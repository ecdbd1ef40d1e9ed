"""How much a generated store holds. Every size has the same map, so a smaller one is sparser."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    projects: int

    @property
    def deeds(self) -> int:
        return 40 * self.projects

    @property
    def listings(self) -> int:
        return 2 * self.projects

    @property
    def chunks(self) -> int:
        return 4 * self.projects

    @property
    def mentions(self) -> int:
        return self.projects


STATE = Size(50_000)
TENTH = Size(5_000)
# Enough to show that a report runs.
TINY = Size(60)

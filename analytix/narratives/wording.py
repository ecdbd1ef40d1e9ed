"""What both kinds of narrative say in the same way."""

from collections.abc import Sequence

from analytix.narratives.findings import Findings
from canonical.selectors.projects import BARRED_STATUSES
from proppie.drafts import Draft, Style

# The prompt's name.
TASK = "analytix"


def opening_write(found: Findings, draft: Draft) -> None:
    if status := found.own("registration_status"):
        style = Style.WARNING if status.value in BARRED_STATUSES else Style.TEXT
        wording = "{f.subject} is listed as {f} in the register, as of {f.as_of}."
        draft.say_apart(style, wording, f=status)
    if cutoff := found.own("records_cutoff"):
        draft.say_apart(Style.NOTE, "{f.label}: {f}.", f=cutoff)


def limits_write(draft: Draft, heading: str, sentences: Sequence[str]) -> None:
    if sentences:
        draft.say_apart(Style.HEADING, heading)
    for sentence in sentences:
        draft.say_apart(Style.BULLET, "{text}", text=sentence)

"""Tell delay forensics. A model may write the summary; the rest is never left to one."""

from functools import partial

from analytix.narratives.findings import DelayFindings
from analytix.narratives.wording import TASK, limits_write, opening_write
from canonical.projection import COMPLETION_DATES
from canonical.selectors.projects import BARRED_STATUSES
from documents.narratives import Narrative
from proppie import catalogue
from proppie.drafts import Draft, Style, Wording
from proppie.facts import Fact

# A model that is not shown these cannot make a cause of them.
COINCIDENT = ("order_date", "gr_count", "gr_date", "gr_title")
STATUS_COUNTS = [f"projects_{each}" for each in catalogue.get("registration_status").choices]
BLANKET = "The blanket pandemic extensions cover {blanket}, which leaves a net slippage of {net}."


def delay_narrative(found: DelayFindings) -> Narrative:
    is_project = found.subject.kind == "project"
    return Narrative(
        TASK,
        [f for f in found.facts if f.subject == found.subject and f.attribute not in COINCIDENT],
        partial(_project_summary if is_project else _developer_summary, found),
        is_empty=found.figures.slippage is None,
        preface=partial(_opening, found),
        appendix=partial(_record, found),
        closing="A filed date that has moved or passed is not proof of delay.",
    )


def _opening(found: DelayFindings, draft: Draft) -> None:
    opening_write(found, draft)
    if count := found.own("projects_count"):
        is_barred = found.every(*(f"projects_{status}" for status in BARRED_STATUSES))
        draft.start(Style.WARNING if is_barred else Style.TEXT)
        draft.say("Registered projects of {count.subject}: {count}.", count=count)
        for fact in found.every("projects_with_status", *STATUS_COUNTS):
            draft.say("{fact.label}: {fact}.", fact=fact)
        draft.start()


def _project_summary(found: DelayFindings, draft: Draft) -> None:
    due, filed = found.own("completion_date_promised"), found.own("completion_date")
    if due:
        draft.say(
            "At registration, the promoter of {due.subject} filed {due} for completion.", due=due
        )
    if filed:
        wording = "The filed completion date for {f.subject} is {f}, as of {f.as_of}."
        draft.say("As of {f.as_of}, the filed date is {f}." if due else wording, f=filed)
    whole, blanket, net = map(found.own, ("slippage", "slippage_blanket", "slippage_net"))
    if whole and blanket and net:
        draft.say("That is a slippage of {whole}.", whole=whole)
        if blanket.value:
            draft.say(BLANKET, blanket=blanket, net=net)
        # An ongoing project may have moved its date by years as it registered.
        shift = found.own("completion_shift")
        if shift and shift.figure > whole.figure + 1:
            draft.say("Counted from the original proposed date, the shift is {f}.", f=shift)
    _standing(found, draft)


def _developer_summary(found: DelayFindings, draft: Draft) -> None:
    keys = ("projects_measured", "projects_slipped", "slippage", "slippage_blanket", "slippage_net")
    measured, slipped, whole, blanket, net = map(found.own, keys)
    if not (measured and slipped and whole and blanket and net):
        return
    draft.say("{measured.label}: {measured}.", measured=measured)
    draft.say("Their filed dates show an average slippage of {whole}.", whole=whole)
    if blanket.value:
        draft.say(BLANKET, blanket=blanket, net=net)
    if whole.value:
        draft.say("{slipped.label}: {slipped}.", slipped=slipped)
    _standing(found, draft)


def _standing(found: DelayFindings, draft: Draft) -> None:
    keys = ("slippage_percentile", "peer_slippage_median", "peers_unslipped")
    rank, middle, unslipped = map(found.own, keys)
    if not (rank and middle and unslipped):
        return
    draft.start()
    wording = (
        "On net slippage, {rank.subject} is at the {rank} among {rank.qualifier} (n={rank.n})."
    )
    draft.say(wording, rank=rank)
    draft.say("A higher percentile means more slippage, and ties count half.")
    if found.subject.kind == "developer":
        draft.say(
            "The percentile covers only the projects in that district, and allows for the year "
            "in which each was first due."
        )
    draft.say("The peers’ median net slippage is {middle}.", middle=middle)
    draft.say("{unslipped.label}: {unslipped}.", unslipped=unslipped)


def _record(found: DelayFindings, draft: Draft) -> None:
    if dates := found.every(*COMPLETION_DATES):
        draft.say_apart(Style.HEADING, "Dates filed")
        rows: list[list[Wording]] = [
            [draft.label(f), f, draft.phrase("{f.as_of}", f=f)] for f in dates
        ]
        draft.table(["Filed as", "Date", "First record that shows it"], rows)
    _moved_most(found, draft)
    _signs(found, draft)
    _period(found, draft)
    if companies := found.own("companies"):
        draft.say_apart(Style.HEADING, "Companies")
        draft.table([draft.label(companies)], [[companies]])
    limits_write(draft, "Unknowns and limits", [*found.figures.unknown, *found.notes])


def _moved_most(found: DelayFindings, draft: Draft) -> None:
    keys = ("registration_status", "completion_date_promised", "completion_date", "slippage_net")
    cells = {(f.subject, f.attribute): f for f in found.every(*keys) if f.subject != found.subject}
    if projects := dict.fromkeys(subject for subject, _attribute in cells):
        draft.say_apart(Style.HEADING, "Largest changes in filed dates")
        rows = [[each, *(cells.get((each, key)) for key in keys)] for each in projects]
        draft.table(["Project", "Status", "At registration", "Last filed", "Net slippage"], rows)


def _signs(found: DelayFindings, draft: Draft) -> None:
    keys = (
        *("registration_date", "booked_share", "construction_progress", "time_elapsed"),
        *("complaints_count", "portfolio_complaints", "cases_count", "last_modified"),
    )
    signs = [fact for key in keys for fact in found.every(key)]
    if not signs:
        return

    def basis(fact: Fact) -> str:
        return draft.phrase("{f.window} (n={f.n})" if fact.sample else "{f.as_of}", f=fact)

    draft.say_apart(Style.HEADING, "Also on record")
    draft.table(["Item", "Figure", "As of"], [[draft.label(f), f, basis(f)] for f in signs])


def _period(found: DelayFindings, draft: Draft) -> None:
    orders, dates = found.every("order_date"), found.every("gr_date")
    if not (orders or dates):
        return
    draft.say_apart(Style.HEADING, "In the same period")
    draft.say("I can’t tell whether any of these had an effect on the dates.")
    draft.start()
    if orders:
        draft.table(["Order", "Date"], [[order.subject, order] for order in orders])
    if count := found.fact("gr_count"):
        draft.say("{f.label} for {f.subject}: {f} ({f.window}).", f=count)
        titles = {fact.subject: fact for fact in found.every("gr_title")}
        rows = [[titles.get(day.subject, day.subject), day] for day in dates]
        draft.table(["Newest Government Resolutions", "Date"], rows)

"""What the records leave open about a project, and who can settle each point."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from enum import Enum

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from broker.pages.record import Record
from documents.parsers.kinds import DocType
from proppie.drafts import Wording
from proppie.facts import Fact

# A filing of any of these can go out of date in a way that matters to a buyer.
CHANGING = ("registration_status", "completion_date", "units_booked", "complaints_count")


class Party(Enum):
    PROMOTER = gettext_lazy("From the promoter")
    MAHARERA = gettext_lazy("On MahaRERA’s site")
    LAWYER = gettext_lazy("From your own lawyer")
    AUTHORITY = gettext_lazy("From the planning authority")
    REGISTRAR = gettext_lazy("From the sub-registrar’s office")


@dataclass(frozen=True)
class Gap:
    """Both sentences are templates over `parts`."""

    unknown: str
    party: Party
    request: str
    parts: dict[str, Wording] = field(default_factory=dict)


def gaps_of(record: Record) -> list[Gap]:
    finders = (_status, _dates, _currency, _building, _disputes_filed, _title, _prices, _site)
    return [gap for find in finders for gap in find(record)]


def _status(record: Record) -> Iterator[Gap]:
    status = record.filings.status
    if status is None:
        yield Gap(
            _("I don’t know the status of its registration."),
            Party.MAHARERA,
            _("Check the status of the registration today."),
        )
    elif record.filings.is_barred:
        yield Gap(
            _("I don’t know whether its status has changed since {status.as_of}."),
            Party.MAHARERA,
            _("Check for any later order, as it is listed as {status}."),
            {"status": status},
        )
    if not _holds(record, DocType.CERTIFICATE):
        yield Gap(
            _("I don’t have its registration certificate."),
            Party.PROMOTER,
            _("Ask for the MahaRERA registration certificate for your building and phase."),
        )


def _dates(record: Record) -> Iterator[Gap]:
    filings = record.filings
    due, shift = filings.fact("completion_date"), filings.fact("completion_shift")
    is_completed = filings.is_completed
    if due is None:
        yield Gap(
            _("I don’t know its filed completion date."),
            Party.MAHARERA,
            _("Check the completion date on the project’s page."),
        )
    elif isinstance(due.value, date) and due.value < timezone.localdate() and not is_completed:
        yield Gap(
            _("The filed completion date, {due}, has passed, and I don’t know if work has ended."),
            Party.PROMOTER,
            _("Ask for the architect’s certificate of completion, or the extension order."),
            {"due": due},
        )
    if shift and not is_completed:
        yield Gap(
            _("The filed date has shifted by {shift}, and the records do not say why."),
            Party.PROMOTER,
            _("Ask for the extension certificate, and why the date shifted by {shift}."),
            {"shift": shift},
        )
    yield Gap(
        _("I don’t know the possession date in your agreement, which can differ from the filing."),
        Party.PROMOTER,
        _("Ask for the draft agreement for sale, with its possession date and carpet area."),
    )


def _currency(record: Record) -> Iterator[Gap]:
    held = filter(None, map(record.filings.fact, CHANGING))
    if old := [fact for fact in held if fact.passport.stale]:
        oldest = min(old, key=lambda fact: str(fact.passport.as_of))
        yield Gap(
            _("I don’t know what has changed since the record of {fact.as_of}, {fact.age} ago."),
            Party.MAHARERA,
            _("Check what has been filed since {fact.as_of}."),
            {"fact": oldest},
        )
    disputed = [fact for fact in record.filings.facts if fact.passport.disputed]
    for fact in {(each.attribute, each.qualifier): each for each in reversed(disputed)}.values():
        rival = next(each for each in reversed(disputed) if _same_matter(each, fact))
        yield Gap(
            _("{fact.label}: {fact.source} gives {fact}, and {rival.source} gives {rival}."),
            Party.PROMOTER,
            _("Ask for the filing that settles this entry: {fact.label}."),
            {"fact": fact, "rival": rival},
        )


def _building(record: Record) -> Iterator[Gap]:
    fact = record.filings.fact
    progress = fact("construction_progress", "")
    request = _("Ask for the latest quarterly progress report, with the architect’s certificate.")
    is_unfinished = not record.filings.is_completed
    if is_unfinished and progress is None:
        yield Gap(_("I don’t know how far construction has come."), Party.PROMOTER, request)
    elif is_unfinished and progress and progress.passport.stale:
        unknown = _("I don’t know how far construction has come since {progress.as_of}.")
        yield Gap(unknown, Party.PROMOTER, request, {"progress": progress})
    if not fact("building_floors_permitted"):
        yield Gap(
            _("I don’t know which floors the commencement certificate covers."),
            Party.AUTHORITY,
            _("Ask for the sanctioned plan, and the commencement certificate for your floor."),
        )
    yield Gap(
        _("I don’t know whether it has an occupancy certificate."),
        Party.AUTHORITY,
        _("Ask whether your building has an occupancy certificate."),
    )


def _disputes_filed(record: Record) -> Iterator[Gap]:
    counts = [record.filings.fact(key) for key in ("complaints_count", "cases_count")]
    if any(count and count.value for count in counts):
        yield Gap(
            _("I don’t know what its complaints or cases were about, or how they ended."),
            Party.MAHARERA,
            _("Check what the complaints or cases were about, and whether orders were passed."),
        )
    elif counts[0] is None:
        yield Gap(
            _("I don’t know whether there are complaints against it."),
            Party.MAHARERA,
            _("Check whether complaints or court cases are listed for the project."),
        )


def _title(record: Record) -> Iterator[Gap]:
    fact = record.filings.fact
    chain = fact("title_transfers_count")
    if not _holds(record, DocType.TITLE_REPORT):
        yield Gap(
            _("I don’t have a title report, so I don’t know the state of its title."),
            Party.PROMOTER,
            _("Ask for the title report, and the land’s property card or record of rights."),
        )
    elif chain and chain.passport.stale:
        yield Gap(
            _("I don’t know what has happened to the land since {chain.as_of}."),
            Party.LAWYER,
            _("Ask for a fresh search of the land records from {chain.as_of} onwards."),
            {"chain": chain},
        )
    findings = {
        "title_gaps_count": (
            _("I don’t know what explains the break in the chain of title."),
            Party.LAWYER,
            _("Ask which deeds bridge the break in the chain of title."),
        ),
        "title_charges_open": (
            _("I don’t know whether the charge on the land has been released."),
            Party.PROMOTER,
            _("Ask for the lender’s release deed, or its no-objection certificate for your flat."),
        ),
        "title_litigation_count": (
            _("I don’t know where the litigation on the land stands."),
            Party.LAWYER,
            _("Ask whether the litigation in the title report has ended."),
        ),
    }
    for attribute, finding in findings.items():
        if (count := fact(attribute)) and count.value:
            yield Gap(*finding)
    declared = fact("encumbrance_declared")
    if fact("title_charges_open") is None and (declared is None or declared.value):
        yield Gap(
            _("I don’t know whether the land is mortgaged."),
            Party.LAWYER,
            _("Ask whether a search shows a mortgage or other charge on the land."),
        )


def _prices(record: Record) -> Iterator[Gap]:
    fact = record.filings.fact
    paid = fact("registered_rate_median") or fact("registered_price_median")
    request = _("Ask for the Index II extracts of recent sales in the project.")
    if paid is None:
        yield Gap(_("I don’t know what buyers have paid in it."), Party.REGISTRAR, request)
    elif paid.sample and paid.sample.is_thin:
        unknown = _("I have limited data on what buyers have paid in it (n={paid.n}).")
        yield Gap(unknown, Party.REGISTRAR, request, {"paid": paid})
    elif paid.passport.stale:
        unknown = _("I don’t know what buyers have paid in it since {paid.as_of}.")
        yield Gap(unknown, Party.REGISTRAR, request, {"paid": paid})


def _site(record: Record) -> Iterator[Gap]:
    zone = record.scores.scores.get("zone_risk")
    known = {fact.attribute for fact in zone.inputs} if zone else set()
    if "hazard_water_supply" not in known:
        yield Gap(
            _("I don’t have official data on its water supply."),
            Party.AUTHORITY,
            _("Ask whether a municipal water connection has been sanctioned."),
        )
    if "hazard_flood_line" not in known:
        yield Gap(
            _("I don’t have official data on flooding there."),
            Party.AUTHORITY,
            _("Ask whether the plot lies inside a flood line."),
        )


def _holds(record: Record, doc_type: DocType) -> bool:
    return any(kind == doc_type for kind, _fact in record.documents)


def _same_matter(one: Fact, other: Fact) -> bool:
    return (one.attribute, one.qualifier) == (other.attribute, other.qualifier)

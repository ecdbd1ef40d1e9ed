"""Sentences about one project's filings. Each says what was filed, when, and what is unknown."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.writing.reply import Reply
from canonical.selectors.projects import BARRED_STATUSES
from canonical.selectors.readings import LINKED_CONFIDENCE
from proppie.drafts import Style
from proppie.facts import Fact, Subject
from proppie.rules import rule_statement, rules_in_force

STATUSES_WITH_A_RULE = ("lapsed", "abeyance", "revoked")
# A deadline this soon after an extension began belongs to a project that was then under way.
COVID_YEARS = timedelta(days=730)


class Filings:
    def __init__(self, reply: Reply, project: Subject, record: ToolResult) -> None:
        self.reply, self.project, self.fact, self.facts = reply, project, record.fact, record.facts
        self.status = record.fact("registration_status")

    @property
    def is_barred(self) -> bool:
        return self.status is not None and self.status.value in BARRED_STATUSES

    @property
    def is_completed(self) -> bool:
        return self.status is not None and self.status.value == "completed"

    @property
    def is_due_later(self) -> bool:
        due = self.fact("completion_date")
        return due is not None and not self.is_completed and _day(due) > timezone.localdate()

    def lead_with_status(self) -> None:
        """A project that may not be sold says so before anything else."""
        if not (self.status and self.is_barred):
            return
        self.reply.start(Style.WARNING)
        self._say_status(self.status)
        if (case := str(self.status.value)) in STATUSES_WITH_A_RULE:
            self.reply.say("{rule}", rule=rule_statement("registration_status_rule", case))
        self.reply.start()

    def status_now(self) -> None:
        if self.status is None:
            self.reply.say(
                _(
                    "The records that I hold do not say whether {project} is active, completed or "
                    "lapsed."
                ),
                project=self.project,
            )
        elif not self.is_barred:
            self._say_status(self.status)

    def _say_status(self, status: Fact) -> None:
        self.reply.say(
            _("{project} is listed as {status} in the register, as of {status.as_of}."),
            project=self.project,
            status=status,
        )
        if status.passport.confidence <= LINKED_CONFIDENCE and status.passport.notes:
            self.reply.say(_("That list has no RERA numbers, so I matched it by name and pincode."))

    def identity(self) -> None:
        number, promoter = self.fact("rera_number"), self.fact("promoter_name")
        if number and promoter:
            wording = _("{project} has MahaRERA number {number}, and its promoter is {promoter}.")
            self.reply.say(wording, project=self.project, number=number, promoter=promoter)
        else:
            self.number()

    def number(self) -> None:
        self._say_or_unknown(
            "rera_number",
            _("The MahaRERA number of {project} is {fact}."),
            _("The record that I hold for {project} does not give its RERA number."),
        )

    def promoter(self) -> None:
        self._say_or_unknown(
            "promoter_name",
            _("MahaRERA’s record names {fact} as the promoter of {project}."),
            _("The record that I hold for {project} does not name its promoter."),
        )

    def location(self, *, in_full: bool = False) -> None:
        say, pincode, district = self.reply.say, self.fact("pincode"), self.fact("district")
        if pincode and district:
            wording = _("{project} is in {district} district, in pincode {pincode}.")
            say(wording, project=self.project, district=district, pincode=pincode)
        elif pincode:
            say(_("{project} is in pincode {pincode}."), project=self.project, pincode=pincode)
        elif district:
            say(_("{project} is in {district} district."), project=self.project, district=district)
        elif in_full:
            say(_("The records that I hold do not say where {project} is."), project=self.project)
        if covers := self.fact("pincode_covers"):
            say(_("That pincode covers {covers}."), covers=covers)
        if in_full:
            self.details("village", "taluka", "survey_number")

    def completion(self, *, in_full: bool = False) -> None:
        say, due = self.reply.say, self.fact("completion_date")
        if due is None:
            say(_("I don’t know the completion date of {project}."), project=self.project)
            return
        say(
            _("The completion date filed for {project} is {due}, in the record of {due.as_of}."),
            project=self.project,
            due=due,
        )
        if previous := self.fact("completion_date_previous"):
            if _day(previous) < _day(due):
                wording = _(
                    "It moved from {previous} between two snapshots of the register, "
                    "taken on {previous.as_of} and {due.as_of}."
                )
            else:
                wording = _("An earlier snapshot, of {previous.as_of}, gave {previous}.")
            say(wording, previous=previous, due=due)
        if in_full:
            self.reply.start()
        self._first_proposed(due, in_full=in_full)
        if _day(due) >= timezone.localdate():
            if in_full:
                say(_("That is the promoter’s filing, not a promise from me."))
        elif self.status is None:
            say(
                _(
                    "These records do not say whether the project was finished, so a past date "
                    "is not proof of delay."
                )
            )

    def _first_proposed(self, due: Fact, *, in_full: bool) -> None:
        say, proposed = self.reply.say, self.fact("completion_date_proposed")
        if proposed is None or proposed.value == due.value:
            return
        previous = self.fact("completion_date_previous")
        is_said = previous is not None and previous.value == proposed.value
        revised, shift = self.fact("completion_date_revised"), self.fact("completion_shift")
        if revised and revised.value not in (proposed.value, due.value):
            wording = _("The date first proposed was {proposed}, later revised to {revised}.")
            say(wording, proposed=proposed, revised=revised)
        elif not is_said:
            say(_("The date first proposed was {proposed}."), proposed=proposed)
        if shift and in_full:
            say(_("In all, the filed date has shifted by {shift}."), shift=shift)
            deadline = _day(revised or proposed)
            starts = [rule.start for rule in rules_in_force("covid_extension", on=deadline)]
            was_due_then = any(start and deadline - start < COVID_YEARS for start in starts)
            if was_due_then and _day(due) > deadline:
                say(_("Part of that may be the blanket extensions granted during COVID."))

    def bookings(self, *, in_full: bool = False) -> None:
        say, booked, total = self.reply.say, self.fact("units_booked"), self.fact("units_total")
        plots, plots_booked = self.fact("plots_total"), self.fact("plots_booked")
        if total and total.value and booked:
            say(
                _("As of {booked.as_of}, {project} had {total} apartments, with {booked} booked."),
                project=self.project,
                total=total,
                booked=booked,
            )
            share = self.fact("booked_share")
            if share and in_full:
                say(_("That is a booked share of {share}."), share=share)
            elif float(str(booked.value)) > float(str(total.value)):
                say(_("Those two filed counts cannot both be right."))
        elif total and total.value:
            say(_("{project} has {total} apartments on record."), project=self.project, total=total)
        elif in_full and not (plots and plots.value):
            wording = _("The records that I hold do not give an apartment count for {project}.")
            say(wording, project=self.project)
        if plots and plots.value and plots_booked:
            say(_("It has {plots} plots, with {booked} booked."), plots=plots, booked=plots_booked)

    def complaints(self, *, in_full: bool = False) -> None:
        complaints, cases = self.fact("complaints_count"), self.fact("cases_count")
        if complaints:
            wording = _("Complaints recorded against {project}, as of {fact.as_of}: {fact}.")
            self.reply.say(wording, project=self.project, fact=complaints)
        if cases:
            wording = _("Court cases recorded for {project}, as of {fact.as_of}: {fact}.")
            self.reply.say(wording, project=self.project, fact=cases)
        if complaints or cases:
            if in_full:
                self.reply.say(
                    _("These records do not say what they were about, or how they ended.")
                )
        else:
            self.reply.say(
                _(
                    "The records that I hold do not give a count of complaints or court cases for "
                    "{project}. A blank does not mean that there are none."
                ),
                project=self.project,
            )

    def details(self, *attributes: str) -> bool:
        facts = [fact for attribute in attributes if (fact := self.fact(attribute, ""))]
        if facts:
            self.reply.list_facts([_("As filed"), self.project], facts)
        return bool(facts)

    def _say_or_unknown(self, attribute: str, known: str, unknown: str) -> None:
        if fact := self.fact(attribute):
            self.reply.say(known, project=self.project, fact=fact)
        else:
            self.reply.say(unknown, project=self.project)


def _day(fact: Fact) -> date:
    assert isinstance(fact.value, date)
    return fact.value

"""Hold a paper against MahaRERA's register, where that has been imported."""

from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from canonical.identity import developer_stem
from canonical.models import Entity
from canonical.selectors.names import entity_get, name_match
from canonical.selectors.readings import Dossier, dossier_of
from canonical.spelling import Likeness, romanised
from documents.papers.kinds import PaperKind
from documents.papers.review import Outcome, Review, outcome_of
from proppie.facts import Fact
from proppie.rules import rule_if_any, rule_statement
from proppie.text import name_key

ALIKE = 85
# Square feet are rounded, and so are the register's square metres.
AREA_SLACK_SQM = 0.1
IN_GOOD_STANDING = ("active", "completed")


def project_of(review: Review, named: Entity | None) -> Dossier | None:
    """By its number; else by a name and promoter that only one project has; else the buyer's."""
    number, topic = review.stated("rera_number"), _("MahaRERA number")
    entity = number and entity_get(key=str(number.value), kind=Entity.Kind.PROJECT)
    if entity:
        dossier = dossier_of(entity)
        name, filed = review.stated("project_name"), dossier.fact("project_name")
        if name and filed and not _is_same_name(name, filed):
            remark = _("The register has the paper’s number under that other name.")
            review.note(_("project’s name"), Outcome.DIFFERS, name, filed, remark)
            return _numbered_otherwise(review, _by_name(review))
        review.note(topic, Outcome.AGREES, number, dossier.fact("rera_number") or filed)
        return dossier
    likeliest = _by_name(review) or (dossier_of(named) if named else None)
    if found := _numbered_otherwise(review, likeliest):
        return found
    if number:
        why = _(
            "That number is not in the records that I hold, so I could not check the project’s "
            "status, promoter, date or areas. Look it up on MahaRERA’s site."
        )
        review.skip(topic, why, number)
    else:
        why = _("I found none on the paper, so I could not look the project up. Ask for it.")
        review.skip(topic, why)
    return None


def register_check(review: Review, dossier: Dossier) -> None:
    _status_check(review, dossier)
    topic, stated, filed = (
        _("promoter"),
        review.stated("promoter_name"),
        dossier.fact("promoter_name"),
    )
    if stated and filed:
        agrees = _is_same_firm(stated, filed)
        remark = "" if agrees else _("A brand and its company can differ. Ask who will sign.")
        review.note(topic, outcome_of(agrees), stated, filed, remark)
    elif review.kind is not PaperKind.TITLE_REPORT:
        review.skip(topic, _missing(stated), stated)
    if review.kind is not PaperKind.TITLE_REPORT:
        _date_check(review, dossier)
    if review.kind not in (PaperKind.TITLE_REPORT, PaperKind.CERTIFICATE):
        _carpet_check(review, dossier)


def validity_check(review: Review) -> None:
    """What a certificate shows by itself, when the register is not at hand."""
    topic, until = _("certificate’s validity"), review.day("valid_until")
    if until is None:
        review.skip(topic, _missing(None))
        return
    is_current = until >= timezone.localdate()
    passed = _("That date has passed. Ask for an extension or an occupancy certificate.")
    remark = _("That date is still ahead.") if is_current else passed
    review.note(topic, outcome_of(is_current), review.stated("valid_until"), remark=remark)


def _by_name(review: Review) -> Dossier | None:
    name, promoter = review.stated("project_name"), review.stated("promoter_name")
    if not (name and promoter):
        return None
    match = name_match(name=str(name.value), kind=Entity.Kind.PROJECT)
    theirs = [
        dossier
        for dossier in map(dossier_of, match.entities if match.likeness is Likeness.EXACT else ())
        if (filed := dossier.fact("promoter_name")) and _is_same_firm(promoter, filed)
    ]
    return theirs[0] if len(theirs) == 1 else None


def _numbered_otherwise(review: Review, dossier: Dossier | None) -> Dossier | None:
    if dossier is None:
        return None
    topic, stated, filed = (
        _("MahaRERA number"),
        review.stated("rera_number"),
        dossier.fact("rera_number"),
    )
    if stated and filed:
        remark = _("That is the number filed for a project of this name. Each phase has its own.")
        review.note(topic, Outcome.DIFFERS, stated, filed, remark)
    else:
        why = _("I could not compare numbers, so I went by the project’s name.")
        review.note(topic, Outcome.UNCHECKED, stated, filed, why)
    return dossier


def _status_check(review: Review, dossier: Dossier) -> None:
    topic, status = _("registration status"), dossier.fact("registration_status")
    if status is None:
        review.skip(topic, _("The records that I hold do not give it."))
        return
    meaning = ("registration_status_rule", str(status.value))
    rule = rule_statement(*meaning) if rule_if_any(*meaning, on=timezone.localdate()) else None
    stated = review.stated("project_name") or review.stated("rera_number")
    outcome = outcome_of(status.value in IN_GOOD_STANDING)
    review.note(topic, outcome, stated, status, rule=rule)


def _date_check(review: Review, dossier: Dossier) -> None:
    term = "valid_until" if review.kind is PaperKind.CERTIFICATE else "possession_date"
    topic = _("possession date") if term == "possession_date" else _("certificate’s end date")
    stated, promised = review.stated(term), review.day(term)
    filed = dossier.completion and dossier.facts_of(dossier.completion, "completion_date")[0]
    if not (promised and filed and isinstance(filed.value, date)):
        review.skip(topic, _missing(stated), stated)
        return
    agrees = promised.replace(day=1) == filed.value.replace(day=1)
    if agrees:
        remark = ""
    elif term == "valid_until":
        remark = _("The promoter may have filed a new date since this certificate.")
    else:
        remark = _("Interest for late possession runs from the date in the agreement for sale.")
    review.note(topic, outcome_of(agrees), stated, filed, remark)


def _carpet_check(review: Review, dossier: Dossier) -> None:
    topic, stated, area = (
        _("carpet area"),
        review.stated("carpet_area"),
        review.figure("carpet_area"),
    )
    filed = dossier.facts(["flat_type_carpet_area"])
    if not (area and filed):
        review.skip(topic, _missing(stated), stated)
        return
    gaps = [abs(fact.figure - float(area)) for fact in filed]
    agrees = min(gaps) <= AREA_SLACK_SQM
    remark = "" if agrees else _("That is the nearest of the sizes that the promoter filed.")
    review.note(topic, outcome_of(agrees), stated, filed[gaps.index(min(gaps))], remark)


def _missing(stated: Fact | None) -> str:
    if stated:
        return _("The records that I hold do not give it.")
    return _("I could not find it on the paper.")


def _is_same_name(one: Fact, other: Fact) -> bool:
    """A wing or phase may be added to either name."""
    keys = (name_key(romanised(str(fact.value))) for fact in (one, other))
    return not str(one.value).isascii() or fuzz.partial_ratio(*keys) >= ALIKE


def _is_same_firm(one: Fact, other: Fact) -> bool:
    stems = (developer_stem(romanised(str(fact.value))) for fact in (one, other))
    return fuzz.ratio(*stems) >= ALIKE + 5

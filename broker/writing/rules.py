"""Quote the dated rules that bear on a question. These need no imported data."""

import regex
from django.utils.translation import gettext as _

from broker.planning.plan import Ask
from broker.writing.reply import Reply
from proppie.drafts import Style
from proppie.rules import rule_statement

# Each rule, as (key, case), and the words of a question that it bears on.
RULE_CUES = {
    ("delay_interest_margin", ""): r"delay|late\b|refund|section 18|possession|ushir|उशि|उशी|ताबा",
    (
        "advance_limit",
        "",
    ): r"advance|before (the |an )?agreement|token|booking amount|करारापूर्वी|aadhi",
    ("open_parking_rule", ""): r"parking|पार्किंग",
    ("defect_liability", ""): r"defect|leak|crack|seepage|दोष|गळती",
    ("separate_account_share", ""): r"separate account|escrow|divert|स्वतंत्र खात",
    ("carpet_area_rule", ""): r"carpet|कार्पेट|चटई",
    ("registration_status_rule", "lapsed"): r"lapse|मुदत संप",
    ("registration_status_rule", "revoked"): r"revok|नोंदणी रद्द",
    ("registration_status_rule", "abeyance"): r"abeyance|स्थगित",
    ("progress_report_rule", ""): r"quarterly|qpr|तिमाही",
    ("society_transfer_cap", ""): r"transfer (fee|premium|charge)|हस्तांतरण शुल्क",
    ("capital_gains_rate", ""): r"capital gain|ltcg|tax.*\bsell|\bsell.*tax|भांडवली",
    ("reinvestment_cap", ""): r"section 54|reinvest|(save|avoid).*(gain|ltcg)",
    ("rent_deduction_rate", ""): r"rental income|tax.*\brent\b|\brent\b.*tax",
    ("interest_deduction_cap", ""): r"loan interest|interest deduction|24 ?\(?b|regime|गृहकर्ज",
}
MOST_RULES = 3


def say_rules_on(ask: Ask, reply: Reply) -> bool:
    rules = [rule for rule, cue in RULE_CUES.items() if regex.search(cue, ask.text, regex.I)]
    for key, case in rules[:MOST_RULES]:
        reply.start()
        reply.say("{rule}", rule=rule_statement(key, case))
    return bool(rules)


def is_about_checks(ask: Ask) -> bool:
    cue = r"(?i)\b(check|verify|see|ask for)\b.*\bbefore\b|checklist|(आधी|पूर्वी).*(तपास|पाहा)"
    return bool(regex.search(cue, ask.text))


def say_checklist(reply: Reply) -> None:
    reply.say_apart(Style.HEADING, _("What to verify before you commit"))
    reply.bullet(_("Check the project’s status and completion date on MahaRERA’s own site."))
    reply.bullet(
        _("Ask for the title report, the sanctioned plan and the commencement certificate.")
    )
    say_rules_for_every_buyer(reply)


def say_rules_for_every_buyer(reply: Reply) -> None:
    for key in ("advance_limit", "carpet_area_rule", "open_parking_rule"):
        reply.bullet("{rule}", rule=rule_statement(key))

"""A tenant may be a person, so a name is kept only when it is known to be an organisation's."""

import re

_ORGANISATION = re.compile(
    r"\b(?:ltd|limited|pvt|llp|llc|inc|plc|gmbh|corp|corporation|company|bank|trust|foundation"
    r"|society|university|institute|government|department|technologies|systems|solutions|services"
    r"|industries|logistics|retail|labs|software)\b|लिमिटेड|प्रा\.? ?लि|बँक|कंपनी|संस्था",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"\b(?:mr|mrs|ms|dr|shri|smt|adv|prop|proprietor|huf|[sdwc]/o)\b|श्री|सौ\.", re.I
)
_LABEL = re.compile(r"(?:private )?tenant [a-z\d]{1,3}", re.IGNORECASE)


def may_be_named(name: str) -> bool:
    is_organisation = _ORGANISATION.search(name) and not _PERSON.search(name)
    return bool(is_organisation or _LABEL.fullmatch(name))


def label_for(number: int) -> str:
    return f"Private tenant {number}"

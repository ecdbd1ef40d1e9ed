"""Mask private persons in deeds, land records and title reports. Firms and offices stay.

Each person keeps one label throughout a document, so that a chain of owners can still be followed.
"""

from collections.abc import Iterator, Sequence

import regex

from documents.parsers.kinds import GENERAL_TYPES, DocType
from proppie.text import words

WITHHELD = "[withheld]"
PERSON = regex.compile(r"\[Person \d+\]")

_ORGANISATION = frozenset(
    """pvt private ltd limited llp inc co company corporation bank finance financial capital fund
    trust society developers developer builders realty realtors homes infra infrastructure estates
    properties constructions construction associates enterprises ventures group brothers sons
    government authority council department board court tribunal office police housing industries
    बँक बॅंक बैंक सरकार शासन विभाग अभियंता अभिंयता सोसायटी संस्था लि लिमिटेड ट्रस्ट देवस्थान महामंडळ
    प्राधिकरण ग्रामपंचायत पतसंस्था शाखा कंपनी""".split()
)
# Capitalised in legal papers, and never part of a person's name.
_NOT_A_NAME = _ORGANISATION | frozenset(
    """the this that these said by and of to in on at for from with as under vide whereas thereafter
    after upon it he she they his her no nos sr a an i we all there then later subsequently since
    deed sale gift lease mortgage release partition conveyance agreement development will power
    attorney entry mutation index survey gat hissa plot village taluka district mouje city road
    nagar wadi sub registrar registration serial document title search report certificate form act
    rules section order suit civil special regular judge senior junior division high collector
    tahsildar land revenue record records rights extract property card project phase wing tower
    towers greens heights residency courtyard park enclave gardens garden apartments apartment
    plaza villa villas kunj flat owner owners vendor vendors purchaser purchasers promoter allottee
    advocate rs inr date dated name schedule annexure part first second third total state india
    maharashtra maharera real estate regulatory january february march april may june july august
    september october november december quarterly progress completion commencement occupancy
    encumbrances encumbrance litigation charge charges flow chain opinion notice public deposit
    heirs legal transfer transferor transferee stamp duty area carpet built pan aadhaar ll llb
    यांनी यांना यांचे यांच्या यांची यांचा व आणि वय रा राहणार ता जि हे""".split()
)
_HONORIFIC = r"(?:(?:Late|Mrs?|Ms|Miss|Shri|Shree|Sri|Smt|Sau|Kum|Dr|Adv)\b\.?\s*)"
_NAME_WORD = r"(?:\p{Lu}\.\s?|\p{Lu}[\p{L}'’]+\b)"
_RUN = regex.compile(rf"({_HONORIFIC}*)({_NAME_WORD}(?:[ \n]?{_NAME_WORD}){{0,7}})")
_CUE_BEFORE = regex.compile(
    r"(?i)(?:\b(?:from|to|by|between|and|of|namely|viz|one|heirs?|sons?|daughters?|widow|wife"
    r"|versus|vs?|against|[sdw]/o)\W*|[,:;|>→()]|\d\.|^)\s*$"
)
_CUE_AFTER = regex.compile(
    r"(?i)\W*(?:sold|died|gifted|conveyed|purchased|mortgaged|executed|transferred|released"
    r"|expired|inherited|acquired|bought|granted|filed|aged?|was|had|has|and|[sdw]/o|residing)\b"
)
_PLACE_BEFORE = regex.compile(
    r"(?i)\b(?:village|taluka|tal|district|dist|mouje|at|project(?: name)?|known as|place)\W*$"
)
_PROJECT_BEFORE = regex.compile(r"(?i)\b(?:project(?: name)?|known as|named)\W*$")
_DEVANAGARI_WORD = r"[\p{Devanagari}&&[\p{L}\p{M}]]+"
_MARATHI_NAME = regex.compile(
    rf"(?:\b(?:श्री|श्रीमती|सौ|कै|कु)(?:\.\s*|\s+)|(?<!चे\s+)ना[ं]?व\s*:-?\s*)"
    rf"((?:{_DEVANAGARI_WORD}\s*){{2,4}})",
    regex.V1,
)
_ADDRESS = regex.compile(
    r"(?is)(?<=\b(?:residing at|resident of|r/o|r/at|राहणार)\W{1,3})\w.{0,160}?"
    r"(?:\b\d{3} ?\d{3}\b|(?=[(;]|\bhereinafter|\n\n|(?<=\p{Ll}{4})\.\s"
    r"|,\s+(?:do|who|sold|has)\b|\Z))"
)
# Items 7 and 8 of an Index II give the parties' names, ages and addresses.
_INDEX_PARTIES = regex.compile(r"(?s)(\(\s*[7७]\s*\)).*?(?=\(\s*[9९]\s*\)|\Z)")
_SATBARA_WORDS = frozenset(
    """क्षेत्र एकक हे आर चौ मी आकार आकारणी पो ख फे फा खाते क्रमांक क्र जिरायत बागायत तरी वरकस इतर
    एकुण एकूण एकुणक्षेत्र एकुणपोख पोट खराब लागवडीस लागवड योग्य अयोग्य वर्ग अ ब जुडी किंवा विशेष कुळाचे
    नाव नांव अधिकार इकरार वि का स सो वारस नातेवाईक बोजा कर्ज जुने फेरफार सीमा आणि भुमापन भूमापन
    चिन्हे व उपविभाग भू धारणा पध्दती पद्धती भोगवटादाराचे भोगवटादार शेताचे स्थानिक सामाईक सामायिक
    प्रलंबित नाही शेवटचा दिनांक रु रक्कम तुकडा खंड कुळ गहाण बिनशेती अकृषिक""".split()
)
_UNKNOWN_WORD = rf"\b(?!\L<known>\b){_DEVANAGARI_WORD}"
_BARE_NAME = regex.compile(rf"{_UNKNOWN_WORD}(?: {_UNKNOWN_WORD})*", regex.V1, known=_SATBARA_WORDS)
_SATBARA_TABLE = regex.compile(
    r"(?s)(?<=(?:भोगवटादाराचे|Name of (?:the )?occupant)).*?(?=स[ुू]चना|\Z)"
)


def parties_masked(pages: Sequence[str], *, doc_type: str) -> list[str]:
    if doc_type in GENERAL_TYPES or doc_type == DocType.CERTIFICATE:
        return list(pages)
    whole = "\n\n".join(pages)
    labels: dict[tuple[str, str], str] = {}
    spellings = {}
    for name in (*_english_names(whole), *_marathi_names(whole)):
        parts = words(name)
        # A father's name in the middle comes and goes; the first and last names stay.
        label = labels.setdefault((parts[0], parts[-1]), f"[Person {len(labels) + 1}]")
        spellings[" ".join(name.casefold().split())] = label
    for (first, last), label in labels.items():
        spellings.setdefault(f"{first} {last}", label)
    masked = [_ADDRESS.sub(WITHHELD, page) for page in _replaced(pages, spellings)]
    if doc_type == DocType.INDEX_II:
        parties = _INDEX_PARTIES.sub(_parties_withheld, "\f".join(masked))
        return parties.split("\f")
    if doc_type == DocType.SATBARA:
        return [_SATBARA_TABLE.sub(lambda table: _holders_masked(table[0]), p) for p in masked]
    return masked


def _replaced(pages: Sequence[str], spellings: dict[str, str]) -> Sequence[str]:
    if not spellings:
        return pages
    longest_first = sorted(spellings, key=len, reverse=True)
    names = "|".join(r"\s+".join(map(regex.escape, name.split())) for name in longest_first)
    pattern = regex.compile(rf"\b{_HONORIFIC}{{0,4}}({names})\b", regex.IGNORECASE)
    return [
        pattern.sub(lambda found: spellings.get(" ".join(found[1].casefold().split()), WITHHELD), p)
        for p in pages
    ]


def _english_names(text: str) -> list[str]:
    """Names with a cue beside them, and any others that share a surname with one of those."""
    found = list(_english_candidates(text))
    surnames = {words(name)[-1] for name, is_cued in found if is_cued}
    return [name for name, _ in found if words(name)[-1] in surnames]


def _english_candidates(text: str) -> Iterator[tuple[str, bool]]:
    runs = list(_RUN.finditer(text))
    before = {run: text[max(0, run.start() - 30) : run.start()] for run in runs}
    projects = {
        run[2].split("\n")[0].casefold() for run in runs if _PROJECT_BEFORE.search(before[run])
    }
    for run in runs:
        tokens = list(regex.finditer(_NAME_WORD, run[2]))
        plain = [token[0].strip(". ").casefold() for token in tokens]
        is_name = [len(word) == 1 or word not in _NOT_A_NAME for word in plain]
        first = next((index for index, found in enumerate(is_name) if found), len(plain))
        last = next((i for i in range(first, len(plain)) if not is_name[i]), len(plain))
        while last > first and len(plain[last - 1]) == 1:
            last -= 1
        if first == last:
            continue
        name = run[2][tokens[first].start() : tokens[last - 1].end()].strip()
        rest = run[2][tokens[last - 1].end() :].partition("\n")[0].strip()
        if run[1] and not first and not _is_official(rest) and len(name) > 2:
            yield name, True
        elif 2 <= last - first <= 4 and not rest:
            is_cued = first or _CUE_BEFORE.search(before[run]) or _CUE_AFTER.match(text, run.end())
            is_firm = before[run].rstrip(". ").casefold().endswith("m/s")
            is_place = _PLACE_BEFORE.search(before[run] + run[2][: tokens[first].start()])
            is_other = is_firm or is_place or name.casefold() in projects
            if not (is_other or _is_plain_english(plain[first:last])):
                yield name, bool(is_cued)


def _is_plain_english(run: list[str]) -> bool:
    from wordfreq import zipf_frequency

    return all(zipf_frequency(word, "en") > 3.7 for word in run) and not any(
        word in {"singh", "khan", "shah", "kumar", "john", "joseph", "thomas"} for word in run
    )


def _marathi_names(text: str) -> Iterator[str]:
    for found in _MARATHI_NAME.finditer(text):
        parts = found[1].split()
        end = next((i for i, part in enumerate(parts) if part in _NOT_A_NAME), len(parts))
        if end >= 2 and not _ORGANISATION & set(parts):
            yield " ".join(parts[:end])


def _parties_withheld(found: regex.Match[str]) -> str:
    return f"{found[1]} (8) {WITHHELD}\n" + "\f" * found[0].count("\f")


def _holders_masked(table: str) -> str:
    """A 7/12 lists names bare among its columns, so whatever is not the form's own goes."""
    lines = {line: _BARE_NAME.findall(line) for line in table.split("\n")}
    if not any(" " in name for line in lines if not _is_official(line) for name in lines[line]):
        return table
    return "\n".join(
        _BARE_NAME.sub(lambda name: name[0] if _is_official(name[0]) else WITHHELD, line)
        for line in table.split("\n")
    )


def _is_official(text: str) -> bool:
    return not _ORGANISATION.isdisjoint(words(text))

"""Number words in English, Marathi and romanised Hindi and Marathi."""

from decimal import Decimal


def _counting(spellings: str, first: int = 1, step: int = 1) -> dict[str, Decimal]:
    return {
        word: Decimal(first + step * index)
        for index, entry in enumerate(spellings.split())
        for word in entry.split("/")
    }


def _valued(**spellings: str) -> dict[str, Decimal]:
    return {word: Decimal(VALUES[key]) for key, text in spellings.items() for word in text.split()}


VALUES = {
    "hundred": "100",
    "thousand": "1000",
    "lakh": "100000",
    "million": "1000000",
    "crore": "10000000",
    "billion": "1000000000",
    "half": "0.5",
    "quarter": "0.25",
    "less_a_quarter": "-0.25",
    "three_quarters": "0.75",
    "one_and_a_half": "1.5",
    "two": "2",
    "two_and_a_half": "2.5",
    "three": "3",
    "four": "4",
}

ENGLISH = _counting(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""",
    first=0,
) | _counting("twenty thirty forty/fourty fifty sixty seventy eighty ninety", first=20, step=10)

DEVANAGARI = _counting(
    """शून्य एक/एका दोन/दोनच तीन चार पाच/पांच/पाँच सहा/छह सात आठ नऊ/नौ दहा/दस अकरा बारा तेरा चौदा पंधरा
    सोळा सतरा अठरा एकोणीस वीस/बीस एकवीस बावीस तेवीस चोवीस पंचवीस सव्वीस सत्तावीस अठ्ठावीस एकोणतीस तीस
    एकतीस बत्तीस तेहतीस/तेहेतीस चौतीस पस्तीस छत्तीस सदतीस अडतीस एकोणचाळीस चाळीस एकेचाळीस/एक्केचाळीस
    बेचाळीस त्रेचाळीस चव्वेचाळीस पंचेचाळीस सेहेचाळीस/शेहेचाळीस सत्तेचाळीस अठ्ठेचाळीस एकोणपन्नास
    पन्नास/पचास एकावन्न/एक्कावन्न बावन्न त्रेपन्न चोपन्न पंचावन्न छप्पन्न सत्तावन्न अठ्ठावन्न एकोणसाठ साठ
    एकसष्ट/एकसष्ठ बासष्ट/बासष्ठ त्रेसष्ट/त्रेसष्ठ चौसष्ट/चौसष्ठ पासष्ट/पासष्ठ सहासष्ट/सहासष्ठ
    सदुसष्ट/सदुसष्ठ अडुसष्ट/अडुसष्ठ एकोणसत्तर सत्तर एकाहत्तर बहात्तर/बाहत्तर त्र्याहत्तर चौऱ्याहत्तर
    पंचाहत्तर/पंच्याहत्तर शहात्तर सत्त्याहत्तर अठ्ठ्याहत्तर एकोणऐंशी ऐंशी/अस्सी एक्क्याऐंशी ब्याऐंशी
    त्र्याऐंशी चौऱ्याऐंशी पंच्याऐंशी शहाऐंशी सत्त्याऐंशी अठ्ठ्याऐंशी एकोणनव्वद नव्वद एक्क्याण्णव ब्याण्णव
    त्र्याण्णव चौऱ्याण्णव पंच्याण्णव शहाण्णव सत्त्याण्णव अठ्ठ्याण्णव नव्व्याण्णव शंभर""",
    first=0,
) | _valued(
    half="अर्धा अर्धी अर्धे अर्ध्या", three_quarters="पाऊण", one_and_a_half="दीड डेढ़ डेढ", two="दो",
    two_and_a_half="अडीच ढाई",
)  # fmt: skip

# Many of these are also English words or names, so they count only before a scale, unit or noun.
ROMANISED = (
    _counting(
        """ek do/don teen char/chaar paanch/panch/pach/paach chhe/che/chhah/chah/saha saat/sat
        aath/ath nau das/dus/daha gyarah/gyara/akra barah/baarah/bara terah chaudah/chauda
        pandrah/pandra/pandhra solah/sola satrah/satra atharah/athara/athra unnis/unnees
        bees/bis/vees ikkis/ikkees bais/baees teis/teees chaubis/chaubees
        pachis/pachees/pachchis/pacchis/panchvis chhabbis sattais atthais untis tees/tis
        ikattis battis taintis chautis paintis/paintees/pastis chhattis saintis adtis untalis
        chalis/chaalis/chalees iktalis bayalis taintalis chavalis paintalis/paintalees chhiyalis
        saintalis adtalis unchas pachas/pachaas/pannas"""
    )
    | _counting(
        """pachpan saath/sath painsath/paisath sattar pachhattar/pachattar assi/ainshi
        pachasi/pachaasi nabbe/navvad pachanve/pachanave shambhar""",
        first=55,
        step=5,
    )
    | _valued(
        half="aadha adha aadhe aadhi ardha",
        one_and_a_half="dedh derh deed deedh",
        two_and_a_half="dhai dhaai adhai adich adeech",
    )
)

# Added to the number that follows, or to one: "sade teen" is 3.5, and "सव्वा कोटी" is 1.25 crore.
ADJUSTERS = _valued(
    quarter="सव्वा सवा sava sawa savva",
    half="साडे साढ़े साढे sade saade sadhe saadhe",
    less_a_quarter="पावणे पौने paune pavne pavane",
)

SCALES = _valued(
    hundred="hundred sau शे सौ",
    thousand="thousand k hazar hazaar hajar hajaar हजार हज़ार",
    lakh="lakh lakhs lac lacs lkh laakh l लाख लक्ष",
    million="million mn",
    crore="crore crores cr crs karod karor koti कोटी करोड करोड़",
    billion="billion bn अब्ज",
)

MULTIPLES = _valued(
    half="half halved halve halves halving निम्मा निम्मी निम्मे निम्म्या निम्म्याने",
    two="double doubled doubles doubling twice दुप्पट दुपटीने dugna dugni dugne doguna",
    three="triple tripled triples tripling trebled thrice तिप्पट तिपटीने tigna tigni tiguna",
    four="quadruple quadrupled quadruples चौपट chauguna",
)

ORDINALS = _counting(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
) | _counting(
    """पहिल्यांदा दुसऱ्यांदा/doosri/dusri तिसऱ्यांदा/तिसरी/तिसरा/तिसऱ्या/teesri/tisri/teesra
    चौथ्यांदा/चौथी/चौथा/चौथ्या/chauthi/chautha पाचव्यांदा/पाचवी/पाचवा/पाचव्या/paanchvi"""
)


def devanagari_number(word: str) -> Decimal | None:
    """A whole word, or one that is written joined up: साडेतीन, पाचशे, दीडशे."""
    if word in DEVANAGARI:
        return DEVANAGARI[word]
    is_hundreds = word.endswith("शे") and not word.endswith("शेशे")
    if is_hundreds and (hundreds := devanagari_number(word[:-2])):
        return hundreds * 100
    for prefix, extra in ADJUSTERS.items():
        if word.startswith(prefix) and (base := DEVANAGARI.get(word[len(prefix) :])):
            return base + extra
    return None


def multiple(word: str) -> Decimal | None:
    """As in "doubled", "tenfold" or दीडपट."""
    if word.endswith("fold"):
        return ENGLISH.get(word.removesuffix("fold"))
    return MULTIPLES.get(word) or (devanagari_number(word[:-2]) if word.endswith("पट") else None)

"""Words that mean the same in any of the three languages, as extra features for the classifier.

They decide nothing by themselves. They let what it learnt of "possession" count for "ताबा" too.
"""

from broker.planning.patterns import any_word

_WORDS = {
    "due": r"posses+ion|hand.?over|deadline|complet\w+|deliver\w*|due date|taba|ताब|पझेशन|पूर्ण|तारीख",
    "booked": r"booked|sold|unsold|bik\w+|vikl\w+|विकल|बुक (?:आहे|झा)",
    "complaint": r"complain\w*|court cases?|litigation|takrar\w*|shikayat|तक्रार|खटल",
    "builder": r"builder|developer|promoter|develop(?:s|ing)|बिल्डर|विकासक|प्रवर्तक",
    "record": r"track record|reliab\w+|trust\w*|reputation|portfolio of|score|bharos\w+|विश्वास",
    "listing": r"projects|schemes|options|buildings|kaun kaun|konte|प्रकल्प (?:सांगा|दाखवा|कोणते)",
    "price": r"prices?|rates?|psf|bhav|kimm?at\w*|keemat|दर(?!महा)|भाव|किंमत|किमत",
    "rent": r"rents?|rental|kiray\w+|bhad\w+|भाड",
    "duty": r"stamp|duty|gst|tds|registration (?:fee|charge|amount)s?|charges|"
    r"मुद्रांक|स्टॅम्प|शुल्क|जीएसटी|टीडीएस",
    "versus": r"compar\w+|vs|versus|side by side|next to|differen\w+|tuln?a|fara?k|तुलना|फरक",
    "future": r"outlook|projection|forecast|returns?|appreciat\w+|scenario|simulat\w+|irr|"
    r"परतावा|अंदाज",
    "policy": r"grs?|(?:govt|government)(?! (?:charges|fees))|resolutions?|notification|"
    r"sarkar\w*|shasan\w*|शासन|सरकार|जीआर",
    "opinion": r"reviews?|feedback|people say|residents|feel about|think of|लोक|रहिवा",
    "risk": r"risk\w*|chances?|red flags?|khatra|dhoka|धोक|जोखीम",
    "law": r"rera act|the act|law|section|kanoon|kayd\w+|niyam|कायद|नियम|कलम",
    "meaning": r"(?<!i )mean(?:s|ing)?|stands? for|exactly is|define|full form|"
    r"matlab|mhanje|म्हणजे|अर्थ",
    "choice": r"should (?:i|we)|sell or|or not|worth it|recommend\w*|chahiye|ya nahi|ka nako|"
    r"(?:lu|du|karu) kya|\w+av[ae] ka|(?:घ्याव\w|घेऊ|करू|करावी) का|का नको",
    "dispute": r"sue|lawyer|legal notice|dispute|vakil|दावा|वाद|वकील",
    "instalment": r"emis?|instal+ment|hapta|हप्त|ईएमआय|दरमहा",
    "loan": r"loan|borrow\w*|karj\w*|(?:गृह)?कर्ज|लोन",
    "cancel": r"cancel\w*|रद्द",
}
_PATTERNS = {f"qq{concept}": any_word(words) for concept, words in _WORDS.items()}


def concepts_in(text: str) -> list[str]:
    return [concept for concept, pattern in _PATTERNS.items() if pattern.search(text)]

"""Meaningless text with a real library's statistics: a few words in most chunks, most in few."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from wordfreq import top_n_list

from canonical.benchmarks import naming
from documents.selectors.terms import terms_of

# What documents are about. Each leans on its own words, and any may use another's.
TOPICS = (
    "refund interest delayed possession allottee",
    "carpet area apartment balcony terrace",
    "stamp duty registration fee concession",
    "structural defect liability repair workmanship",
    "conveyance deed society formation transfer",
    "separate bank account withdrawal construction cost",
    "advertisement prospectus false statement compensation",
    "extension registration force majeure completion",
    "appeal tribunal penalty order recovery",
    "agreement sale advance booking cancellation",
    "mortgage encumbrance title search charge",
    "parking garage common amenities maintenance",
    "metro line corridor station approval",
    "ring road land acquisition flyover",
    "development plan reservation zone permission",
    "water supply sewerage scheme municipal",
    "redevelopment slum rehabilitation tenant consent",
    "occupancy certificate commencement sanctioned layout",
    "agent brokerage commission licence renewal",
    "quarterly progress architect engineer disclosure",
)
WORDS_IN_A_CHUNK = 94
_COMMONEST = "project promoter authority government section rule estate real act flat date buyer"
_MADE_UP_WORDS = 50_000
_SHARE_ON_TOPIC = 0.06
_SENTENCE = 16


@dataclass(frozen=True)
class Vocabulary:
    """Words from the commonest down, each with the term under which it is indexed."""

    words: list[str]
    terms: list[str]

    @classmethod
    def made(cls) -> "Vocabulary":
        random = Random("vocabulary")
        topical = " ".join(TOPICS).split()
        usual = [word for word in top_n_list("en", 3_000, wordlist="small") if word.isalpha()]
        head = [*topical, *usual[:300]]
        random.shuffle(head)
        made_up = (naming.word(random) for _ in range(_MADE_UP_WORDS))
        ranked = [*_COMMONEST.split(), *head, *filter(str.isascii, usual), *made_up]
        ranked = [word for word in dict.fromkeys(ranked) if word.isascii()]
        terms = terms_of(ranked)
        kept = [word for word in ranked if word in terms]
        return cls(kept, [terms[word] for word in kept])

    def drawn(self, topics: NDArray[np.int64], chance: np.random.Generator) -> NDArray[np.int32]:
        """A row of word numbers for a chunk on each of these topics."""
        shape = (len(topics), WORDS_IN_A_CHUNK)
        # As in real GRs and law: the commonest word is in over 40% of chunks, the hundredth in 9%.
        weights = (np.arange(len(self.words)) + 30.0) ** -1.12
        found = chance.choice(len(weights), size=shape, p=weights / weights.sum()).astype(np.int32)
        own = np.array([np.resize([*map(self.words.index, each.split())], 5) for each in TOPICS])
        rows, columns = np.nonzero(chance.random(shape) < _SHARE_ON_TOPIC)
        found[rows, columns] = own[topics[rows], chance.integers(5, size=len(rows))]
        return found

    def text(self, numbers: NDArray[np.int32]) -> str:
        words = [self.words[number] for number in numbers.tolist()]
        starts = range(0, len(words), _SENTENCE)
        return " ".join(" ".join(words[at : at + _SENTENCE]).capitalize() + "." for at in starts)

"""Synthetic vectors, clustered as a sentence model's are: by topic, by theme and by document."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from documents.benchmarks.prose import TOPICS
from documents.embedders import EmbedderUnavailableError, embedder_chosen

Vectors = NDArray[np.float32]

_DIMENSIONS = 384
_THEMES_IN_A_TOPIC = 25
# Cosines come to about 0.7 within a document, 0.55 within a theme and 0.35 within a topic.
_TOPIC, _THEME, _DOCUMENT, _CHUNK = np.sqrt([0.35, 0.2, 0.15, 0.3], dtype=np.float32)


@dataclass(frozen=True)
class Space:
    model: str
    # A row for each topic: the chosen model's own vector of it, so that real questions land near.
    centres: Vectors

    @classmethod
    def made(cls) -> "Space":
        if embedder := embedder_chosen():
            try:
                embedder.prepare()
                return cls(embedder.name, _unit(np.array(embedder.vectors(TOPICS), np.float32)))
            except EmbedderUnavailableError:
                pass
        shape = (len(TOPICS), _DIMENSIONS)
        return cls("synthetic", _unit(np.random.default_rng(0).standard_normal(shape, np.float32)))

    def documents(self, topics: NDArray[np.int64], chance: np.random.Generator) -> Vectors:
        themes = self._scatter(len(TOPICS) * _THEMES_IN_A_TOPIC, np.random.default_rng(1))
        own = topics * _THEMES_IN_A_TOPIC + chance.integers(_THEMES_IN_A_TOPIC, size=len(topics))
        scatter = self._scatter(len(topics), chance)
        return _TOPIC * self.centres[topics] + _THEME * themes[own] + _DOCUMENT * scatter

    def chunks(self, documents: Vectors, chance: np.random.Generator) -> Vectors:
        return _unit(documents + _CHUNK * self._scatter(len(documents), chance))

    def _scatter(self, count: int, chance: np.random.Generator) -> Vectors:
        """Real vectors vary far more along some directions than along others."""
        dimensions = self.centres.shape[1]
        spectrum = (np.arange(dimensions, dtype=np.float32) + 8) ** -0.6
        axes = np.linalg.qr(np.random.default_rng(2).standard_normal((dimensions, dimensions)))[0]
        drawn = chance.standard_normal((count, dimensions), np.float32) * spectrum
        return _unit(drawn @ axes.astype(np.float32))


def _unit(vectors: Vectors) -> Vectors:
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

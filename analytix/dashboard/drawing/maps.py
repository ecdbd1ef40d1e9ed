"""Places as dots on a square map, from coordinates and imported outlines alone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytix.dashboard.drawing.marks import Mark, Shades, at, shades_of, short
from proppie import formats
from proppie.axes import round_levels

KM_PER_DEGREE = 111.2
LEAST_SPAN_KM = 5
MARGIN = 1.22
# A crowded map is framed on the places that hold most of the rows, and a little beyond.
FEWEST_TO_CROP, MOST_OF_THE_ROWS, A_LITTLE_BEYOND = 40, 0.8, 1.25
# A sparse one has room for larger dots, and for each figure beside its name.
MOST_WITH_FIGURES = 12

# Widths of the map in pixels. Text keeps its size as the map grows, so labels are placed twice,
# and each placing is tried across the widths at which the stylesheet shows it.
NARROW, WIDE = (280, 340, 400, 464), (464, 530, 600)
LETTER, LINE = 6.8, 15.0
LARGE_DOT, DOT, SPECK = 11, 6, 2
# The scale bar's corner, as shares of the map, is kept free of labels.
SCALE_TOP, SCALE_RIGHT = 0.9, 0.42
SCALE_LEFT = 4

Point = tuple[float, float]


@dataclass(frozen=True)
class Site:
    mark: Mark
    latitude: float
    longitude: float
    is_chosen: bool = False
    weight: int = 1


@dataclass(frozen=True)
class Dot:
    site: Site
    x: str
    y: str
    # 0 where the place has no figure.
    shade: int
    radius: int
    text: str


@dataclass(frozen=True)
class Label:
    dot: Dot
    anchor: str
    dx: int
    dy: int


@dataclass(frozen=True)
class Map:
    dots: list[Dot]
    narrow_labels: list[Label]
    wide_labels: list[Label]
    outlines: list[str]
    beyond: list[Site]
    shades: Shades
    # Where the grid's lines cross each side. They are one scale bar apart.
    grid: list[str]
    scale_width: str
    scale_label: str

    @property
    def has_thin(self) -> bool:
        return any(dot.shade and dot.site.mark.is_thin for dot in self.dots)

    @property
    def has_blanks(self) -> bool:
        return any(not dot.shade for dot in self.dots)


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "_Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def map_of(
    sites: Sequence[Site], *, unit: str, rings: Iterable[Sequence[Sequence[float]]] = ()
) -> Map | None:
    """Sites come in the order in which they earn a label. Rings are GeoJSON's: longitude first."""
    if not sites:
        return None
    beyond = _outliers(sites)
    sites = [site for site in sites if site not in beyond]
    south, north = min(s.latitude for s in sites), max(s.latitude for s in sites)
    west, east = min(s.longitude for s in sites), max(s.longitude for s in sites)
    km_east = KM_PER_DEGREE * math.cos(math.radians((south + north) / 2))
    span = max((north - south) * KM_PER_DEGREE, (east - west) * km_east, LEAST_SPAN_KM) * MARGIN

    def project(longitude: float, latitude: float) -> Point:
        return (
            50 + 100 * (longitude - (west + east) / 2) * km_east / span,
            50 - 100 * (latitude - (south + north) / 2) * KM_PER_DEGREE / span,
        )

    shades = shades_of((s.mark.value for s in sites if s.mark.value is not None), unit)

    def dot(site: Site) -> Dot:
        x, y = map(at, project(site.longitude, site.latitude))
        name, value = site.mark.label, site.mark.value
        if value is None:
            return Dot(site, x, y, 0, SPECK, name)
        if len(sites) > MOST_WITH_FIGURES:
            return Dot(site, x, y, shades.of(value), DOT, name)
        return Dot(site, x, y, shades.of(value), LARGE_DOT, f"{name} {short(value, unit)}")

    dots = list(map(dot, sites))
    outlines = (_outline([project(*corner[:2]) for corner in ring]) for ring in rings)
    scale = round_levels(0, span, most=11)[1]
    step = 100 * scale / span
    return Map(
        # Drawn last, the first sites lie on top.
        dots=dots[::-1],
        narrow_labels=_labels(dots, NARROW),
        wide_labels=_labels(dots, WIDE),
        outlines=list(filter(None, outlines)),
        beyond=beyond,
        shades=shades,
        grid=[at(SCALE_LEFT + index * step) for index in range(math.ceil(100 / step))],
        scale_width=at(step),
        scale_label=f"{formats.number(scale)} km",
    )


def _outliers(sites: Sequence[Site]) -> list[Site]:
    if len(sites) < FEWEST_TO_CROP:
        return []
    weights = [site.weight for site in sites]

    def quantile(values: list[float], share: float) -> float:
        return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))

    north = quantile([site.latitude for site in sites], 0.5)
    east = quantile([site.longitude for site in sites], 0.5)
    distances = [max(abs(s.latitude - north), abs(s.longitude - east)) for s in sites]
    reach = max(
        A_LITTLE_BEYOND * quantile(distances, MOST_OF_THE_ROWS), LEAST_SPAN_KM / KM_PER_DEGREE
    )
    return [s for s, far in zip(sites, distances, strict=True) if far > reach and not s.is_chosen]


def _outline(points: list[Point]) -> str:
    """Without the corners too close together to see. Empty if none of it is on the map."""
    if not any(0 <= x <= 100 and 0 <= y <= 100 for x, y in points):
        return ""
    kept = points[:1]
    for point in points:
        if math.dist(point, kept[-1]) > 0.4:
            kept.append(point)
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in kept) if len(kept) > 2 else ""


def _sides(dot: Dot) -> list[Label]:
    gap = dot.radius + (5 if dot.site.is_chosen else 3)
    sides = ("start", gap, 4), ("end", -gap, 4), ("middle", 0, -gap - 3), ("middle", 0, gap + 12)
    return [Label(dot, *side) for side in sides]


def _labels(dots: list[Dot], widths: Sequence[int]) -> list[Label]:
    """Each name takes the first side of its dot that is free, or goes unlabelled."""
    taken = {
        width: [
            _Box(0, SCALE_TOP * width, SCALE_RIGHT * width, width),
            *(_dot_box(dot, width) for dot in dots if dot.shade or dot.site.is_chosen),
        ]
        for width in widths
    }

    def fits(label: Label, width: int) -> bool:
        box = _label_box(label, width)
        is_inside = min(box) >= 0 and max(box) <= width
        return is_inside and not any(box.meets(other) for other in taken[width])

    labels: list[Label] = []
    for dot in dots:
        label = next((s for s in _sides(dot) if all(fits(s, width) for width in widths)), None)
        if dot.site.is_chosen and not labels:
            # The chosen place is named even if that hides a neighbour's dot.
            label = label or _sides(dot)[float(dot.x) > 50]
        if label:
            labels.append(label)
            for width in widths:
                taken[width] += [_label_box(label, width), _dot_box(dot, width)]
    return labels


def _dot_box(dot: Dot, width: int) -> _Box:
    x, y = float(dot.x) * width / 100, float(dot.y) * width / 100
    return _Box(x - dot.radius, y - dot.radius, x + dot.radius, y + dot.radius)


def _label_box(label: Label, width: int) -> _Box:
    length = LETTER * (len(label.dot.text) + 0.5)
    before = {"start": 0, "middle": length / 2, "end": length}[label.anchor]
    left = float(label.dot.x) * width / 100 + label.dx - before
    bottom = float(label.dot.y) * width / 100 + label.dy + 3
    return _Box(left, bottom - LINE, left + length, bottom)

"""The chest as a planting sees it, and the shapes that plantings are drawn with. Lengths are in pixels of the crop."""

import math
import random
from dataclasses import dataclass
from random import uniform

import cv2
import numpy as np

from films import SIDE

Point = tuple[float, float]
X = np.arange(SIDE, dtype=np.float32)[None] + 0.5
Y = X.T


@dataclass
class Lung:
    """`points` are x and y, from top to bottom. `outward` is -1 on the film's left and 1 on its right."""

    cover: np.ndarray
    points: np.ndarray
    outward: int

    def spot(self, top: float = 0.05, bottom: float = 0.97) -> Point:
        x, y = self.points[int(uniform(top, bottom) * len(self.points))]
        return float(x) + uniform(-2, 2), float(y) + uniform(-2, 2)

    def inner_edge(self, down: float) -> Point:
        """Where it meets the mediastinum, that share of the way down."""
        y = self.points[int(down * len(self.points)), 1]
        level = self.points[abs(self.points[:, 1] - y) < 6, 0]
        return float(level[np.argmin(level * self.outward)]), float(y)


@dataclass
class Chest:
    lungs: list[Lung]

    def __post_init__(self) -> None:
        both = np.concatenate([lung.points for lung in self.lungs])
        self.midline = float(both[:, 0].min() + both[:, 0].max()) / 2
        self.top = float(both[:, 1].min())
        self.height = float(both[:, 1].max()) - self.top

    def either(self) -> Lung:
        return random.choice(self.lungs)

    def at(self, across: float, down: float, scatter: float = 6) -> Point:
        """Pixels from the midline, and the share of the lungs' height below the apex."""
        return self.midline + random.gauss(across, scatter), self.top + random.gauss(down * self.height, scatter)


def step(values: np.ndarray) -> np.ndarray:
    """A soft edge from 0 to 1, a unit wide."""
    return np.clip(values + 0.5, 0, 1)


def blur(image: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def clouds(cells: int) -> np.ndarray:
    return cv2.resize(np.random.randn(cells, cells).astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def bump(centre: Point, wide: float, tall: float) -> np.ndarray:
    return np.exp(-(((X - centre[0]) / wide) ** 2) / 2) * np.exp(-(((Y - centre[1]) / tall) ** 2) / 2)


def ball(centre: Point, radius: float, lumps: float = 0.1) -> np.ndarray:
    across, down = (X - centre[0]) * uniform(0.85, 1.15), (Y - centre[1]) * uniform(0.85, 1.15)
    distance = np.sqrt(across**2 + down**2) / radius
    if radius > 4:
        distance += uniform(0, lumps) * clouds(int(1.3 * SIDE / radius))
    return step((1 - distance) / uniform(0.25, 0.8))


def strokes(curves: list[list[Point]], width: float) -> np.ndarray:
    """Bézier curves, drawn large and reduced so that their edges are soft."""
    sheet = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    t = np.linspace(0, 1, 24)[:, None]
    for controls in curves:
        last = len(controls) - 1
        path = sum(math.comb(last, i) * t**i * (1 - t) ** (last - i) * np.array(p) for i, p in enumerate(controls))
        points = (16 * np.array(path)).astype(np.int32)
        cv2.polylines(sheet, [points], False, 255, max(1, round(2 * width - 1)), cv2.LINE_AA, shift=3)
    return cv2.resize(sheet, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def dash(centre: Point, length: float, angle: float) -> list[Point]:
    (x, y), across, down = centre, length / 2 * math.cos(angle), length / 2 * math.sin(angle)
    return [(x - across, y - down), (x, y + uniform(-0.15, 0.15) * length), (x + across, y + down)]

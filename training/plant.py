"""Plants simulated findings in real films, at known places.

A report says that a film has a granuloma or a catheter, but not which pixels, and two thousand such reports are too
few for a network to find out. Planted ones show it what to look for; the real labels still decide what that is worth.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from random import uniform

import numpy as np
import torch
from PIL import Image, ImageDraw

from films import SIDE

Point = tuple[float, float]
Y, X = torch.meshgrid(torch.arange(SIDE) + 0.5, torch.arange(SIDE) + 0.5, indexing="ij")


@dataclass
class Lung:
    """Points inside one lung, as x and y in pixels, from top to bottom."""

    points: torch.Tensor

    def spot(self, top: float = 0.05, bottom: float = 0.97) -> Point:
        x, y = self.points[int(uniform(top, bottom) * len(self.points))].tolist()
        return x + uniform(-2, 2), y + uniform(-2, 2)


@dataclass
class Chest:
    """The patient's right lung is on the film's left."""

    right: Lung
    left: Lung

    def __post_init__(self) -> None:
        both = torch.cat([self.right.points, self.left.points])
        self.midline = float(both[:, 0].min() + both[:, 0].max()) / 2
        self.top = float(both[:, 1].min())
        self.height = float(both[:, 1].max()) - self.top

    def either(self) -> Lung:
        return random.choice([self.right, self.left])

    def at(self, across: float, down: float, scatter: float = 4) -> Point:
        """Pixels from the midline, and the share of the lungs' height below the apex."""
        return self.midline + random.gauss(across, scatter), self.top + random.gauss(down * self.height, scatter)


@dataclass
class Planted:
    place: torch.Tensor
    shadow: torch.Tensor = field(default_factory=lambda: torch.zeros(SIDE, SIDE))
    shift: torch.Tensor = field(default_factory=lambda: torch.zeros(2, SIDE, SIDE))


def bump(centre: Point, wide: float, tall: float) -> torch.Tensor:
    return torch.exp(-(((X - centre[0]) / wide) ** 2 + ((Y - centre[1]) / tall) ** 2) / 2)


def ball(centre: Point, radius: float) -> torch.Tensor:
    across, down = (X - centre[0]) * uniform(0.85, 1.15), (Y - centre[1]) * uniform(0.85, 1.15)
    lobes = 1 + uniform(0, 0.15) * torch.sin(random.randint(2, 4) * torch.atan2(down, across) + uniform(0, 6))
    distance = torch.hypot(across, down) / lobes
    return ((radius - distance) / (radius * uniform(0.1, 0.25))).sigmoid()


def strokes(curves: list[list[Point]], width: float) -> torch.Tensor:
    """Bézier curves, drawn large and reduced so that their edges are soft."""
    sheet = Image.new("L", (4 * SIDE, 4 * SIDE))
    t = np.linspace(0, 1, 24)[:, None]
    for controls in curves:
        last = len(controls) - 1
        path = sum(math.comb(last, i) * t**i * (1 - t) ** (last - i) * np.array(p) for i, p in enumerate(controls))
        ImageDraw.Draw(sheet).line((4 * np.array(path)).flatten().tolist(), 255, round(4 * width))
    return torch.from_numpy(np.array(sheet.reduce(4))) / 255


def dash(centre: Point, length: float, angle: float) -> list[Point]:
    (x, y), across, down = centre, length / 2 * math.cos(angle), length / 2 * math.sin(angle)
    return [(x - across, y - down), (x, y + uniform(-0.15, 0.15) * length), (x + across, y + down)]


def cast(shape: torch.Tensor, faintest: float, densest: float) -> Planted:
    return Planted(shape, shape * uniform(faintest, densest))


def granuloma(chest: Chest) -> Planted:
    dots = [ball(chest.either().spot(), uniform(1, 2.4)) for _ in range(random.choice([1, 1, 1, 2, 3]))]
    return cast(torch.stack(dots).amax(0), 0.2, 0.55)


def nodule(chest: Chest) -> Planted:
    return cast(ball(chest.either().spot(), 2.5 * 4 ** random.random()), 0.16, 0.42)


def band(chest: Chest) -> Planted:
    centre, length = chest.either().spot(0.6, 0.95), uniform(20, 50)
    line = strokes([dash(centre, length, random.gauss(0, 0.3))], uniform(1, 3))
    return cast(line * bump(centre, length / 3, length / 3), 0.15, 0.4)


def scar(chest: Chest) -> Planted:
    x, y = chest.either().spot(0.02, random.choice([0.2, 0.95]))
    streaks = [
        dash((x + random.gauss(0, 4), y + random.gauss(0, 4)), uniform(10, 30), uniform(0, math.pi))
        for _ in range(random.randint(2, 6))
    ]
    return cast(strokes(streaks, uniform(0.7, 1.6)) * bump((x, y), 10, 10), 0.15, 0.35)


def device(chest: Chest) -> Planted:
    side = random.choice([-1, 1])
    if random.random() < 0.35:
        x, y = random.choice([chest.at(0, 0.4, 14), chest.at(-25, 1.25, 8), chest.at(85 * side, 0.4, 10)])
        clips = [dash((random.gauss(x, 4), random.gauss(y, 6)), uniform(2, 5), uniform(0, 3)) for _ in range(6)]
        return cast(strokes(clips[: random.randint(2, 6)], uniform(0.7, 1.3)), 0.5, 1)
    port = chest.at(55 * side, 0.4, 9)
    entries = [
        [chest.at(115 * side, 0.6), chest.at(90 * side, 0.05), chest.at(20 * side, 0.05)],
        [chest.at(28 * side, -0.3), chest.at(20 * side, 0.1)],
        [port, chest.at(45 * side, -0.1), chest.at(15 * side, -0.05)],
    ]
    entry = random.choice(entries)
    line = strokes([[*entry, chest.at(-18, 0.15), chest.at(-16, uniform(0.4, 0.75))]], uniform(0.8, 2.6))
    return cast(line.maximum(ball(port, uniform(3, 7))) if entry[0] == port else line, 0.18, 0.55)


def scoliosis(chest: Chest) -> Planted:
    apex, tall, push = chest.at(0, uniform(0.35, 1.2)), uniform(20, 34), random.choice([-1, 1]) * uniform(6, 15)
    wide = uniform(28, 50)
    counter_curve = bump((apex[0], apex[1] + random.choice([-2.4, 2.4]) * tall), wide, tall)
    across = push * (bump(apex, wide, tall) - uniform(0, 0.7) * counter_curve)
    return Planted(bump(apex, 10, tall / 2), shift=torch.stack([across, torch.zeros_like(across)]))


def raised_diaphragm(chest: Chest) -> Planted:
    lung = chest.either()
    x, y = lung.points[-len(lung.points) // 8 :].mean(0).tolist()
    lift = uniform(16, 36)
    # The film's lower edge stays put, or the black beyond it would give the planting away.
    down = (lift * bump((x, y), uniform(24, 38), uniform(42, 60))).minimum(0.7 * (SIDE - Y))
    return Planted(bump((x, y + 8 - lift), 12, 8), shift=torch.stack([torch.zeros_like(down), down]))


# Each sign's simulation, and the share of the films without that sign that get it.
PLANTINGS: dict[str, tuple[Callable[[Chest], Planted], float]] = {
    "sign_granuloma": (granuloma, 0.35),
    "sign_nodule": (nodule, 0.15),
    "sign_atelectasis": (band, 0.1),
    "sign_scar": (scar, 0.08),
    "sign_device": (device, 0.3),
    "sign_scoliosis": (scoliosis, 0.18),
    "sign_raised_diaphragm": (raised_diaphragm, 0.15),
}

"""Plants simulated findings in real films, at known places.

A report says that a film has a granuloma or a catheter, but not which pixels, and a few thousand such reports are too
few for a network to find out. Planted ones show it what to look for; the real labels still decide what that is worth.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from random import uniform

import cv2
import numpy as np

from films import SIDE
from shapes import Chest, X, Y, ball, blur, bump, clouds, dash, step, strokes


@dataclass
class Planted:
    place: np.ndarray
    # Gives the film with the finding in it.
    draw: Callable[[np.ndarray], np.ndarray] = lambda film: film
    # How far each pixel is fetched from, across and down.
    shift: tuple[np.ndarray | float, np.ndarray | float] = (0, 0)


def cast(shape: np.ndarray, faintest: float, densest: float) -> Planted:
    return Planted(shape, lambda film: film + blur(shape, uniform(0.5, 0.9)) * uniform(faintest, densest) * (1 - film))


def filled(shape: np.ndarray, faintest: float, densest: float) -> Planted:
    """Fluid is as dense as the heart, so it hides the vessels and the borders that it touches."""

    def draw(film: np.ndarray) -> np.ndarray:
        tissue = float(np.quantile(film[::8, ::8], uniform(0.65, 0.85)))
        return film + shape * uniform(faintest, densest) * np.maximum(tissue - film, 0.1 * (1 - film))

    return Planted(shape, draw)


def granuloma(chest: Chest) -> Planted:
    dots = [ball(chest.either().spot(), uniform(1.4, 3.6)) for _ in range(random.choice([1, 1, 1, 2, 3]))]
    return cast(np.max(dots, 0), 0.18, 0.55)


def nodule(chest: Chest) -> Planted:
    """A nodule or a mass, or several. It may be lobed or ill-defined, and a large one may have a cavity."""
    lung, radius = chest.either(), 3.5 * 9 ** random.random() ** 1.3
    is_central = radius > 11 and random.random() < 0.35
    centre = lung.inner_edge(uniform(0.1, 0.6)) if is_central else lung.spot()
    shape = ball(centre, radius, 0.15)
    for _ in range(random.choice([0, 0, 1, 2])):
        lobe = (random.gauss(centre[0], radius / 2), random.gauss(centre[1], radius / 2))
        shape = np.maximum(shape, ball(lobe, radius * uniform(0.5, 0.8)))
    shape = blur(shape, 0.3 + radius * uniform(0, 0.5) ** 2)
    if radius > 12 and random.random() < 0.25:
        shape *= 1 - uniform(0.6, 0.9) * ball(centre, radius * uniform(0.5, 0.8))
    for _ in range(random.choice([0, 0, 0, 0, 0, 1, 3, 8])):
        shape = np.maximum(shape, uniform(0.5, 1) * ball(chest.either().spot(), uniform(3, 9)))
    return cast(shape, 0.08, 0.26) if radius < 12 else filled(shape, 0.25, 0.9)


def consolidation(chest: Chest) -> Planted:
    """Patchy or lobar, in one lung or both."""
    shape = np.zeros((SIDE, SIDE), np.float32)
    for lung in chest.lungs if random.random() < 0.35 else [chest.either()]:
        centre, size = lung.spot(random.choice([0.1, 0.6]), 0.97), uniform(13, 44)
        region = np.clip(1.6 * bump(centre, size, size * uniform(0.7, 1.3)) - 0.25, 0, 1)
        if random.random() < 0.25:  # A fissure bounds it.
            region *= step((centre[1] + size / 2 + uniform(-0.2, 0.2) * (X - centre[0]) - Y) / 4)
        shape += region * blur(lung.cover, 3)
    mottle = uniform(0.05, 0.25) * clouds(random.randint(14, 30)) + uniform(0.05, 0.2) * clouds(random.randint(50, 90))
    return filled(np.clip(shape * (0.85 + mottle), 0, 1), 0.25, 0.9)


def effusion(chest: Chest) -> Planted:
    shape = np.zeros((SIDE, SIDE), np.float32)
    for lung in chest.lungs if random.random() < 0.3 else [chest.either()]:
        depth = 22 * 7 ** random.random() ** 1.5
        from_wall = np.maximum((lung.points[:, 0] * lung.outward).max() - X * lung.outward, 0)
        level = lung.points[-1, 1] - depth - uniform(12, 35) * np.exp(-from_wall / uniform(10, 30))
        reach = blur(cv2.dilate(lung.cover, np.ones((13, 13), np.uint8)), 3)
        shape = np.maximum(shape, reach * step((Y - level) / uniform(4, 8 + depth / 3)))
    return filled(shape, 0.85, 1)


def pneumothorax(chest: Chest) -> Planted:
    """The lung falls from the apex and the wall, and leaves a thin line with no vessels beyond it."""
    lung, gap = chest.either(), 7 * 5.5 ** random.random()
    inward, down = -lung.outward * gap * uniform(0.1, 0.9), gap * uniform(0.6, 1.4)
    cage = blur(cv2.dilate(lung.cover, np.ones((5, 5), np.uint8)), 2)
    outline = blur(lung.cover, 7)
    fallen = cv2.warpAffine(outline, np.array([[1, 0, inward], [0, 1, down]]), (SIDE, SIDE))
    inside = (fallen - 0.5) * 18
    reach = cage * np.clip((chest.top + uniform(0.2, 0.9) * chest.height - Y) / 40, 0, 1)
    air, line = step(-inside / 1.5) * reach, np.exp(-((inside / uniform(0.6, 1.1)) ** 2)) * reach

    def draw(film: np.ndarray) -> np.ndarray:
        bare = blur(cv2.morphologyEx(film, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)), 0.7)
        emptied = (film + uniform(0.1, 0.7) * (bare - film)) * uniform(0.85, 0.99)
        return film + air * (emptied - film) + uniform(0.02, 0.07) * line

    return Planted(np.maximum(line, 0.3 * air), draw)


def band(chest: Chest) -> Planted:
    centre, length = chest.either().spot(0.6, 0.95), uniform(30, 80)
    line = strokes([dash(centre, length, random.gauss(0, 0.3))], uniform(1.5, 6))
    return cast(blur(line, uniform(0.5, 2)) * bump(centre, length / 3, length / 3), 0.15, 0.45)


def scar(chest: Chest) -> Planted:
    x, y = chest.either().spot(0.02, random.choice([0.2, 0.95]))
    streaks = [
        dash((x + random.gauss(0, 6), y + random.gauss(0, 6)), uniform(15, 45), uniform(0, math.pi))
        for _ in range(random.randint(2, 6))
    ]
    return cast(strokes(streaks, uniform(1, 2.4)) * bump((x, y), 15, 15), 0.15, 0.35)


def tube(curve: list[tuple[float, float]], width: float) -> np.ndarray:
    """Faint and hollow, with a dense stripe down one side."""
    stripe = strokes([[(x + width / 3, y + width / 3) for x, y in curve]], 1.3)
    return np.maximum(stripe, uniform(0.2, 0.6) * (strokes([curve], width) - 0.6 * strokes([curve], width - 2.5)))


def drain(chest: Chest) -> Planted:
    """Most real pneumothoraces have one. Planted without one, it shows that a drain is no evidence."""
    side = random.choice([-1, 1])
    wall = [chest.at(175 * side, uniform(0.6, 1.1)), chest.at(125 * side, uniform(0.5, 0.8))]
    curve = [*wall, chest.at(95 * side, 0.35, 12), chest.at(uniform(30, 75) * side, uniform(0.02, 0.3))]
    return cast(tube(curve, uniform(4, 8)), 0.25, 0.7)


def device(chest: Chest) -> Planted:
    side, kind = random.choice([-1, 1]), random.random()
    if kind < 0.3:
        return drain(chest)
    if kind < 0.4:  # In the trachea, or down to the stomach.
        end = random.choice([[chest.at(0, 0.2)], [chest.at(0, 0.9), chest.at(10, 1.1), chest.at(70, 1.1)]])
        return cast(tube([chest.at(0, -0.3), chest.at(0, 0, 3), *end], uniform(4, 8)), 0.25, 0.7)
    if kind < 0.6:
        x, y = random.choice([chest.at(0, 0.4, 20), chest.at(-38, 1.1, 12), chest.at(125 * side, 0.4, 15)])
        clips = [dash((random.gauss(x, 6), random.gauss(y, 9)), uniform(3, 7), uniform(0, 3)) for _ in range(6)]
        return cast(strokes(clips[: random.randint(2, 6)], uniform(1, 2)), 0.5, 1)
    port = chest.at(80 * side, 0.4, 13)
    entries = [
        [chest.at(170 * side, 0.6), chest.at(135 * side, 0.05), chest.at(30 * side, 0.05)],
        [chest.at(42 * side, -0.3), chest.at(30 * side, 0.1)],
        [port, chest.at(68 * side, -0.1), chest.at(22 * side, -0.05)],
    ]
    entry = random.choice(entries)
    line = strokes([[*entry, chest.at(-27, 0.15), chest.at(-24, uniform(0.4, 0.75))]], uniform(1.2, 3.8))
    return cast(np.maximum(line, ball(port, uniform(5, 10))) if entry[0] == port else line, 0.18, 0.55)


def scoliosis(chest: Chest) -> Planted:
    apex, tall, push = chest.at(0, uniform(0.35, 1.05)), uniform(32, 54), random.choice([-1, 1]) * uniform(9, 22)
    wide = uniform(42, 75)
    counter_curve = bump((apex[0], apex[1] + random.choice([-2.4, 2.4]) * tall), wide, tall)
    across = push * (bump(apex, wide, tall) - uniform(0, 0.7) * counter_curve)
    return Planted(bump(apex, 15, tall / 2), shift=(across, 0))


def raised_diaphragm(chest: Chest) -> Planted:
    lung = chest.either()
    x, y = lung.points[-len(lung.points) // 8 :].mean(0).tolist()
    lift = uniform(24, 54)
    # The crop's lower edge stays put, or the black beyond the film would give the planting away.
    down = np.minimum(lift * bump((x, y), uniform(36, 57), uniform(63, 90)), 0.7 * (SIDE - Y))
    return Planted(bump((x, y + 12 - lift), 18, 12), shift=(0, down))


@dataclass
class Planting:
    simulate: Callable[[Chest], Planted]
    # Of the films without the sign, the share that get it.
    share: float
    # Signs whose labels no longer hold once it is planted.
    unsettles: tuple[str, ...] = ()


AIRSPACE = ("sign_opacity", "sign_consolidation", "sign_atelectasis", "sign_edema", "sign_interstitial")
PLANTINGS: dict[str, Planting] = {
    "sign_granuloma": Planting(granuloma, 0.3),
    "sign_nodule": Planting(nodule, 0.26),
    "sign_consolidation": Planting(consolidation, 0.1, AIRSPACE),
    "sign_effusion": Planting(effusion, 0.05, (*AIRSPACE, "sign_pleural_thickening", "sign_raised_diaphragm")),
    "sign_pneumothorax": Planting(pneumothorax, 0.14),
    "sign_atelectasis": Planting(band, 0.08, ("sign_opacity", "sign_scar")),
    "sign_scar": Planting(scar, 0.06, ("sign_opacity", "sign_atelectasis")),
    "sign_device": Planting(device, 0.35),
    "sign_scoliosis": Planting(scoliosis, 0.14),
    "sign_raised_diaphragm": Planting(raised_diaphragm, 0.12),
}

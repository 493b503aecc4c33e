"""Makes the encoder's batches: crops of the chest, loosely reframed, with findings planted, then re-exposed."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import uniform
from typing import NamedTuple

import cv2
import numpy as np
import torch

import films
from encoder import MAP_SIDE
from films import SIDE, SIGNS, UNLABELLED, Box, Example
from outlines import lungs_of
from places import coded_zones, mapped_zones
from plant import PLANTINGS
from shapes import Chest, Lung, X, Y, blur, bump, clouds

ABSENT_BELOW = 0.15
COLUMN = {name: index for index, name in enumerate(SIGNS)}
MIRRORED_SHARE = 0.35
# Seen fifty times, a film is known by its patient's build and ribs. Stretching it, and veiling it, hide who it is.
STRETCH_PIXELS = 2.5
VEILED_SHARE, DENSEST_VEIL = 0.5, 0.33


class Batch(NamedTuple):
    films: torch.Tensor
    targets: torch.Tensor
    outlines: torch.Tensor
    # Where each sign is, for boxed and planted findings; zero elsewhere.
    places: torch.Tensor
    zones: torch.Tensor


@dataclass
class Frame:
    """Takes pixels of the crop to fractions of the film."""

    matrix: np.ndarray

    @staticmethod
    def around(box: Box, mirrored: bool) -> "Frame":
        zoom, angle = math.exp(uniform(-0.11, 0.1)), math.radians(random.gauss(0, 4))
        size = np.array([box[2] - box[0], box[3] - box[1]])
        centre = np.array(box[:2]) + size * np.random.uniform(0.465, 0.535, 2)
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        linear = turn * size * zoom * np.random.uniform(0.94, 1.06, 2) * [-1 if mirrored else 1, 1] / SIDE
        return Frame(np.column_stack([linear, centre - linear @ [SIDE / 2, SIDE / 2]]))

    def to_crop(self, points: np.ndarray) -> np.ndarray:
        return (points - self.matrix[:, 2]) @ np.linalg.inv(self.matrix[:, :2]).T

    def sample(self, image: np.ndarray, across: np.ndarray, down: np.ndarray, mode: int) -> np.ndarray:
        x, y = (
            (float(a) * across + float(b) * down + float(c)) * size - 0.5
            for (a, b, c), size in zip(self.matrix, image.shape[1::-1], strict=True)
        )
        return cv2.remap(image, x, y, mode, borderMode=cv2.BORDER_REPLICATE)


def chest_in(frame: Frame, outlines: torch.Tensor, organs: np.ndarray) -> Chest | None:
    lungs = lungs_of(outlines)
    if not lungs:
        return None
    placed = [frame.to_crop(lung.numpy()) for lung in lungs]
    covers = [np.ascontiguousarray(organs[..., organ]) for organ in (1, 2)]
    outward = 1 if placed[0][:, 0].mean() > placed[1][:, 0].mean() else -1
    return Chest([Lung(covers[0], placed[0], outward), Lung(covers[1], placed[1], -outward)])


def expose(film: np.ndarray) -> np.ndarray:
    """Varies sharpness, local contrast, tone and compression, as makers' processing and exports do."""
    film = film + uniform(-0.7, 0.8) * (film - blur(film, uniform(0.7, 1.5)))
    coarse = cv2.resize(blur(reduced(film, 40), 2), (SIDE, SIDE))
    film = np.clip(film + uniform(-0.2, 0.5) * (film - coarse), 0, 1) ** math.exp(uniform(-0.45, 0.45))
    if random.random() < 0.15:
        saved = cv2.imencode(".jpg", (255 * film).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 85)])
        return cv2.imdecode(saved[1], cv2.IMREAD_GRAYSCALE).astype(np.float32) / 255
    return film


def reduced(image: np.ndarray, side: int) -> np.ndarray:
    return cv2.resize(image.astype(np.float32, copy=False), (side, side), interpolation=cv2.INTER_AREA)


def cropped(path: Path, frame: Frame, across: np.ndarray = X, down: np.ndarray = Y) -> np.ndarray:
    mode = random.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC])
    film = frame.sample(np.asarray(films.grey(path), np.float32) / 255, across, down, mode)
    return film / max(float(film.max()), 0.1)


def make_example(
    example: Example, veil: Path, chests: dict[str, Box], outlines: torch.Tensor, plantings: Iterable[str]
) -> list[np.ndarray]:
    """`veil` is a normal film, which may be laid faintly over this one."""
    mirrored = random.random() < MIRRORED_SHARE
    frame, targets = Frame.around(chests[example.path.name], mirrored), np.array(example.targets, np.float32)
    places = np.zeros((len(SIGNS), MAP_SIDE, MAP_SIDE), np.float32)
    zones = np.full((len(SIGNS), 2, 4), UNLABELLED, np.float32)
    for sign, terms in example.terms.items():
        if terms:
            zones[sign] = coded_zones(terms)[:: -1 if mirrored else 1]
    for sign, (x, y, w, h) in example.boxes:
        corners = frame.to_crop(np.array([[x, y], [x + w, y + h]]))
        wide, tall = np.maximum(abs(corners[1] - corners[0]), 20) / 4
        places[sign] += reduced(bump(corners.mean(0), wide, tall), MAP_SIDE)

    # Whole rows and columns move, so that the spine stays straight and the domes level.
    across, down, drawings = X + STRETCH_PIXELS * clouds(5)[:1], Y + 2 * STRETCH_PIXELS * clouds(5)[:, :1], []
    organs = frame.sample(outlines.permute(1, 2, 0).float().numpy(), across, down, cv2.INTER_LINEAR)
    chest = chest_in(frame, outlines, organs)
    for name in plantings:
        planting, sign = PLANTINGS[name], COLUMN[name]
        if chest and targets[sign] < ABSENT_BELOW and random.random() < planting.share:
            planted = planting.simulate(chest)
            across, down = across + planted.shift[0], down + planted.shift[1]
            drawings.append(planted.draw)
            places[sign] = reduced(planted.place, MAP_SIDE)
            if name == "sign_consolidation" and targets[COLUMN["sign_opacity"]] < ABSENT_BELOW:
                places[COLUMN["sign_opacity"]] = places[sign]
            unsettled = [COLUMN[other] for other in (name, "sign_abnormal", *planting.unsettles)]
            targets[unsettled] = np.where(targets[unsettled] > 0.5, targets[unsettled], UNLABELLED)

    # One resampling both reframes and bends the film, so that no extra blur gives a planting away.
    film = cropped(example.path, frame, across, down)
    if random.random() < VEILED_SHARE:
        film += uniform(0.1, DENSEST_VEIL) * (cropped(veil, Frame.around(chests[veil.name], mirrored)) - film)
    for draw in drawings:
        film = draw(film).astype(np.float32, copy=False)
    return [film, targets, reduced(organs, 2 * MAP_SIDE).transpose(2, 0, 1), places, zones]


def resaved(film: np.ndarray) -> np.ndarray:
    """The same film as another export might give it: found a few pixels off, and perhaps smaller."""
    moved = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), uniform(-1, 1), uniform(0.97, 1.03))
    moved[:, 2] += np.random.uniform(-5, 5, 2)
    film = cv2.warpAffine(film, moved, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(reduced(film, random.randint(230, SIDE)), (SIDE, SIDE)) if random.random() < 0.3 else film


def make_batch(
    examples: list[Example],
    normal: list[Path],
    chests: dict[str, Box],
    outlines: dict[str, torch.Tensor],
    plantings: Iterable[str],
) -> Batch:
    """The first third of the films come again at the end, resaved, so that both can be asked to read alike."""
    made = [make_example(e, random.choice(normal), chests, outlines[e.path.name], plantings) for e in examples]
    made += [[resaved(film), *labels] for film, *labels in made[: len(made) // 3]]
    made = [[expose(film)[None], *labels] for film, *labels in made]
    crops, targets, organs, places, coded = (torch.from_numpy(np.stack(part)) for part in zip(*made, strict=True))
    zones = torch.where(coded >= 0, coded, mapped_zones(places))
    return Batch(films.standardise(crops), targets, organs, places.flatten(2), zones)

"""Makes the encoder's batches: films with findings planted, then reframed and re-exposed, and their targets."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.nn import functional

import films
import train_outliner
from augment import compress, expose, framing, warp
from encoder import MAP_SIDE, OUTLINE_SIDE
from films import SIDE, SIGNS, Example
from plant import PLANTINGS, Chest, Lung, bump

FEWEST_LUNG_CELLS = 150
ABSENT_BELOW = 0.1


@dataclass
class Batch:
    films: torch.Tensor
    targets: torch.Tensor
    outlines: torch.Tensor
    # Where each sign is, for boxed and planted findings; zero elsewhere.
    places: torch.Tensor


@torch.no_grad()
def outline_all(examples: list[Example], weights: Path) -> dict[Path, torch.Tensor]:
    """The outliner's heart and lungs for each film."""
    outliner = train_outliner.Outliner().eval()
    outliner.load_state_dict(torch.load(weights))
    outlines: dict[Path, torch.Tensor] = {}
    for start in range(0, len(examples), 32):
        paths = [example.path for example in examples[start : start + 32]]
        small = torch.stack([films.pixels(path, train_outliner.SIDE) for path in paths])
        outlines.update(zip(paths, outliner(small).sigmoid(), strict=True))
    return outlines


def chest_in(outlines: torch.Tensor) -> Chest | None:
    lungs = [((lung > 0.5).nonzero().flip(1) + 0.5) * SIDE / OUTLINE_SIDE for lung in outlines[1:]]
    if min(map(len, lungs)) < FEWEST_LUNG_CELLS:
        return None
    return Chest(*map(Lung, sorted(lungs, key=lambda points: points[:, 0].mean())))


def make_batch(examples: list[Example], outlines: dict[Path, torch.Tensor]) -> Batch:
    count = len(examples)
    images = torch.stack([films.pixels(example.path) for example in examples])
    targets = torch.tensor([example.targets for example in examples])
    places, shifts = torch.zeros(count, len(SIGNS), OUTLINE_SIDE, OUTLINE_SIDE), torch.zeros(count, 2, SIDE, SIDE)
    for row, example in enumerate(examples):
        for sign, (x, y, w, h) in example.boxes:
            box = bump((SIDE * (x + w / 2), SIDE * (y + h / 2)), SIDE * max(w, 0.05) / 4, SIDE * max(h, 0.05) / 4)
            places[row, sign] += functional.adaptive_avg_pool2d(box[None], OUTLINE_SIDE)[0]
        chest = chest_in(outlines[example.path])
        for sign, name in enumerate(SIGNS):
            if chest and name in PLANTINGS and 0 <= targets[row, sign] < ABSENT_BELOW:
                simulate, share = PLANTINGS[name]
                if random.random() < share:
                    planted = simulate(chest)
                    images[row] += planted.shadow * (images[row].max() - images[row])
                    shifts[row] += planted.shift
                    places[row, sign] = functional.adaptive_avg_pool2d(planted.place[None], OUTLINE_SIDE)[0]
                    targets[row, sign] = films.UNLABELLED

    frames = framing(count)
    frames[torch.rand(count) < 0.3, :, 0] *= -1
    outlined = torch.stack([outlines[example.path] for example in examples])
    return Batch(
        films.standardise(compress(expose(warp(images, frames, SIDE, "bicubic", shifts)))),
        targets,
        warp(outlined, frames, OUTLINE_SIDE, shifts=shifts),
        functional.adaptive_avg_pool2d(warp(places, frames, OUTLINE_SIDE), MAP_SIDE).flatten(2),
    )

"""Loads the training sets, and resizes films as lib/film/vision/prepare.ts does."""

import csv
import functools
import json
import math
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image

SIDE = 320
SIGNS: dict[str, dict[str, Any]] = json.loads((Path(__file__).parent / "signs.json").read_text())
UNLABELLED = -1.0
AGE_SOFTNESS_YEARS = 8
# Left, top, right and bottom, as fractions of the film.
Box = tuple[float, float, float, float]
WHOLE: Box = (0, 0, 1, 1)


@dataclass
class Example:
    path: Path
    study: str = ""
    targets: list[float] = field(default_factory=lambda: [UNLABELLED] * len(SIGNS))
    boxes: list[tuple[int, list[float]]] = field(default_factory=list)
    # The MeSH terms that code each sign, which may give its side and zone.
    terms: dict[int, list[str]] = field(default_factory=dict)
    mask: Path | None = None


@functools.cache
def grey(path: Path) -> Image.Image:
    return Image.open(path).convert("L")


def pixels(path: Path, side: int = SIDE, box: Box = WHOLE) -> torch.Tensor:
    """That part of the film squashed to a square, 0 to 1, shaped (1, side, side)."""
    film = grey(path).convert("F")
    part = (box[0] * film.width, box[1] * film.height, box[2] * film.width, box[3] * film.height)
    return torch.from_numpy(np.array(film.resize((side, side), Image.Resampling.BILINEAR, part)))[None] / 255


def standardise(films: torch.Tensor) -> torch.Tensor:
    centred = films - films.mean((-2, -1), keepdim=True)
    return centred / (centred.square().mean((-2, -1), keepdim=True).sqrt() + 1e-4)


def bucket(name: str, buckets: int) -> int:
    return zlib.crc32(name.encode()) % buckets


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def studies(data: Path, split: str) -> list[dict[str, Any]]:
    lines = (data / "open-i/studies.jsonl").read_text().splitlines()
    return [study for study in map(json.loads, lines) if study["split"] == split]


def open_i(data: Path, split: str) -> list[Example]:
    """The first frontal film of each study."""
    patterns = json.loads((data / "open-i/gold-findings.json").read_text())
    examples = []
    for study in studies(data, split):
        if not study["frontal"]:
            continue
        example = Example(data / "open-i/images" / study["frontal"][0], study["id"])
        for index, sign in enumerate(SIGNS.values() if study["gold"] is not None else []):
            if pattern := patterns.get(sign.get("gold"), sign.get("mesh")):
                example.terms[index] = [term for term in study["mesh"] if re.search(pattern, term)]
                example.targets[index] = float(bool(example.terms[index]))
            elif "any" in sign:
                example.targets[index] = float(bool(study["gold"]))
        examples.append(example)
    return examples


def with_boxes(examples: list[Example], path: Path) -> list[Example]:
    by_name = {example.path.name: example for example in examples}
    for box in table(path):
        for index, sign in enumerate(SIGNS.values()):
            if box["image"] in by_name and box["label"] in sign.get("boxes", []):
                by_name[box["image"]].boxes.append((index, [float(box[key]) for key in "xywh"]))
    return examples


def nih_target(sign: dict[str, Any], row: dict[str, str]) -> float:
    if "nih" in sign:
        return float(bool(set(sign["nih"]) & set(row["labels"].split("|"))))
    if "projection" in sign:
        return float(row["projection"] == sign["projection"])
    if "age" in sign:
        return 1 / (1 + math.exp((sign["age"] - min(int(row["age"]), 100)) / AGE_SOFTNESS_YEARS))
    return float(row["labels"] != "No Finding") if "any" in sign else UNLABELLED


def nih_split(row: dict[str, str]) -> str:
    """NIH's table has no validation split, so a sixth of its training patients make one."""
    return "val" if row["split"] == "train" and bucket(row["patient"], 6) == 0 else row["split"]


def nih(data: Path, split: str) -> list[Example]:
    examples = [
        Example(data / "nih/images" / row["image"], row["patient"], [nih_target(sign, row) for sign in SIGNS.values()])
        for row in table(data / "nih/labels.csv")
        if nih_split(row) == split
    ]
    return with_boxes(examples, data / "nih/boxes.csv")


def ward_target(sign: dict[str, Any], row: dict[str, str]) -> float:
    present, absent = row["present"].split("|"), row["absent"].split("|")
    if "projection" in sign and row["projection"]:
        return float(row["projection"] == sign["projection"])
    if "any" in sign:
        return 1.0 if row["present"] else 0.0 if "opacity" in absent else UNLABELLED
    finding = sign.get("ward")
    return 1.0 if finding in present else 0.0 if finding in absent else UNLABELLED


def ward(data: Path, split: str, source: str) -> list[Example]:
    examples = [
        Example(data / "ward/images" / row["image"], row["image"], [ward_target(sign, row) for sign in SIGNS.values()])
        for row in table(data / "ward/labels.csv")
        if row["split"] == split and row["source"] == source
    ]
    return with_boxes(examples, data / "ward/boxes.csv")


def sources(data: Path, split: str) -> dict[str, list[Example]]:
    """The labelled films, by the set that they were picked for."""
    wards = {source: ward(data, split, source) for source in ("siim-2", "rsna", "rxtorax")}
    return {"open-i": open_i(data, split), "nih": nih(data, split)} | wards


def labelled(data: Path, split: str) -> list[Example]:
    return [example for examples in sources(data, split).values() for example in examples]


def heart_lung(data: Path) -> list[Example]:
    """Four fifths of the outlined films; the rest measure the cardiothoracic ratio."""
    return [
        Example(path, mask=data / "heart-lung/masks" / f"{path.stem}.png")
        for path in sorted((data / "heart-lung/images").iterdir())
        if bucket(path.stem, 5) != 0
    ]


def limbs(data: Path) -> list[Path]:
    """Two thirds of the limb radiographs; the rest measure how many are refused."""
    return [path for path in sorted((data / "limbs/images").iterdir()) if bucket(path.stem, 3) != 0]

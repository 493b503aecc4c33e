"""Synthesises the sample films from means of many NIH train films, warped onto one another."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from PIL import Image
from torch.nn import functional

import films
from draw_effusion import SAMPLES, draw_effusion
from films import SIGNS, Example

AVERAGED = 20
SIDE = 320
LARGE_HEART_RATIO = 0.5
INDEX = {sign: place for place, sign in enumerate(SIGNS)}


def boxed_area(example: Example, sign: str) -> float:
    """Of the radiologist's box for a sign."""
    return max((w * h for i, (_, _, w, h) in example.boxes if i == INDEX[sign]), default=0)


def plain(example: Example) -> float:
    return float(not example.targets[INDEX["ap_projection"]] and not example.targets[INDEX["sign_abnormal"]])


# A title, how marked an example is, and how many of the most marked to choose among.
GROUPS: dict[str, tuple[str, Callable[[Example], float], int]] = {
    "normal": ("No finding", plain, 400),
    "large-heart": ("Large heart", lambda example: boxed_area(example, "sign_cardiomegaly"), 45),
}


def with_small_hearts(examples: list[Example]) -> list[Example]:
    """NIH's "No Finding" was mined from reports, and many such films have a wide heart. The product measures them."""
    command = ["npm", "run", "-s", "mcrag", "--", "read", "--json", *(str(example.path) for example in examples)]
    with tempfile.TemporaryDirectory() as home:
        lines = subprocess.check_output(command, cwd=SAMPLES, env=os.environ | {"MCRAG_HOME": home}).splitlines()
    ratios = (json.loads(line).get("cardiothoracicRatio", 1) for line in lines)
    return [example for example, ratio in zip(examples, ratios, strict=True) if ratio < LARGE_HEART_RATIO]


def shrunk(images: torch.Tensor, side: int) -> torch.Tensor:
    return functional.interpolate(images, side, mode="area")


def most_alike(images: torch.Tensor) -> torch.Tensor:
    outlines = shrunk(images, 20).flatten(1)
    distances, neighbours = torch.cdist(outlines, outlines).topk(AVERAGED, largest=False)
    return images[neighbours[distances.sum(1).argmin()]]


def warped(images: torch.Tensor, flow: torch.Tensor) -> torch.Tensor:
    side = images.shape[-1]
    grid = functional.affine_grid(torch.eye(2, 3)[None], [1, 1, side, side], align_corners=False)
    # With no mean displacement, the shape is the group's and not one patient's.
    shift = functional.interpolate(flow - flow.mean(0), side, mode="bilinear", align_corners=True).permute(0, 2, 3, 1)
    return functional.grid_sample(images, grid + shift, padding_mode="border", align_corners=False)


def register(images: torch.Tensor) -> torch.Tensor:
    flow = torch.zeros(len(images), 2, 3, 3)
    for knots, side in ((3, 40), (6, 40), (12, 80), (24, 160), (40, 160)):
        small = shrunk(images, side)
        detail = small - functional.avg_pool2d(small, 11, 1, 5, count_include_pad=False)
        target = 0.25 * small + (detail / 0.12).tanh() * 0.25
        flow = functional.interpolate(flow.detach(), knots, mode="bilinear", align_corners=True).requires_grad_()
        optimiser = torch.optim.Adam([flow], 0.25 / side)
        for _ in range(70):
            strain = flow.diff(dim=2).square().mean() + flow.diff(dim=3).square().mean()
            (warped(target, flow).var(0).mean() + 0.02 * knots**2 * strain).backward()
            optimiser.step()
            optimiser.zero_grad()
    # Leaving out each pixel's extremes removes any one film's markers and lines.
    return warped(images, flow.detach()).sort(0).values[3:-3].mean(0, keepdim=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    nih = sorted(films.nih(data, "train") + films.nih(data, "val"), key=lambda example: example.path)
    index = []
    for name, (title, marked, among) in GROUPS.items():
        by_patient = {example.study: example for example in sorted(filter(marked, nih), key=marked)}
        one_a_patient = sorted(by_patient.values(), key=marked)[-among:]
        if marked is plain:
            one_a_patient = with_small_hearts(one_a_patient)
        mean = register(most_alike(films.standardise(torch.stack([films.pixels(e.path, SIDE) for e in one_a_patient]))))
        # Averaging softens edges.
        mean = mean + 0.7 * (mean - functional.avg_pool2d(mean, 5, 1, 2, count_include_pad=False))
        large = functional.interpolate(mean, 1024, mode="bicubic")[0, 0]
        grey = ((large - large.min()) / (large.max() - large.min()) * 245).round().byte()
        Image.fromarray(grey.numpy()).save(SAMPLES / f"{name}.png", optimize=True)
        description = f"Synthetic: the mean of {AVERAGED} patients' films from NIH ChestX-ray14, not any one patient's."
        index.append({"file": f"{name}.png", "title": title, "description": description})
    (SAMPLES / "index.json").write_text(json.dumps([*index, draw_effusion()], indent=2) + "\n")


if __name__ == "__main__":
    main()

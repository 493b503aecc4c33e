"""Random changes of framing and exposure that leave a film's findings as they are."""

import io
import random

import numpy as np
import torch
from PIL import Image
from torch.nn import functional


def uniform(count: int, low: float, high: float) -> torch.Tensor:
    return torch.empty(count).uniform_(low, high)


def framing(count: int, degrees: float = 8, zoom: tuple[float, float] = (0.8, 1.08)) -> torch.Tensor:
    angle = torch.deg2rad(uniform(count, -degrees, degrees))
    scale = uniform(count, *zoom)
    wide, tall = scale * uniform(count, 0.94, 1.06), scale * uniform(count, 0.94, 1.06)
    rows = [wide * angle.cos(), -tall * angle.sin(), uniform(count, -0.09, 0.09)]
    rows += [wide * angle.sin(), tall * angle.cos(), uniform(count, -0.09, 0.09)]
    return torch.stack(rows, 1).view(count, 2, 3)


def warp(
    images: torch.Tensor, frames: torch.Tensor, side: int, mode: str = "bilinear", shifts: torch.Tensor | None = None
) -> torch.Tensor:
    """Shifts, in their own pixels, bend the film in the same resampling, so that no extra blur gives them away."""
    grid = functional.affine_grid(frames, [len(images), 1, side, side], align_corners=False)
    if shifts is not None:
        bend = functional.grid_sample(shifts, grid, padding_mode="border", align_corners=False)
        grid = grid + bend.permute(0, 2, 3, 1) * 2 / shifts.shape[-1]
    return functional.grid_sample(images, grid, mode=mode, align_corners=False)


def expose(films: torch.Tensor) -> torch.Tensor:
    count = len(films)
    gamma = uniform(count, -0.45, 0.45).exp().view(-1, 1, 1, 1)
    sharpness = uniform(count, -0.6, 0.6).view(-1, 1, 1, 1)
    films = films + sharpness * (films - functional.avg_pool2d(films, 3, 1, 1, count_include_pad=False))
    return films.clamp(0, 1) ** gamma


def compress(films: torch.Tensor, share: float = 0.15) -> torch.Tensor:
    """Passes some of the films through a coarse JPEG."""
    for film in films:
        if random.random() < share:
            saved = io.BytesIO()
            Image.fromarray((255 * film[0]).round().byte().numpy()).save(saved, "JPEG", quality=random.randint(25, 75))
            film[0] = torch.from_numpy(np.array(Image.open(saved))) / 255
    return films

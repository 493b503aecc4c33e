"""The film encoder: signs and a heat map for each from one pass. Its outlines are only an auxiliary task."""

import timm
import torch
from torch import nn
from torch.nn import functional

from films import SIDE, SIGNS

BACKBONE = "mobilenetv3_large_100.ra_in1k"
FEATURES = 960
MAP_SIDE = SIDE // 16
OUTLINE_SIDE = SIDE // 4


def convolution(inputs: int, outputs: int, kernel: int = 1, groups: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, groups=groups, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


def doubled(maps: torch.Tensor) -> torch.Tensor:
    return functional.interpolate(maps, scale_factor=2, mode="bilinear")


class Encoder(nn.Module):
    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        backbone = timm.create_model(BACKBONE, pretrained=pretrained, in_chans=1, drop_path_rate=0.15)
        # Edge detectors carry over from photographs, and are the dearest layers to train.
        self.frozen = nn.Sequential(backbone.conv_stem, backbone.bn1, *backbone.blocks[:2]).requires_grad_(False)
        self.middle, self.coarse = backbone.blocks[2:5], backbone.blocks[5:]
        self.from_coarse, self.from_middle = convolution(FEATURES, 96), convolution(112, 96)
        # Dots and thin lines are a few pixels wide, and fade on the way through the backbone.
        self.detail = nn.Sequential(
            *(nn.Conv2d(1, 12, 6, stride=2, padding=2), nn.MaxPool2d(2), nn.BatchNorm2d(12), nn.ReLU()),
            *(convolution(12, 24, 3), nn.MaxPool2d(4), convolution(24, 96)),
        )
        self.place = nn.Parameter(torch.zeros(1, 96, MAP_SIDE, MAP_SIDE))
        self.mix = nn.Sequential(convolution(96, 96, 3, groups=96), convolution(96, 96))
        self.heat = nn.Conv2d(96, len(SIGNS), 1)
        self.whole = nn.Sequential(nn.Dropout(0.3), nn.Linear(FEATURES, len(SIGNS)))
        self.outline = nn.Sequential(nn.Conv2d(96, 3 * 16, 1), nn.PixelShuffle(4))

    def forward(self, films: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
        middle = self.middle(self.frozen(films))
        coarse = self.coarse(middle)
        detail = self.detail(films - functional.interpolate(functional.avg_pool2d(films, 8), SIDE, mode="bilinear"))
        mixed = self.mix(doubled(self.from_coarse(coarse)) + self.from_middle(middle) + detail + self.place)
        heat = self.heat(mixed)
        features = coarse.mean((2, 3))
        cells = heat.flatten(2)
        logits = self.whole(features) + (cells.softmax(2) * cells).sum(2) / 2
        return logits, heat, self.outline(mixed), features

"""How unlike a chest film a picture is, by the encoder's features. It catches what gets past the router."""

import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from align import Components

# Past the novelty at which lib/film/vision/film-reader.ts refuses a picture.
REFUSED = 4.0


class Novelty(nn.Module):
    """One `usual` film in 200 scores above 1.

    Many limbs lie no further from those than a very sick chest does, so they are told from `chests` by a probe.
    """

    def __init__(self, usual: torch.Tensor, chests: torch.Tensor, limbs: torch.Tensor) -> None:
        super().__init__()
        self.usual = Components(usual)
        self.edge = float(self.usual.distance(usual).quantile(0.995))
        probe = LogisticRegression(max_iter=500).fit(torch.cat([chests, limbs]), [0] * len(chests) + [1] * len(limbs))
        self.towards_limbs = nn.Buffer(torch.tensor(probe.coef_[0]).float())
        self.boundary = -float(probe.intercept_[0])

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        distance = self.usual.distance(features) / self.edge
        return torch.where(features @ self.towards_limbs > self.boundary, distance.clamp(min=REFUSED), distance)

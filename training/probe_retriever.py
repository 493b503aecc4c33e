"""Makes a retriever from any timm backbone, left frozen, with linear heads. A starting point for a site's own."""

import argparse
import json
from pathlib import Path

import timm
import torch
from torch import nn
from torch.nn import functional

import films
from align import COMPONENTS, Components, align
from films import SIGNS
from onnx_files import write

SIDE = 224


class Probe(nn.Module):
    def __init__(self, backbone: nn.Module, features: torch.Tensor, targets: torch.Tensor) -> None:
        super().__init__()
        self.backbone, self.components = backbone, Components(features)
        self.head = nn.Linear(COMPONENTS, targets.shape[1])
        self.project: nn.Module = nn.Identity()
        optimiser = torch.optim.Adam(self.head.parameters(), 0.05)
        for _ in range(400):
            error = functional.binary_cross_entropy_with_logits(self.logits(features), targets, reduction="sum")
            (error + 15 * self.head.weight.square().sum()).backward()
            optimiser.step()
            optimiser.zero_grad()

    def logits(self, features: torch.Tensor) -> torch.Tensor:
        return self.head(self.components(features))

    def forward(self, film: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.backbone(films.standardise(film))
        logits = self.logits(features)
        return logits.sigmoid(), self.project(logits, features)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tokens", type=Path, help="from tokenise-reports.ts")
    parser.add_argument("backbone", help="a timm name, such as efficientnet_b0.ra_in1k")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    torch.manual_seed(0)
    train = [example for example in films.open_i(args.data, "train") if example.targets[0] >= 0]
    backbone = timm.create_model(args.backbone, pretrained=True, in_chans=1, num_classes=0).eval()
    with torch.no_grad():
        features = torch.cat([backbone(films.standardise(films.pixels(e.path, SIDE)[None])) for e in train])
    targets = torch.tensor([example.targets for example in train])
    labelled = targets[0] >= 0

    probe = Probe(backbone, features, targets[:, labelled])
    tokens = json.loads(args.tokens.read_text())
    probe.project, text = align(probe.logits(features).detach(), features, [tokens[e.study] for e in train])
    args.out.mkdir(parents=True, exist_ok=True)
    write(probe, torch.rand(1, 1, SIDE, SIDE), args.out / "film.onnx", ["signs", "embedding"])
    write(text, text.bags([[]]), args.out / "text.onnx", ["embedding"], batched=True)
    signs = [name for name, known in zip(SIGNS, labelled, strict=True) if known]
    (args.out / "manifest.json").write_text(json.dumps({"id": args.backbone, "side": SIDE, "signs": signs}))
    (args.out / "tokens.json").write_text(json.dumps(text.tokens))


if __name__ == "__main__":
    main()

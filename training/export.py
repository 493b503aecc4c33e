"""Calibrates and aligns the trained networks, and writes them as ONNX with their out-of-fold outputs."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn import functional

import films
import train_outliner
import train_router
from align import Components, FilmProjection, align
from calibrate import Calibration, folds_of, matched, outputs, platt
from films import SIDE, SIGNS, Example
from onnx_files import write
from train_encoder import FOLDS, mean_auroc, starting_model

MODELS = Path(__file__).parent.parent / "public/models"


class FilmNetwork(nn.Module):
    def __init__(self, runs: Path, calibration: Calibration, project: FilmProjection, usual: torch.Tensor) -> None:
        super().__init__()
        self.encoder, self.calibration, self.project = starting_model([runs / "shipped.pt"]), calibration, project
        self.outliner = train_outliner.Outliner()
        self.outliner.load_state_dict(torch.load(runs / "outliner.pt"))
        self.usual = Components(usual)
        self.edge = float(self.usual.distance(usual).quantile(0.995))

    def forward(self, film: torch.Tensor) -> tuple[torch.Tensor, ...]:
        logits, heat, _, features = self.encoder(films.standardise(film))
        outlines = self.outliner(functional.avg_pool2d(film, SIDE // train_outliner.SIDE))
        logits = self.calibration(logits)
        return (
            logits.sigmoid(),
            self.project(logits, features),
            heat,
            outlines,
            self.usual.distance(features) / self.edge,
        )


class RouterNetwork(nn.Module):
    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.router = train_router.network()
        self.router.load_state_dict(torch.load(weights))

    def forward(self, film: torch.Tensor) -> tuple[torch.Tensor, ...]:
        small = functional.interpolate(functional.avg_pool2d(film, 2), train_router.SIDE, mode="bilinear")
        output = self.router(films.standardise(small))
        return output[:, :3].softmax(1), output[:, 3:7].softmax(1), output[:, 7:].sigmoid()


def rows(examples: list[Example], logits: torch.Tensor, embeddings: torch.Tensor) -> list[dict[str, Any]]:
    return [
        {"id": e.study, "film": e.path.name, "signs": dict(zip(SIGNS, signs, strict=True)), "embedding": embedding}
        for e, signs, embedding in zip(examples, logits.sigmoid().tolist(), embeddings.tolist(), strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path, help="holds the checkpoints and tokens.json")
    args = parser.parse_args()
    train, validation = films.open_i(args.data, "train"), films.open_i(args.data, "val")
    nih = films.nih(args.data, "train")
    tokens: dict[str, list[str]] = json.loads((args.runs / "tokens.json").read_text())

    out_of_fold: list[dict[str, Any]] = []
    on_validation, libraries = [], []
    for fold in range(FOLDS):
        weights, held = args.runs / f"fold{fold}.pt", folds_of(train) == fold
        seen, unseen = ([e for e, out in zip(train, held, strict=True) if out == wanted] for wanted in (False, True))
        fitted = outputs(weights, train, "train")
        calibration = platt(fitted.logits[held], unseen, nih)
        logits = calibration(fitted.logits)
        print(f"fold {fold}: held-out AUROC {mean_auroc(logits[held], unseen):.3f}")
        project, text = align(logits[~held], fitted.features[~held], [tokens[e.study] for e in seen])
        out_of_fold += [r | {"fold": fold} for r in rows(unseen, logits[held], project(logits, fitted.features)[held])]
        libraries.append(dict(zip(tokens, text(text.bags(list(tokens.values()))).tolist(), strict=True)))
        on_validation.append(calibration(outputs(weights, validation, "val").logits))

    # Halfway back to its start, the final encoder overfits less.
    weights = args.runs / "shipped.pt"
    blend = [args.runs / f"{name}.pt" for name in ("final", "final", "fold0", "fold1")]
    torch.save(starting_model(blend).state_dict(), weights)
    fitted, checked = outputs(weights, train, "train"), outputs(weights, validation, "val")
    calibration = matched(checked.logits, on_validation)
    project, text = align(calibration(fitted.logits), fitted.features, [tokens[e.study] for e in train])
    libraries.append(dict(zip(tokens, text(text.bags(list(tokens.values()))).tolist(), strict=True)))
    logits = calibration(checked.logits)
    print(f"final: validation AUROC {mean_auroc(logits, validation):.3f}")
    held_out = [row | {"fold": FOLDS} for row in rows(validation, logits, project(logits, checked.features))]
    (args.runs / "signs.json").write_text(json.dumps({"train": out_of_fold, "val": held_out}))
    (args.runs / "report-embeddings.json").write_text(json.dumps(libraries))

    elsewhere = outputs(weights, nih[::4] + films.heart_lung(args.data), "elsewhere").features
    network = FilmNetwork(args.runs, calibration, project, torch.cat([fitted.features[::2], elsewhere]))
    film = torch.rand(1, 1, SIDE, SIDE)
    (MODELS / "chest").mkdir(parents=True, exist_ok=True)
    written = write(network, film, MODELS / "chest/film.onnx", ["signs", "embedding", "heat", "outlines", "novelty"])
    written += write(text, text.bags([[]]), MODELS / "chest/text.onnx", ["embedding"], batched=True)
    written += write(RouterNetwork(args.runs / "router.pt"), film, MODELS / "router.onnx", ["view", "turns", "flags"])
    manifest = {"id": f"chest-{hashlib.sha256(written).hexdigest()[:12]}", "side": SIDE}
    signs = {"signs": list(SIGNS), "located": [name for name, sign in SIGNS.items() if "boxes" in sign]}
    (MODELS / "chest/manifest.json").write_text(json.dumps(manifest | signs, indent=2) + "\n")
    (MODELS / "chest/tokens.json").write_text(json.dumps(text.tokens) + "\n")


if __name__ == "__main__":
    main()

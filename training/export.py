"""Calibrates and aligns the trained networks, and writes them as ONNX, with their signs on films they did not see."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn import functional

import films
import router
import train_outliner
from align import FilmProjection, align
from calibrate import Calibration, platt
from films import SIDE, SIGNS, Example
from novelty import Novelty
from onnx_files import MODELS, write
from out_of_fold import out_of_fold
from scoring import aurocs, describe, load_encoder, outputs

FILM_OUTPUTS = ["signs", "embedding", "heat", "zones", "outlines", "novelty", "features", "regions"]


class FilmNetwork(nn.Module):
    def __init__(self, runs: Path, calibration: Calibration, project: FilmProjection, novelty: Novelty) -> None:
        super().__init__()
        self.encoder, self.calibration, self.project = load_encoder([runs / "final.pt"]).cpu(), calibration, project
        self.outliner = train_outliner.Outliner()
        self.outliner.load_state_dict(torch.load(runs / "outliner.pt"))
        self.novelty = novelty

    def forward(self, film: torch.Tensor) -> tuple[torch.Tensor, ...]:
        encoded = self.encoder(films.standardise(film))
        logits = self.calibration(encoded.logits)
        small = functional.interpolate(functional.avg_pool2d(film, 2), train_outliner.SIDE, mode="bilinear")
        return (
            logits.sigmoid(),
            self.project(logits, encoded.features),
            encoded.heat,
            encoded.zones,
            self.outliner(small),
            self.novelty(encoded.features),
            encoded.features,
            functional.avg_pool2d(encoded.cells, 2),
        )


class RouterNetwork(nn.Module):
    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.router = router.load(weights)

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        classes, box = self.router(picture)
        return classes[:, :3].softmax(1), classes[:, 3:7].softmax(1), classes[:, 7:].sigmoid(), box


def rows(examples: list[Example], logits: torch.Tensor) -> list[dict[str, Any]]:
    return [
        {"id": example.study, "film": example.path.name, "signs": dict(zip(SIGNS, signs, strict=True))}
        for example, signs in zip(examples, logits.sigmoid().tolist(), strict=True)
    ]


def ward_rows(examples: list[Example], logits: torch.Tensor) -> list[dict[str, Any]]:
    """With what is known of each finding. Labels mined from reports are too noisy for opacity, so it takes only
    what radiologists boxed, or called normal."""

    def known(example: Example) -> dict[str, bool]:
        boxed = {sign for sign, _ in example.boxes}
        is_well = example.path.parts[-3] != "nih" and example.targets[list(SIGNS).index("sign_abnormal")] == 0
        return {
            name.removeprefix("sign_"): target == 1
            for index, ((name, sign), target) in enumerate(zip(SIGNS.items(), example.targets, strict=True))
            if target >= 0 and sign.get("ward") and (sign["ward"] != "opacity" or is_well or index in boxed)
        }

    return [row | {"known": known(e)} for row, e in zip(rows(examples, logits), examples, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path, help="holds the checkpoints and tokens.json")
    args = parser.parse_args()
    train, held_out = films.open_i(args.data, "train"), films.sources(args.data, "val")
    validation = held_out.pop("open-i")
    ward = [example for examples in held_out.values() for example in examples]
    tokens: dict[str, list[str]] = json.loads((args.runs / "tokens.json").read_text())
    final = args.runs / "final.pt"
    (on_train, features), (on_ward, ward_features) = outputs(final, train, "train"), outputs(final, ward, "ward")
    on_validation, validation_features = outputs(final, validation, "val")

    unseen = out_of_fold(args.runs, train, validation, on_validation)
    calibration = platt(torch.cat([unseen, on_validation, on_ward]), train + validation + ward)
    print(f"out of fold: {describe(aurocs(unseen, train))}")

    project, text = align(calibration(on_train), features, [tokens[example.study] for example in train])

    def embedded(examples: list[Example], logits: torch.Tensor, features: torch.Tensor) -> list[dict[str, Any]]:
        embeddings = project(calibration(logits), features).tolist()
        return [row | {"embedding": e} for row, e in zip(rows(examples, calibration(logits)), embeddings, strict=True)]

    signs = {
        "train": embedded(train, unseen, features),
        "val": embedded(validation, on_validation, validation_features),
        "ward": ward_rows(ward, calibration(on_ward)),
    }
    (args.runs / "signs.json").write_text(json.dumps(signs))
    library = dict(zip(tokens, text(text.bags(list(tokens.values()))).tolist(), strict=True))
    (args.runs / "report-embeddings.json").write_text(json.dumps(library))

    elsewhere = outputs(final, films.heart_lung(args.data), "elsewhere")[1]
    hospital = [e for name, some in films.sources(args.data, "train").items() if name != "open-i" for e in some[::5]]
    novelty = Novelty(
        usual=torch.cat([features[::2], ward_features, elsewhere]),
        chests=torch.cat([features, outputs(final, hospital, "hospital")[1], elsewhere]),
        limbs=outputs(final, [Example(path) for path in films.limbs(args.data)], "limbs")[1],
    )
    network = FilmNetwork(args.runs, calibration, project, novelty)
    picture = torch.rand(1, 1, router.SIDE, router.SIDE)
    (MODELS / "chest").mkdir(parents=True, exist_ok=True)
    written = write(network, torch.rand(1, 1, SIDE, SIDE), MODELS / "chest/film.onnx", FILM_OUTPUTS)
    written += write(text, text.bags([[]]), MODELS / "chest/text.onnx", ["embedding"], batched=True)
    routes = ["view", "turns", "flags", "box"]
    written += write(RouterNetwork(args.runs / "router.pt"), picture, MODELS / "router.onnx", routes)
    manifest = {"id": f"chest-{hashlib.sha256(written).hexdigest()[:12]}", "side": SIDE, "cropped": True}
    located = {"signs": list(SIGNS), "located": [name for name, sign in SIGNS.items() if "boxes" in sign]}
    (MODELS / "chest/manifest.json").write_text(json.dumps(manifest | located, indent=2) + "\n")
    (MODELS / "chest/tokens.json").write_text(json.dumps(text.tokens) + "\n")


if __name__ == "__main__":
    main()

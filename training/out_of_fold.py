"""Signs for Open-i's train films from networks that never saw them. The final encoder has, and is too sure of them."""

import base64
import json
from pathlib import Path

import onnxruntime
import torch

import films
from calibrate import matched
from films import SIGNS, Example
from onnx_files import MODELS
from router import find_chests
from scoring import FOLDS, folds_of, outputs

REFERENCE = Path(__file__).parent.parent / "server/graph/discovery/starter/reference.json"
RESTORED = "restored-signs.pt"
# As in lib/graph/packed-table.ts: the first bytes are 0, 1 and unknown, and the rest divide the logit's range evenly.
EXACT_BYTES, LOGIT_LIMIT = 3, 9


def restore_signs(data: Path, runs: Path) -> None:
    """The reference table holds the folds' signs, on the scale of the shipped encoder's for the validation films."""
    reference = json.loads(REFERENCE.read_text())
    row_of = {study[0]: row for row, study in enumerate(reference["studies"])}
    packed = torch.tensor([list(base64.b64decode(reference["table"]["columns"][name])) for name in SIGNS]).T
    logits = (packed - EXACT_BYTES) * 2 * LOGIT_LIMIT / (255 - EXACT_BYTES) - LOGIT_LIMIT
    # A study without a report has no row and no label, so its signs are never read.
    train = [logits[row_of[e.study]] if e.study in row_of else logits.median(0)[0] for e in films.open_i(data, "train")]

    paths = [example.path for example in films.open_i(data, "val")]
    chests, shipped = find_chests(paths, runs), onnxruntime.InferenceSession(MODELS / "chest/film.onnx")
    crops = (films.pixels(path, box=chests[path.name])[None].numpy() for path in paths)
    validation = torch.cat([torch.from_numpy(shipped.run(["signs"], {"input": crop})[0]) for crop in crops]).logit()
    torch.save((torch.stack(train), validation), runs / RESTORED)


def out_of_fold(runs: Path, train: list[Example], validation: list[Example], like: torch.Tensor) -> torch.Tensor:
    """On the scale of `like`, which is the final encoder's logits for the validation films."""
    if not (runs / "fold0.pt").exists():
        on_train, on_validation = torch.load(runs / RESTORED)
        return matched(on_validation, like)(on_train)
    logits = torch.zeros(len(train), len(SIGNS))
    for fold in range(FOLDS):
        weights, held = runs / f"fold{fold}.pt", folds_of(train) == fold
        unseen = [example for example, is_held in zip(train, held, strict=True) if is_held]
        rescale = matched(outputs(weights, validation, "val")[0], like)
        logits[held] = rescale(outputs(weights, unseen, f"held{fold}-open-i")[0])
    return logits

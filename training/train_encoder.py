"""Trains the film encoder on Open-i's and NIH's train splits."""

import argparse
import itertools
import json
import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

import films
from batches import ABSENT_BELOW, Batch, make_batch, outline_all
from encoder import MAP_SIDE, Encoder
from films import SIGNS, Example
from plant import PLANTINGS

PER_BATCH = {"open_i": 16, "nih": 12, "boxed": 4}
FOLDS = 2
HAS_PLACES = torch.tensor([name in PLANTINGS or "boxes" in sign for name, sign in SIGNS.items()])


def endlessly(examples: list[Example]) -> Iterator[Example]:
    while True:
        yield from random.sample(examples, len(examples))


def base_rates(examples: list[Example]) -> torch.Tensor:
    targets = torch.tensor([example.targets for example in examples])
    return torch.logit((targets.clamp(min=0).sum(0) + 1) / ((targets >= 0).sum(0) + 2))


def labelled_signs(examples: list[Example]) -> torch.Tensor:
    return (torch.tensor([example.targets for example in examples]) >= 0).any(0)


def place_loss(heat: torch.Tensor, batch: Batch) -> torch.Tensor:
    """Each map picks the cell that holds a boxed or planted finding, or "nowhere" on a film without that finding."""
    choices = functional.pad(heat.flatten(2) - math.log(MAP_SIDE**2), (0, 1)).log_softmax(2)
    weight = batch.places.sum(2)
    found = -(batch.places * choices[..., :-1]).sum(2)[weight > 0] / weight[weight > 0]
    absent = (batch.targets >= 0) & (batch.targets < ABSENT_BELOW) & HAS_PLACES
    return (found.sum() - choices[..., -1][absent].sum()) / len(heat)


@torch.no_grad()
def encode(model: torch.nn.Module, examples: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    """Logits and pooled features."""
    model.eval()
    outputs = [
        model(films.standardise(torch.stack([films.pixels(e.path) for e in examples[start : start + 16]])))
        for start in range(0, len(examples), 16)
    ]
    return torch.cat([output[0] for output in outputs]), torch.cat([output[3] for output in outputs])


def mean_auroc(logits: torch.Tensor, examples: list[Example]) -> float:
    targets = torch.tensor([example.targets for example in examples])
    known = targets[:, 0] >= 0
    scored = [i for i, sign in enumerate(SIGNS.values()) if "gold" in sign and targets[known, i].any()]
    return float(np.mean([roc_auc_score(targets[known, i], logits[known, i]) for i in scored]))


def starting_model(checkpoints: list[Path]) -> Encoder:
    model = Encoder(pretrained=not checkpoints)
    if checkpoints:
        states = [torch.load(path) for path in checkpoints]
        model.load_state_dict({name: sum(state[name] for state in states) / len(states) for name in states[0]})
    return model.to(memory_format=torch.channels_last)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("outliner", type=Path, help="the outliner's checkpoint")
    parser.add_argument("out", type=Path)
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="the part of Open-i's train split to hold out")
    parser.add_argument("--start", type=Path, nargs="*", default=[], help="checkpoints whose mean is the start")
    parser.add_argument("--steps", type=int, default=1200)
    parser.add_argument("--until", type=int, help="stop at this step of the schedule")
    parser.add_argument("--targets", type=Path, help="softened targets from teach.py")
    parser.add_argument("--rate", type=float, default=1e-3)
    args = parser.parse_args()
    torch.set_flush_denormal(True)
    torch.manual_seed(0)  # One start for every fold, so that their weights can be averaged.
    model = starting_model(args.start)
    random.seed(args.fold or 0)
    torch.manual_seed(args.fold or 0)

    open_i = [e for e in films.open_i(args.data, "train") if films.bucket(e.study, FOLDS) != args.fold]
    nih, validation = films.nih(args.data, "train"), films.open_i(args.data, "val")
    sets = {"open_i": open_i, "nih": nih, "boxed": [e for e in nih if e.boxes]}
    streams = {name: endlessly(examples) for name, examples in sets.items()}
    # Each set was picked differently, so its base rates are offsets that the network need not learn.
    offsets = torch.cat([base_rates(sets[name]).expand(count, -1) for name, count in PER_BATCH.items()])
    if args.targets:
        # A target that a set has no label for was taught on the scale of the set that has.
        labelled = torch.cat([labelled_signs(sets[name]).expand(count, -1) for name, count in PER_BATCH.items()])
        offsets = offsets.where(labelled, base_rates(open_i).where(labelled_signs(open_i), base_rates(nih)))
        softened = json.loads(args.targets.read_text())
        for example in open_i + nih:
            example.targets = softened[example.path.name]
    # Rare signs would otherwise get almost no gradient.
    rarity = (-offsets / 2).exp().clamp(1, 6)
    offsets = offsets + rarity.log()

    outlined = outline_all(open_i + nih, args.outliner)
    pretrained = [*model.middle.parameters(), *model.coarse.parameters(), *model.whole.parameters()]
    fresh = [p for p in model.parameters() if not any(p is other for other in pretrained)]
    optimiser = torch.optim.AdamW([{"params": pretrained}, {"params": fresh}], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [args.rate, 4 * args.rate], args.steps, pct_start=0.08)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    compiled = torch.compile(model.train())
    for step in range(1, (args.until or args.steps) + 1):
        examples = [e for name, count in PER_BATCH.items() for e in itertools.islice(streams[name], count)]
        batch = make_batch(examples, outlined)
        logits, heat, outlines, _ = compiled(batch.films)
        errors = functional.binary_cross_entropy_with_logits(
            logits + offsets, batch.targets.clamp(min=0), pos_weight=rarity, reduction="none"
        )
        loss = errors[batch.targets >= 0].mean() + 0.15 * place_loss(heat, batch)
        (loss + 0.7 * functional.binary_cross_entropy_with_logits(outlines, batch.outlines)).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        average.update_parameters(model)
        if step % 200 == 0 or step == args.steps:
            torch.save(average.module.state_dict(), args.out)
            auroc = mean_auroc(encode(average.module, validation)[0], validation)
            print(f"step {step}: loss {loss.item():.3f}, validation AUROC {auroc:.3f}", flush=True)


if __name__ == "__main__":
    main()

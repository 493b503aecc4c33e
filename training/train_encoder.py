"""Trains the film encoder on the train splits. Run again, it goes on from its last checkpoint.

Under `torchrun`, the processes share each step's films.
"""

import argparse
import json
import math
import random
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

import films
from batches import ABSENT_BELOW, COLUMN, Batch, make_batch
from encoder import MAP_SIDE, Encoded
from films import SIGNS
from outlines import outline_all
from plant import PLANTINGS
from router import find_chests
from scoring import FOLDS, aurocs, describe, encode, load_encoder, offsets_of, targets_of
from training_device import (
    DEVICE,
    PROCESS,
    PROCESSES,
    add_up_gradients,
    avoid_slow_gradients,
    joined_with_first_ahead,
    mixed_precision,
)

# How often a film is drawn from each set.
SHARES = {"open-i": 10, "nih": 9, "boxed": 3, "siim-2": 6, "rsna": 2, "rxtorax": 2}
# A few films at a time stay in a CPU's cache, and so take less time each.
AT_ONCE = 6 if DEVICE.type == "cpu" else 24
PER_STEP = 24
CHECKPOINT_EVERY = 100
HAS_PLACES = torch.tensor([name in PLANTINGS or "boxes" in sign for name, sign in SIGNS.items()], device=DEVICE)
GRAVITY = torch.tensor([2.0 if "boxes" in sign else 1.0 for sign in SIGNS.values()])
TAUGHT_WEIGHT = 0.5
TWIN_WEIGHT = 1.5


def place_loss(heat: torch.Tensor, batch: Batch) -> torch.Tensor:
    """Each map picks the cell that holds a boxed or planted finding, or "nowhere" on a film without that finding."""
    choices = functional.pad(heat.flatten(2) - math.log(MAP_SIDE**2), (0, 1)).log_softmax(2)
    weight = batch.places.sum(2)
    found = -(batch.places * choices[..., :-1]).sum(2)[weight > 0] / weight[weight > 0]
    absent = (batch.targets >= 0) & (batch.targets < ABSENT_BELOW) & HAS_PLACES
    return (found.sum() - choices[..., -1][absent].sum()) / len(heat)


def zone_loss(zones: torch.Tensor, batch: Batch) -> torch.Tensor:
    """A side has a sign when any of its zones has."""
    with_sides = torch.cat([zones, zones.logsumexp(3, keepdim=True)], 3)
    errors = functional.binary_cross_entropy_with_logits(with_sides, batch.zones.clamp(min=0), reduction="none")
    return errors[batch.zones >= 0].sum() / len(zones)


def twin_loss(logits: torch.Tensor) -> torch.Tensor:
    """The symmetric KL divergence between films' signs and their resaved twins'."""
    twins = logits[AT_ONCE:]
    films = logits[: len(twins)]
    return ((films.sigmoid() - twins.sigmoid()) * (films - twins)).mean()


def loss_of(encoded: Encoded, batch: Batch, offsets: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    # Rare signs would otherwise get almost no gradient.
    rarity = (-offsets / 2).exp().clamp(1, 6)
    logits = encoded.logits + offsets + rarity.log()
    errors = functional.binary_cross_entropy_with_logits(
        logits, batch.targets.clamp(min=0), pos_weight=rarity, reduction="none"
    )
    signs = (errors * weights * (batch.targets >= 0)).mean() + TWIN_WEIGHT * twin_loss(logits)
    outlines = functional.binary_cross_entropy_with_logits(encoded.outlines, batch.outlines)
    return 1.5 * signs + 0.12 * place_loss(encoded.heat, batch) + 0.05 * zone_loss(encoded.zones, batch) + outlines / 2


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path, help="a checkpoint to write, beside outliner.pt and router.pt")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--start", type=Path, nargs="*", default=[], help="checkpoints whose mean is the start")
    parser.add_argument("--hold-out", type=int, nargs="*", default=[], choices=range(FOLDS), help="folds of Open-i")
    parser.add_argument("--targets", type=Path, help="softened targets from teach.py")
    parser.add_argument("--unplanted", nargs="*", default=[], choices=PLANTINGS, help="to measure what planting adds")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    runs, resumable = args.out.parent, args.out.with_suffix(".resume")
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    model = load_encoder(args.start).train()
    avoid_slow_gradients(model)

    sets = films.sources(args.data, "train")
    offsets = offsets_of(sets)
    paths = [example.path for examples in sets.values() for example in examples]
    with joined_with_first_ahead():
        chests, outlines = find_chests(paths, runs), outline_all(paths, runs)
    sets["open-i"] = [e for e in sets["open-i"] if films.bucket(e.study, FOLDS) not in args.hold_out]
    sets["boxed"], offsets["boxed"] = [e for e in sets["nih"] if e.boxes], offsets["nih"]
    abnormal = COLUMN["sign_abnormal"]
    normal = [e.path for name in ("open-i", "rsna", "rxtorax") for e in sets[name] if e.targets[abnormal] == 0]
    taught = json.loads(args.targets.read_text()) if args.targets else {}
    weights = {}
    for example in (e for examples in sets.values() for e in examples if e.path.name not in weights):
        weights[example.path.name] = GRAVITY * torch.where(targets_of([example])[0] < 0, TAUGHT_WEIGHT, 1)
        example.targets = taught.get(example.path.name, example.targets)
    slots = [name for name, count in SHARES.items() for _ in range(count) if sets[name]]
    plantings = [name for name in PLANTINGS if name not in args.unplanted]

    pretrained = [*model.middle.parameters(), *model.coarse.parameters(), *model.whole.parameters()]
    fresh = [p for p in model.parameters() if p.requires_grad and not any(p is other for other in pretrained)]
    optimiser = torch.optim.AdamW([{"params": pretrained}, {"params": fresh}], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [args.rate, 3 * args.rate], args.steps, pct_start=0.06)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(1 - 8 / args.steps), use_buffers=True)
    parts = [model, optimiser, schedule, average]
    for part, state in zip(parts, torch.load(resumable) if resumable.exists() else [], strict=False):
        part.load_state_dict(state)

    compiled = torch.compile(model, dynamic=False)
    for step in range(schedule.last_epoch + 1, args.steps + 1):
        for turn in range(PROCESS, PER_STEP // AT_ONCE, PROCESSES):
            # So that a run draws the same films however it is resumed or shared.
            for start in (random.seed, np.random.seed, torch.manual_seed):
                start(films.bucket(f"{args.out.stem} {step} {turn}", 2**31))
            names = random.choices(slots, k=AT_ONCE)
            examples = [random.choice(sets[name]) for name in names]
            batch = Batch(*(part.to(DEVICE) for part in make_batch(examples, normal, chests, outlines, plantings)))
            with mixed_precision():
                encoded = compiled(batch.films)
            offset = torch.stack([offsets[name] for name in names])
            weight = torch.stack([weights[example.path.name] for example in examples])
            loss = loss_of(encoded, batch, *(torch.cat([t, t[: AT_ONCE // 3]]).to(DEVICE) for t in (offset, weight)))
            (loss * AT_ONCE / PER_STEP).backward()
        add_up_gradients(model)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        average.update_parameters(model)
        if step % CHECKPOINT_EVERY == 0 and PROCESS == 0:
            torch.save([part.state_dict() for part in parts], resumable.with_suffix(".part"))
            resumable.with_suffix(".part").replace(resumable)
            minutes = PROCESSES * time.process_time() / 60
            print(f"step {step}: loss {loss.item():.3f}, {minutes:.1f} core-minutes", flush=True)

    if PROCESS > 0:
        return
    torch.save(average.module.state_dict(), args.out)
    for name, examples in films.sources(args.data, "val").items():
        if examples:
            print(f"{name}: {describe(aurocs(encode(average.module, examples, runs)[0], examples))}")


if __name__ == "__main__":
    main()

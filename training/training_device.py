"""Where training runs, and at what precision."""

import contextlib
import functools
import os
from collections.abc import Iterator

import torch
from torch import distributed, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
PROCESS, PROCESSES = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
# Where bfloat16 is emulated it is slower than float32.
HAS_BFLOAT16 = torch.cuda.is_bf16_supported() if DEVICE.type == "cuda" else torch.cpu._is_avx512_bf16_supported()


def mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16)


@contextlib.contextmanager
def joined_with_first_ahead() -> Iterator[None]:
    """Joins the processes. The first runs the block before the others, so that it alone fills a cache."""
    if PROCESSES > 1:
        distributed.init_process_group("gloo")
    if PROCESS > 0:
        distributed.barrier()
    yield
    if PROCESS == 0 and PROCESSES > 1:
        distributed.barrier()


def add_up_gradients(model: nn.Module) -> None:
    """Across the processes that `torchrun` started, which use CPU cores better than threads do."""
    if PROCESSES == 1:
        return
    gradients = [parameter.grad for parameter in model.parameters() if parameter.grad is not None]
    total = torch.cat([gradient.flatten() for gradient in gradients])
    distributed.all_reduce(total)
    for gradient, part in zip(gradients, total.split([gradient.numel() for gradient in gradients]), strict=True):
        gradient.copy_(part.view_as(gradient))


def avoid_slow_gradients(model: nn.Module) -> None:
    """On a CPU, two gradients of depthwise convolutions have no fast kernel, and would take two thirds of the time.

    So 5 × 5 kernels stay as they were trained on photographs, and strided ones run in float32.
    """
    for layer in model.modules():
        if DEVICE.type == "cpu" and isinstance(layer, nn.Conv2d) and layer.groups > 1:
            layer.weight.requires_grad &= layer.kernel_size == (3, 3)
            if layer.stride != (1, 1) and layer.training:
                layer.forward = functools.partial(in_float32, layer)


def in_float32(layer: nn.Conv2d, maps: torch.Tensor) -> torch.Tensor:
    with torch.autocast(DEVICE.type, enabled=False):
        return nn.Conv2d.forward(layer, maps.float()).to(maps.dtype)

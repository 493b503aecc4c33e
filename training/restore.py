"""Turns the shipped ONNX networks back into checkpoints, so that training can go on from them."""

import argparse
from pathlib import Path

import onnx
import torch
from torch import nn

import films
import router
import train_outliner
from encoder import Encoder
from onnx_files import MODELS
from out_of_fold import restore_signs

FILMS_FOR_STATISTICS = 96


def weights_in(graph: onnx.GraphProto) -> dict[str, torch.Tensor]:
    return {
        tensor.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(tensor)).float()
        for tensor in graph.initializer
    }


@torch.no_grad()
def restore(model: nn.Module, name: str, graph: onnx.GraphProto, sample: torch.Tensor) -> None:
    """Export folds each batch norm into the convolution before it. They are parted again on the sample's statistics."""
    weights = weights_in(graph)
    model.load_state_dict({key.removeprefix(f"{name}."): value for key, value in weights.items()}, strict=False)
    convolutions = (node for node in graph.node if node.op_type == "Conv" and node.name.startswith(f"/{name}/"))
    folded: list[torch.Tensor] = []

    def load_convolution(layer: nn.Conv2d, _: object) -> None:
        node = next(convolutions, None)
        if node is None:  # An auxiliary head is not exported, and starts again.
            layer.weight.zero_()
        elif layer.bias is None:
            kernel, bias = (weights[key] for key in node.input[1:])
            # A step's size goes by the filter's, so each keeps the length that it starts with.
            scale = kernel.flatten(1).norm(dim=1).clamp(min=1e-6) / layer.weight.flatten(1).norm(dim=1).clamp(min=1e-6)
            layer.weight.copy_(kernel / scale.view(-1, 1, 1, 1))
            folded.extend([scale, bias])

    def load_norm(layer: nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
        if folded:
            (scale, bias), (variance, mean) = folded, torch.var_mean(inputs[0], (0, 2, 3))
            spread = (variance + layer.eps).sqrt()
            state = {
                "weight": scale * spread,
                "bias": bias + scale * mean,
                "running_mean": mean,
                "running_var": variance,
            }
            layer.load_state_dict(state, strict=False)
            folded.clear()

    for layer in model.modules():
        if isinstance(layer, nn.Conv2d | nn.BatchNorm2d):
            layer.register_forward_pre_hook(load_convolution if isinstance(layer, nn.Conv2d) else load_norm)
    model.eval()(sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path, help="gets router.pt, outliner.pt, shipped.pt and the folds' signs")
    args = parser.parse_args()
    examples = films.labelled(args.data, "train")
    paths = [example.path for example in examples[:: len(examples) // FILMS_FOR_STATISTICS]]
    film = onnx.load(MODELS / "chest/film.onnx").graph

    for name, model, side, graph in (
        ("router", router.Router(), router.SIDE, onnx.load(MODELS / "router.onnx").graph),
        ("outliner", train_outliner.Outliner(), train_outliner.SIDE, film),
    ):
        restore(model, name, graph, torch.stack([films.pixels(path, side) for path in paths]))
        torch.save(model.state_dict(), args.runs / f"{name}.pt")

    encoder, chests = Encoder(pretrained=True), router.find_chests(paths, args.runs)
    crops = torch.stack([films.pixels(path, box=chests[path.name]) for path in paths])
    restore(encoder, "encoder", film, films.standardise(crops))
    # Export also splits the zones' weights into three constants, which lose their name.
    zone = [value for key, value in weights_in(film).items() if value.shape == encoder.zone.shape[1:]]
    torch.save(encoder.state_dict() | {"zone": torch.stack(zone)}, args.runs / "shipped.pt")
    restore_signs(args.data, args.runs)


if __name__ == "__main__":
    main()

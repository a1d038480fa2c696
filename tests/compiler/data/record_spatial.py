"""Records PyTorch's results and gradients for the expressions of spatial_test.cpp, by name."""

import json
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as f

Case = tuple[Callable[..., Tensor], list[tuple[int, ...]]]
LINE, IMAGE, VOLUME = (2, 2, 11), (1, 2, 6, 7), (1, 2, 3, 4, 5)

CASES: dict[str, Case] = {
    "conv_1d": (partial(f.conv1d, stride=3, padding=2, dilation=2), [LINE, (3, 2, 4), (3,)]),
    "conv_2d": (partial(f.conv2d, stride=(2, 1), padding=(1, 0)), [IMAGE, (3, 2, 3, 2)]),
    "conv_sides": (lambda x, w: f.conv2d(f.pad(x, (1, 0, 0, 2)), w), [IMAGE, (1, 2, 2, 3)]),
    "conv_3d": (partial(f.conv3d, stride=2, padding=1, groups=2), [VOLUME, (4, 1, 2, 3, 3)]),
    "transpose_1d": (
        partial(f.conv_transpose1d, stride=2, padding=3, output_padding=2, dilation=3),
        [LINE, (2, 3, 3), (3,)],
    ),
    "transpose_2d": (
        partial(f.conv_transpose2d, stride=(1, 3), padding=1, output_padding=(0, 1), groups=2),
        [IMAGE, (2, 1, 3, 2)],
    ),
    "transpose_3d": (partial(f.conv_transpose3d, stride=(2, 1, 1)), [VOLUME, (2, 1, 2, 1, 2)]),
    "max_1d": (lambda x: f.max_pool1d(x, 2, 3, padding=1, dilation=2, ceil_mode=True), [LINE]),
    "max_2d": (lambda x: f.max_pool2d(x, 3, 2, padding=1), [IMAGE]),
    "max_ceil": (lambda x: f.max_pool2d(x, 2, padding=1, ceil_mode=True), [IMAGE]),
    "max_3d": (lambda x: f.max_pool3d(x, (2, 3, 2), 1), [VOLUME]),
    "avg_1d": (lambda x: f.avg_pool1d(x, 3, padding=1), [LINE]),
    "avg_ceil": (lambda x: f.avg_pool2d(x, 3, 2, padding=1, ceil_mode=True), [IMAGE]),
    "avg_inside": (
        lambda x: f.avg_pool2d(x, 3, 2, padding=1, ceil_mode=True, count_include_pad=False),
        [IMAGE],
    ),
    "avg_3d": (lambda x: f.avg_pool3d(x, 2, ceil_mode=True), [VOLUME]),
    # In f32, rounding takes element 41 from the first element rather than the second.
    "nearest_1d": (lambda x: f.interpolate(x.float(), 82).double(), [(1, 1, 2)]),
    "nearest_2d": (partial(f.interpolate, size=(4, 10)), [IMAGE]),
    "nearest_3d": (partial(f.interpolate, size=(6, 4, 2)), [VOLUME]),
    "linear_1d": (partial(f.interpolate, size=17, mode="linear"), [LINE]),
    "linear_2d": (partial(f.interpolate, size=(4, 10), mode="bilinear"), [IMAGE]),
    "corners_3d": (
        partial(f.interpolate, size=(1, 7, 3), mode="trilinear", align_corners=True),
        [VOLUME],
    ),
}


def pattern(shape: tuple[int, ...], seed: int) -> Tensor:
    """Small whole numbers with many ties, as spatial_test.cpp makes them."""
    i = torch.arange(math.prod(shape)) + 5 * seed
    return (i * i % 23 % 7 - 3).reshape(shape).double()


def record(function: Callable[..., Tensor], shapes: list[tuple[int, ...]]) -> list[object]:
    """The operands' shapes; then the result and each operand's gradient, with their own."""
    operands = [pattern(shape, seed).requires_grad_() for seed, shape in enumerate(shapes)]
    y = function(*operands)
    gradients = torch.autograd.grad(y, operands, pattern(y.shape, len(shapes)))
    return [shapes, [[value.shape, value.flatten().tolist()] for value in (y, *gradients)]]


def main() -> None:
    lines = [json.dumps(name) + ": " + json.dumps(record(*case)) for name, case in CASES.items()]
    text = ",\n".join(lines).replace(", ", ",").replace(".0,", ",")
    Path(__file__).with_name("spatial.json").write_text("{\n" + text + "\n}\n")


if __name__ == "__main__":
    main()

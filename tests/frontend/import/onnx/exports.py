"""Compares Ingot with ONNX Runtime on networks as PyTorch's two exporters write them.

Needs torch, onnx, onnxscript, onnxruntime and huggingface_hub, and a built Ingot. Each network has
seeded weights, and is compiled once and run at two sets of sizes. With --record, small versions are
written as cases for onnx_cases instead.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from record import write_archive, write_case
from torch import Tensor, nn
from torch.nn import functional

TOLERANCE = 1e-4  # of the largest magnitude


def conv_norm(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Module:
    norm = nn.BatchNorm2d(outputs)
    nn.init.uniform_(norm.running_var, 0.2, 0.6)
    nn.init.normal_(norm.running_mean, std=0.1)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=False), norm
    )


class Residual(nn.Module):
    def __init__(self, skip: nn.Module, *layers: nn.Module) -> None:
        super().__init__()
        self.skip, self.body = skip, nn.Sequential(*layers)

    def forward(self, x: Tensor) -> Tensor:
        return self.skip(x) + self.body(x)


def classifier(layers: list[nn.Module], features: int) -> nn.Module:
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(features, 10))


def resnet18(small: bool) -> nn.Module:
    now = 2 if small else 64
    layers = [conv_norm(3, now, 7, 2), nn.ReLU(), nn.MaxPool2d(3, 2, 1)]
    for stride in (1, 2) if small else (1, 1, 2, 1, 2, 1, 2, 1):
        then = now * stride
        skip = nn.Identity() if stride == 1 else conv_norm(now, then, 1, 2)
        layers += [
            Residual(skip, conv_norm(now, then, 3, stride), nn.ReLU(), conv_norm(then, then, 3)),
            nn.ReLU(),
        ]
        now = then
    return classifier(layers, now)


def mobilenet_v2(small: bool) -> nn.Module:
    stages = [
        (1, 16, 1, 1),
        (6, 24, 2, 2),
        (6, 32, 3, 2),
        (6, 64, 4, 2),
        (6, 96, 3, 1),
        (6, 160, 3, 2),
        (6, 320, 1, 1),
    ]
    now, features = (4, 8) if small else (32, 1280)
    layers = [conv_norm(3, now, 3, 2), nn.ReLU6()]
    for growth, then, count, first_stride in [(2, 6, 2, 2)] if small else stages:
        for stride in [first_stride] + [1] * (count - 1):
            wide = now * growth
            block = [conv_norm(now, wide, 1), nn.ReLU6()] if growth > 1 else []
            block += [conv_norm(wide, wide, 3, stride, wide), nn.ReLU6(), conv_norm(wide, then, 1)]
            layers += [Residual(nn.Identity(), *block)] if now == then and stride == 1 else block
            now = then
    return classifier([*layers, conv_norm(now, features, 1), nn.ReLU6()], features)


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        batch, length, width = x.shape
        q, k, v = self.qkv(x).reshape(batch, length, 3, 3, -1).permute(2, 0, 3, 1, 4).unbind()
        return self.out(
            functional.scaled_dot_product_attention(q, k, v)
            .transpose(1, 2)
            .reshape(batch, length, width)
        )


class ViT(nn.Module):
    """ViT-Ti/16."""

    def __init__(self, small: bool) -> None:
        super().__init__()
        width, depth, side, patch = (12, 1, 32, 8) if small else (192, 12, 224, 16)
        self.patches = nn.Conv2d(3, width, patch, patch)
        self.token = nn.Parameter(torch.randn(1, 1, width))
        self.positions = nn.Parameter(torch.randn(1, 1 + (side // patch) ** 2, width))
        self.blocks = nn.Sequential()
        for _ in range(depth):
            self.blocks.append(Residual(nn.Identity(), nn.LayerNorm(width), Attention(width)))
            self.blocks.append(
                Residual(
                    nn.Identity(),
                    nn.LayerNorm(width),
                    nn.Linear(width, 4 * width),
                    nn.GELU(),
                    nn.Linear(4 * width, width),
                )
            )
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 10))

    def forward(self, x: Tensor) -> Tensor:
        tokens = torch.cat(
            [self.token.expand(x.shape[0], -1, -1), self.patches(x).flatten(2).transpose(1, 2)], 1
        )
        return self.head(self.blocks(tokens + self.positions)[:, 0])


class Lstm(nn.Module):
    def __init__(self, small: bool) -> None:
        super().__init__()
        width = 4 if small else 128
        self.lstm = nn.LSTM(8, width, 2, batch_first=True, bidirectional=True)
        self.head = nn.Linear(2 * width, 10)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.lstm(x)[0])


class UNet(nn.Module):
    def __init__(self, small: bool) -> None:
        super().__init__()
        n = 2 if small else 16
        shapes = [(3, n), (n, 2 * n), (2 * n, 4 * n), (6 * n, 2 * n), (2 * n, n)]
        self.stages = nn.ModuleList(nn.Sequential(conv_norm(a, b, 3), nn.ReLU()) for a, b in shapes)
        self.up, self.head = nn.ConvTranspose2d(2 * n, n, 2, 2), nn.Conv2d(n, 2, 1)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.stages[0](x)
        middle = self.stages[1](functional.max_pool2d(fine, 2))
        coarse = self.stages[2](functional.max_pool2d(middle, 2))
        y = self.stages[3](
            torch.cat(
                [functional.interpolate(coarse, middle.shape[2:], mode="bilinear"), middle], 1
            )
        )
        return self.head(self.stages[4](torch.cat([self.up(y), fine], 1)))


@dataclass(frozen=True)
class Network:
    build: Callable[[bool], nn.Module]
    sizes: dict[int, str]
    shapes: list[tuple[int, ...]]
    small_shapes: list[tuple[int, ...]]


IMAGES = {0: "batch"}, [(2, 3, 224, 224), (1, 3, 224, 224)], [(2, 3, 32, 32), (1, 3, 32, 32)]
NETWORKS = {
    "resnet18": Network(resnet18, *IMAGES),
    "mobilenet_v2": Network(mobilenet_v2, *IMAGES),
    "vit": Network(ViT, *IMAGES),
    "lstm": Network(Lstm, {0: "batch", 1: "seq"}, [(2, 9, 8), (3, 70, 8)], [(2, 9, 8), (1, 3, 8)]),
    "unet": Network(
        UNet,
        {0: "batch", 2: "height", 3: "width"},
        [(2, 3, 64, 48), (1, 3, 30, 100)],
        [(2, 3, 16, 12), (1, 3, 6, 10)],
    ),
}


def export(
    network: Network, file: Path, *, dynamo: bool, small: bool
) -> list[dict[str, np.ndarray]]:
    """The older exporter writes opset 14, in which it has to spell layer norm and GELU out."""
    torch.manual_seed(0)
    model = network.build(small).eval()
    inputs = [torch.randn(shape) for shape in (network.small_shapes if small else network.shapes)]
    options = (
        {"dynamic_shapes": (network.sizes,)}
        if dynamo
        else {"dynamic_axes": {"x": network.sizes}, "opset_version": 14}
    )
    torch.onnx.export(
        model,
        (inputs[0],),
        file,
        input_names=["x"],
        output_names=["y"],
        dynamo=dynamo,
        external_data=not small,
        verbose=False,
        **options,
    )
    return [{"x": x.numpy()} for x in inputs]


def largest_error(ingot: Path, file: Path, feeds: list[dict[str, np.ndarray]], work: Path) -> float:
    subprocess.run([ingot, "compile", file, "--name", "net", "-o", work / "out"], check=True)
    session = onnxruntime.InferenceSession(file)
    errors = []
    for feed in feeds:
        command = [ingot, "run", work / "out", "--output-dir", work]
        for name, array in feed.items():
            np.save(work / f"{name}.npy", array)
            command += ["--input", f"{name}={work / name}.npy"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        got, wanted = (
            np.load(work / f"{session.get_outputs()[0].name}.npy"),
            session.run(None, feed)[0],
        )
        errors.append(
            np.abs(got - wanted).max() / np.abs(wanted).max()
            if got.shape == wanted.shape
            else np.inf
        )
    return float(np.max(errors))


def without_traces(file: Path) -> bytes:
    """The newer exporter notes each node's Python stack."""
    model = onnx.load(file)
    for part in (model.graph, *model.graph.node):
        part.ClearField("metadata_props")
    return model.SerializeToString()


def sentences(batch: int, length: int) -> dict[str, np.ndarray]:
    ids = np.random.default_rng(length).integers(0, 30522, (batch, length))
    mask = (np.arange(length) < length - np.arange(batch)[:, None]).astype(np.int64)
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids % 2}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["minilm", *NETWORKS])
    parser.add_argument("--ingot", type=Path, default=Path("build/bin/ingot"))
    parser.add_argument("--record", action="store_true")
    options = parser.parse_args()
    errors = {}
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if "minilm" in options.names and not options.record:
            file = Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
            errors["minilm"] = largest_error(
                options.ingot, file, [sentences(3, 17), sentences(1, 128)], work
            )
        for name in NETWORKS.keys() & options.names:
            for exporter in ("torchscript", "dynamo"):
                file = work / f"{name}_{exporter}.onnx"
                feeds = export(
                    NETWORKS[name], file, dynamo=exporter == "dynamo", small=options.record
                )
                if options.record:
                    write_case(work / "cases" / file.stem, without_traces(file), feeds)
                else:
                    errors[file.stem] = largest_error(options.ingot, file, feeds, work)
        if options.record:
            write_archive(work / "cases", Path(__file__).with_name("exports.tar.xz"))
    for name, error in sorted(errors.items()):
        print(f"{name}: {error:.1e}")
    return 0 if all(error <= TOLERANCE for error in errors.values()) else 1


if __name__ == "__main__":
    sys.exit(main())

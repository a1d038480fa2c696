"""What is timed. Each workload has the same weights and inputs in Ingot and in PyTorch."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from gpu import peers
from gpu.artifact import Artifact, device

# Does the work once, and gives a result to compare.
Run = Callable[[], Tensor]
# Leaves a function as it is, or compiles it.
Wrap = Callable[[Callable[..., Any]], Callable[..., Any]]


@dataclass(frozen=True)
class Workload:
    description: str
    ingot: Run
    pytorch: Callable[[peers.Weights, Wrap], Run]
    # A time is reported for one of this many.
    steps: int = 1


def eager(function: Callable[..., Any]) -> Callable[..., Any]:
    return function


def synchronize() -> None:
    if device() == "cuda":
        torch.cuda.synchronize()


def _sized(on_gpu: int, on_cpu: int) -> int:
    """OpenCL is there to try the script, on a CPU."""
    return on_gpu if device() == "cuda" else on_cpu


def draw_weights(artifact: Artifact) -> dict[str, Tensor]:
    """At scales that keep activations near 1. An optimizer's state stays as it was loaded."""
    torch.manual_seed(0)
    weights = {}
    for name, (shape, dtype) in artifact.variables().items():
        if name.startswith("adam."):
            continue
        value = torch.randn(shape) * (math.prod(shape[1:]) ** -0.5 if len(shape) == 4 else 0.02)
        if len(shape) == 1 and name.endswith((".weight", ".running_var")):
            value += 1
        value = value.to(dtype)
        artifact.set(name, value)
        layout = torch.channels_last if len(shape) == 4 else torch.contiguous_format
        weights[name] = value.to(device(), memory_format=layout)
    return weights


def _ids(vocabulary: int, *shape: int) -> Tensor:
    return torch.randint(vocabulary, shape).to(device())


def _calling(
    artifact: Artifact, entry: str, inputs: dict[str, Tensor], name: str, *shape: int
) -> Run:
    output = torch.empty(shape, device=device())
    call = artifact.bind(entry, inputs, {name: output})

    def run() -> Tensor:
        call()
        return output

    return run


class _Decoder:
    """GPT-2 with a cache of a fixed size, which a compiled step needs."""

    def __init__(self, w: peers.Weights, capacity: int) -> None:
        self.w, self.layers = w, peers.gpt_layers(w)
        dtype = w["transformer.wte.weight"].dtype
        shape = (1, 12, capacity, 64)
        self.cache = [
            torch.zeros(shape, dtype=dtype, device=device()) for _ in range(2 * self.layers)
        ]
        self.slots = torch.arange(capacity, device=device())
        for tensor in (*self.cache, self.slots):
            torch._dynamo.mark_static_address(tensor)

    def __call__(self, ids: Tensor, positions: Tensor) -> Tensor:
        """A prompt from the start, or one token."""
        visible = self.slots <= positions[:, None]

        def attend(layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
            keys = self.cache[2 * layer].index_copy_(2, positions, k)
            values = self.cache[2 * layer + 1].index_copy_(2, positions, v)
            if ids.shape[0] > 1:
                return peers.causal(layer, q, k, v)
            return functional.scaled_dot_product_attention(q, keys, values, visible)

        hidden = peers.gpt_hidden(self.w, self.layers, ids[None], positions, attend)
        return peers.gpt_logits(self.w, hidden[0, -1])


def prefill(artifact: Artifact) -> Workload:
    length = _sized(512, 32)
    prompt = _ids(50257, length).int()
    reset = artifact.bind("reset", {}, {})
    read = _calling(artifact, "prefill", {"tokens": prompt}, "logits", 50257)

    def ingot() -> Tensor:
        reset()
        return read()

    def pytorch(w: peers.Weights, wrap: Wrap) -> Run:
        decoder = _Decoder(w, length)
        function = wrap(decoder.__call__)
        return lambda: function(prompt, decoder.slots)

    return Workload(f"GPT-2, a prompt of {length}", ingot, pytorch)


def decoding(artifact: Artifact) -> Workload:
    """Both sides wait for each step, as a program that picks the next token would."""
    length, steps = _sized(128, 16), _sized(64, 4)
    prompt, token = _ids(50257, length).int(), _ids(50257).int()
    _calling(artifact, "prefill", {"tokens": prompt}, "logits", 50257)()
    rewind = artifact.bind("rollback", {"length": torch.tensor(length, device=device())}, {})
    decode = _calling(artifact, "decode", {"token": token}, "logits", 50257)

    def ingot() -> Tensor:
        rewind()
        return [decode() for _ in range(steps)][-1]

    def pytorch(w: peers.Weights, wrap: Wrap) -> Run:
        decoder = _Decoder(w, length + steps)
        decoder(prompt, decoder.slots[:length])
        function, ids = wrap(decoder.__call__), token[None]
        positions = [torch.tensor([length + step], device=device()) for step in range(steps)]

        def run() -> Tensor:
            for position in positions:
                logits = function(ids, position)
                synchronize()
            return logits

        return run

    return Workload(f"GPT-2, a token after {length}", ingot, pytorch, steps)


def _forward(
    function: Callable[..., Tensor], *inputs: Tensor
) -> Callable[[peers.Weights, Wrap], Run]:
    def pytorch(w: peers.Weights, wrap: Wrap) -> Run:
        wrapped = wrap(function)
        return lambda: wrapped(w, *inputs)

    return pytorch


def minilm(artifact: Artifact) -> Workload:
    batch = _sized(32, 1)
    ids = _ids(30522, batch, 128)
    mask = (torch.arange(128) < 120).long().repeat(batch, 1).to(device())
    ingot = _calling(artifact, "main", {"ids": ids, "mask": mask}, "hidden", batch, 128, 384)
    return Workload(f"MiniLM, {batch} × 128 tokens", ingot, _forward(peers.minilm, ids, mask))


def resnet50(artifact: Artifact) -> Workload:
    batch = _sized(32, 1)
    images = torch.randn(batch, 3, 224, 224).to(device())
    ingot = _calling(artifact, "main", {"images": images}, "logits", batch, 1000)
    return Workload(f"ResNet-50, batch {batch}", ingot, _forward(peers.resnet50, images))


def training(artifact: Artifact) -> Workload:
    batch = _sized(8, 1)
    ids, labels = _ids(8192, batch, 256), _ids(8192, batch, 256)

    def pytorch(initial: peers.Weights, wrap: Wrap) -> Run:
        w = {name: torch.nn.Parameter(value.clone()) for name, value in initial.items()}
        optimizer = torch.optim.AdamW(w.values(), lr=1e-3, fused=True)
        positions, layers = torch.arange(256, device=device()), peers.gpt_layers(w)

        def find_loss() -> Tensor:
            logits = peers.gpt_logits(w, peers.gpt_hidden(w, layers, ids, positions, peers.causal))
            return functional.cross_entropy(logits.flatten(0, 1), labels.flatten())

        function = wrap(find_loss)

        def step() -> Tensor:
            optimizer.zero_grad()
            with torch.enable_grad():
                loss = function()
                loss.backward()
            optimizer.step()
            return loss.detach()

        return step

    ingot = _calling(artifact, "main", {"ids": ids, "labels": labels}, "loss")
    return Workload(f"Training step, 4-layer GPT, {batch} × 256 tokens", ingot, pytorch)


# Each with the model that it runs, and its types.
WORKLOADS = [
    (prefill, "gpt2", ("f32", "bf16")),
    (decoding, "gpt2", ("f32", "bf16")),
    (minilm, "minilm", ("f32", "bf16")),
    (resnet50, "resnet50", ("f32", "bf16")),
    (training, "training", ("f32",)),
]

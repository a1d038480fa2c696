"""The models that are trained, as PyTorch functions: nn.Module would add the cost of its calls.

Each gives its logits, a row for each label. The parameters have the names of Ingot's.
"""

from collections.abc import Callable, Mapping

import torch
from torch.nn import functional

Parameters = Mapping[str, torch.Tensor]
Network = Callable[[Parameters, torch.Tensor], torch.Tensor]

_GPT_LAYERS = 4
_GPT_HEADS = 4


def mlp(p: Parameters, x: torch.Tensor) -> torch.Tensor:
    return _linear(p, "out", _linear(p, "hidden", x).relu_())


def convnet(p: Parameters, x: torch.Tensor) -> torch.Tensor:
    for name in "first", "second":
        x = functional.conv2d(x, p[f"{name}.weight"], p[f"{name}.bias"], padding=1)
        x = functional.max_pool2d(x.relu_(), 2)
    return _linear(p, "out", x.flatten(1))


def gpt(p: Parameters, ids: torch.Tensor) -> torch.Tensor:
    batch, length = ids.shape
    x = (functional.embedding(ids, p["tokens.weight"]) + p["positions"]).flatten(0, 1)
    for layer in range(_GPT_LAYERS):
        block = f"blocks.{layer}"
        qkv = _linear(p, f"{block}.qkv", _norm(p, f"{block}.attention_norm", x))
        heads = (
            part.transpose(1, 2) for part in qkv.view(batch, length, 3, _GPT_HEADS, -1).unbind(2)
        )
        mixed = functional.scaled_dot_product_attention(*heads, is_causal=True)
        x = x + _linear(p, f"{block}.out", mixed.transpose(1, 2).reshape(x.shape))
        hidden = _linear(p, f"{block}.up", _norm(p, f"{block}.mlp_norm", x))
        x = x + _linear(p, f"{block}.down", functional.gelu(hidden))
    return _linear(p, "head", _norm(p, "norm", x))


def _linear(p: Parameters, name: str, x: torch.Tensor) -> torch.Tensor:
    return functional.linear(x, p[f"{name}.weight"], p[f"{name}.bias"])


def _norm(p: Parameters, name: str, x: torch.Tensor) -> torch.Tensor:
    return functional.layer_norm(x, x.shape[-1:], p[f"{name}.weight"], p[f"{name}.bias"])

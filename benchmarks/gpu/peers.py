"""The bundle's models in PyTorch, as functions of weights that have Transformers' names."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor
from torch.nn import functional

Weights = Mapping[str, Tensor]
# From a layer's number, and its queries, keys and values [batch, heads, steps, width].
Attend = Callable[[int, Tensor, Tensor, Tensor], Tensor]


def _count(w: Weights, prefix: str) -> int:
    return len({name.removeprefix(prefix).split(".")[0] for name in w if name.startswith(prefix)})


def _norm(w: Weights, name: str, x: Tensor, eps: float) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], w[name + ".weight"], w[name + ".bias"], eps)


def _split_heads(x: Tensor, width: int) -> Tensor:
    return x.unflatten(-1, (-1, width)).transpose(1, 2)


def causal(_layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return functional.scaled_dot_product_attention(q, k, v, is_causal=True)


def gpt_layers(w: Weights) -> int:
    return _count(w, "transformer.h.")


def gpt_hidden(w: Weights, layers: int, ids: Tensor, positions: Tensor, attend: Attend) -> Tensor:
    def project(name: str, x: Tensor) -> Tensor:
        return functional.linear(x, w[name + ".weight"].T, w[name + ".bias"])

    x = functional.embedding(ids, w["transformer.wte.weight"])
    x = x + functional.embedding(positions, w["transformer.wpe.weight"])
    for layer in range(layers):
        h = f"transformer.h.{layer}."
        heads = _split_heads(project(h + "attn.c_attn", _norm(w, h + "ln_1", x, 1e-5)), 64)
        mixed = attend(layer, *heads.chunk(3, 1))
        x = x + project(h + "attn.c_proj", mixed.transpose(1, 2).flatten(2))
        up = project(h + "mlp.c_fc", _norm(w, h + "ln_2", x, 1e-5))
        x = x + project(h + "mlp.c_proj", functional.gelu(up, approximate="tanh"))
    return _norm(w, "transformer.ln_f", x, 1e-5)


def gpt_logits(w: Weights, hidden: Tensor) -> Tensor:
    return functional.linear(hidden, w["transformer.wte.weight"]).float()


def minilm(w: Weights, ids: Tensor, mask: Tensor) -> Tensor:
    def dense(name: str, x: Tensor) -> Tensor:
        return functional.linear(x, w[name + ".weight"], w[name + ".bias"])

    x = functional.embedding(ids, w["embeddings.word_embeddings.weight"])
    x = x + w["embeddings.token_type_embeddings.weight"][0]
    x = x + w["embeddings.position_embeddings.weight"][: ids.shape[1]]
    x = _norm(w, "embeddings.LayerNorm", x, 1e-12)
    allowed = (mask != 0)[:, None, None]
    for layer in range(6):
        h = f"encoder.layer.{layer}."
        q, k, v = (
            _split_heads(dense(h + "attention.self." + part, x), 32)
            for part in ("query", "key", "value")
        )
        mixed = functional.scaled_dot_product_attention(q, k, v, allowed).transpose(1, 2).flatten(2)
        x = x + dense(h + "attention.output.dense", mixed)
        x = _norm(w, h + "attention.output.LayerNorm", x, 1e-12)
        x = x + dense(h + "output.dense", functional.gelu(dense(h + "intermediate.dense", x)))
        x = _norm(w, h + "output.LayerNorm", x, 1e-12)
    return x.float()


def resnet50(w: Weights, images: Tensor) -> Tensor:
    def convolve(name: str, x: Tensor, stride: int = 1) -> Tensor:
        weight, norm = w[name + ".convolution.weight"], name + ".normalization."
        y = functional.conv2d(x, weight, None, stride, weight.shape[-1] // 2)
        return functional.batch_norm(
            y, *(w[norm + part] for part in ("running_mean", "running_var", "weight", "bias"))
        )

    x = images.to(w["head.weight"].dtype, memory_format=torch.channels_last)
    x = functional.max_pool2d(convolve("embedder.embedder", x, 2).relu(), 3, 2, 1)
    for stage, depth in enumerate((3, 4, 6, 3)):
        for block in range(depth):
            name = f"encoder.stages.{stage}.layers.{block}."
            stride = 2 if block == 0 and stage > 0 else 1
            y = convolve(name + "layer.1", convolve(name + "layer.0", x).relu(), stride).relu()
            kept = convolve(name + "shortcut", x, stride) if block == 0 else x
            x = (convolve(name + "layer.2", y) + kept).relu()
    return functional.linear(x.mean((2, 3)), w["head.weight"], w["head.bias"]).float()

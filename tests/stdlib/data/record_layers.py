"""Records what PyTorch's and Transformers' layers give, forward and backward, for layers_test.cpp.

Under each case's name lie its state dict, its inputs `:xN`, its outputs `:yN`, the outputs' and the
inputs' gradients `:dyN` and `:dxN`, and for each variable `:d` or `:after`. All is in f64.
"""

import math
from collections.abc import Callable, Iterable
from pathlib import Path

import torch
import transformers as hf
from safetensors.torch import save_file
from torch import nn
from torch.nn import functional
from transformers.models.bloom.modeling_bloom import build_alibi_tensor
from transformers.models.gptj import modeling_gptj as gptj
from transformers.models.llama import modeling_llama as llama
from transformers.models.mixtral.modeling_mixtral import MixtralSparseMoeBlock

torch.manual_seed(0)
recorded = {}


def normal(*shape: int, scale: float = 1.0) -> torch.Tensor:
    return (torch.randn(shape) * scale).double()


def flat(outputs: Iterable) -> list[torch.Tensor]:
    if isinstance(outputs, torch.Tensor):
        return [outputs]
    return [tensor for part in outputs for tensor in flat(part)]


def case(
    name: str,
    layer: Callable,
    *inputs: torch.Tensor,
    call: Callable | None = None,
    training: bool = False,
    rename: Callable = lambda key: key,
) -> None:
    """`layer` is a module or a function. `call` adapts a module's arguments and results."""
    module = layer if isinstance(layer, nn.Module) else nn.Identity()
    module.double().train(training)
    for key, value in module.state_dict().items():
        if value.is_floating_point():
            noise = normal(*value.shape, scale=0.4)
            value.copy_((noise.abs() + 0.5).float() if key.endswith("running_var") else noise)

    def keep(key: str, tensor: torch.Tensor) -> None:
        value = tensor.detach().clone(memory_format=torch.contiguous_format)
        recorded[name + key] = value.float() if value.is_floating_point() else value

    variables = dict(module.named_parameters())
    buffers = {key: b for key, b in module.named_buffers() if key in module.state_dict()}
    for key, value in (variables | buffers).items():
        keep(f".{rename(key)}", value)
    inputs = [x.clone().requires_grad_(x.is_floating_point()) for x in inputs]
    outputs = flat(call(layer, *inputs) if call else layer(*inputs))
    weights = [normal(*y.shape) for y in outputs]
    sum((y * dy).sum() for y, dy in zip(outputs, weights, strict=True)).backward()
    for index, x in enumerate(inputs):
        keep(f":x{index}", x)
        if x.requires_grad:
            keep(f":dx{index}", x.grad)
    for index, (y, dy) in enumerate(zip(outputs, weights, strict=True)):
        keep(f":y{index}", y)
        keep(f":dy{index}", dy)
    for key, value in variables.items():
        keep(f".{rename(key)}:d", value.grad)
    for key, value in buffers.items():
        keep(f".{rename(key)}:after", value)


def dense_layers() -> None:
    x, ids = normal(2, 3, 6), torch.tensor([[0, 4, 2], [2, 2, 1]])
    case("linear", nn.Linear(6, 5), x)
    case("embedding", nn.Embedding(5, 4, padding_idx=1), ids)
    case("flatten", nn.Flatten(), x)
    chain = nn.Sequential(nn.Linear(6, 7), nn.ReLU(), nn.Linear(7, 6))
    case("residual", chain, x, call=lambda layer, x: x + layer(x))
    sizes = {"hidden_size": 6, "intermediate_size": 9, "num_attention_heads": 1}
    case("swiglu", llama.LlamaMLP(hf.LlamaConfig(**sizes)), x)
    gated = hf.LlamaConfig(**sizes, hidden_act="gelu", mlp_bias=True)
    case("gated_mlp", llama.LlamaMLP(gated), x)
    mixture = hf.MixtralConfig(**sizes, num_local_experts=5, experts_implementation="eager")
    case("mixture", MixtralSparseMoeBlock(mixture), x)


def activations() -> None:
    x = torch.tensor([-90, -25, -6, -1.5, -0.25, 0, 0.125, 1, 3, 19, 21, 90]).double()
    for name in ["relu", "leaky_relu", "elu", "selu", "gelu", "silu", "mish", "softplus"]:
        case(name, getattr(functional, name), x)
    case("gelu_tanh", lambda x: functional.gelu(x, approximate="tanh"), x)
    case("sigmoid", torch.sigmoid, x)
    case("log_softmax", lambda x: functional.log_softmax(x, -1), x)
    case("soft_cap", lambda x: 30 * torch.tanh(x / 30), x)


def spatial_layers() -> None:
    line, image = normal(2, 4, 11), normal(2, 4, 7, 6)
    case("conv1d", nn.Conv1d(4, 6, 3, stride=2, padding=1, dilation=2), line)
    case("conv2d", nn.Conv2d(4, 6, (3, 2), padding=(1, 0), groups=2, bias=False), image)
    case("conv_transpose2d", nn.ConvTranspose2d(4, 2, 3, 2, 1, 1, groups=2), image)
    case("max_pool", nn.MaxPool2d(3, 2, 1), image)
    case("avg_pool", nn.AvgPool2d(2), image)
    case("adaptive_avg_pool", nn.AdaptiveAvgPool2d((3, 4)), image)
    case("global_avg_pool", nn.AdaptiveAvgPool2d(1), image)
    case("adaptive_max_pool", nn.AdaptiveMaxPool2d((3, 4)), image)
    case("upsample", nn.Upsample(scale_factor=2), image)
    case("upsample_linear", nn.Upsample(scale_factor=(2, 3), mode="bilinear"), image)


def norms() -> None:
    rows, image = normal(5, 4) + 3, normal(2, 4, 3, 5)
    case("layer_norm", nn.LayerNorm((3, 5)), image)
    case("rms_norm", nn.RMSNorm(5, eps=1e-6), image)
    case("group_norm", nn.GroupNorm(2, 4), image)
    case("batch_norm1d", nn.BatchNorm1d(4), rows, training=True)
    case("batch_norm2d", nn.BatchNorm2d(4, momentum=None), image, training=True)
    case("batch_norm_inference", nn.BatchNorm2d(4), image)


def recurrent_layers() -> None:
    x, deep = normal(5, 2, 3), {"num_layers": 2, "bidirectional": True}
    case("rnn", nn.RNN(3, 4, **deep), x)
    case("rnn_relu", nn.RNN(3, 4, nonlinearity="relu", bias=False, batch_first=True), x)
    case("gru", nn.GRU(3, 4, **deep), x, normal(4, 2, 4))
    states = normal(4, 2, 4), normal(4, 2, 4)
    case("lstm", nn.LSTM(3, 4, **deep), x, *states, call=lambda layer, x, h, c: layer(x, (h, c)))


def attention() -> None:
    attend = functional.scaled_dot_product_attention
    q, k, v = (normal(2, 4, 6, 8) for _ in range(3))
    few, values = normal(2, 2, 9, 8), normal(2, 2, 9, 5)
    distance = torch.arange(6)[:, None] - torch.arange(6)
    kept = torch.arange(9) < torch.tensor([9, 4]).view(2, 1, 1, 1)
    case("causal", lambda *qkv: attend(*qkv, is_causal=True), q, k, v)
    case("window", lambda *qkv: attend(*qkv, (distance >= 0) & (distance < 3)), q, k, v)
    case("cross", lambda *all_: attend(*all_, enable_gqa=True), q, few, values, kept)
    case("biased", lambda *all_: attend(*all_, scale=0.5), q, k, v, normal(4, 6, 6))
    # Six heads are no power of two. Bloom's bias differs by a constant in each row.
    slopes = build_alibi_tensor(torch.ones(1, 6), 6, torch.float64)
    bias = slopes.masked_fill(distance < 0, -math.inf)
    case("alibi", lambda *qkv: attend(*qkv, bias), *(normal(1, 6, 6, 4) for _ in range(3)))


def positions() -> None:
    x, at = normal(1, 2, 4, 16), torch.tensor([0, 1, 7, 50])

    def rotary(**rope: str | float) -> Callable:
        config = hf.LlamaConfig(head_dim=16, max_position_embeddings=128, rope_parameters=rope)
        turns = llama.LlamaRotaryEmbedding(config)
        return lambda x, at: llama.apply_rotary_pos_emb(x, x, *turns(x, at[None]))[0]

    long = {"rope_theta": 100.0, "factor": 4.0, "original_max_position_embeddings": 32}
    case("rope", rotary(rope_type="default", rope_theta=1e4), x, at)
    llama3 = rotary(rope_type="llama3", low_freq_factor=1.0, high_freq_factor=4.0, **long)
    case("rope_llama3", llama3, x, at)
    case("rope_yarn", rotary(rope_type="yarn", **long), x, at)

    def interleaved(x: torch.Tensor, at: torch.Tensor) -> torch.Tensor:
        sin, cos = gptj.create_sinusoidal_positions(64, 8)[at][None].chunk(2, -1)
        turned = gptj.apply_rotary_pos_emb(x[..., :8].transpose(1, 2), sin, cos).transpose(1, 2)
        return torch.cat([turned, x[..., 8:]], -1)

    case("rope_interleaved", interleaved, x, at)

    def sinusoidal(x: torch.Tensor, at: torch.Tensor) -> torch.Tensor:
        halves = gptj.create_sinusoidal_positions(64, 16)[at].chunk(2, -1)
        return x + torch.stack(halves, -1).flatten(-2)

    case("sinusoidal", sinusoidal, x, at)


def stored_vit_name(key: str) -> str:
    """Transformers has other names for ViT's layers in memory than in its files."""
    for memory, file in [
        ("layers.", "encoder.layer."),
        ("attention.q_proj", "attention.attention.query"),
        ("attention.k_proj", "attention.attention.key"),
        ("attention.v_proj", "attention.attention.value"),
        ("attention.o_proj", "attention.output.dense"),
        ("mlp.fc1", "intermediate.dense"),
        ("mlp.fc2", "output.dense"),
    ]:
        key = key.replace(memory, file)
    return key


def models() -> None:
    def first(model: nn.Module, *inputs: torch.Tensor) -> torch.Tensor:
        return model(*inputs)[0]

    ids, images = torch.randint(1, 11, (2, 5)), normal(2, 3, 32, 32)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    gpt2 = hf.GPT2Config(vocab_size=11, n_positions=6, n_embd=8, n_layer=1, n_head=2, n_inner=12)
    case("gpt2", hf.GPT2LMHeadModel(gpt2), ids, call=first)
    sizes["intermediate_size"] = 12
    qwen = hf.Qwen3Config(vocab_size=11, num_key_value_heads=1, head_dim=6, **sizes)
    case("decoder", hf.Qwen3ForCausalLM(qwen), ids, call=first)
    bert = hf.BertModel(hf.BertConfig(vocab_size=11, max_position_embeddings=6, **sizes), False)
    mask = torch.tensor([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0]])
    case("bert", bert, ids, mask, ids % 2, call=first)
    vit = hf.ViTModel(hf.ViTConfig(image_size=8, patch_size=4, **sizes), False)
    case("vit", vit, images[..., :8, :8], call=first, rename=stored_vit_name)
    resnet = hf.ResNetModel(hf.ResNetConfig(embedding_size=4, hidden_sizes=[8, 12], depths=[1, 2]))
    case("resnet", resnet, images[..., :16], call=first, training=True)


for family in dense_layers, activations, spatial_layers, norms, recurrent_layers:
    family()
for family in attention, positions, models:
    family()
save_file(recorded, Path(__file__).parent / "layers.safetensors")

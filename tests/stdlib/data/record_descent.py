"""Records gradient descent in PyTorch, in f64, for losses_test.cpp and models_test.cpp.

Beside the tensors that cases share, each case has `:rate`, each step's `:outputs`, and its
variables `:before:` and `:after:`. A loss takes 20 steps. A model takes one at a rate of 1, which
shows its gradients. What PyTorch lacks is written out from its paper.
"""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional as f

torch.manual_seed(0)
shared = {
    "a": torch.randn(6, 5) * 2,
    "b": torch.randn(6, 5),
    "cube": torch.randn(2, 3, 5),
    "weight": torch.rand(5) + 0.5,
    "row_weight": torch.rand(6, 1),
    "flags": torch.rand(6, 5) < 0.4,
    "similar": torch.tensor([1, 0, 0, 1, 0, 0]),
    "labels": torch.tensor([2, 0, 4, 1, 2, 3]),
    "gaps": torch.tensor([2, -100, 4, 0, -100, 3]),
    "pixels": torch.randint(3, (2, 5)),
    "tokens": torch.tensor([[4, 1, -100], [-100, 0, 3]]),
    "images": torch.randn(2, 2, 9, 6),
    "steps": torch.randn(5, 2, 4),
    "bias": torch.randn(5, 5),
    "hidden": (torch.rand(5, 5) < 0.4) & (torch.arange(5) > 0),
    "padding": torch.tensor([[0, 0, 1, 0, 0], [0, 0, 0, 1, 1]]).bool(),
    "ids": torch.tensor([[3, 1, 4, 1, 6], [2, 5, 3, 0, 0]]),
}
recorded = dict(shared)


class Data:
    """Gives a case the shared tensors as attributes, and trains those that it uses of TRAINED."""

    TRAINED = ("a", "b", "cube", "images", "steps", "bias")

    def __init__(self) -> None:
        self.used = {}

    def __getattr__(self, name: str) -> Tensor:
        value = shared[name].double() if shared[name].is_floating_point() else shared[name]
        if name not in self.TRAINED:
            return value
        return self.used.setdefault(name, value.requires_grad_())


def descend(name: str, output: Callable, module: nn.Module, steps: int, rate: float) -> None:
    def keep(key: str, value: Tensor) -> None:
        value = value.detach().clone(memory_format=torch.contiguous_format)
        recorded[f"{name}:{key}"] = value.float() if value.is_floating_point() else value

    for key, value in module.state_dict().items():
        keep(f"before:{key}", value)
    data, outputs = Data(), []
    for _ in range(steps):
        outputs.append(output(data))
        optimizer = torch.optim.SGD([*data.used.values(), *module.parameters()], rate)
        optimizer.zero_grad()
        flat = outputs[-1].flatten()
        (flat @ torch.arange(len(flat)).double().cos()).backward()
        optimizer.step()
    keep("rate", torch.tensor(rate))
    keep("outputs", torch.stack(outputs))
    for key, value in (data.used | module.state_dict()).items():
        keep(f"after:{key}", value)


def loss(name: str, output: Callable, rate: float = 0.5) -> None:
    descend(name, output, nn.Identity(), 20, rate)


def model(name: str, module: nn.Module, output: Callable, training: bool = False) -> None:
    for parameter in module.parameters():
        nn.init.normal_(parameter, std=0.5)
    descend(name, lambda data: output(module, data), module.double().train(training), 1, 1.0)


def sigmoid_focal(x: Tensor, y: Tensor, gamma: float) -> Tensor:
    right = x.sigmoid() * y + (1 - x.sigmoid()) * (1 - y)
    return (1 - right) ** gamma * f.binary_cross_entropy_with_logits(x, y, reduction="none")


def softmax_focal(x: Tensor, y: Tensor, gamma: float, weight: Tensor | None = None) -> Tensor:
    return f.nll_loss((1 - x.softmax(1)) ** gamma * x.log_softmax(1), y, weight, reduction="none")


def contrastive(a: Tensor, b: Tensor, similar: Tensor, margin: float) -> Tensor:
    distance = f.pairwise_distance(a, b, eps=0)
    return torch.where(similar == 1, distance, (margin - distance).clamp(min=0)) ** 2 / 2


def affinities(a: Tensor, b: Tensor, temperature: float) -> Tensor:
    return (f.cosine_similarity(a[:, None], b[None], dim=2) / temperature).exp()


def info_nce(a: Tensor, b: Tensor, temperature: float) -> Tensor:
    pairs = affinities(a, b, temperature)
    return -(pairs.diag() / pairs.sum(1)).log()


def nt_xent(a: Tensor, b: Tensor, temperature: float) -> Tensor:
    pairs = affinities(torch.cat([a, b]), torch.cat([a, b]), temperature)
    twins = torch.cat([pairs.diag(len(a)), pairs.diag(-len(a))])
    return -(twins / (pairs.sum(1) - pairs.diag())).log()


def losses() -> None:
    total, none, slow = {"reduction": "sum"}, {"reduction": "none"}, 1 / 32
    loss("mse", lambda d: f.mse_loss(d.a, d.b))
    loss("mse_sum", lambda d: f.mse_loss(d.a, d.b, **total), slow)
    loss("mse_none", lambda d: f.mse_loss(d.a, d.b, **none), slow / 4)
    loss("l1", lambda d: f.l1_loss(d.a, d.b))
    loss("l1_sum", lambda d: f.l1_loss(d.a, d.b, **total), slow)
    loss("huber", lambda d: f.huber_loss(d.a, d.b))
    loss("huber_delta", lambda d: f.huber_loss(d.a, d.b, delta=0.3, **total), slow)

    entropy, smooth = f.cross_entropy, {"label_smoothing": 0.2}
    loss("labels", lambda d: entropy(d.a, d.labels))
    loss("labels_none", lambda d: entropy(d.a, d.labels, **none), slow)
    loss("labels_weighted", lambda d: entropy(d.a, d.labels, d.weight))
    loss("labels_ignored", lambda d: entropy(d.a, d.gaps))
    loss("labels_smoothed", lambda d: entropy(d.a, d.labels, **smooth))
    loss("labels_all_options", lambda d: entropy(d.a, d.labels, d.weight, ignore_index=2, **smooth))
    loss(
        "labels_all_options_none", lambda d: entropy(d.a, d.gaps, d.weight, **none, **smooth), slow
    )
    loss("labels_spatial", lambda d: entropy(d.cube, d.pixels, **total))
    loss("labels_last_axis", lambda d: entropy(d.cube.mT, d.tokens, d.weight))
    loss("probabilities", lambda d: entropy(d.a, d.b.softmax(1)))
    loss("probabilities_all_options", lambda d: entropy(d.a, d.b.softmax(1), d.weight, **smooth))
    loss("probabilities_first_axis", lambda d: entropy(d.a.T, d.b.softmax(0).T, **none), slow)

    binary = f.binary_cross_entropy_with_logits
    loss("binary", lambda d: binary(d.a, d.flags.double()))
    loss(
        "binary_all_options",
        lambda d: binary(d.a, d.b.sigmoid(), d.row_weight, pos_weight=d.weight, **total),
    )

    def divergence(d: Data, log_target: bool, reduction: str) -> Tensor:
        target = d.b.log_softmax(1) if log_target else d.b.softmax(1)
        return f.kl_div(d.a.log_softmax(1), target, reduction=reduction, log_target=log_target)

    loss("kl", lambda d: divergence(d, False, "mean"))
    loss("kl_batchmean", lambda d: divergence(d, False, "batchmean"))
    loss("kl_log_target", lambda d: divergence(d, True, "sum"), slow)

    alpha = torch.where(shared["flags"], 0.25, 0.75)
    loss("sigmoid_focal", lambda d: alpha * sigmoid_focal(d.a, d.flags.double(), 2), slow)
    loss("sigmoid_focal_all_options", lambda d: sigmoid_focal(d.a, d.b.sigmoid(), 0.5).mean())
    loss("softmax_focal", lambda d: softmax_focal(d.a, d.labels, 2).mean())
    loss(
        "softmax_focal_all_options",
        lambda d: softmax_focal(d.cube.mT, d.tokens, 1.5, d.weight).sum(),
    )

    loss("contrastive", lambda d: contrastive(d.a * 0.2, d.b * 0.2, d.similar, 1).mean())
    loss("contrastive_margin", lambda d: contrastive(d.a, d.b, d.similar, 4).sum(), slow)
    loss("info_nce", lambda d: info_nce(d.a, d.b, 0.1).mean(), slow)
    loss("info_nce_temperature", lambda d: info_nce(d.a, d.b, 0.5).sum(), slow)
    loss("nt_xent", lambda d: nt_xent(d.a, d.b, 0.1).mean(), slow)
    loss("nt_xent_temperature", lambda d: nt_xent(d.a, d.b, 0.5), slow)


class MLP(nn.Module):
    def __init__(self, widths: list[int], activation: Callable = f.relu, bias: bool = True) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(*pair, bias) for pair in pairwise(widths))
        self.activation = activation

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.layers[:-1]:
            x = self.activation(layer(x))
        return self.layers[-1](x)


def named(**modules: nn.Module) -> nn.Sequential:
    sequence = nn.Sequential()
    for name, module in modules.items():
        sequence.add_module(name, module)
    return sequence


def convnets() -> tuple[nn.Module, nn.Module]:
    def plain(*channels: int) -> nn.Module:
        block = named(conv=nn.Conv2d(*channels, 3, padding=1), relu=nn.ReLU())
        return nn.Sequential(block, nn.MaxPool2d(2))

    def normed(pool: nn.Module) -> nn.Module:
        conv = nn.Conv2d(2, 2, 5, padding=2, bias=False)
        return named(conv=conv, norm=nn.BatchNorm2d(2), pool=pool, silu=nn.SiLU())

    def network(head: nn.Module, *stages: nn.Module) -> nn.Module:
        return named(stages=nn.Sequential(*stages), flatten=nn.Flatten(), head=head)

    deep = nn.Sequential(normed(nn.Identity()), normed(nn.MaxPool2d(2)))
    return network(MLP([8, 5, 3]), plain(2, 3), plain(3, 4)), network(MLP([24, 2]), deep)


class Affine(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.alpha, self.beta = (nn.Parameter(torch.empty(1, 1, 4)) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        return self.alpha * x + self.beta


class ResMLPBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.linear_tokens, self.norm2 = Affine(), nn.Linear(6, 6), Affine()
        self.mlp_channels = named(fc1=nn.Linear(4, 6), gelu=nn.GELU(), fc2=nn.Linear(6, 4))
        self.ls1, self.ls2 = (nn.Parameter(torch.empty(4)) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.ls1 * self.linear_tokens(self.norm1(x).mT).mT
        return x + self.ls2 * self.mlp_channels(self.norm2(x))


def encoder(
    layers: int = 1, dropout: float = 0, norm: nn.Module | None = None, **options: object
) -> nn.Module:
    layer = nn.TransformerEncoderLayer(4, 2, 6, dropout, **options)
    return nn.TransformerEncoder(layer, layers, norm, enable_nested_tensor=False)


def classifier(padding_idx: int | None) -> nn.Module:
    return named(
        tokens=nn.Embedding(7, 4, padding_idx),
        positions=nn.Embedding(6, 4),
        encoder=encoder(batch_first=True),
        head=nn.Linear(4, 3),
    )


def classify(m: nn.Module, ids: Tensor, padding: Tensor) -> Tensor:
    x = m.encoder(m.tokens(ids) + m.positions.weight[:5], src_key_padding_mask=padding)
    return m.head(torch.stack([row[~gaps].mean(0) for row, gaps in zip(x, padding, strict=True)]))


def models() -> None:
    model("mlp", MLP([5, 7, 4, 3]), lambda m, d: m(d.cube))
    model("mlp_options", MLP([5, 4, 2], f.gelu, bias=False), lambda m, d: m(d.a))
    halves = named(encoder=MLP([5, 4, 3, 2], f.tanh), decoder=MLP([2, 3, 4, 5], f.tanh))
    model("autoencoder", halves, lambda m, d: m(d.a))
    plain, normed = convnets()
    model("convnet", plain, lambda m, d: m(d.images))
    model("convnet_options", normed, lambda m, d: m(d.images), training=True)
    resmlp = named(
        stem=named(proj=nn.Conv2d(2, 4, 3, 3)),
        blocks=nn.Sequential(ResMLPBlock(), ResMLPBlock()),
        norm=Affine(),
        head=nn.Linear(4, 3),
    )
    model(
        "resmlp",
        resmlp,
        lambda m, d: m.head(m.norm(m.blocks(m.stem(d.images).flatten(2).mT)).mean(1)),
    )

    model("encoder", encoder(), lambda m, d: m(d.steps))
    modern = encoder(
        2,
        norm=nn.LayerNorm(4, 0.1, bias=False),
        activation="gelu",
        layer_norm_eps=0.1,
        batch_first=True,
        norm_first=True,
        bias=False,
    )
    model("encoder_options", modern, lambda m, d: m(d.steps))
    later = torch.ones(5, 5).triu(1).bool()
    for mode in "", "_training":
        model(
            f"encoder_masked{mode}", encoder(), lambda m, d: m(d.steps, d.hidden | later, d.padding)
        )
        model(f"encoder_biased{mode}", encoder(), lambda m, d: m(d.steps, d.bias, is_causal=False))
    model("encoder_dropping_all", encoder(dropout=1), lambda m, d: m(d.steps), training=True)
    model("classifier", classifier(0), lambda m, d: classify(m, d.ids, d.ids == 0))
    model("classifier_masked", classifier(None), lambda m, d: classify(m, d.ids, d.padding))


losses()
models()
save_file(recorded, Path(__file__).parent / "descent.safetensors")

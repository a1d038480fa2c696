"""Records what optimizer_test.cpp and schedule_test.cpp expect.

Each case is PyTorch's own method, or a NumPy transcription of the paper where PyTorch lacks it.
Run it with PyTorch 2.9 or later, NumPy and safetensors.
"""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import optim
from torch.optim import lr_scheduler

STEPS = 20
SCHEDULE_STEPS = 40
Array = np.ndarray
Tensors = list[torch.Tensor]
# Is given the parameters, and gives the function that takes step t from its loss.
Step = Callable[[int, torch.Tensor], None]
Case = Callable[[Tensors], Step]
Schedule = Callable[[optim.Optimizer], lr_scheduler.LRScheduler]


def plain(
    kind: Callable[..., optim.Optimizer],
    before: Callable[[Tensors], object] | None = None,
    **options: object,
) -> Case:
    def make(params: Tensors) -> Step:
        optimizer = kind(params, **options)

        def step(_: int, loss: torch.Tensor) -> None:
            optimizer.zero_grad()
            loss.backward()
            if before:
                before(params)
            optimizer.step()

        return step

    return make


def transcribed(rule: Callable[..., Iterator[None]], **options: object) -> Case:
    """A rule is a generator for one parameter, which updates `p` from `g` and `h` in place."""

    def make(params: Tensors) -> Step:
        gs = [np.zeros(p.shape, np.float32) for p in params]
        hs = [np.zeros(p.shape, np.float32) for p in params]
        rules = [
            rule(p.detach().numpy(), g, h, **options)
            for p, g, h in zip(params, gs, hs, strict=True)
        ]

        def step(_: int, loss: torch.Tensor) -> None:
            grads = torch.autograd.grad(loss, params, create_graph=True)
            probes = [torch.cos(torch.arange(p.numel()) * 2.0).reshape(p.shape) for p in params]
            products = torch.autograd.grad(grads, params, probes)
            for i, running in enumerate(rules):
                gs[i][...] = grads[i].detach().numpy()
                hs[i][...] = (probes[i] * products[i]).numpy()
                next(running)

        return step

    return make


def lion(p: Array, g: Array, _: Array, lr: float, decay: float) -> Iterator[None]:
    """Chen et al. 2023, algorithm 2."""
    m = 0.0
    while True:
        p -= lr * (np.sign(0.9 * m + 0.1 * g) + decay * p)
        m = 0.99 * m + 0.01 * g
        yield


def lamb(p: Array, g: Array, _: Array, lr: float) -> Iterator[None]:
    """You et al. 2020, algorithm 2, with the identity as its scaling function."""
    m = v = 0.0
    for t in range(1, STEPS + 1):
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g * g
        update = m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-6) + 0.01 * p
        p -= lr * np.linalg.norm(p) / np.linalg.norm(update) * update
        yield


def sophia(p: Array, g: Array, estimate: Array, lr: float, gamma: float, k: int) -> Iterator[None]:
    """Liu et al. 2023, algorithms 1 and 3."""
    m = h = 0.0
    for t in range(1, STEPS + 1):
        m = 0.96 * m + 0.04 * g
        if t % k == 1:
            h = 0.99 * h + 0.01 * estimate
        p -= lr * 0.1 * p
        p -= lr * np.clip(m / np.maximum(gamma * h, 1e-12), -1, 1)
        yield


def muon(
    p: Array, g: Array, _: Array, lr: float, nesterov: bool, like_adamw: bool
) -> Iterator[None]:
    """Jordan et al. 2024, in f32; with Liu et al. 2025's scale as an option. Vectors take SGD."""
    m = 0.0
    while p.ndim == 1:
        p -= 0.1 * g
        yield
    rows, columns = p.shape[0], p.size // p.shape[0]
    while True:
        m = 0.95 * m + g
        x = (g + 0.95 * m if nesterov else m).reshape(rows, columns)
        x = x.T if rows > columns else x
        x = x / np.linalg.norm(x)
        for _ in range(5):
            a = x @ x.T
            x = 3.4445 * x + (-4.775 * a + 2.0315 * a @ a) @ x
        assert x.dtype == np.float32
        x = x.T if rows > columns else x
        gain = 0.2 * max(rows, columns) ** 0.5 if like_adamw else max(1, rows / columns) ** 0.5
        p -= lr * (0.1 * p + gain * x.reshape(p.shape))
        yield


def lookahead(p: Array, g: Array, _: Array) -> Iterator[None]:
    """Zhang et al. 2019, algorithm 1, around SGD with momentum."""
    slow, m = p.copy(), 0.0
    for t in range(1, STEPS + 1):
        m = 0.9 * m + g
        p -= 0.05 * m
        if t % 3 == 0:
            slow += 0.4 * (p - slow)
            p[...] = slow
        yield


def groups(params: Tensors) -> optim.Optimizer:
    return optim.AdamW(
        [{"params": params[::2]}, {"params": [params[1]], "lr": 0.05, "weight_decay": 0}], lr=0.01
    )


def accumulated(params: Tensors) -> Step:
    optimizer = optim.Adam(params, lr=0.02)

    def step(t: int, loss: torch.Tensor) -> None:
        (loss / 3).backward()
        if t % 3 == 2:
            torch.nn.utils.clip_grad_norm_(params, 0.5)
            optimizer.step()
            optimizer.zero_grad()

    return step


def scheduled(params: Tensors) -> Step:
    optimizer = optim.AdamW(params, lr=0.05)
    schedule = lr_scheduler.OneCycleLR(optimizer, 0.05, STEPS, cycle_momentum=False)

    def step(_: int, loss: torch.Tensor) -> None:
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()

    return step


def averaged(params: Tensors) -> Step:
    """Ends with the averages in place of the parameters."""
    model = torch.nn.ParameterList(params)
    average = optim.swa_utils.AveragedModel(
        model, multi_avg_fn=optim.swa_utils.get_ema_multi_avg_fn(0.8)
    )
    inner = plain(optim.SGD, lr=0.1)(params)

    def step(t: int, loss: torch.Tensor) -> None:
        inner(t, loss)
        average.update_parameters(model)
        if t == STEPS - 1:
            model.load_state_dict(average.module.state_dict())

    return step


def loss_scaled(params: Tensors) -> Step:
    """The scale soon grows past what f32 can hold, so some steps are dropped."""
    optimizer = optim.Adam(params, lr=0.02)
    scaler = torch.amp.GradScaler("cpu", 2.0**100, 256, 1 / 16, 2)
    RECORDED["loss_scale.scales"] = torch.zeros(STEPS)

    def step(t: int, loss: torch.Tensor) -> None:
        optimizer.zero_grad()
        scaler.scale(loss * 2.0**10).backward()
        scaler.step(optimizer)
        scaler.update()
        RECORDED["loss_scale.scales"][t] = scaler.get_scale()

    return step


CASES: dict[str, Case] = {
    "sgd": plain(optim.SGD, lr=0.1),
    "sgd_momentum": plain(optim.SGD, lr=0.05, momentum=0.9, dampening=0.2, weight_decay=0.1),
    "sgd_nesterov": plain(optim.SGD, lr=0.05, momentum=0.9, nesterov=True),
    "adam": plain(optim.Adam, lr=0.02, weight_decay=0.1),
    "amsgrad": plain(optim.Adam, lr=0.02, betas=(0.8, 0.6), amsgrad=True),
    "adamw": plain(optim.AdamW, lr=0.02),
    "adagrad": plain(optim.Adagrad),
    "adagrad_options": plain(
        optim.Adagrad, lr=0.1, lr_decay=0.1, weight_decay=0.1, initial_accumulator_value=0.5
    ),
    "rmsprop": plain(optim.RMSprop),
    "rmsprop_options": plain(
        optim.RMSprop, alpha=0.9, weight_decay=0.1, momentum=0.5, centered=True
    ),
    "adafactor": plain(optim.Adafactor),
    "adafactor_options": plain(
        optim.Adafactor, lr=0.3, beta2_decay=-0.5, eps=(1e-3, 0.6), d=1.1, weight_decay=0.1
    ),
    "lion": transcribed(lion, lr=0.01, decay=0.5),
    "lamb": transcribed(lamb, lr=0.02),
    "sophia": transcribed(sophia, lr=0.01, gamma=20, k=3),
    "muon": transcribed(muon, lr=0.02, nesterov=True, like_adamw=False),
    "muon_options": transcribed(muon, lr=0.02, nesterov=False, like_adamw=True),
    "groups": plain(groups),
    "frozen": plain(lambda params: optim.AdamW(params[1:], lr=0.02)),
    "clip_value": plain(optim.SGD, lambda ps: torch.nn.utils.clip_grad_value_(ps, 0.1), lr=0.1),
    "clip_norm": plain(optim.SGD, lambda ps: torch.nn.utils.clip_grad_norm_(ps, 1.2), lr=0.1),
    "accumulate": accumulated,
    "lookahead": transcribed(lookahead),
    "ema": averaged,
    "scheduled": scheduled,
    "loss_scale": loss_scaled,
}


def warm(optimizer: optim.Optimizer) -> lr_scheduler.LRScheduler:
    rising = lr_scheduler.LinearLR(optimizer, 0.1, total_iters=5)
    return lr_scheduler.SequentialLR(
        optimizer, [rising, lr_scheduler.StepLR(optimizer, 4, 0.5)], [5]
    )


def stable(step: int) -> float:
    """Hu et al. 2024, with a linear decay."""
    return min(step / 5, 1, max(0.1, 1 - 0.9 * (step - 25) / 10))


SCHEDULES: dict[str, Schedule] = {
    "constant": lambda o: lr_scheduler.ConstantLR(o, 0.3, 7),
    "step_decay": lambda o: lr_scheduler.StepLR(o, 7, 0.5),
    "exponential": lambda o: lr_scheduler.ExponentialLR(o, 0.9),
    "polynomial": lambda o: lr_scheduler.PolynomialLR(o, 30, 2.5),
    "cosine": lambda o: lr_scheduler.CosineAnnealingLR(o, SCHEDULE_STEPS, 0.1),
    "restarts": lambda o: lr_scheduler.CosineAnnealingWarmRestarts(o, 7, eta_min=0.1),
    "growing_restarts": lambda o: lr_scheduler.CosineAnnealingWarmRestarts(o, 1, 3),
    "warmup": warm,
    "warmup_stable_decay": lambda o: lr_scheduler.LambdaLR(o, stable),
    "one_cycle": lambda o: lr_scheduler.OneCycleLR(o, 1, SCHEDULE_STEPS, cycle_momentum=False),
    "one_cycle_linear": lambda o: lr_scheduler.OneCycleLR(
        o,
        1,
        SCHEDULE_STEPS,
        pct_start=0.44,
        anneal_strategy="linear",
        cycle_momentum=False,
        div_factor=4,
        final_div_factor=2,
    ),
    "cyclical": lambda o: lr_scheduler.CyclicLR(o, 0.1, 1, 4, 7, cycle_momentum=False),
    "cyclical_halved": lambda o: lr_scheduler.CyclicLR(
        o, 0.1, 1, 4, mode="triangular2", cycle_momentum=False
    ),
    "cyclical_decayed": lambda o: lr_scheduler.CyclicLR(
        o, 0.1, 1, 4, mode="exp_range", gamma=0.95, cycle_momentum=False
    ),
    # Vaswani et al. 2017, equation 3, with its peak at 1.
    "inverse_sqrt": lambda o: lr_scheduler.LambdaLR(
        o, lambda t: min(t / 6, math.sqrt(6 / max(t, 1)))
    ),
}

RECORDED: dict[str, torch.Tensor] = {}


def record_optimizers() -> None:
    first = {"w1": torch.randn(6, 4) / 2, "b1": torch.randn(6) / 2, "w2": torch.randn(3, 2, 3) / 2}
    x, y = torch.randn(STEPS, 5, 4), torch.randn(STEPS, 5, 3)
    RECORDED.update(first, x=x, y=y)
    for name, case in CASES.items():
        w1, b1, w2 = params = [torch.nn.Parameter(value.clone()) for value in first.values()]
        step = case(params)
        losses = []
        for t in range(STEPS):
            loss = (torch.tanh(x[t] @ w1.T + b1) @ w2.reshape(3, 6).T - y[t]).square().mean()
            losses.append(loss.item())
            step(t, loss)
        RECORDED[f"{name}.losses"] = torch.tensor(losses)
        RECORDED.update({f"{name}.{key}": p.detach() for key, p in zip(first, params, strict=True)})


def rates(make: Schedule, metrics: torch.Tensor | None = None) -> torch.Tensor:
    optimizer = optim.SGD([torch.nn.Parameter(torch.zeros(1))], lr=1)
    schedule = make(optimizer)
    found = []
    for t in range(SCHEDULE_STEPS):
        found.append(optimizer.param_groups[0]["lr"])
        optimizer.step()
        schedule.step(*([] if metrics is None else [metrics[t].item()]))
    return torch.tensor(found, dtype=torch.float64)


def main() -> None:
    torch.manual_seed(0)
    record_optimizers()
    RECORDED.update({f"schedule.{name}": rates(make) for name, make in SCHEDULES.items()})
    RECORDED["metrics"] = metrics = (
        1 + torch.rand(SCHEDULE_STEPS) + torch.linspace(-1, 1, SCHEDULE_STEPS) ** 2
    )
    for mode in "min", "max":
        RECORDED[f"plateau.{mode}"] = rates(
            lambda o, mode=mode: lr_scheduler.ReduceLROnPlateau(
                o, mode, 0.5, 2, 0.05, cooldown=2, min_lr=0.02
            ),
            metrics,
        )
    save_file(RECORDED, Path(__file__).parent / "optimizers.safetensors")


if __name__ == "__main__":
    main()

"""Usage: transcriptions_test.py FOLDER

Compares the compiled layers.cpp with the equations of docs/experimental.md, written in NumPy, and
its gradients with central differences of those.
"""

import json
import sys
import unittest
from pathlib import Path

import numpy as np
from artifact import Artifact
from numpy.testing import assert_allclose

FOLDER = Path(sys.argv.pop(1))
MODEL = Artifact(FOLDER)


def draw(scope, seed=0):
    """Random values for `x` and the scope's parameters."""
    stored = (FOLDER / "weights.safetensors").read_bytes()
    header = json.loads(stored[8 : 8 + int.from_bytes(stored[:8], "little")])
    shapes = {k.removeprefix(scope): v["shape"] for k, v in header.items() if k.startswith(scope)}
    random = np.random.default_rng(seed)
    return {
        k: random.normal(0, 0.6, shape) for k, shape in sorted((shapes | {"x": (5, 3)}).items())
    }


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def linear(p, name, x):
    return x @ p[f"{name}.weight"].T + p.get(f"{name}.bias", 0)


def kan(p):
    x, grid = p["x"], np.linspace(-1, 2, 5)
    bases = np.exp(-(((x[..., None] - grid) / (grid[1] - grid[0])) ** 2))
    return linear(p, "base", x * sigmoid(x)) + linear(p, "spline", bases.reshape(len(x), -1))


def gated(p):
    return p["x"] + sigmoid(linear(p, "gate", p["x"])) * np.tanh(linear(p, "layer", p["x"]))


def quantum(p):
    def layer(name, x):
        z = x @ (p[f"{name}.weight_real"] + 1j * p[f"{name}.weight_imag"]).T
        y = (z.real + 0.1 * abs(z)) * (1 + 0.1 * np.cos(np.angle(z)))
        return y + 0.1 * y @ p[f"{name}.entanglement"].T + p[f"{name}.bias"]

    return layer("layers.1", np.tanh(layer("layers.0", p["x"])))


class Gram:
    noise = MODEL.call("gram.noise", {})
    target = np.eye(2)[np.arange(5) % 2]

    def __init__(self, p):
        self.p = p

    def swiglu(self, name, s):
        gate, up = linear(self.p, f"{name}.gate_proj", s), linear(self.p, f"{name}.up_proj", s)
        return linear(self.p, f"{name}.down_proj", gate * sigmoid(gate) * up)

    def block(self, name, s):
        s = s + self.swiglu(name, s)
        return s / np.sqrt(np.mean(s**2, -1, keepdims=True) + 1e-5)

    def run(self, noises, guided=False):
        """Each step's high latent, and the prior's and the used mean and deviation."""
        p, high, low = self.p, 0, 0
        for noise in noises:
            for _ in range(2):
                low = self.block("low", low + high + linear(p, "embed", p["x"]))
            u = self.block("high", high + low)
            prior = used = linear(p, "prior", u)
            if guided:
                hint = linear(p, "embed_target", self.target)
                used = prior + self.swiglu("posterior", np.concatenate([u, hint], -1))
            prior, used = ((h[..., :4], np.logaddexp(0, h[..., 4:]) + 1e-3) for h in (prior, used))
            high = u + used[0] + used[1] * noise
            yield high, prior, used

    def errors(self, highs):
        return np.square(linear(self.p, "decode", np.array(highs)) - self.target).sum(-1)

    def loss(self, fixed):
        """What no gradient flows through comes from `fixed`."""

        def kl(q, p):
            terms = np.log(p[1] / q[1]) + (q[1] ** 2 + (q[0] - p[0]) ** 2) / (2 * p[1] ** 2) - 0.5
            return terms.sum(-1)

        moving, still = (list(g.run(self.noise["posterior"], True)) for g in (self, fixed))
        task = self.errors([high for high, _, _ in moving]).mean()
        pairs = zip(moving, still, strict=True)
        balanced = np.mean([0.8 * kl(s[2], m[1]) + 0.2 * kl(m[2], s[1]) for m, s in pairs])
        highs = np.array([high for high, _, _ in fixed.run(self.noise["prior"])])
        scores, halt = np.exp(-fixed.errors(highs)), linear(self.p, "halt", highs)[..., 0]
        halting = np.mean(np.logaddexp(0, halt) - scores * halt)
        reward = np.mean(np.square(linear(self.p, "reward", highs)[..., 0] - scores))
        return np.array(
            [task + 0.07 * balanced + halting + reward, task, balanced, halting, reward]
        )

    def sample(self):
        highs = np.array([high for high, _, _ in self.run(self.noise["samples"])])
        stops = linear(self.p, "halt", highs)[..., 0] > 0
        stops[-1] = True
        last = stops.argmax(0)
        ends = np.take_along_axis(highs, last[None, ..., None], 0)[0]
        rewards = linear(self.p, "reward", ends)[..., 0]
        best = rewards.argmax(0), np.arange(5)
        return np.column_stack(
            [linear(self.p, "decode", ends[best]), last[best] + 1, rewards[best]]
        )


class Transcriptions(unittest.TestCase):
    def check(self, entry, p, f):
        random = np.random.default_rng(1)
        g = random.normal(size=f(p).shape)
        ours = MODEL.call(entry, p | {"g": g})
        assert_allclose(ours["y"], f(p), rtol=0, atol=1e-11)
        for name, value in p.items():
            way = random.normal(size=value.shape)
            slope = (f(p | {name: value + 1e-6 * way}) - f(p | {name: value - 1e-6 * way})) / 2e-6
            assert_allclose(
                np.sum(ours[f"d_{name}"] * way), np.sum(slope * g), 1e-6, 1e-7, err_msg=name
            )

    def test_kan(self):
        self.check("kan", draw("kan."), kan)

    def test_gated_residual(self):
        self.check("gated", draw("gated."), gated)

    def test_quantum(self):
        p = draw("quantum.")
        self.check("quantum", p, quantum)
        p["x"][0] = 0
        ours = MODEL.call("quantum", p | {"g": np.ones((5, 2))})
        assert_allclose(ours["y"], quantum(p), rtol=0, atol=1e-11)
        self.assertTrue(all(np.isfinite(value).all() for value in ours.values()))

    def test_gram_loss(self):
        p = draw("gram.")
        self.check("gram.loss", p, lambda moved: Gram(moved).loss(Gram(p)))

    def test_gram_samples(self):
        steps = set()
        for seed in range(5):
            p = draw("gram.", seed)
            ours = MODEL.call("gram.sample", p)["y"]
            assert_allclose(ours, Gram(p).sample(), rtol=0, atol=1e-11)
            steps |= set(ours[:, 2])
        self.assertEqual(steps, {1, 2, 3})

    def test_swarm(self):
        x, v, best, least = None, 0, np.zeros((6, 3)), np.full(6, np.inf)
        for _ in range(10):
            ours = MODEL.call("swarm", {})
            if x is None:
                x = ours["start"] * (np.arange(6) > 0)[:, None]
            losses = np.square(x - 1).sum(1)
            best[losses < least], least = x[losses < least], np.minimum(least, losses)
            leader = best[least.argmin()]
            pull = 1.494 * (ours["own"] * (best - x) + ours["social"] * (leader - x))
            v = np.clip(0.729 * v + pull - 0.1 * 2 * (x - 1), -1, 1)
            x = x + v + 0.1 * ours["mutation"]
            for name, expected in ("position", x), ("w", leader), ("loss", least.min()):
                assert_allclose(ours[name], expected, rtol=0, atol=1e-11)


unittest.main()

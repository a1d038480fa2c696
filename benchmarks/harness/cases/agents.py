"""Agents against Stable-Baselines3, with its default settings. Times are for one step."""

import ctypes
import functools
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_int64, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import stable_baselines3
import torch
from safetensors.numpy import load_file
from stable_baselines3.common.base_class import BaseAlgorithm

from harness import inference, timing, toolchain
from harness.case import Case, Contest, Side, aligned, expect_close
from harness.errors import BenchmarkError
from harness.peers import pytorch
from harness.runtime import Model

_TASKS = {"ppo": ("CartPole-v1", "ingot_cartpole"), "sac": ("Pendulum-v1", "ingot_pendulum")}


class _Progress(ctypes.Structure):
    _fields_ = (
        ("struct_size", ctypes.c_uint32),
        *((name, c_int64) for name in ("steps", "updates", "episodes")),
        *((name, ctypes.c_double) for name in ("returns", "loss")),
    )


@functools.cache
def _api() -> ctypes.CDLL:
    api = ctypes.CDLL(str(toolchain.RUNTIME.with_name("libingot_rl.so")))
    api.ingot_error_message.restype = ctypes.c_char_p
    api.ingot_cartpole.restype = api.ingot_pendulum.restype = c_void_p
    return api


def _call(function: str, *arguments: object) -> None:
    if getattr(_api(), function)(*arguments) != 0:
        raise BenchmarkError(_api().ingot_error_message().decode())


@dataclass(frozen=True)
class _Agent:
    name: str
    goal: float
    algorithm: str
    width: int
    peer: str = "Stable-Baselines3"
    flops: None = None

    def compile(self, folder: Path) -> float:
        source, flags = toolchain.MODELS / "agents.cpp", ["--module", self.algorithm]
        return toolchain.compile_model(source, folder, {"WIDTH": self.width}, flags)

    def _twin(self, folder: Path, fused: bool = False) -> BaseAlgorithm:
        """The peer, with the weights that Ingot's actor starts from."""
        options = {"net_arch": [self.width] * 2, "optimizer_kwargs": {"fused": fused}}
        kind = getattr(stable_baselines3, self.algorithm.upper())
        peer = kind(
            "MlpPolicy", _TASKS[self.algorithm][0], policy_kwargs=options, device="cpu", seed=0
        )
        policy, weights = peer.policy, load_file(folder / "weights.safetensors")
        if self.algorithm == "ppo":
            layers = [*policy.mlp_extractor.policy_net[::2], policy.action_net]
        else:
            layers = [*policy.actor.latent_pi[::2], policy.actor.mu]
        for i, layer in enumerate(layers):
            for name, parameter in layer.named_parameters():
                ours = weights[f"actor.layers.{i}.{name}"][: len(parameter)]
                parameter.data.copy_(torch.from_numpy(ours))
        return peer


def _compare_actions(model: Model, peer: BaseAlgorithm) -> None:
    random = np.random.default_rng(0)
    x = aligned(random.standard_normal((64, *peer.observation_space.shape), np.float32))
    theirs = peer.predict(x, deterministic=True)[0]
    ours = np.empty_like(theirs, np.int32 if theirs.ndim == 1 else np.float32)
    model.bind("act", [x], [ours])()
    expect_close("the actions", ours + 1, theirs + 1, 1e-5)


class Acting(_Agent):
    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        pytorch.configure(threads)
        peer, x = self._twin(folder), aligned(np.full((1, 4), 0.01, np.float32))
        with inference.load(folder, threads) as model:
            ingot = Side(model.bind("act", [x], [np.empty(1, np.int32)]))
            theirs = Side(lambda: peer.predict(x[0], deterministic=True))
            yield Contest(ingot, theirs, lambda: _compare_actions(model, peer))


class Training(_Agent):
    """Their random numbers differ, so it compares first actions, and then the counts of updates."""

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        pytorch.configure(threads)
        # One rollout, whose epochs take 32 batches each; or steps with an update each.
        steps, batches = (2048, 32) if self.algorithm == "ppo" else (100, 1)

        def learning(peer: BaseAlgorithm) -> Side:
            return Side(lambda: peer.learn(steps, reset_num_timesteps=False), calls=steps)

        forms = {"Adam": False, "fused Adam": True}
        setting, theirs = timing.fastest(
            {n: learning(self._twin(folder, f)) for n, f in forms.items()}
        )
        with inference.load(folder, threads) as model, ExitStack() as handles:
            agent, envs = c_void_p(), c_void_p()
            _call("ingot_agent_create", model.context, None, byref(agent))
            handles.callback(_api().ingot_agent_destroy, agent)
            task = c_void_p(getattr(_api(), _TASKS[self.algorithm][1])())
            _call("ingot_envs_create", task, c_int64(1), c_uint64(0), byref(envs))
            handles.callback(_api().ingot_envs_destroy, envs)
            ingot = Side(
                lambda: _call("ingot_agent_train", agent, envs, c_int64(steps)), calls=steps
            )

            def verify() -> None:
                peer, ours = self._twin(folder), _Progress(ctypes.sizeof(_Progress))
                _compare_actions(model, peer)
                for side in (ingot, learning(peer)) * 2:
                    side.step()
                _call("ingot_agent_report", agent, byref(ours))
                counts = peer.num_timesteps, peer._n_updates * batches
                expect_close("the steps and updates", (ours.steps, ours.updates), counts, 0)

            yield Contest(ingot, theirs, verify, setting)


CASES: list[Case] = [
    Acting("acting, 64-64", 20, "ppo", 64),
    Training("PPO on CartPole, 64-64", 5, "ppo", 64),
    Training("SAC on Pendulum, 64-64", 5, "sac", 64),
    Training("SAC on Pendulum, 256-256", 5, "sac", 256),
]

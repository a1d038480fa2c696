"""Usage: record.py NOISE_FOLDER

Records Gymnasium's trajectories, and four updates of each algorithm as PyTorch takes them in f64,
written out from the papers. NOISE_FOLDER is the compiled noise.cpp, which gives the same random
numbers as the agents draw; run it with examples/python on PYTHONPATH.
"""

import copy
import math
import sys
from pathlib import Path

import gymnasium
import numpy as np
import torch
from artifact import Artifact
from safetensors.torch import save_file
from torch import nn
from torch.distributions import Categorical, Normal
from torch.nn import functional as f

NOISE = Artifact(sys.argv[1])
HERE = Path(__file__).parent
LR, TAU, ROWS, SEEN, LOW, HIGH = 0.01, 0.25, 6, 3, -1, 3
torch.manual_seed(0)
recorded = {}


def drawn(key, count):
    return NOISE.call("main", {"key": np.array(key, "u8"), "index": np.arange(count)})


def split(key, count):
    return drawn(key, count)["keys"]


def normal(key, *shape):
    return torch.tensor(drawn(key, math.prod(shape))["normal"]).double().reshape(shape)


class Mlp(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(inputs, 8), nn.Linear(8, outputs)])

    def forward(self, *parts):
        return self.layers[1](self.layers[0](torch.cat(parts, -1)).tanh())


def descend(optimizer, loss, most_norm=math.inf):
    optimizer.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(optimizer.param_groups[0]["params"], most_norm)
    optimizer.step()


def soften(target, online):
    for slow, fast in zip(target.parameters(), online.parameters(), strict=True):
        slow.data.lerp_(fast.data, TAU)


def record(name, m, batch, update):
    """`update` takes the batch and a key, and gives outputs by name."""

    def keep(prefix, tensors):
        for key, value in tensors.items():
            value = value.detach().clone().contiguous()
            recorded[f"{name}:{prefix}:{key}"] = (
                value.float() if value.is_floating_point() else value.int()
            )

    keep("before", m.state_dict())
    keep("input", batch)
    wide = {k: v.double() if v.is_floating_point() else v for k, v in batch.items()}
    for step in range(4):
        keep(str(step), update(type("Batch", (), wide), step))
    keep("after", m.state_dict())


def transitions(action):
    return {
        "observation": torch.randn(ROWS, SEEN),
        "action": action,
        "reward": 2 * torch.randn(ROWS),
        "next_observation": torch.randn(ROWS, SEEN),
        "discount": torch.tensor([0.9, 0.9, 0, 0.81, 0.9, 0]),
        "weight": torch.rand(ROWS) + 0.5,
    }


def dqn(name, double=False, dueling=False, noisy=False, atoms=1):
    m = nn.ModuleDict({"q": Mlp(SEEN, (3 + dueling) * atoms)})
    if noisy:
        m["sigma"] = nn.ModuleDict({"q": Mlp(SEEN, (3 + dueling) * atoms)})
    m.double()
    target, adam = copy.deepcopy(m), torch.optim.Adam(m.parameters(), LR)
    support, rows = torch.linspace(-2, 2, atoms).double(), torch.arange(ROWS)

    def q(net, x, key):
        keys = iter(split(key, 4))
        for i, layer in enumerate(net.q.layers):
            w, b = layer.weight, layer.bias
            if noisy:
                out, into = (
                    z.sign() * z.abs().sqrt() for z in (normal(next(keys), n) for n in w.shape)
                )
                sigma = net.sigma.q.layers[i]
                w, b = w + sigma.weight * torch.outer(out, into), b + sigma.bias * out
            x = f.linear(x.tanh() if i else x, w, b)
        z = x.reshape(ROWS, -1, atoms)
        return z[:, :1] + z[:, 1:] - z[:, 1:].mean(1, keepdim=True) if dueling else z

    def expected(z):
        return z[..., 0] if atoms == 1 else z.softmax(-1) @ support

    def project(t, probabilities):
        """Algorithm 1 of Bellemare et al. (2017)."""
        mass = torch.zeros(ROWS, atoms).double()
        for i, j in np.ndindex(ROWS, atoms):
            b = (
                ((t.reward[i] + t.discount[i] * support[j]).clamp(-2, 2).item() + 2)
                * (atoms - 1)
                / 4
            )
            mass[i, math.floor(b)] += probabilities[i, j] * (1 - b % 1)
            mass[i, math.ceil(b)] += probabilities[i, j] * (b % 1)
        return mass

    def update(t, step):
        keys = split(step, 3)
        with torch.no_grad():
            rated = q(target, t.next_observation, keys[1])
            best = expected(q(m, t.next_observation, keys[2]) if double else rated).argmax(1)
        z, later = q(m, t.observation, keys[0])[rows, t.action], rated[rows, best]
        if atoms == 1:
            wanted = t.reward + t.discount * later[:, 0]
            each, error = f.huber_loss(z[:, 0], wanted, reduction="none"), (z[:, 0] - wanted).abs()
        else:
            each = error = f.cross_entropy(z, project(t, later.softmax(1)), reduction="none")
        loss = (t.weight * each).mean()
        descend(adam, loss, 0.7)
        if step % 2 == 1:
            target.load_state_dict(m.state_dict())
        return {"loss": loss, "error": error}

    record(name, m, transitions(torch.randint(3, (ROWS,))), update)


def actor_critic(name, continuous):
    m = nn.ModuleDict({"actor": Mlp(SEEN, 2), "critic": Mlp(SEEN, 1)})
    if continuous:
        m.log_std = nn.Parameter(torch.tensor([0.2, -0.3]))
    m.double()
    is_ppo = name.startswith("ppo")
    optimizer = (torch.optim.Adam if is_ppo else torch.optim.RMSprop)(m.parameters(), LR, eps=1e-5)

    def update(t, _):
        out = m.actor(t.observation)
        if continuous:
            pi = torch.distributions.Independent(Normal(out, m.log_std.exp()), 1)
        else:
            pi = Categorical(logits=out)
        if is_ppo:
            a = (t.advantage - t.advantage.mean()) / (t.advantage.std() + 1e-8)
            ratio = (pi.log_prob(t.sample) - t.log_prob).exp()
            gain = torch.min(ratio * a, ratio.clamp(0.8, 1.2) * a)
        else:
            gain = t.advantage * pi.log_prob(t.sample)
        error = f.mse_loss(m.critic(t.observation)[:, 0], getattr(t, "return"))
        loss = -gain.mean() + 0.5 * error - 0.1 * pi.entropy().mean()
        descend(optimizer, loss, 0.5)
        return {"loss": loss}

    batch = {
        "observation": torch.randn(ROWS, SEEN),
        "sample": torch.randn(ROWS, 2) if continuous else torch.randint(2, (ROWS,)),
        "log_prob": torch.randn(ROWS) * 0.3 - (2.5 if continuous else 0.7),
        "advantage": torch.randn(ROWS),
        "return": torch.randn(ROWS),
    }
    record(name, m, batch, update)


def off_policy(name):
    critics = nn.ModuleList(Mlp(SEEN + 2, 1) for _ in range(1 if name == "ddpg" else 2))
    m = nn.ModuleDict({"actor": Mlp(SEEN, 4 if name == "sac" else 2), "critic": critics})
    if name == "sac":
        m.log_temperature = nn.Parameter(torch.tensor(-1.0))
        alpha_adam = torch.optim.Adam([m.log_temperature], LR)
    target = copy.deepcopy(m.double())
    actor_adam, critic_adam = (
        torch.optim.Adam(net.parameters(), LR) for net in (m.actor, m.critic)
    )

    def q(net, x, action):
        return torch.stack([critic(x, action)[:, 0] for critic in net.critic])

    def fit_critics(t, later, scale=1):
        action = (t.action - LOW) / (HIGH - LOW) * 2 - 1
        errors = q(m, t.observation, action) - (t.reward + t.discount * later.detach())
        loss = scale * (t.weight * errors**2).mean(1).sum()
        descend(critic_adam, loss)
        return {"loss": loss, "error": errors.abs().mean(0)}

    def deterministic(t, step):
        action = target.actor(t.next_observation).tanh()
        if name == "td3":
            action = (action + (normal(step, ROWS, 2) * 0.6).clamp(-0.5, 0.5)).clamp(-1, 1)
        outputs = fit_critics(t, q(target, t.next_observation, action).amin(0))
        if name == "ddpg" or step % 2 == 1:
            descend(actor_adam, -q(m, t.observation, m.actor(t.observation).tanh())[0].mean())
            soften(target, m)
        return outputs

    def draw(x, key):
        mean, log_std = m.actor(x).chunk(2, 1)
        u = mean + log_std.exp() * normal(key, ROWS, 2)
        return u.tanh(), (Normal(mean, log_std.exp()).log_prob(u) - (1 - u.tanh() ** 2).log()).sum(
            1
        )

    def soft(t, step):
        keys, alpha = split(step, 2), m.log_temperature.exp().item()
        action, log_prob = draw(t.observation, keys[0])
        descend(alpha_adam, -m.log_temperature * (log_prob.detach() - 2).mean())
        following, its_log_prob = draw(t.next_observation, keys[1])
        later = q(target, t.next_observation, following).amin(0) - alpha * its_log_prob
        outputs = fit_critics(t, later, 0.5)
        descend(actor_adam, (alpha * log_prob - q(m, t.observation, action).amin(0)).mean())
        soften(target, m)
        return outputs

    batch = transitions(LOW + (HIGH - LOW) * torch.rand(ROWS, 2))
    record(name, m, batch, soft if name == "sac" else deterministic)


def distillation():
    nets = nn.ModuleDict({"target": Mlp(SEEN, 4), "predictor": Mlp(SEEN, 4)}).double()
    adam, errors = torch.optim.Adam(nets.predictor.parameters(), LR), []

    def update(t, _):
        x = t.next_observation
        z = (x - x.mean(0)) / (x.var(0, correction=0) + 1e-8).sqrt()
        error = (nets.predictor(z) - nets.target(z).detach()).square().mean(1)
        descend(adam, error.mean())
        errors.append(error.detach())
        return {"bonus": 0.01 * error / torch.cat(errors).mean()}

    batch = {"next_observation": 3 * torch.randn(ROWS, SEEN) + 1}
    record("distillation", nn.ModuleDict({"distillation": nets}), batch, update)


def feudal():
    """Two environments for seven steps, with goals of three; one terminates, one is truncated."""
    manager = nn.ModuleDict(
        {"gru": nn.GRU(2, 4), "goal": nn.Linear(4, 2), "value": nn.Linear(4, 1)}
    )
    nets = {"encoder": Mlp(SEEN, 2), "actor": Mlp(SEEN + 2, 2), "critic": Mlp(SEEN + 2, 1)}
    m = nn.ModuleDict(nets | {"manager": manager}).double()
    adam = torch.optim.Adam(m.parameters(), LR, eps=1e-5)
    ages = torch.tensor([[0, 1, 2, 0, 1, 0, 1], [2, 0, 1, 2, 0, 1, 2]]).T
    terminated, ended = torch.zeros(7, 2), torch.zeros(7, 2)
    terminated[4, 0] = ended[4, 0] = ended[3, 1] = 1

    def advantages(t, env, rewards, gamma, values, next_values):
        later, each = 0, []
        for i in reversed(range(7)):
            delta = rewards[i] + gamma * (1 - t.terminated[i, env]) * next_values[i] - values[i]
            later = delta + gamma * 0.95 * (1 - t.ended[i, env]) * later
            each.insert(0, later.detach())
        return torch.stack(each)

    def loss_of(t, env):
        x, next_x, goals = (
            t.observation[:, env],
            t.next_observation[:, env],
            t.next_memory[:, env, 4:6],
        )
        s, next_s = m.encoder(x), m.encoder(next_x).detach()
        change, h = next_s - s.detach(), t.memory[0, env, :4]
        values, next_values, next_goals, cosines = [], [], [], {}
        for i in range(7):
            thought = manager.gru(s[i : i + 1], h[None])[0][0]
            values.append(manager.value(thought)[0])
            if ages[i, env] == 0:
                h, last = thought, i
                while last < min(i + 2, 6) and not t.ended[last, env]:
                    last += 1
                cosines[i] = f.cosine_similarity(change[i : last + 1].sum(0), manager.goal(h), 0)
            ahead = manager.gru(next_s[i : i + 1], h[None])[0][0]
            next_values.append(manager.value(ahead)[0])
            next_goals.append(
                f.normalize(manager.goal(ahead), dim=0) if ages[i, env] == 2 else goals[i]
            )
            h = h * (1 - t.ended[i, env])
        values = torch.stack(values)
        gain = advantages(t, env, t.reward[:, env], 0.99, values, next_values)
        loss = -3 / 7 * sum(gain[i] * cosine for i, cosine in cosines.items())
        loss = loss + 0.5 * f.mse_loss(values, values.detach() + gain)

        v, next_v = m.critic(x, goals)[:, 0], m.critic(next_x, torch.stack(next_goals))[:, 0]
        a = advantages(
            t, env, t.reward[:, env] + 0.1 * f.cosine_similarity(change, goals), 0.9, v, next_v
        )
        pi = Categorical(logits=m.actor(x, goals))
        loss = loss - (a * pi.log_prob(t.sample[:, env])).mean() - 0.1 * pi.entropy().mean()
        return loss + 0.5 * f.mse_loss(v, v.detach() + a)

    def update(t, _):
        loss = (loss_of(t, 0) + loss_of(t, 1)) / 2
        descend(adam, loss, 0.5)
        return {"loss": loss}

    def memory():
        return torch.cat(
            [torch.randn(7, 2, 4), f.normalize(torch.randn(7, 2, 2), dim=2), ages[..., None]], 2
        )

    batch = {name: torch.randn(7, 2, SEEN) for name in ("observation", "next_observation")}
    batch |= {"memory": memory(), "next_memory": memory(), "sample": torch.randint(2, (7, 2))}
    batch |= {"reward": torch.randn(7, 2), "terminated": terminated, "ended": ended}
    record("feudal", m, batch, update)


def trajectory(name, environment, policy):
    env = gymnasium.make(environment)
    observation, _ = env.reset(seed=0)
    start, steps, is_over = np.array(env.unwrapped.state, float), [], False
    while not is_over:
        action = policy(observation, len(steps))
        observation, reward, terminated, truncated, _ = env.step(action)
        steps.append([*np.ravel(action), reward, terminated, truncated, *observation])
        is_over = terminated or truncated
    recorded[f"{name}:start"], recorded[f"{name}:steps"] = (
        torch.tensor(start),
        torch.tensor(steps).float(),
    )


dqn("dqn")
dqn("double_dueling", double=True, dueling=True)
dqn("c51", atoms=5)
dqn("rainbow", double=True, dueling=True, noisy=True, atoms=5)
for algorithm in "a2c", "ppo":
    actor_critic(algorithm, False)
    actor_critic(f"{algorithm}_continuous", True)
for algorithm in "ddpg", "td3", "sac":
    off_policy(algorithm)
distillation()
feudal()
trajectory("falling", "CartPole-v1", lambda _, step: int(step % 3 == 0))
# It leaves the track soon, since a balanced pole doubles any rounding error in ten steps.
trajectory("leaving", "CartPole-v1", lambda x, _: int(x[2] + 0.5 * x[3] > 0.15))
trajectory(
    "swinging", "Pendulum-v1", lambda x, step: np.float32([3 * np.sign(x[2]) * (step % 7 > 0)])
)
save_file(recorded, HERE / "recorded.safetensors")

"""Records what PyTorch gives for training_test.cpp. Run it with PyTorch, NumPy and safetensors."""

from collections import OrderedDict
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file

STEPS = 8
BATCH = 9


def main() -> None:
    here = Path(__file__).parent
    torch.manual_seed(0)
    net = torch.nn.Sequential(
        OrderedDict(hidden=torch.nn.Linear(7, 19), relu=torch.nn.ReLU(), out=torch.nn.Linear(19, 5))
    )
    save_file(net.state_dict(), here / "before.safetensors")

    x = torch.randn(STEPS, BATCH, 7)
    labels = torch.randint(5, (STEPS, BATCH))
    optimizer = torch.optim.AdamW(net.parameters(), lr=0.02)
    losses = []
    for step in range(STEPS):
        if step == STEPS // 2:
            optimizer.param_groups[0]["lr"] = 0.005
        optimizer.zero_grad()
        loss = torch.nn.functional.cross_entropy(net(x[step]), labels[step])
        loss.backward()
        optimizer.step()
        losses.append(loss.item())

    save_file(net.state_dict(), here / "after.safetensors")
    np.save(here / "x.npy", x.numpy())
    np.save(here / "labels.npy", labels.numpy())
    np.save(here / "losses.npy", np.array(losses, dtype=np.float32))


if __name__ == "__main__":
    main()

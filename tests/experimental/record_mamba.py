"""Records Transformers' MambaBlock, forward and backward, for mamba_test.cpp."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import MambaConfig
from transformers.models.mamba.modeling_mamba import MambaBlock

torch.manual_seed(0)
block = MambaBlock(MambaConfig(hidden_size=18, state_size=5), layer_idx=0).eval()
for parameter in block.parameters():
    torch.nn.init.normal_(parameter, std=0.3)
x, g = torch.randn(2, 9, 18, requires_grad=True), torch.randn(2, 9, 18)
y = block(x)
y.backward(g)

recorded = {"x": x, "g": g, "y": y, "d_x": x.grad}
for name, parameter in block.named_parameters():
    recorded |= {name: parameter, f"d_{name}": parameter.grad}
tensors = {name: value.detach().contiguous() for name, value in recorded.items()}
save_file(tensors, Path(__file__).with_name("mamba.safetensors"))

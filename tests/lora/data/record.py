"""Records what PEFT gives for LoRA on a linear layer, a tiny GPT-2 and a tiny Llama.

Each file holds the adapters under PEFT's names, an input `x`, the output `y`, a `seed` to weight it
by, the gradients of that weighted sum as `grad.NAME`, and the merged weights as `merged.NAME`.
The linear layer is also exported to ONNX.
"""

from collections import OrderedDict
from pathlib import Path

import peft
import torch
import transformers as hf
from safetensors.torch import save_file

HERE = Path(__file__).parent
TINY_MODELS = HERE / "../../frontend/import/data"


def record(name: str, base: torch.nn.Module, x: torch.Tensor, config: peft.LoraConfig) -> None:
    is_pretrained = isinstance(base, hf.PreTrainedModel)
    before = {key: value.clone() for key, value in base.state_dict().items()}
    saved = {} if is_pretrained else {f"model.{key}": value for key, value in before.items()}
    model = peft.get_peft_model(base, config).eval()
    adapters = {
        key.replace(".default", ""): value
        for key, value in model.named_parameters()
        if value.requires_grad
    }
    assert adapters.keys() == peft.get_peft_model_state_dict(model).keys()
    for key, value in adapters.items():
        if "lora_B" in key:
            value.data = torch.randn(value.shape) * 0.2

    y = model(x).logits if is_pretrained else model(x)
    seed = torch.randn(y.shape)
    (y * seed).sum().backward()
    saved |= {"x": x, "y": y, "seed": seed} | adapters
    saved |= {f"grad.{key}": value.grad for key, value in adapters.items()}
    for key, value in model.merge_and_unload().state_dict().items():
        if not torch.equal(value, before[key]):
            saved[f"merged.{key}"] = value
    save_file(
        {key: value.detach().contiguous() for key, value in saved.items()},
        HERE / f"{name}.safetensors",
    )


def tiny(name: str) -> torch.nn.Module:
    return hf.AutoModelForCausalLM.from_pretrained(TINY_MODELS / name, dtype=torch.float32)


def main() -> None:
    torch.manual_seed(0)
    linear = torch.nn.Sequential(OrderedDict(fc=torch.nn.Linear(7, 5)))
    torch.onnx.export(linear, (torch.zeros(8, 7),), HERE / "linear.onnx", dynamo=False)
    record("linear", linear, torch.randn(2, 4, 7), peft.LoraConfig(target_modules=["fc"]))
    tokens = torch.randint(48, (2, 9))
    layers = ["c_attn", "c_proj"]
    config = peft.LoraConfig(r=3, lora_alpha=5, target_modules=layers, fan_in_fan_out=True)
    record("gpt2", tiny("gpt2"), tokens, config)
    layers = ["q_proj", "v_proj", "1.mlp.down_proj"]
    record(
        "llama", tiny("llama"), tokens, peft.LoraConfig(r=2, lora_alpha=4, target_modules=layers)
    )


if __name__ == "__main__":
    main()

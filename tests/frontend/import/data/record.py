"""Saves tiny random models with Transformers, and records what it gives for them and for real ones.

Each tiny model's folder also gets `expected.safetensors`: its inputs, its outputs, and for a
decoder the greedy continuation. The real models are read from $INGOT_MODELS.
"""

import json
import os
import shutil
from pathlib import Path

import torch
import transformers as hf
from safetensors.torch import save_file

HERE = Path(__file__).parent
MODELS = Path(os.environ["INGOT_MODELS"])
SIZES = {
    "hidden_size": 16,
    "intermediate_size": 24,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
}
DECODER = SIZES | {"vocab_size": 48, "num_key_value_heads": 2, "max_position_embeddings": 64}
SCALED = {"rope_theta": 100.0, "factor": 4.0, "original_max_position_embeddings": 16}
PROMPTS = [
    "The capital of France is",
    "Once upon a time, in a village by the sea,",
    "def fibonacci(n):\n    ",
    "Crème brûlée is a dessert that",
    "Q: Why is the sky blue?\nA:",
]


def greedy(model: torch.nn.Module, ids: torch.Tensor, count: int) -> torch.Tensor:
    return model.generate(ids, do_sample=False, max_new_tokens=count, eos_token_id=None)[0]


def tiny(
    name: str,
    kind: type,
    config: hf.PreTrainedConfig,
    stored: torch.dtype = torch.float32,
    shard: str = "1GB",
    **inputs: torch.Tensor,
) -> None:
    model = kind(config).eval()
    for key, value in model.state_dict().items():
        if value.is_floating_point():
            noise = torch.randn(value.shape) * 0.3
            value.copy_(noise.abs() + 0.5 if "norm" in key.lower() and "bias" not in key else noise)
    shutil.rmtree(HERE / name, ignore_errors=True)
    model.to(stored).save_pretrained(HERE / name, max_shard_size=shard)
    model = kind.from_pretrained(HERE / name, dtype=torch.float32)
    inputs = inputs or {"input_ids": torch.randint(48, (1, 21))}
    outputs = {key: y.contiguous() for key, y in model(**inputs).items() if torch.is_tensor(y)}
    if model.can_generate():
        outputs["greedy"] = greedy(model, inputs["input_ids"], 24).int()
    save_file(inputs | outputs, HERE / name / "expected.safetensors")


def tiny_models() -> None:
    gpt2 = hf.GPT2Config(vocab_size=48, n_positions=64, n_embd=16, n_layer=2, n_head=4, n_inner=24)
    gpt2.bos_token_id = gpt2.eos_token_id = 0
    tiny("gpt2", hf.GPT2LMHeadModel, gpt2)
    rope = {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0} | SCALED
    llama = hf.LlamaConfig(**DECODER, rope_parameters=rope, attention_bias=True, mlp_bias=True)
    tiny("llama", hf.LlamaForCausalLM, llama, torch.bfloat16, "6KB")
    mistral = hf.MistralConfig(**DECODER, sliding_window=7, head_dim=6)
    tiny("mistral", hf.MistralForCausalLM, mistral, torch.float16)
    windows = {"use_sliding_window": True, "sliding_window": 5, "max_window_layers": 1}
    tiny("qwen2", hf.Qwen2ForCausalLM, hf.Qwen2Config(**DECODER, **windows))
    yarn = {"rope_parameters": {"rope_type": "yarn"} | SCALED, "tie_word_embeddings": True}
    tiny("qwen3", hf.Qwen3ForCausalLM, hf.Qwen3Config(**DECODER, **yarn, head_dim=8))

    ids = torch.randint(48, (2, 9))
    mask = (torch.arange(9) < torch.tensor([[9], [5]])).long()
    text = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids % 2}
    for head in "Model", "ForMaskedLM", "ForSequenceClassification", "ForTokenClassification":
        bert = hf.BertConfig(**SIZES, vocab_size=48, max_position_embeddings=16, num_labels=3)
        tiny(f"bert_{head}", getattr(hf, f"Bert{head}"), bert, torch.float16, **text)

    images = torch.randn(2, 3, 12, 8)
    for head in "Model", "ForImageClassification":
        vit = hf.ViTConfig(**SIZES, image_size=(12, 8), patch_size=4, num_labels=3)
        tiny(f"vit_{head}", getattr(hf, f"ViT{head}"), vit, torch.float16, pixel_values=images)
    images = torch.randn(1, 3, 33, 20)
    for head, layer in ("Model", "basic"), ("ForImageClassification", "bottleneck"):
        sizes = {"embedding_size": 4, "hidden_sizes": [8, 12], "depths": [1, 2], "num_labels": 3}
        resnet = hf.ResNetConfig(**sizes, layer_type=layer)
        tiny(f"resnet_{head}", getattr(hf, f"ResNet{head}"), resnet, pixel_values=images)


def excerpt(output: torch.Tensor) -> dict:
    """About 500 elements at an even distance, which is odd so as to visit all columns."""
    values = output.flatten()
    step = len(values) // 500 | 1
    kept = [float(f"{value:.6g}") for value in values[::step]]
    return {"largest": values.abs().max().item(), "step": step, "values": kept}


def real_models() -> None:
    record = {}
    for name in "openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct":
        model = hf.AutoModelForCausalLM.from_pretrained(MODELS / name, dtype=torch.float32)
        tokenizer = hf.AutoTokenizer.from_pretrained(MODELS / name)
        runs = []
        for prompt in PROMPTS:
            ids = tokenizer(prompt, return_tensors="pt").input_ids
            tokens = greedy(model, ids, 64)[ids.shape[1] :]
            text = tokenizer.decode(tokens, skip_special_tokens=True)
            runs.append({"prompt": prompt, "tokens": tokens.tolist(), "text": text})
        outputs = {"logits": excerpt(model(ids).logits)}
        record[name] = {"inputs": {"input_ids": ids.tolist()}, "outputs": outputs, "greedy": runs}

    name = "sentence-transformers/all-MiniLM-L6-v2"
    text = hf.AutoTokenizer.from_pretrained(MODELS / name)(PROMPTS, padding=True)
    model = hf.AutoModel.from_pretrained(MODELS / name)
    outputs = model(**{key: torch.tensor(value) for key, value in text.items()})
    record[name] = {"inputs": dict(text), "outputs": {k: excerpt(y) for k, y in outputs.items()}}

    waves = torch.arange(3 * 224 * 224, dtype=torch.float64).mul(0.01).sin().float()
    for name in "google/vit-base-patch16-224", "microsoft/resnet-50":
        model = hf.AutoModelForImageClassification.from_pretrained(MODELS / name)
        record[name] = {"outputs": {"logits": excerpt(model(waves.view(1, 3, 224, 224)).logits)}}
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in record.items()]
    (HERE / "real.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


torch.manual_seed(0)
torch.set_grad_enabled(False)
tiny_models()
real_models()

"""Makes tiny GGUF files with llama.cpp's converter, and records what they should give.

Put llama.cpp's source and its gguf-py on $PYTHONPATH, and `llama-tokenize` on $PATH. A model's
logits come from Transformers, and its weights are ones that every format here holds exactly. A
tokenizer's file has a model of next to no size, and its ids come from llama.cpp.
"""

import json
import subprocess
import tempfile
import unicodedata
from pathlib import Path

import gguf
import numpy as np
import torch
import transformers as hf
from conversion import get_model_class
from safetensors.torch import save_file

FOLDER = Path(__file__).parent / "gguf"
TEXT_DATA = Path(__file__).parents[3] / "runtime" / "text" / "data"
DECODER = {
    "vocab_size": 48,
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 64,
}
SCALED = {"rope_theta": 100.0, "factor": 4.0, "original_max_position_embeddings": 16}
IDS = torch.arange(21)[None] * 7 % 48


def record_model(name: str, model: hf.PreTrainedModel, *kinds: str) -> dict[str, torch.Tensor]:
    for key, value in model.named_parameters():
        codes = torch.randint(-100, 101, value.shape)
        if value.ndim == 2:  # a block along either axis then has the scale 1/256
            codes[(torch.arange(len(codes))[:, None] + torch.arange(codes.shape[1])) % 32 == 0] = (
                127
            )
        value.copy_(codes / 256 + (1 if "norm" in key else 0))
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        converter = get_model_class(type(model).__name__)
        converter.set_vocab = lambda self: self.gguf_writer.add_tokenizer_model("none")
        for kind in kinds:
            file_type = gguf.LlamaFileType[("ALL_" if kind == "F32" else "MOSTLY_") + kind]
            file = FOLDER / f"{name}_{kind.lower()}.gguf"
            converter(Path(folder), file_type, file, model_name=name).write()
    return {name: model.eval()(IDS).logits.contiguous()}


def record_models() -> None:
    rope = {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0} | SCALED
    llama = hf.LlamaConfig(**DECODER, rope_parameters=rope, attention_bias=True)
    linear = {"rope_parameters": {"rope_type": "linear", "rope_theta": 100.0, "factor": 2.0}}
    yarn = {"rope_parameters": {"rope_type": "yarn"} | SCALED, "tie_word_embeddings": True}
    gpt2 = hf.GPT2Config(vocab_size=48, n_positions=64, n_embd=32, n_layer=1, n_head=4)
    gpt2.n_ctx = 64
    logits = {"input_ids": IDS}
    logits |= record_model("llama", hf.LlamaForCausalLM(llama), "Q8_0")
    logits |= record_model(
        "qwen2", hf.Qwen2ForCausalLM(hf.Qwen2Config(**DECODER, **linear)), "BF16"
    )
    qwen3 = hf.Qwen3Config(**DECODER, **yarn, head_dim=16)
    logits |= record_model("qwen3", hf.Qwen3ForCausalLM(qwen3), "F16")
    logits |= record_model("gpt2", hf.GPT2LMHeadModel(gpt2), "F16", "Q8_0")
    save_file(logits, FOLDER / "logits.safetensors")


def write_tokenizer(file: Path, source: str, rules: str | None) -> None:
    given = json.loads((TEXT_DATA / f"{source}.json").read_text())
    added = {token["content"]: token for token in given["added_tokens"]}
    ids = given["model"]["vocab"] | {text: token["id"] for text, token in added.items()}
    tokens = sorted(ids, key=ids.get)

    def kind(text: str) -> gguf.TokenType:
        if text in added:
            return gguf.TokenType["CONTROL" if added[text]["special"] else "USER_DEFINED"]
        return gguf.TokenType["BYTE" if not rules and text.startswith("<0x") else "NORMAL"]

    writer = gguf.GGUFWriter(file, "llama")
    writer.add_context_length(8)
    writer.add_embedding_length(2)
    writer.add_feed_forward_length(2)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("gpt2" if rules else "llama")
    writer.add_token_list(tokens)
    writer.add_token_types([kind(text) for text in tokens])
    if rules:
        writer.add_tokenizer_pre(rules)
        writer.add_token_merges(
            [
                " ".join(pair) if isinstance(pair, list) else pair
                for pair in given["model"]["merges"]
            ]
        )
        writer.add_bos_token_id(min(ids[text] for text in added))
        writer.add_eos_token_id(max(ids[text] for text in added))
    else:
        writer.add_token_scores([-float(index) for index in range(len(tokens))])
    writer.add_tensor("token_embd.weight", np.ones((len(tokens), 2), np.float16))
    for name in "output_norm", "blk.0.attn_norm", "blk.0.ffn_norm":
        writer.add_tensor(f"{name}.weight", np.ones(2, np.float32))
    for name in "attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down":
        writer.add_tensor(f"blk.0.{name}.weight", np.ones((2, 2), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def record_tokenizers() -> None:
    lines = json.loads((TEXT_DATA / "lines.json").read_text())[10:90]
    record = []
    for name, source, rules in [
        ("pieces", "llama2", None),
        ("llama-bpe", "llama3", "llama-bpe"),
        ("tekken", "llama3", "tekken"),
        ("qwen2", "qwen", "qwen2"),
        ("smollm", "smollm2", "smollm"),
        ("gpt-2", "gpt2", "gpt-2"),
        ("default", "gpt2", "default"),
    ]:
        file = FOLDER / f"tokenizer_{name}.gguf"
        write_tokenizer(file, source, rules)
        command = ["llama-tokenize", "-m", file, "--stdin", "--ids", "--no-escape", "--log-disable"]
        ids = [json.loads(subprocess.check_output(command, input=line.encode())) for line in lines]
        if rules == "tekken":  # llama.cpp only approximates its rules around combining marks
            for index, line in enumerate(lines):
                if any(unicodedata.category(character)[0] == "M" for character in line):
                    ids[index] = None
        record.append(f'"{name}": {json.dumps(ids, separators=(",", ":"))}')
    (FOLDER / "ids.json").write_text("{\n" + ",\n".join(record) + "\n}\n")


FOLDER.mkdir(exist_ok=True)
torch.manual_seed(0)
torch.set_grad_enabled(False)
record_models()
record_tokenizers()

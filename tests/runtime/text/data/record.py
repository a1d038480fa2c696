"""Records what the `tokenizers` and `transformers` packages give, for the text library's tests.

Run it in an environment that has both, with INGOT_MODELS set to the folder of the real models. The
tests themselves need neither package. The package's trainers break some ties at random, so a small
tokenizer is trained only if its file is missing.
"""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from architectures import ARCHITECTURES, as_json, byte_level
from chats import CONVERSATIONS, TEMPLATES
from tokenizers import Tokenizer, pre_tokenizers
from transformers import AutoTokenizer
from variations import variations
from varied_lines import varied_lines

Json = dict[str, Any]
HERE = Path(__file__).parent
MODELS = Path(os.environ["INGOT_MODELS"])
REAL_MODELS = {
    "RealGpt2": "openai-community/gpt2",
    "RealSmolLm2": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "RealMiniLm": "sentence-transformers/all-MiniLM-L6-v2",
}
LINES = varied_lines(2000, seed=1)


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write_list(name: str, items: Iterable[object]) -> None:
    text = "[\n" + ",\n".join(map(compact, items)) + "\n]\n"
    (HERE / name).write_text(text, encoding="utf-8")


def patched(value: object, patch: Json) -> Json:
    result = dict(value) if isinstance(value, dict) else {}
    for key, change in patch.items():
        if change is None:
            result.pop(key, None)
        else:
            result[key] = patched(result.get(key), change) if isinstance(change, dict) else change
    return result


def reports(source: Json) -> list[str]:
    """All that is compared for each line. agreement_test.cpp writes the same text."""
    limited, whole, plain = (Tokenizer.from_str(json.dumps(source)) for _ in range(3))
    for tokenizer in (whole, plain):
        tokenizer.no_truncation()
        tokenizer.no_padding()
    plain.encode_special_tokens = True

    def numbers(*lists: list[int]) -> str:
        return "".join("".join(f"{number} " for number in values) + "|" for values in lists)

    def report(line: str, previous: str) -> str:
        ids = whole.encode(line).ids
        bare = plain.encode(line, previous, add_special_tokens=False)
        text = numbers(ids, bare.ids, bare.type_ids)
        try:
            pair = limited.encode(line, previous)
            text += numbers(pair.ids, pair.type_ids, pair.attention_mask)
        except Exception as error:  # the package has no type of its own
            if "Truncation error" not in str(error):
                raise
            text += "no room|"
        scrambled = ids[::-2]
        texts = (whole.decode(ids), whole.decode(ids, False), whole.decode(scrambled))
        return text + "|".join(texts)

    return [report(line, LINES[index - 1]) for index, line in enumerate(LINES)]


def digests(source: Json, block: int) -> Json:
    texts = reports(source)
    blocks = ("".join(texts[start : start + block]) for start in range(0, len(texts), block))
    return {
        "block": block,
        "digests": "".join(f"{zlib.crc32(text.encode()) & 0xFFFFFF:06x}" for text in blocks),
    }


def record_tokenizers() -> None:
    corpus = varied_lines(3000, seed=2)
    cases, sources = [], {}
    for train in ARCHITECTURES:
        name = train.__name__
        path = HERE / f"{name}.json"
        if not path.exists():
            path.write_text(compact(train(corpus)) + "\n", encoding="utf-8")
        sources[name] = json.loads(path.read_bytes())
        cases.append({"name": name, "file": path.name, **digests(sources[name], 1)})
    for name, base, patch in variations():
        recorded = digests(patched(sources[base], patch), 100)
        cases.append({"name": name, "file": f"{base}.json", "patch": patch, **recorded})
    for name, model in REAL_MODELS.items():
        source = json.loads((MODELS / model / "tokenizer.json").read_bytes())
        cases.append({"name": name, "model": model, **digests(source, 1)})
    write_list("agreement.json", cases)


def chat_ids(folder: Path, date: str | None) -> list[object]:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    settings: Json = {"date_string": date} if date else {}
    return [
        tokenizer.apply_chat_template(
            [{"role": role, "content": content} for role, content in conversation],
            add_generation_prompt=True,
            return_dict=False,
            **settings,
        )
        for conversation in CONVERSATIONS
    ]


def record_chats() -> None:
    cases: list[Json] = []
    for name, (base, template, date) in TEMPLATES.items():
        bos = "<|begin_of_text|>" if base == "llama3" else "<|endoftext|>"
        config = {"bos_token": bos, "chat_template": template}
        case = {"name": name, "file": f"{base}.json", "config": config, "date": date or ""}
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(HERE / f"{base}.json", Path(folder, "tokenizer.json"))
            Path(folder, "tokenizer_config.json").write_text(json.dumps(config))
            cases.append({**case, "ids": chat_ids(Path(folder), date)})
    model = REAL_MODELS["RealSmolLm2"]
    cases.append({"name": "RealSmolLm2", "model": model, "ids": chat_ids(MODELS / model, None)})
    write_list("chats.json", cases)
    write_list("conversations.json", CONVERSATIONS)


def record_training() -> None:
    """Leaves out the lines with the special token, whose letters the package would learn from."""
    corpus = [line for line in LINES if "<|endoftext|>" not in line]
    splitter = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trained = as_json(byte_level(corpus, splitter, ["<|endoftext|>"]))
    case = {"name": "Trained", "merges": trained["model"]["merges"], **digests(trained, 100)}
    write_list("training.json", [case])


if __name__ == "__main__":
    write_list("lines.json", LINES)
    record_tokenizers()
    record_chats()
    record_training()

"""Runs one fuzzer, from seeds that are made of the tests' small files."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[1]


def files(*patterns: str) -> Iterator[bytes]:
    for pattern in patterns:
        yield from (path.read_bytes() for path in sorted(TESTS.glob(pattern)))


def safetensors_seeds() -> Iterator[bytes]:
    yield from (seed for seed in files("**/*.safetensors") if len(seed) <= 4096)
    header = (
        rb'{"__metadata__":{"ingot_weights_version":"1","ingot_storage.\u00e9\ud83d\ude00":"q8_0"},'
        rb'"\u00e9\ud83d\ude00":{"dtype":"U8","shape":[2],"data_offsets":[0,2],"x":[{"y":-1.5e3}]}}'
    )
    yield len(header).to_bytes(8, "little") + header + b"ab"


def csv_seeds() -> Iterator[bytes]:
    for text in (
        "a,b,kind\n1.5,-2000,thé\n0.25,4,café\n",
        "\ufeffa;b;kind\r\n1,5;-2.000;thé\r\n0,25;4;café\r\n",
        ',a,,b,kind,,\n0,"1,5",,"-2e3","t""h\né",,\n1,.25,,+4,café,,\n',
        ' a | b | Kind \n 1.5 |\u22122\u202f000| "thé" \n0.25\u00a0|4|café \n',
        "sep=:\na:b:kind\n1.5:2:x\n\ufeffa:b:kind\n0.25:4:y\n",
        '"Tea", 2024\t\t\n\na\tb\tkind\n15%\ttrue\tx\nnan\tinf\ty\n',
    ):
        yield b"@" + text.encode()
        yield b"P" + text.encode()
        yield b"@" + text.encode("utf-16")
        yield b"@" + text.encode("cp1252", "ignore")


def merged(value: Any, patch: Any) -> Any:
    """A JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    old = value if isinstance(value, dict) else {}
    return old | {key: merged(old.get(key), change) for key, change in patch.items()}


def tokenizer_seeds() -> Iterator[bytes]:
    """Each recorded pipeline, with so few tokens that mutations reach its options."""
    data = TESTS / "runtime/text/data"
    text = " The thé's 12 中\n<s>[MASK]"
    for cases in ("agreement.json", "chats.json"):
        for case in json.loads((data / cases).read_bytes()):
            if "file" not in case:
                continue
            tokenizer = merged(
                json.loads((data / case["file"]).read_bytes()), case.get("patch", {})
            )
            model = tokenizer["model"]
            kept = {*"Thes12Ġ▁Ã©é", "<0x0A>", "<0xE4>", "<0xB8>", "<0xAD>", "##e", "##h"}
            kept |= {token["content"] for token in tokenizer["added_tokens"]}
            merges = []
            for merge in model.get("merges", []):
                pair = merge.split(" ") if isinstance(merge, str) else merge
                if kept.issuperset(pair) and "".join(pair) in model["vocab"]:
                    kept.add("".join(pair))
                    merges.append(merge)
            tokens = [token for token in model["vocab"] if token in kept]
            model["vocab"] = {token: number for number, token in enumerate(tokens)}
            for token in tokenizer["added_tokens"]:
                if token["content"] not in tokens:
                    tokens.append(token["content"])
                token["id"] = tokens.index(token["content"])
            if "merges" in model:
                model["merges"] = merges
            parts = [
                json.dumps(part, ensure_ascii=False, separators=(",", ":"))
                for part in (case.get("config", {}), tokenizer)
            ]
            yield "\0".join([text, *parts]).encode()


def onnx_seeds() -> Iterator[bytes]:
    archives = sorted(TESTS.glob("frontend/import/onnx/*.tar.xz"))
    archives += filter(Path.exists, map(Path, os.environ.get("INGOT_ONNX_CASES", "").split(":")))
    for path in filter(Path.is_file, archives):
        with tarfile.open(path) as archive:
            for member in archive:
                is_small_model = member.name.endswith(".onnx") and member.size <= 6000
                if is_small_model and (file := archive.extractfile(member)):
                    yield file.read()


SEEDS: dict[str, Callable[[], Iterable[bytes]]] = {
    "safetensors": safetensors_seeds,
    "npy": lambda: files("runtime/data/*.np[yz]"),
    "idx": lambda: files("runtime/train/data/*.idx*", "runtime/data/counting*.npy"),
    "csv": csv_seeds,
    "tokenizer": tokenizer_seeds,
    "gguf": lambda: files("frontend/import/data/gguf/[!t]*.gguf"),
    "onnx": onnx_seeds,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=SEEDS)
    parser.add_argument("program", type=Path)
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--runs", type=int, help="so many inputs, from a fixed seed")
    length.add_argument("--seconds", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the corpus and the faults")
    options, libfuzzer_flags = parser.parse_known_args()

    with tempfile.TemporaryDirectory() as scratch:
        kept = (options.keep or Path(scratch)).resolve()
        corpus, seeds = kept / "corpus", Path(scratch, "seeds")
        corpus.mkdir(parents=True, exist_ok=True)
        seeds.mkdir()
        for number, seed in enumerate(SEEDS[options.target]()):
            (seeds / f"{number:04}").write_bytes(seed)
        flags = ["-print_final_stats=1", "-print_funcs=0", f"-artifact_prefix={kept}/"]
        if options.runs:
            # Nothing that follows the clock or addresses may steer it.
            flags += [f"-runs={options.runs}", "-seed=1", "-keep_seed=1", "-reload=0", "-use_cmp=0"]
        else:
            flags += [f"-max_total_time={options.seconds}", "-timeout=25"]
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        command = [options.program.resolve(), *flags, *libfuzzer_flags, corpus, seeds]
        environment = {"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ}
        return subprocess.run(command, cwd=scratch, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

"""Usage: record.py BUILD_FOLDER

Adds a folder for each format version that has none, made by the build's own programs. It never
rewrites one: what a release wrote has to keep working as it is.
"""

import ctypes
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(sys.argv[1]).resolve()
HEADERS = sorted((ROOT / "runtime/include/ingot").glob("*.h"))
C_HEADERS = [header for header in HEADERS if 'extern "C"' in header.read_text()]


def run(*command: str | Path) -> str:
    """In this folder, so that no other path gets into what is recorded."""
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout


def ingot(*arguments: str | Path) -> str:
    return run(BUILD / "bin/ingot", *arguments)


def version(file: str, pattern: str) -> str:
    return re.findall(pattern, (ROOT / file).read_text())[0]


def graph(folder: Path, scratch: Path) -> None:
    (folder / "kept.mlir").write_text(ingot("ir", "kept.cpp", "--locations"))
    text = ingot("ir", "every_op.cpp")
    definitions = (BUILD / "generated/dialects/graph").glob("*.inc")
    ops = {op for f in definitions for op in re.findall(r'Literal\("(graph\.\w+)"', f.read_text())}
    if missing := ops - set(re.findall(r"graph\.\w+", text)):
        sys.exit(f"every_op.cpp lacks {sorted(missing)}")
    (folder / "every_op.mlir").write_text(text)
    ingot("compile", "every_op.cpp", "--entry", "main", "-o", scratch)
    ingot("run", scratch, "--output-dir", folder)


def abi(folder: Path, scratch: Path) -> None:
    def code(target: str, stage: str) -> str:
        return ingot("ir", "kept.cpp", "--embed-weights", "--target", target, "--stage", stage)

    (folder / "x86_64.s").write_text(code("x86-64-v2", "asm"))
    (folder / "aarch64.s").write_text(code("aarch64", "asm"))
    (folder / "x86_64-opencl.ll").write_text(code("opencl", "llvm"))
    ingot("compile", "kept.cpp", "--embed-weights", "--target", "x86-64-v2", "-o", scratch)
    shutil.copy(scratch / "kept.h", folder / "kept.h.inc")


def weights(folder: Path, scratch: Path) -> None:
    ingot("compile", "kept.cpp", "-o", scratch)
    shutil.copy(scratch / "weights.safetensors", folder)


def checkpoint(folder: Path, scratch: Path) -> None:
    """In the middle of an epoch."""
    ingot("compile", "kept.cpp", "-o", scratch)
    data = ["--csv", "rows.csv", "--column", "x=*", "--batch-size", "2"]
    ingot("train", scratch, *data, "--steps", "4", "-o", scratch / "run")
    shutil.copy(scratch / "run/checkpoint.safetensors", folder)


def agent(folder: Path, scratch: Path) -> None:
    """After 50 steps, and after 10 more with new environments."""
    (folder / "agent.mlir").write_text(ingot("ir", "agent.cpp"))
    ingot("compile", "agent.cpp", "--embed-weights", "-o", scratch)
    api = ctypes.CDLL(str(BUILD / "lib/libingot_rl.so"))
    api.ingot_library_artifact.restype = api.ingot_cartpole.restype = ctypes.c_void_p

    def create(function: str, *arguments: object) -> ctypes.c_void_p:
        made = ctypes.c_void_p()
        if getattr(api, function)(*arguments, ctypes.byref(made)) != 0:
            sys.exit(f"{function} failed")
        return made

    artifact = api.ingot_library_artifact(create("ingot_library_open", bytes(scratch)))
    values = create("ingot_weights_create", ctypes.c_void_p(artifact), None)
    learner = create("ingot_agent_create", create("ingot_context_create", values, None), None)
    for name, steps in ("saved", 50), ("later", 10):
        counts = ctypes.c_int64(1), ctypes.c_uint64(0)
        envs = create("ingot_envs_create", ctypes.c_void_p(api.ingot_cartpole()), *counts)
        api.ingot_agent_train(learner, envs, ctypes.c_int64(steps))
        api.ingot_agent_save(learner, bytes(folder / f"{name}.safetensors"))


def c_api(folder: Path, scratch: Path) -> None:
    """Each function's declaration, each field's place and each constant, on a 64-bit machine."""
    text = re.sub(r"/\*.*?\*/", "", "".join(h.read_text() for h in C_HEADERS), flags=re.S)
    facts = re.findall(r"\b(INGOT_\w+) = \d", text) + re.findall(r"define (INGOT_\w+) \d", text)
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, flags=re.S):
        for field in re.findall(r"(\w+)(?:\[\w+\])?;", body):
            facts += [f"offsetof({struct}, {field})", f"FIELD_BYTES({struct}, {field})"]
    preamble = "".join(f"#include <ingot/{h.name}>\n" for h in C_HEADERS)
    preamble += "\n#define FIELD_BYTES(type, field) sizeof(((type*)0)->field)\n\n"
    prints = "".join(f'printf("%ld\\n", (long)({fact}));' for fact in facts)
    (scratch / "facts.c").write_text(f"{preamble}#include <stdio.h>\nint main() {{{prints}}}")
    run("cc", "-I", BUILD / "include", scratch / "facts.c", "-o", scratch / "facts")
    values = run(scratch / "facts").split()

    functions = [" ".join(f.split()) for f in re.findall(r"^INGOT_API (.*?;)", text, re.S | re.M)]
    names = [re.findall(r"(\w+)\(", function)[0] for function in functions]
    lines = [f'_Static_assert({f} == {v}, "");' for f, v in zip(facts, values, strict=True)]
    lines += [*functions, "void (*const released_functions[])(void) = {"]
    lines += [*(f"  (void (*)(void)){name}," for name in names), "};\n"]
    body = "\n".join(lines)
    check = "(readability-redundant-declaration)"
    body = f"/* NOLINTBEGIN{check} */\n{body}/* NOLINTEND{check} */\n"
    (folder / "surface.inc").write_text(preamble + body)


FORMATS: dict[Callable[[Path, Path], None], str] = {
    graph: version("dialects/graph/graph.h", r"format_version = (\d+)"),
    abi: version("runtime/core/abi.h", r"INGOT_ABI_VERSION (\d+)"),
    weights: version("runtime/files/safetensors.h", r"INGOT_WEIGHTS_VERSION = (\d+)"),
    checkpoint: version("runtime/train/trainer/checkpoint.cpp", r"checkpoint_version = (\d+)"),
    agent: version("runtime/rl/agent.cpp", r"agent_version = (\d+)"),
    c_api: version("CMakeLists.txt", r"project\(Ingot VERSION (\d+\.\d+)"),
}

for record, number in FORMATS.items():
    destination = HERE / f"{record.__name__}-{number}"
    if not destination.exists():
        with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as work:
            record(Path(made), Path(work))
            shutil.copytree(made, destination)

"""Compiles and runs every ```cpp block of the README and the docs.

Each block is a whole file. One with `main` is built against libingot and has to exit with 0; any
other is a model for `ingot compile`. A ```text block that directly follows a program is what it
has to print. A ```c block that starts with `// NAME.c` is that file, for the page's examples.
The tutorial is left to follow_tutorial.py.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BLOCK = re.compile(
    r"^ *```(?:cpp|c\+\+)\n(?P<code>.*?)^ *```$(?:\s*^```text\n(?P<output>.*?)^```$)?",
    re.DOTALL | re.MULTILINE,
)
C_FILE = re.compile(r"^```c\n// (\w+\.c)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
COMMON_INCLUDE = "#include <ingot/ingot.h>\n"


@dataclass(frozen=True)
class Example:
    place: str
    code: str
    output: str | None
    files: dict[str, str]


def find_examples(root: Path) -> Iterator[Example]:
    for page in [*root.glob("README.md"), *sorted(root.glob("docs/**/*.md"))]:
        if page.name == "tutorial.md":
            continue
        text = page.read_text(encoding="utf-8")
        files = dict(C_FILE.findall(text))
        for block in BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            yield Example(f"{page.relative_to(root)}:{line}", block["code"], block["output"], files)


def precompile(build: Path, compiler: str, header: Path) -> None:
    """Parsing this header would take most of each example's time."""
    header.write_text(COMMON_INCLUDE, encoding="utf-8")
    flags = ["-std=c++20", "-fPIC", f"-I{build}/include", "-xc++-header"]
    subprocess.run([compiler, *flags, header, "-o", f"{header}.gch"], check=True)


def find_problem(
    example: Example, build: Path, compiler: str, precompiled: Path, folder: Path
) -> str | None:
    for name, text in {**example.files, "example.cpp": example.code}.items():
        (folder / name).write_text(text, encoding="utf-8")
    is_program = re.search(r"\bint main\(", example.code)
    common = ["-Wall", "-Wextra", "-Werror", "-fPIC"]
    if COMMON_INCLUDE in example.code:
        common += ["-include", str(precompiled)]
    if is_program:
        flags = ["-std=c++20", *common, f"-I{build}/include", f"-L{build}/lib"]
        libraries = ["-lingot", "-lingot_rl", "-lingot_train", "-lingot_files", "-lingot_runtime"]
        if "<ingot/dlpack.h>" in example.code:
            libraries.append("-lingot_dlpack")
        libraries.append(f"-Wl,-rpath,{build}/lib")
        commands = [[compiler, *flags, "example.cpp", *libraries, "-o", "example"], ["./example"]]
    else:
        commands = [[f"{build}/bin/ingot", "compile", "example.cpp", "-o", "out"]]

    environment = {**os.environ, "CXX": " ".join(f'"{word}"' for word in [compiler, *common])}
    for command in commands:
        run = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
        if run.returncode != 0:
            return f"{command[0]} exited with {run.returncode}\n{run.stdout}{run.stderr}"
    if is_program and example.output not in (None, run.stdout):
        return f"it printed\n{run.stdout}rather than\n{example.output}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description="Compiles and runs the C++ in the docs.")
    parser.add_argument("root", type=Path, help="the checkout")
    parser.add_argument("build", type=Path, help="a built CMake tree")
    parser.add_argument("compiler", help="a C++ compiler")
    parser.add_argument("with_halide", type=int, help="whether that tree has Halide: 0 or 1")
    options = parser.parse_args()

    examples = list(find_examples(options.root))
    if not examples:
        parser.error(f"there is no example under {options.root}")
    build = options.build.resolve()
    libraries = {
        "halide": options.with_halide,
        "dlpack": (build / "lib/libingot_dlpack.a").exists(),
    }
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        precompiled = Path(scratch, "common.h")
        precompile(build, options.compiler, precompiled)
        for example in examples:
            needed = re.findall(r"<ingot/(\w+)\.h>", example.code)
            if absent := [name for name in needed if not libraries.get(name, True)]:
                print(f"{example.place}: skipped, since this build has no {absent[0]} library")
                continue
            folder = Path(tempfile.mkdtemp(dir=scratch))
            problem = find_problem(example, build, options.compiler, precompiled, folder)
            print(f"{example.place}: {problem or 'ok'}", flush=True)
            failures += problem is not None
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

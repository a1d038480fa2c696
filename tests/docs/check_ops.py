"""Checks docs/ops.md against the DSL.

Every function of the ops' headers has to be called on that page or described in docs/dsl.md. The
page's calls become a program, with ops_page.h, that checks their types and gradients.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CODE = re.compile(r"`([^`]+)`")
LEADING_CODE = re.compile(r"(?:`[^`]+`(?:, |$))*")
DECLARATION = re.compile(r"^(?:inline )?[\w:<>]+ (?:operator(\W+)|(\w+))\(", re.MULTILINE)


def rows(page: str, heading: str) -> Iterator[list[str]]:
    """The cells of each row, in the tables whose first column has this heading."""
    for table in re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE):
        for line in table.splitlines():
            yield [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]


def undocumented(root: Path, page: str) -> list[str]:
    calls = " ".join(row[0] for row in rows(page, "Call"))
    guide = (root / "docs/dsl.md").read_text(encoding="utf-8")
    missing = []
    for header in sorted(root.glob("frontend/dsl/include/ingot/ops/*.h")):
        for symbol, name in DECLARATION.findall(header.read_text(encoding="utf-8")):
            if symbol:
                found = re.search(rf"[ `]{re.escape(symbol)}[ a-z]", calls)
            elif header.stem in ("autodiff", "control", "transforms") or name == "check":
                found = re.search(rf"`{name}\(", guide + page)
            else:
                found = re.search(rf"`{name}[(<]", calls)
            if not found:
                missing.append(f"{header.name}: {symbol or name}")
    return missing


def program(page: str) -> str:
    types = {
        name: CODE.findall(row[1])[0]
        for row in rows(page, "Tensor")
        for name in CODE.findall(row[0])
    }
    lines = ['#include "tests/docs/ops_page.h"', "int main() {", "Page page;"]
    lines.append("const Dim m = page.m, n = page.n, k = page.k;")
    for name, text in types.items():
        dtype, shape = text.replace("bool", "boolean").rstrip("]").split("[")
        lines.append(f"auto make_{name} = [&] {{ return page.sample({dtype}, {{{shape}}}); }};")
    for calls, result, gradient, _ in rows(page, "Call"):
        leading = LEADING_CODE.match(gradient)
        formulas = CODE.findall(leading[0]) if leading else []
        for call in CODE.findall(calls):
            words = dict.fromkeys(re.findall(r"\w+", re.sub(r'"[^"]*"', "", call)))
            operands = [word for word in words if word in types]
            floats = [name for name in operands if types[name].startswith("f")]
            lines.append(f"page.row({json.dumps(call)}, [&] {{")
            lines += [f"Tensor {name} = make_{name}();" for name in operands]
            lines.append(f"Tensor y = {call}, g = page.sample(y.dtype(), y.shape());")
            lines.append(f"page.expect_type(y, {json.dumps(result.strip('`'))});")
            flows = json.dumps(gradient != "none")
            lines.append(f"page.expect_flow(y, g, {{{', '.join(floats)}}}, {flows});")
            for index, formula in enumerate(formulas):
                lines.append(f"page.expect_gradient(y, g, {floats[index]}, {formula});")
            lines.append("});")
    return "\n".join([*lines, "return page.failures != 0;", "}"])


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks docs/ops.md against the DSL.")
    parser.add_argument("root", type=Path, help="the checkout")
    parser.add_argument("build", type=Path, help="a built CMake tree")
    parser.add_argument("compiler", help="a C++ compiler")
    options = parser.parse_args()

    page = (options.root / "docs/ops.md").read_text(encoding="utf-8")
    if missing := undocumented(options.root, page):
        print("not in docs/ops.md:", *missing, sep="\n  ")
        return 1
    build = options.build.resolve()
    flags = ["-std=c++20", f"-I{options.root.resolve()}", f"-I{build}/include", f"-L{build}/lib"]
    libraries = ["-lingot", "-lingot_files", "-lingot_runtime", f"-Wl,-rpath,{build}/lib"]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "page.cpp").write_text(program(page), encoding="utf-8")
        for command in [options.compiler, *flags, "page.cpp", *libraries, "-o", "page"], ["./page"]:
            if subprocess.run(command, cwd=folder, check=False).returncode != 0:
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

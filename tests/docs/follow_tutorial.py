"""Follows steps of docs/tutorial.md in an empty folder, as a reader would.

Each listing has to equal the file that it links to. Each command of a ```console block has to print
what follows it, where `...` stands for anything. The numbers that a step shows have to agree with
NumPy's.
"""

import argparse
import doctest
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
FILES = ROOT / "examples" / "tutorial"
LINK = r"\]\(\.\./examples/tutorial/([\w.]+)\)"
BLOCK = re.compile(rf"(?:{LINK}:\n\n)?^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def expected_numbers() -> dict[int, np.ndarray]:
    rows, x = np.array([[3, 4], [5, 12]]), np.arange(3)
    line = np.polyfit(*np.loadtxt(FILES / "03_spring.csv", delimiter=",", skiprows=1).T, 1)
    signal = np.array([1, 2, 90, 4, 5, -70, 7, 8, 9, 10])
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(signal, 1, "edge"), 3)
    smooth = np.median(windows, axis=1)
    centres = (np.arange(2000) + 0.5) / 1000 - 1
    return {
        1: rows / np.linalg.norm(rows, axis=1, keepdims=True),
        2: np.array([np.sin(x) + x * np.cos(x), 2 * np.cos(x) - x * np.sin(x)]),
        3: np.polyval(line, [0, 1, 3]),
        4: np.bitwise_xor([0, 0, 1, 1], [0, 1, 0, 1]),
        5: np.polyval(line, [0.25, 4]),
        6: np.array([smooth, signal - smooth]),
        7: 4 * np.mean(np.hypot(centres, centres[:, None]) < 1),
    }


def commands_of(section: str) -> list[tuple[str, str]]:
    """With what each should print. Checks the listings on the way."""
    commands = []
    for name, language, text in BLOCK.findall(section):
        if language == "console":
            commands += COMMAND.findall(text)
        elif not name or text != (FILES / name).read_text(encoding="utf-8"):
            sys.exit(f"this listing is not the file that is linked just before it:\n{text}")
    return commands


def run(prelude: str, command: str, quoted: str, folder: str) -> str:
    print(f"$ {command}", flush=True)
    shell = ["bash", "-c", f"{prelude}\nexec 2>&1\n{command}"]
    result = subprocess.run(shell, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    agrees = doctest.OutputChecker().check_output(quoted, result.stdout, flags)
    if not agrees or result.returncode != int(quoted.startswith("ingot: error:")):
        sys.exit(f"exited with {result.returncode} after\n{result.stdout}The page has\n{quoted}")
    return result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description="Follows steps of the tutorial.")
    parser.add_argument("build", type=Path, help="a built CMake tree")
    parser.add_argument("compiler", help="a C++ compiler")
    parser.add_argument("steps", type=int, nargs="+")
    options = parser.parse_args()
    build = options.build.resolve()
    os.environ["PATH"] = f"{build}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}"
    os.environ["PKG_CONFIG_PATH"] = f"{build}/lib/pkgconfig"
    os.environ["CXX"] = f'"{options.compiler}" -Wall -Wextra -Werror'

    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    sections = re.split(r"^## ", page, flags=re.MULTILINE)
    expected = expected_numbers()
    if len(sections) != 1 + len(expected):
        sys.exit("each step of the page needs its expected numbers")
    if unlinked := {file.name for file in FILES.iterdir()} - set(re.findall(LINK, page)):
        sys.exit(f"the page does not link to {sorted(unlinked)}")

    prelude = "\n".join(command for command, _ in commands_of(sections[0]))
    with tempfile.TemporaryDirectory(prefix="ingot tést ") as folder:
        for step in options.steps:
            for name in re.findall(LINK, sections[step]):
                shutil.copy(FILES / name, folder)
            shown = []
            for command, quoted in commands_of(sections[step]):
                output = run(prelude, command, quoted, folder)
                if command.startswith(("show ", "./")):
                    shown += map(float, re.findall(r"-?[\d.]+", output))
            # They are rounded to four decimals.
            np.testing.assert_allclose(shown, np.ravel(expected[step]), rtol=0, atol=1e-4)


if __name__ == "__main__":
    main()

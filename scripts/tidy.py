"""Runs clang-tidy in parallel, and remembers by content which files were clean.

Each clean run leaves a record of the files that clang-tidy read, system and generated headers
included, with their digests. The record's name is a digest of everything else that decides the
result: the command, the configuration and the tool. A header is checked through the sources that
include it, or alone if none does.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CLANG_TIDY = "clang-tidy-22"
HEADER_SUFFIXES = {".h", ".hpp"}
PLUGIN = Path("lib/libtidy_scope.so")  # in the build tree, from tidy_scope.cpp

# The analyzer is too slow on MLIR's headers, but cheap on C, where memory is managed by hand.
C_CHECKS = (
    "clang-analyzer-*",
    "-clang-analyzer-optin.*",
    "-clang-analyzer-security.insecureAPI.*",  # asks for C11's Annex K, which glibc lacks
)


@dataclass(frozen=True)
class Outcome:
    clean: bool
    cached: bool
    inputs: frozenset[Path]


@functools.cache
def digest(path: Path) -> str | None:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return None


@functools.cache
def resolved(path: str) -> Path:
    """Units share thousands of headers, so each is resolved once."""
    return Path(path).resolve()


def read_depfile(depfile: Path, directory: Path) -> frozenset[Path]:
    """The prerequisites of a Make rule, whose relative paths start at `directory`."""
    if not depfile.exists():
        return frozenset()
    prerequisites = depfile.read_text().replace("\\\n", " ").partition(": ")[2]
    words = re.findall(r"(?:\\.|\S)+", prerequisites)
    names = (re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words)
    return frozenset(resolved(str(directory / name)) for name in names)


def untouched_since(path: Path, moment: float) -> bool:
    return path.exists() and path.stat().st_mtime < moment


class Tidy:
    def __init__(self, build: Path) -> None:
        self._build = build
        self._plugin = build / PLUGIN
        self._started = time.time()
        self._version = subprocess.check_output([CLANG_TIDY, "--version"], text=True)
        self._records = build / "lint" / "tidy"
        self._records.mkdir(parents=True, exist_ok=True)
        self._database: dict[Path, list[dict[str, str]]] = defaultdict(list)
        for entry in json.loads((build / "compile_commands.json").read_text()):
            self._database[Path(entry["directory"], entry["file"]).resolve()].append(entry)

    def check_all(self, files: list[Path]) -> list[Outcome]:
        # The longest go first, so that no core waits for one at the end.
        files = sorted(files, key=lambda file: -file.stat().st_size)
        pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
        try:
            return list(pool.map(self._check, files))
        finally:
            pool.shutdown(cancel_futures=True)

    def _check(self, file: Path) -> Outcome:
        arguments = self._arguments(file)
        record = self._record(file, arguments)
        if record.exists():
            digests = {resolved(path): d for path, d in json.loads(record.read_text()).items()}
            if all(digest(path) == known for path, known in digests.items()):
                return Outcome(clean=True, cached=True, inputs=frozenset(digests))

        entries = self._database.get(file)
        with tempfile.TemporaryDirectory() as scratch:
            depfile = Path(scratch, "inputs.d")
            # clang-tidy drops a plain -MD, but lets this spelling through.
            command = [CLANG_TIDY, "--quiet", f"--extra-arg=-Wp,-MD,{depfile}", *arguments]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            inputs = read_depfile(depfile, Path(entries[-1]["directory"] if entries else "."))

        if run.returncode != 0:
            print(f"{os.path.relpath(file)}:\n{run.stdout}{run.stderr}", flush=True)
        # A file edited meanwhile may not hold what was checked.
        elif file in inputs and all(untouched_since(path, self._started) for path in inputs):
            partial = record.with_suffix(f".{os.getpid()}")
            partial.write_text(json.dumps({str(path): digest(path) for path in inputs}))
            partial.replace(record)
        return Outcome(clean=run.returncode == 0, cached=False, inputs=inputs)

    def _arguments(self, file: Path) -> list[str]:
        is_c = file.suffix == ".c"
        arguments = [f"--checks={','.join(C_CHECKS)}"] if is_c else [f"--load={self._plugin}"]
        if file in self._database:
            return [*arguments, f"-p={self._build}", str(file)]
        # CMake never sees a model: `ingot compile` builds it against the public headers alone.
        include = self._build / "include"
        flags = ["-std=c11" if is_c else "-std=c++20", f"-I{include}"]
        flags.append(f"-isystem{include / 'ingot' / 'halide'}")
        if file.suffix in HEADER_SUFFIXES:
            flags.append("-xc++-header")
        return [*arguments, str(file), "--", *flags]

    def _record(self, file: Path, arguments: list[str]) -> Path:
        configurations = [digest(folder / ".clang-tidy") for folder in file.parents]
        tool = [self._version, digest(self._plugin)]
        key = [tool, configurations, arguments, self._database.get(file)]
        return self._records / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()}.json"


def main() -> int:
    parser = argparse.ArgumentParser(description="Runs clang-tidy on the files that need it.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--build", type=Path, default=Path("build"), help="a built CMake tree")
    options = parser.parse_args()
    if not (options.build / PLUGIN).exists():
        parser.error(f"{options.build} has no {PLUGIN}; run scripts/lint")
    files = {file.resolve() for file in options.files}
    if missing := sorted(str(file) for file in files if not file.is_file()):
        parser.error(f"no such file: {', '.join(missing)}")

    tidy = Tidy(options.build.resolve())
    headers = {file for file in files if file.suffix in HEADER_SUFFIXES}
    outcomes = tidy.check_all(list(files - headers))
    outcomes += tidy.check_all(list(headers.difference(*(each.inputs for each in outcomes))))

    cached = sum(each.cached for each in outcomes)
    faulty = sum(not each.clean for each in outcomes)
    print(f"{len(outcomes)} units, {cached} unchanged, {faulty} with findings")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main())

"""Checks the op cases and the whole models on this machine's GPU, and times the models."""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import torch

from gpu import artifact, op_cases
from gpu.measure import Measurement, Row
from gpu.worker import Worker
from gpu.workloads import WORKLOADS, Workload
from harness.errors import BenchmarkError

_MAX_FAILURES_SHOWN = 40
_CORES = len(os.sched_getaffinity(0))

# A batch of workloads keeps this long for timing, after PyTorch's compiler has had its turn.
_TIMING_SECONDS = 45

Job = tuple[Callable[[artifact.Artifact], Workload], str, str]

# In a worker, the one workload that it has.
_loaded: list[Measurement] = []


def _load(make: Callable[[artifact.Artifact], Workload], folder: Path, dtype: str) -> None:
    _loaded.append(Measurement(make, folder, dtype))


def _apply(method: Callable[..., object], *arguments: object) -> Row:
    method(_loaded[0], *arguments)
    return _loaded[0].row


class Session:
    def __init__(self, folder: Path, seconds: float) -> None:
        self.folder = folder
        self.start = time.time()
        self.end = self.start + seconds
        self.failures: list[str] = []

    def say(self, text: str) -> None:
        print(f"[{time.time() - self.start:3.0f} s] {text}", file=sys.stderr, flush=True)

    def fail(self, text: str) -> None:
        self.failures.append(text)
        self.say(f"FAILED {text}")

    def check_tool(self) -> None:
        command = [
            f"{artifact.BUNDLE}/bin/ingot-run",
            "bench",
            f"{self.folder}/models/training_f32",
        ]
        try:
            subprocess.run(
                command,
                capture_output=True,
                text=True,
                check=True,
                timeout=(self.end - self.start) / 8,
            )
        except subprocess.SubprocessError as error:
            self.fail(f"ingot-run: {getattr(error, 'stderr', None) or error}")

    def check_ops(self) -> int:
        """A fault ends a CUDA context, so each family has a process of its own."""
        deadline = (self.start + self.end) / 2

        def check(family: Path) -> int:
            try:
                with closing(Worker()) as worker:
                    calls, failures = worker.call(deadline, op_cases.check_family, family)
            except BenchmarkError as error:
                self.fail(f"{family.name}: {error}")
                return 0
            self.failures.extend(failures)
            self.say(f"{family.name}: {calls} calls, {len(failures)} failures")
            return int(calls)

        with ThreadPoolExecutor(_CORES) as pool:
            return sum(pool.map(check, sorted((self.folder / "ops").iterdir())))

    def measure_batch(self, jobs: list[Job], end: float) -> list[Row]:
        """They load and compile side by side. Each has the GPU to itself while cuDNN tunes."""
        with ExitStack() as stack, ThreadPoolExecutor(len(jobs)) as pool:
            workers = {job: stack.enter_context(closing(Worker())) for job in jobs}

            def call(job: Job, *what: Any) -> Any:  # noqa: ANN401
                try:
                    return workers[job].call(self.end, *what) if job in workers else None
                except BenchmarkError as error:
                    self.fail(f"{job[1]}: {error}")
                    del workers[job]
                    return None

            models = self.folder / "models"
            list(pool.map(lambda job: call(job, _load, job[0], models / job[1], job[2]), jobs))
            for job in jobs:
                call(job, _apply, Measurement.check)
            seconds = end - _TIMING_SECONDS - time.time()
            list(pool.map(lambda job: call(job, _apply, Measurement.compile_peer, seconds), jobs))
            return [row for job in jobs if (row := call(job, _apply, Measurement.time))]

    def measure_models(self) -> list[Row]:
        jobs: list[Job] = [
            (make, f"{model}_{dtype}", dtype)
            for make, model, dtypes in WORKLOADS
            for dtype in dtypes
        ]
        rows: list[Row] = []
        while jobs:
            share = (self.end - time.time()) * min(_CORES / len(jobs), 1)
            for row in self.measure_batch(jobs[:_CORES], time.time() + share):
                self.say(str(row))
                self.failures += [f"{row.description}: {unused}" for unused in row.unused]
                rows.append(row)
            jobs = jobs[_CORES:]
        return rows


def print_table(rows: list[Row]) -> None:
    print(
        "| Work | Error | Ingot, ms | Eager, ms | Compiled, ms | Against eager | Against compiled |"
    )
    print("|---|---|---|---|---|---|---|")
    for row in rows:
        ours = row.milliseconds["ingot"]
        theirs = [row.milliseconds.get(side) for side in ("eager", "compiled")]
        times = [f"{ms:.3f}" if ms else "none" for ms in (ours, *theirs)]
        ratios = [f"{ms / ours:.2f}×" if ms else "none" for ms in theirs]
        print("| " + " | ".join([row.description, f"{row.error:.1e}", *times, *ratios]) + " |")
    for row in rows:
        for note in row.notes:
            print(f"\n{row.description}: {note}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    parser.add_argument("--only", choices=["ops", "models"])
    parser.add_argument(
        "--seconds", type=float, help="the time for all of it: 470 for CUDA, else 7200"
    )
    options = parser.parse_args()
    on_cuda = artifact.device() == "cuda"
    if on_cuda and not torch.cuda.is_available():
        parser.error("this bundle is for CUDA, and PyTorch finds no GPU")

    with tempfile.TemporaryDirectory() as folder:
        session = Session(Path(folder), options.seconds or (470 if on_cuda else 7200))
        with tarfile.open(artifact.BUNDLE / "artifacts.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
        session.check_tool()
        calls = session.check_ops() if options.only != "models" else 0
        rows = session.measure_models() if options.only != "ops" else []

    place = torch.cuda.get_device_name() if on_cuda else "OpenCL, with PyTorch on the CPU"
    print(f"{place}; PyTorch {torch.__version__}; TF32 off; {time.time() - session.start:.0f} s\n")
    print_table(rows)
    print(f"\n{calls} op calls and {len(rows)} workloads checked; {len(session.failures)} failures")
    print(*session.failures[:_MAX_FAILURES_SHOWN], sep="\n")
    return 1 if session.failures else 0

"""Chooses the cases and figures that the options ask for, and measures them one after another."""

import argparse
import functools
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import footprint, language, machine, pool, ranks, scaling, timing, toolchain, workspace
from harness.case import Case, Contest, Side
from harness.cases import FAMILIES, classic
from harness.errors import BenchmarkError
from harness.results import HEADLINE, Figure, Results, Row, Run

_HEADLINE_FIGURES = {"workspace": workspace.FIGURES, "pool": pool.FIGURES}
_FIGURES = _HEADLINE_FIGURES | {
    "footprint": footprint.FIGURES,
    "scaling": scaling.FIGURES,
    "ranks": ranks.FIGURES,
    "classic": classic.FIGURES,
    "gguf": language.FIGURES,
}
# No goal depends on the optional peers, so they get less of the time.
_FURTHER_PEERS_ROUNDS = 3

Task = Callable[[Results, Path], None]
"""Adds to the results. It gets an empty folder to work in."""


class Schedule:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        tasks: dict[str, Task] = {}
        for family, cases in FAMILIES.items():
            if family in HEADLINE or not options.headline:
                for case in cases:
                    tasks[f"{family}: {case.name}"] = functools.partial(self._row, family, case)
        for family, figures in (_HEADLINE_FIGURES if options.headline else _FIGURES).items():
            for name, figure in figures.items():
                tasks[f"{family}: {name}"] = functools.partial(_figure, name, figure)
        self._tasks = {name: task for name, task in tasks.items() if options.filter.search(name)}
        if not self._tasks:
            raise BenchmarkError("\n  ".join(["the filter matches none of:", *tasks]))

    def names(self) -> list[str]:
        return list(self._tasks)

    def measure(self, results: Results, file: Path | None) -> list[str]:
        """Saves after each task, and goes on after one that fails. Returns the failures."""
        for product in (toolchain.INGOT, toolchain.INGOT_RUN, toolchain.RUNTIME):
            if not product.exists():
                raise BenchmarkError(f"{product} is missing; run scripts/build")
        here = machine.describe()
        if results.machine and results.machine["CPU"] != here["CPU"]:
            raise BenchmarkError(f"{file} is from {results.machine['CPU']}, not {here['CPU']}")
        results.machine = here

        failures = []
        for name, task in self._tasks.items():
            print(f"measuring {name}", file=sys.stderr)
            try:
                with tempfile.TemporaryDirectory() as scratch:
                    task(results, Path(scratch))
            except BenchmarkError as error:
                # An earlier run's result must not stand in for one that fails now.
                results.discard(name.partition(": ")[2])
                failures.append(f"{name}: {error}")
                print(f"  failed: {error}", file=sys.stderr)
            if file:
                results.save(file)
        return failures

    def _row(self, family: str, case: Case, results: Results, scratch: Path) -> None:
        folder = scratch / "model"
        with toolchain.empty_compile_cache():
            seconds = [case.compile(folder)]
            if family in HEADLINE and not self._options.quick:
                seconds.append(case.compile(scratch / "again"))
        row = Row(family, case.peer, case.goal, case.flops, results.machine["Ingot"], seconds)
        for threads in self._options.threads:
            with case.contest(folder, threads) as contest:
                row.runs.append(self._run(contest, threads))
            print(f"  threads: {threads}, ratio: {row.runs[-1].ratio.median:.2f}", file=sys.stderr)
        results.add(case.name, row)

    def _run(self, contest: Contest, threads: int) -> Run:
        contest.verify()
        quick, count = self._options.quick, self._options.rounds
        further, left_out = ({}, {}) if quick else _prepare_further_peers(contest)
        # Whichever way a round goes, Ingot's turn is next to that of the main peer.
        sides = [contest.peer, contest.ingot, *further.values()]
        rounds = [count, count, *[min(count, _FURTHER_PEERS_ROUNDS)] * len(further)]
        if contest.reading:
            sides, rounds = [*sides, contest.reading], [*rounds, count]
        theirs, ours, *others = timing.measure(sides, rounds)
        reading = others.pop() if contest.reading else []
        memory = contest.memory() if contest.memory and not quick else None
        further_seconds = dict(zip(further, others, strict=True))
        return Run(
            threads, contest.setting, ours, theirs, further_seconds, left_out, memory, reading
        )


def _figure(name: str, measure: Callable[[Path], Figure], results: Results, scratch: Path) -> None:
    results.figures[name] = measure(scratch)


def _prepare_further_peers(contest: Contest) -> tuple[dict[str, Side], dict[str, str]]:
    """Those that work, and the reasons of those that do not."""
    sides, left_out = {}, {}
    for name, prepare in contest.further_peers.items():
        try:
            sides[name] = prepare()
        except Exception as error:  # each peer has exceptions of its own
            left_out[name] = " ".join(str(error).split())[:200] or type(error).__name__
    return sides, left_out

"""Runs the chosen cases. Outputs that disagree are a failure; a missed goal is only reported."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import footprint, machine, scaling, timing, toolchain
from harness.case import Case
from harness.cases import CASES
from harness.errors import BenchmarkError
from harness.options import make_parser
from harness.report import Report, Speed, summarise

FIGURES = footprint.FIGURES | scaling.FIGURES


def _announce(what: str) -> None:
    print(f"measuring {what}", file=sys.stderr)


def _measure_case(case: Case, thread_counts: list[int], rounds: int) -> Iterator[Speed]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "model")
        case.compile(folder)
        for threads in thread_counts:
            _announce(f"{case.name}, threads: {threads}")
            with case.contest(folder, threads) as contest:
                contest.verify()
                yield summarise(case, threads, timing.measure(contest, rounds))


def _run(options: argparse.Namespace) -> None:
    cases = [case for case in CASES if options.filter.search(case.name)]
    figures = [name for name in FIGURES if options.filter.search(name)]
    if not cases and not figures:
        names = [*(case.name for case in CASES), *FIGURES]
        raise BenchmarkError("\n  ".join(["the filter matches none of:", *names]))
    for product in (toolchain.INGOT, toolchain.RUNTIME):
        if not product.exists():
            raise BenchmarkError(f"{product} is missing; run scripts/build")

    report = Report(machine.describe())
    for case in cases:
        report.speeds.extend(_measure_case(case, options.threads, options.rounds))
    for name in figures:
        _announce(name)
        with tempfile.TemporaryDirectory() as scratch:
            report.footprint[name] = FIGURES[name](Path(scratch))

    print(report.as_markdown())
    if options.json:
        options.json.write_text(report.as_json())


if __name__ == "__main__":
    try:
        _run(make_parser().parse_args())
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")

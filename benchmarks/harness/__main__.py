"""Runs the chosen cases. Outputs that disagree are a failure; a missed goal is only reported."""

import argparse
import sys

from harness import chart, report
from harness.errors import BenchmarkError
from harness.options import make_parser
from harness.results import Results


def _run(options: argparse.Namespace) -> None:
    failures: list[str] = []
    if options.render:
        results = Results.load(options.render)
    else:
        from harness.schedule import Schedule  # brings the peers, which rendering does without

        schedule = Schedule(options)
        if options.list:
            print(*schedule.names(), sep="\n")
            return
        results = Results.load(options.merge) if options.merge else Results({})
        failures = schedule.measure(results, options.merge or options.json)

    print(report.as_markdown(results))
    if options.chart:
        options.chart.write_text(chart.as_svg(results))
    if failures:
        raise BenchmarkError("\n  ".join(["these were not measured:", *failures]))


if __name__ == "__main__":
    try:
        _run(make_parser().parse_args())
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")

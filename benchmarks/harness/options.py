"""The command line. It needs no peer, so that --help can be answered before any is installed."""

import argparse
import re
from pathlib import Path


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def _thread_counts(text: str) -> list[int]:
    return [_positive(count) for count in text.split(",")]


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}': {error}") from error


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="benchmarks/run", add_help=False, allow_abbrev=False)
    add = parser.add_argument
    add("--filter", type=_pattern, default="", metavar="REGEX", help="searches in 'FAMILY: NAME'")
    add("--list", action="store_true", help="print the chosen rows' names, and measure nothing")
    add("--headline", action="store_true", help="only the rows of the chart, and their costs")
    add("--quick", action="store_true", help="no optional peers, peak memory or second compile")
    add("--threads", type=_thread_counts, default="1,2", metavar="N,...", help="default: 1,2")
    add("--rounds", type=_positive, default=7, metavar="N", help="turns per side; default: 7")
    add("--chart", type=Path, metavar="FILE.svg", help="also draw the ratios")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", type=Path, metavar="FILE", help="also save the figures of every round there")
    add("--merge", type=Path, metavar="FILE", help="replace the rows measured in a saved report")
    add("--render", type=Path, metavar="FILE", help="show a saved report, and measure nothing")
    return parser


if __name__ == "__main__":
    parser = make_parser()
    parser.usage = argparse.SUPPRESS
    parser.print_help()

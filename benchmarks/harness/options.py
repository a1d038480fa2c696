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
    parser = argparse.ArgumentParser(prog="benchmarks/run", add_help=False)
    add = parser.add_argument
    add("--filter", type=_pattern, default="", metavar="REGEX", help="only rows whose name has it")
    add("--threads", type=_thread_counts, default="1,2", metavar="N,...", help="default: 1,2")
    add("--rounds", type=_positive, default=11, metavar="N", help="turns per side; default: 11")
    add("--json", type=Path, metavar="FILE", help="also write the figures of every round there")
    return parser


if __name__ == "__main__":
    parser = make_parser()
    parser.usage = argparse.SUPPRESS
    parser.print_help()

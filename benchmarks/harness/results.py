"""What a run has measured, and its form in JSON. It needs no peer, so any Python can show it."""

import json
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from harness.errors import BenchmarkError

# The families of cases that the chart shows, and whose memory and compile times are measured.
HEADLINE = ("products", "networks", "tiny", "training")
# The least acceptable geometric mean of a family's ratios.
MEAN_GOALS = {"products": 1.0}


class Ratio(NamedTuple):
    """Ingot's speed over a peer's: the quartiles of the rounds' ratios."""

    low: float
    median: float
    high: float

    @classmethod
    def of(cls, ours: Sequence[float], theirs: Sequence[float]) -> Self:
        """A peer may have taken part in the first rounds only."""
        ratios = [peer / ingot for ingot, peer in zip(ours, theirs, strict=False)]
        if len(ratios) == 1:
            return cls(*ratios * 3)
        return cls(*statistics.quantiles(ratios, n=4, method="inclusive"))


@dataclass(frozen=True)
class Memory:
    """Peak resident bytes, each of a fresh process."""

    ingot: int
    peer: int
    peer_imported: int
    """Once the peer's Python package is imported, before it sees the model."""


@dataclass
class Run:
    """One case with one number of threads. Times are for one call, in each round."""

    threads: int
    setting: str
    ingot_seconds: list[float]
    peer_seconds: list[float]
    further_seconds: dict[str, list[float]]
    left_out: dict[str, str]
    """Optional peers that have no times, and why."""
    memory: Memory | None
    reading_seconds: list[float] = field(default_factory=list)

    @property
    def ratio(self) -> Ratio:
        return Ratio.of(self.ingot_seconds, self.peer_seconds)


@dataclass
class Row:
    family: str
    peer: str
    goal: float
    flops: int | None
    revision: str
    compile_seconds: list[float]
    """With an empty cache, and then with what that compile left in it."""
    runs: list[Run] = field(default_factory=list)


@dataclass(frozen=True)
class Figure:
    value: float | list[str]
    text: str
    goal: str
    met: bool


@dataclass
class Results:
    machine: dict[str, str]
    rows: dict[str, Row] = field(default_factory=dict)
    figures: dict[str, Figure] = field(default_factory=dict)

    def add(self, name: str, row: Row) -> None:
        """Keeps an earlier row's runs with other numbers of threads."""
        earlier = self.rows[name].runs if name in self.rows else []
        runs = {run.threads: run for run in (*earlier, *row.runs)}
        row.runs = [runs[threads] for threads in sorted(runs)]
        self.rows[name] = row

    def discard(self, name: str) -> None:
        self.rows.pop(name, None)
        self.figures.pop(name, None)

    def family(self, *families: str) -> dict[str, Row]:
        return {n: row for f in families for n, row in self.rows.items() if row.family == f}

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n")

    @classmethod
    def load(cls, file: Path) -> Self:
        def read_run(run: dict[str, Any]) -> Run:
            memory = run.pop("memory")
            return Run(**run, memory=memory and Memory(**memory))

        def read_row(row: dict[str, Any]) -> Row:
            runs = [read_run(run) for run in row.pop("runs")]
            return Row(**row, runs=runs)

        try:
            saved = json.loads(file.read_text())
            rows = {name: read_row(row) for name, row in saved["rows"].items()}
            figures = {name: Figure(**figure) for name, figure in saved["figures"].items()}
            return cls(saved["machine"], rows, figures)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise BenchmarkError(f"{file} is not a saved report: {error!r}") from error


def ratios_by_threads(rows: Iterable[Row]) -> dict[int, list[float]]:
    ratios: dict[int, list[float]] = {}
    for row in rows:
        for run in row.runs:
            ratios.setdefault(run.threads, []).append(run.ratio.median)
    return dict(sorted(ratios.items()))

"""The results, as Markdown for people and as JSON for programs."""

import json
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field

from harness.case import Case
from harness.footprint import Figure
from harness.timing import Rounds

_SPEED_COLUMNS = (
    "Case",
    "Threads",
    "Ingot, ms",
    "Peer",
    "Peer, ms",
    "Ratio",
    "Spread",
    "Goal",
    "Met",
    "GFLOP/s, Ingot / peer",
)
_SPEED_LEGEND = (
    "The ratio is Ingot's speed over the peer's: the median of the rounds' ratios. The spread is\n"
    "their middle half."
)


@dataclass(frozen=True)
class Speed:
    name: str
    threads: int
    peer: str
    ingot_ms: float
    peer_ms: float
    ratio: float
    ratio_quartiles: tuple[float, float]
    goal: float
    met: bool
    flops: int | None
    rounds: Rounds


def summarise(case: Case, threads: int, rounds: Rounds) -> Speed:
    ratios = rounds.ratios
    low, ratio, high = (
        statistics.quantiles(ratios, n=4, method="inclusive") if len(ratios) > 1 else ratios * 3
    )
    return Speed(
        name=case.name,
        threads=threads,
        peer=case.peer,
        ingot_ms=1e3 * statistics.median(rounds.ingot_seconds),
        peer_ms=1e3 * statistics.median(rounds.peer_seconds),
        ratio=ratio,
        ratio_quartiles=(low, high),
        goal=case.goal,
        met=ratio >= case.goal,
        flops=case.flops,
        rounds=rounds,
    )


@dataclass(frozen=True)
class Report:
    machine: dict[str, str]
    speeds: list[Speed] = field(default_factory=list)
    footprint: dict[str, Figure] = field(default_factory=dict)

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"

    def as_markdown(self) -> str:
        parts = []
        if self.speeds:
            parts += [_table(_SPEED_COLUMNS, map(_speed_row, self.speeds)), _SPEED_LEGEND]
        if self.footprint:
            rows = ((name, f.text, f.goal, _verdict(f.met)) for name, f in self.footprint.items())
            parts.append(_table(("Measure", "Result", "Goal", "Met"), rows))
        parts.append("\n".join(f"- {name}: {value}" for name, value in self.machine.items()))
        return "\n\n".join(parts)


def _speed_row(speed: Speed) -> Sequence[str]:
    low, high = speed.ratio_quartiles
    times = (speed.ingot_ms, speed.peer_ms)
    rates = " / ".join(f"{speed.flops / ms / 1e6:.1f}" for ms in times) if speed.flops else ""
    return (
        speed.name,
        str(speed.threads),
        f"{speed.ingot_ms:.3f}",
        speed.peer,
        f"{speed.peer_ms:.3f}",
        f"{speed.ratio:.2f}×",
        f"{low:.2f} to {high:.2f}",
        f"{speed.goal}×",
        _verdict(speed.met),
        rates,
    )


def _verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Padded, so that it reads in a terminal too."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)

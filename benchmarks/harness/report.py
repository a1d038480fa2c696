"""The results as Markdown."""

import statistics
from collections.abc import Iterable, Iterator, Sequence

from harness.results import HEADLINE, MEAN_GOALS, Ratio, Results, Run, ratios_by_threads

_MOST_COMPILE_SECONDS = (30, 2)  # the first time, and the second

_SPEED_LEGEND = (
    "A ratio is Ingot's speed over the peer's: the median of the rounds' ratios, with their\n"
    "middle half in brackets."
)
_MEMORY_LEGEND = (
    "Memory is the resident peak of a fresh process. The peer's includes Python; its growth is\n"
    "what it adds to the bare import of its package."
)

Cells = dict[str, str]
"""A table's row, by its columns' headings."""


def as_markdown(results: Results) -> str:
    speeds, memory = _table(_speeds(results)), _table(_memory(results))
    parts = [
        speeds,
        speeds and _SPEED_LEGEND,
        _table(_means(results)),
        "\n".join(_left_out(results)),
        memory,
        memory and _MEMORY_LEGEND,
        _table(_compile_times(results)),
        _table(
            {"Measure": name, "Result": f.text, "Goal": f.goal, "Met": _verdict(f.met)}
            for name, f in results.figures.items()
        ),
        "\n".join(_provenance(results)),
    ]
    return "\n\n".join(filter(None, parts))


def _speeds(results: Results) -> Iterator[Cells]:
    for name, row in results.rows.items():
        for run in row.runs:
            ours, theirs = map(statistics.median, (run.ingot_seconds, run.peer_seconds))
            rates = (f"{(row.flops or 0) / seconds / 1e9:.1f}" for seconds in (ours, theirs))
            yield {
                "Case": name,
                "Threads": str(run.threads),
                "Ingot": _duration(ours),
                "Peer": f"{row.peer} ({run.setting})" if run.setting else row.peer,
                "Peer's time": _duration(theirs),
                "Ratio": _ratio(run.ratio),
                "Goal": f"{row.goal}×",
                "Met": _verdict(run.ratio.median >= row.goal),
                **({"GFLOP/s, Ingot / peer": " / ".join(rates)} if row.flops else {}),
                **_bandwidth_shares(run),
                **_further_ratios(run),
            }


def _bandwidth_shares(run: Run) -> Cells:
    if not run.reading_seconds:
        return {}
    shares = (Ratio.of(own, run.reading_seconds) for own in (run.ingot_seconds, run.peer_seconds))
    return {"Share of bandwidth, Ingot / peer": " / ".join(f"{s.median:.0%}" for s in shares)}


def _further_ratios(run: Run) -> Cells:
    times = run.further_seconds.items()
    cells = {peer: _ratio(Ratio.of(run.ingot_seconds, seconds)) for peer, seconds in times}
    cells |= dict.fromkeys(run.left_out, "left out")
    return {f"Against {peer}": cell for peer, cell in cells.items()}


def _left_out(results: Results) -> Iterator[str]:
    cases: dict[tuple[str, str], list[str]] = {}
    for name, row in results.rows.items():
        for reason in sorted({reason for run in row.runs for reason in run.left_out.items()}):
            cases.setdefault(reason, []).append(name)
    for (peer, why), names in cases.items():
        yield f"- {peer} is left out of {', '.join(names)}: {why}"


def _means(results: Results) -> Iterator[Cells]:
    for family, goal in MEAN_GOALS.items():
        rows = results.family(family).values()
        for threads, ratios in ratios_by_threads(rows).items():
            mean, least_goal = statistics.geometric_mean(ratios), min(row.goal for row in rows)
            yield {
                "Family": f"{len(ratios)} {family}",
                "Threads": str(threads),
                "Geometric mean": f"{mean:.2f}×",
                "Least": f"{min(ratios):.2f}×",
                "Goals": f"{goal}× and {least_goal}×",
                "Met": _verdict(mean >= goal and min(ratios) >= least_goal),
            }


def _memory(results: Results) -> Iterator[Cells]:
    for name, row in results.rows.items():
        for run in row.runs:
            if memory := run.memory:
                growth = memory.peer - memory.peer_imported
                yield {
                    "Case": name,
                    "Threads": str(run.threads),
                    "Ingot, MB": f"{memory.ingot / 1e6:.1f}",
                    "Peer, MB": f"{memory.peer / 1e6:.1f}",
                    "Peer's growth, MB": f"{growth / 1e6:.1f}",
                    "Below the peer": _verdict(memory.ingot < memory.peer),
                    "Below its growth": _verdict(memory.ingot < growth),
                }


def _compile_times(results: Results) -> Iterator[Cells]:
    for name, row in results.family(*HEADLINE).items():
        times = list(zip(row.compile_seconds, _MOST_COMPILE_SECONDS, strict=False))
        yield {
            "Case": name,
            "First compile, then second": ", ".join(f"{took:.2f} s" for took, _ in times),
            "Goal": "under " + " and ".join(f"{most} s" for _, most in times),
            "Met": _verdict(all(took < most for took, most in times)),
        }


def _provenance(results: Results) -> Iterator[str]:
    """Merged results may come from several revisions."""
    revisions = dict.fromkeys(row.revision for row in results.rows.values())
    for name, value in results.machine.items():
        text = ", ".join(revisions | {value: None}) if name == "Ingot" else value
        yield f"- {name}: {text}"


def _duration(seconds: float) -> str:
    if seconds < 1e-4:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.1 else f"{seconds * 1e3:.0f} ms"


def _ratio(ratio: Ratio) -> str:
    return f"{ratio.median:.2f}× ({ratio.low:.2f} to {ratio.high:.2f})"


def _verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def _table(rows: Iterable[Cells]) -> str:
    """Padded, so that it reads in a terminal too. Without rows it is empty."""
    body = list(rows)
    if not body:
        return ""
    header = list(dict.fromkeys(heading for row in body for heading in row))
    lines: list[Sequence[str]] = [header, *([row.get(h, "") for h in header] for row in body)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)

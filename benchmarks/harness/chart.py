"""The headline ratios as an SVG chart: a line for each case, on a logarithmic scale."""

import math
import statistics
from dataclasses import dataclass
from xml.etree import ElementTree

from harness.errors import BenchmarkError
from harness.results import HEADLINE, MEAN_GOALS, Ratio, Results, ratios_by_threads

_WIDTH, _MARGIN = 860, 20
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP = 270, 700, 92
_LINE_HEIGHT, _NUMBER_WIDTH = 22, 66
_TICKS = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30, 50)
# These stand out on white and on black, and to those who confuse red with green.
_COLOURS = ("#2f81f7", "#d9730d", "#a371f7", "#1f9d8b")
# The chart brings its own paper, since a page's theme need not be that of the browser.
_STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.heading { font-weight: 600 } .note { fill: #59636e; font-size: 12px }
.paper { fill: #fff } .band { fill: #8881 } .grid { stroke: #8884 } .parity { stroke: #888 }
.goal { stroke: #1f2328; stroke-width: 2 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .note { fill: #9198a1 } .paper { fill: #0d1117 } .goal { stroke: #e6edf3 }
}
"""


@dataclass(frozen=True)
class _Line:
    label: str
    goal: float | None = None
    ratios: dict[int, Ratio] | None = None
    """By the number of threads. A heading has none."""


def as_svg(results: Results) -> str:
    lines = [line for family in HEADLINE for line in _lines(results, family)]
    if not lines:
        raise BenchmarkError(f"the chart needs a case among: {', '.join(HEADLINE)}")
    return _Chart(lines, results.machine["CPU"]).text()


def _lines(results: Results, family: str) -> list[_Line]:
    rows = results.family(family)
    if not rows:
        return []
    lines = [_Line(f"{family.capitalize()}, against {next(iter(rows.values())).peer}")]
    for name, row in rows.items():
        lines.append(_Line(name, row.goal, {run.threads: run.ratio for run in row.runs}))
    if family in MEAN_GOALS:
        means = {
            threads: Ratio(*[statistics.geometric_mean(ratios)] * 3)
            for threads, ratios in ratios_by_threads(rows.values()).items()
        }
        lines.append(_Line("geometric mean", MEAN_GOALS[family], means))
    return lines


class _Chart:
    def __init__(self, lines: list[_Line], cpu: str) -> None:
        ratios = [item for line in lines for item in (line.ratios or {}).items()]
        self._threads = sorted({threads for threads, _ in ratios})
        values = [1, *(v for _, ratio in ratios for v in ratio), *(n.goal or 1 for n in lines)]
        self._least, self._most = min(values) / 1.15, max(values) * 1.15
        self._bottom = _PLOT_TOP + len(lines) * _LINE_HEIGHT

        width = _WIDTH + max(0, len(self._threads) - 2) * _NUMBER_WIDTH
        height = self._bottom + 36
        size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
        self._svg = ElementTree.Element("svg", size, xmlns="http://www.w3.org/2000/svg", role="img")
        title = "Ingot's speed over its peer's, in f32"
        self._add("title").text = title
        self._add("style").text = _STYLE
        self._add("rect", "paper", width=width, height=height, rx=6)
        self._write(title, _MARGIN, 28, "heading")
        self._write(f"{cpu}. Bars span the middle half of the rounds.", _MARGIN, 47, "note")
        self._draw_legend()
        self._draw_scale()
        for index, line in enumerate(lines):
            self._draw_line(line, _PLOT_TOP + (index + 0.5) * _LINE_HEIGHT, shaded=index % 2 == 1)

    def text(self) -> str:
        ElementTree.indent(self._svg)
        return ElementTree.tostring(self._svg, encoding="unicode") + "\n"

    def _draw_legend(self) -> None:
        x, y = _PLOT_LEFT, _PLOT_TOP - 18
        for index, threads in enumerate(self._threads):
            label = f"{threads} thread{'s' * (threads > 1)}"
            self._add("circle", cx=x, cy=y, r=4, fill=_colour(index))
            self._write(label, x + 10, y, "note")
            self._write(label, _number_right(index), y, "note", "end")
            x += 90
        self._add("line", "goal", x1=x, x2=x, y1=y - 7, y2=y + 7)
        self._write("goal", x + 10, y, "note")

    def _draw_scale(self) -> None:
        for tick in _TICKS:
            if self._least <= tick <= self._most:
                x, style = self._x(tick), "parity" if tick == 1 else "grid"
                self._add("line", style, x1=x, x2=x, y1=_PLOT_TOP + _LINE_HEIGHT, y2=self._bottom)
                self._write(f"{tick}×", x, self._bottom + 14, "note", "middle")

    def _draw_line(self, line: _Line, y: float, shaded: bool) -> None:
        if line.ratios is None or line.goal is None:
            self._write(line.label, _MARGIN, y, "heading")
            return
        if shaded:
            top, width = y - _LINE_HEIGHT / 2, _number_right(len(self._threads) - 1) + 6 - _MARGIN
            self._add("rect", "band", x=_MARGIN, y=top, width=width, height=_LINE_HEIGHT)
        self._write(line.label, _MARGIN + 10, y)
        self._add("line", "goal", x1=self._x(line.goal), x2=self._x(line.goal), y1=y - 9, y2=y + 9)
        for threads, ratio in line.ratios.items():
            index = self._threads.index(threads)
            level, colour = y + 8 * (index - (len(self._threads) - 1) / 2), _colour(index)
            low, median, high = map(self._x, ratio)
            self._add("rect", x=low, y=level - 1, width=high - low, height=2, fill=colour)
            self._add("circle", cx=median, cy=level, r=4, fill=colour)
            self._write(f"{ratio.median:.2f}×", _number_right(index), y, anchor="end")

    def _x(self, ratio: float) -> float:
        share = math.log(ratio / self._least) / math.log(self._most / self._least)
        return _PLOT_LEFT + share * (_PLOT_RIGHT - _PLOT_LEFT)

    def _write(self, text: str, x: float, y: float, style: str = "", anchor: str = "start") -> None:
        """Centred on `y`."""
        element = self._add("text", style, x=x, y=y + 4)
        element.set("text-anchor", anchor)
        element.text = text

    def _add(self, tag: str, style: str = "", **values: float | str) -> ElementTree.Element:
        attributes = {k: v if isinstance(v, str) else str(round(v, 1)) for k, v in values.items()}
        return ElementTree.SubElement(
            self._svg, tag, attributes | ({"class": style} if style else {})
        )


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _number_right(index: int) -> float:
    return _PLOT_RIGHT + (index + 1) * _NUMBER_WIDTH

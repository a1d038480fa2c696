#include "runtime/train/trainer/plot.h"

#include "runtime/train/wording.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace ingot::train {
namespace {

constexpr double panel_width = 440, panel_height = 280;
constexpr double left = 68, right = panel_width - 24, top = 40, bottom = panel_height - 46;
constexpr std::size_t most_dots = 40;

struct Style {
  const char *label, *colour;
};
/// Colour-blind readers can tell these apart.
constexpr std::array<Style, 2> styles = {{{"training", "#0072b2"}, {"validation", "#d55e00"}}};

struct Panel {
  std::string title;
  std::array<std::optional<std::size_t>, styles.size()> columns;
};

std::string escaped(const std::string& text) {
  std::string safe;
  for (const char c : printable(text))
    safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  return safe;
}

std::string point(double x, double y) {
  return number_text(std::round(x * 10) / 10) + ' ' + number_text(std::round(y * 10) / 10);
}

std::string label(double x, double y, const std::string& attributes, const std::string& text) {
  return "<text transform='translate(" + point(x, y) + ")' " + attributes + ">" + escaped(text) +
         "</text>\n";
}

std::string path(const std::string& commands, const std::string& attributes) {
  return "<path d='" + commands + "' fill='none' " + attributes + "/>\n";
}

/// Larger values would overflow an axis's arithmetic.
bool is_drawable(double value) { return std::abs(value) < 1e300; }

/// A range whose ticks are 1, 2 or 5 times a power of ten apart.
struct Axis {
  Axis(double least, double most, double finest, double from, double to) : from(from), to(to) {
    if (most - least <= std::max(std::abs(most) * 1e-6, 1e-300)) {
      const double margin = std::abs(most) > 1e-290 ? std::abs(most) / 10 : 1;
      least -= least != 0 ? margin : 0;
      most += margin;
    }
    const double rough = std::max((most - least) / 6, finest),
                 power = std::pow(10, std::floor(std::log10(rough))), ratio = rough / power;
    step = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    first = std::floor(least / step);
    count = static_cast<int>(std::ceil(most / step) - first);
  }

  double tick(int index) const { return ((first + index) * step) + 0.0; }
  double place(double value) const { return from + ((to - from) * (value / step - first) / count); }

  double from, to, step, first;
  int count;
};

std::vector<Panel> plan_panels(const std::vector<std::string>& metrics) {
  constexpr std::string_view prefix = "val_";
  std::vector<Panel> panels;
  for (std::size_t column = 0; column < metrics.size(); column++) {
    const bool is_validation = metrics[column].starts_with(prefix);
    const std::string title = metrics[column].substr(is_validation ? prefix.size() : 0);
    const auto found = std::ranges::find(panels, title, &Panel::title);
    (found != panels.end() ? *found : panels.emplace_back(Panel{title})).columns[is_validation] =
        column;
  }
  return panels;
}

std::string draw_axes(const Axis& x, const Axis& y, const std::string& x_name) {
  std::string svg, grid;
  for (int i = 0; i <= y.count; i++) {
    const double at = y.place(y.tick(i));
    grid += "M" + point(left, at) + "L" + point(right, at);
    svg += label(left - 8, at + 4, "text-anchor='end'", number_text(y.tick(i), 8));
  }
  for (int i = 0; i <= x.count; i++)
    svg += label(x.place(x.tick(i)), bottom + 17, "text-anchor='middle'", number_text(x.tick(i)));
  return path(grid, "stroke='#e2e2e2'") + svg +
         label((left + right) / 2, bottom + 34, "text-anchor='middle'", x_name);
}

std::string draw_panel(const Panel& panel, const Identity& identity, const Progress& progress) {
  const std::vector<LogRow>& log = progress.log;
  const bool is_by_epoch = !log.empty() && log.back().epoch == std::ssize(log) && log.size() > 1;
  auto time = [&](const LogRow& row) {
    return static_cast<double>(is_by_epoch ? row.epoch : row.step);
  };
  double least = INFINITY, most = -INFINITY, latest = 0;
  for (const LogRow& row : log) {
    latest = std::max(latest, time(row));
    for (const std::optional<std::size_t> column : panel.columns) {
      if (column && is_drawable(row.values[*column])) {
        least = std::min(least, row.values[*column]);
        most = std::max(most, row.values[*column]);
      }
    }
  }
  std::string svg = label(left, 24, "font-size='14' font-weight='bold' fill='#222'", panel.title);
  if (least > most)
    return svg;
  const Axis x(0, latest, 1, left, right), y(least, most, 0, bottom, top);
  svg += draw_axes(x, y, is_by_epoch ? "epoch" : "step");

  for (std::size_t kind = 0; kind < styles.size(); kind++) {
    const std::optional<std::size_t> column = panel.columns[kind];
    if (!column)
      continue;
    std::string line, dots, best;
    bool is_joined = false;
    for (const LogRow& row : log) {
      const bool was_joined = std::exchange(is_joined, is_drawable(row.values[*column]));
      if (!is_joined)
        continue;
      const std::string at = point(x.place(time(row)), y.place(row.values[*column]));
      line += (was_joined ? "L" : "M") + at;
      dots += log.size() <= most_dots ? "M" + at + "h0.1" : "";
      if (row.step == progress.best_step && identity.metrics[*column] == identity.monitor)
        best = "M" + at + "m-6 0a6 6 0 0 0 12 0a6 6 0 0 0 -12 0";
    }
    const std::string colour = "'" + std::string(styles[kind].colour) + "'",
                      pen = "stroke-linecap='round' stroke-linejoin='round' stroke=" + colour;
    svg += path(line, "stroke-width='2' " + pen) + path(dots, "stroke-width='5' " + pen) +
           path(best, "stroke='#222'");
    if (panel.columns.back())
      svg += label(kind == 0 ? right - 72 : right, 24, "text-anchor='end' fill=" + colour,
                   styles[kind].label);
  }
  return svg;
}

} // namespace

std::string plot_curves(const Identity& identity, const Progress& progress) {
  const std::vector<Panel> panels = plan_panels(identity.metrics);
  const std::size_t across = panels.size() > 1 ? 2 : 1,
                    down = std::max<std::size_t>((panels.size() + 1) / 2, 1);
  const double width = panel_width * across, height = panel_height * down;
  std::string svg = "<svg xmlns='http://www.w3.org/2000/svg' width='" + number_text(width) +
                    "' height='" + number_text(height) + "' viewBox='0 0 " + point(width, height) +
                    "' font-family='sans-serif' font-size='12' fill='#555'>\n"
                    "<rect width='100%' height='100%' fill='white'/>\n";
  for (std::size_t i = 0; i < panels.size(); i++) {
    const std::size_t row = i / across;
    svg += "<g transform='translate(" + point(panel_width * (i % across), panel_height * row) +
           ")'>\n" + draw_panel(panels[i], identity, progress) + "</g>\n";
  }
  return svg + "</svg>\n";
}

} // namespace ingot::train

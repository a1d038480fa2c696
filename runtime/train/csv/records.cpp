#include "runtime/train/csv/records.h"

#include "runtime/train/wording.h"

#include <array>

namespace ingot::train {
namespace {

constexpr std::size_t max_cells = 1 << 20;

/// With the no-break and zero-width spaces that pasted cells bring.
constexpr std::array<std::string_view, 8> spaces = {" ",      "\t",     "\r",     "\n",
                                                    "\u00A0", "\u202F", "\u200B", "\uFEFF"};

std::string_view trimmed(std::string_view text) {
  auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  for (std::size_t before = 0; !text.empty() && before != text.size();) {
    if (is_plain(text.front()) && is_plain(text.back()))
      break;
    before = text.size();
    for (const std::string_view space : spaces) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return text;
}

} // namespace

bool RecordReader::read_cell(std::string& cell) {
  auto take_plain = [&] {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n' &&
           rest_[end] != '\r')
      end++;
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return trimmed(text);
  };
  while (rest_.starts_with(' ') && separator_ != ' ')
    rest_.remove_prefix(1);
  if (!rest_.starts_with('"')) {
    cell = take_plain();
    return true;
  }
  // A doubled quote closes one stretch and opens the next.
  for (bool is_first = true; rest_.starts_with('"'); is_first = false) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) {
      cell = take_plain();
      return false;
    }
    cell.append(rest_.substr(is_first, close - is_first));
    rest_.remove_prefix(close + 1);
  }
  cell = std::string(trimmed(cell));
  const std::string_view stray = take_plain();
  cell.append(stray);
  return stray.empty();
}

bool RecordReader::next(Record& record) {
  record.cells.clear();
  while (record.cells.empty() && !rest_.empty()) {
    record.row = ++row_;
    record.misquoted.reset();
    for (bool goes_on = true; goes_on;) {
      if (record.cells.size() == max_cells)
        throw Failure(INGOT_UNSUPPORTED, "row " + std::to_string(row_) + " has more than " +
                                             std::to_string(max_cells) + " cells");
      if (!read_cell(record.cells.emplace_back()) && !record.misquoted)
        record.misquoted = record.cells.size() - 1;
      goes_on = rest_.starts_with(separator_);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : !rest_.empty());
    }
    record.width = record.cells.size();
    while (!record.cells.empty() && record.cells.back().empty())
      record.cells.pop_back();
  }
  return !record.cells.empty();
}

} // namespace ingot::train

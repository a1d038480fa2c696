#include "runtime/train/csv/header.h"

#include "runtime/train/csv/numbers.h"
#include "runtime/train/wording.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace ingot::train {
namespace {

/// The rows, other than blank ones, among which the header must be.
constexpr int searched_rows = 100;

/// Excel's first line `sep=;`.
std::optional<char> declared_separator(std::string_view text) {
  text.remove_prefix(text.starts_with('"'));
  if (text.size() < 5 || !equal_but_for_case(text.substr(0, 4), "sep="))
    return std::nullopt;
  return text[4];
}

struct Attempt {
  RecordReader reader;
  std::ptrdiff_t least_cells; ///< in the header
};

/// Commas come last, since they may be decimal marks. After them, the file may have one field.
std::vector<Attempt> plan_attempts(std::string_view text, const ingot_csv_options& options) {
  const std::optional<char> declared = declared_separator(text);
  const int chosen = options.separator != 0 ? options.separator : declared.value_or(0);
  if (chosen < 0 || chosen > '~' || chosen == '"' || chosen == '\n' || chosen == '\r')
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "the separator must be an ASCII character, and neither a quote nor a line's end");
  std::vector<Attempt> attempts;
  for (const char separator : chosen != 0 ? std::string(1, static_cast<char>(chosen)) : "\t;|,")
    attempts.push_back({{text, separator}, 2});
  if (chosen == 0 && options.decimal_mark == ',')
    attempts.push_back({{text, ';'}, 1});
  else
    attempts.push_back({attempts.back().reader, 1});
  Record declaration;
  if (declared)
    for (Attempt& attempt : attempts)
      attempt.reader.next(declaration);
  return attempts;
}

std::ptrdiff_t count_filled(const Record& record) {
  return std::ssize(record.cells) - std::ranges::count(record.cells, "");
}

std::optional<Header> made_up(const Attempt& attempt) {
  RecordReader reader = attempt.reader;
  Record first;
  if (!reader.next(first) || count_filled(first) < attempt.least_cells)
    return std::nullopt;
  Header header{{}, attempt.reader};
  while (header.names.size() < first.cells.size())
    header.names.push_back("column" + std::to_string(header.names.size() + 1));
  return header;
}

std::optional<Header> above_numbers(Attempt attempt) {
  std::optional<Header> header;
  Record record;
  for (int i = 0; i < searched_rows && attempt.reader.next(record); i++) {
    const std::ptrdiff_t filled = count_filled(record),
                         numbers = std::ranges::count_if(record.cells, is_number);
    if (filled >= attempt.least_cells && numbers == 0)
      header = {record.cells, attempt.reader};
    else if (filled >= attempt.least_cells && (header || numbers == filled))
      return header;
  }
  return std::nullopt;
}

/// Keeps the row that comes nearest to being the header, for the message.
class NameSearch {
public:
  explicit NameSearch(const std::vector<std::string>& wanted) : wanted_(wanted) {}

  bool accepts(const Header& header) {
    const std::set<std::string_view> exact(header.names.begin(), header.names.end());
    std::vector<std::string> missing;
    for (const std::string& name : wanted_)
      if (!exact.contains(name) && (missing.size() >= most_missing || header.find(name).empty()))
        missing.push_back(name);
    const bool is_text = std::ranges::none_of(header.names, is_number);
    const Rank rank = {-std::ssize(missing), is_text, header.names.size()};
    if (rank > best_rank_) {
      best_rank_ = rank;
      problem_ = "no row names the column " + shown(missing) + "; the likeliest header has " +
                 shown(header.names);
    }
    return missing.empty();
  }

  std::optional<Header> search(Attempt attempt) {
    Record record;
    for (int i = 0; i < searched_rows && attempt.reader.next(record); i++)
      if (Header header{record.cells, attempt.reader};
          std::ssize(record.cells) >= attempt.least_cells && accepts(header))
        return header;
    return std::nullopt;
  }

  const std::string& problem() const { return problem_; }

private:
  using Rank = std::tuple<std::ptrdiff_t, bool, std::size_t>;
  /// Past this many, a wide row is not worth searching in other cases.
  static constexpr std::size_t most_missing = 20;

  const std::vector<std::string>& wanted_;
  Rank best_rank_ = {PTRDIFF_MIN, false, 0};
  std::string problem_ = "there is no header of names above rows of numbers; if the file has "
                         "none, say so with the option for no header";
};

} // namespace

std::vector<std::size_t> Header::find(const std::string& name) const {
  std::vector<std::size_t> exact, alike;
  for (std::size_t i = 0; i < names.size(); i++)
    if (equal_but_for_case(names[i], name))
      (names[i] == name ? exact : alike).push_back(i);
  return exact.empty() ? alike : exact;
}

Header find_header(std::string_view text, const std::vector<std::string>& wanted,
                   const ingot_csv_options& options) {
  if (Record any; !RecordReader(text, ',').next(any))
    throw Failure(INGOT_BAD_FILE, "the file is empty");
  NameSearch names(wanted);
  for (const Attempt& attempt : plan_attempts(text, options)) {
    const std::optional<Header> header = options.no_header ? made_up(attempt)
                                         : wanted.empty()  ? above_numbers(attempt)
                                                           : names.search(attempt);
    if (header && names.accepts(*header))
      return *header;
  }
  throw Failure(INGOT_BAD_FILE, names.problem());
}

} // namespace ingot::train

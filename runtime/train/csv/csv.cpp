#include "runtime/train/csv/csv.h"

#include "runtime/train/csv/encoding.h"
#include "runtime/train/csv/header.h"
#include "runtime/train/csv/numbers.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ingot::train {
namespace {

struct Cell {
  std::int64_t row;
  std::size_t field;
  std::string_view text;
};

[[noreturn]] void refuse(const Header& header, const Cell& cell, const std::string& problem) {
  const bool has_name = cell.field < header.names.size() && !header.names[cell.field].empty();
  throw Failure(INGOT_BAD_FILE,
                "row " + std::to_string(cell.row) + ", column " +
                    (has_name ? shown(header.names[cell.field]) : std::to_string(cell.field + 1)) +
                    ": " + problem);
}

/// Reads a file's numbers with one decimal mark. 1,234 may have either, so it waits for a number
/// that shows which.
class NumberReader {
public:
  NumberReader(const Header& header, char mark) : header_(header), mark_(mark) {}

  void append(const Cell& cell, std::vector<double>& values) {
    if (const std::optional<double> value = mark_ ? parse_number(cell.text, mark_) : std::nullopt)
      return values.push_back(*value);
    const std::optional<double> point = parse_number(cell.text, '.'),
                                comma = parse_number(cell.text, ',');
    if (!point && !comma)
      refuse(header_, cell, shown(cell.text) + " is not a finite number");
    if (mark_)
      refuse(header_, cell,
             shown(cell.text) + " does not have the decimal mark '" + mark_ + "'" + witness_);
    values.push_back(point ? *point : *comma);
    if (!point || !comma) {
      mark_ = point ? '.' : ',';
      witness_ = " of " + shown(cell.text) + " in row " + std::to_string(cell.row);
    } else if (*point != *comma) {
      undecided_.push_back({&values, values.size() - 1, *comma});
      // Between commas, 1.234 is hardly ever a thousand.
      const bool is_usual = header_.rows.separator() == ',' && cell.text.find(',') == npos;
      if (!is_usual && !doubt_) {
        doubtful_text_ = cell.text;
        doubt_ = {cell.row, cell.field, doubtful_text_};
      }
    }
  }

  /// Gives the mark. `usual` is for a file whose numbers show none, and may be 0.
  char finish(char usual) {
    if (!mark_)
      mark_ = usual;
    if (!mark_ && doubt_)
      refuse(header_, *doubt_,
             shown(doubt_->text) + " may be " + number_text(*parse_number(doubt_->text, '.')) +
                 " or " + number_text(*parse_number(doubt_->text, ',')) +
                 ", and no other number shows which; give the decimal mark as an option");
    if (mark_ == ',')
      for (const Undecided& number : undecided_)
        (*number.values)[number.index] = number.with_comma;
    return mark_;
  }

private:
  static constexpr std::size_t npos = std::string_view::npos;

  struct Undecided {
    std::vector<double>* values;
    std::size_t index;
    double with_comma;
  };

  const Header& header_;
  char mark_;
  std::string witness_, doubtful_text_;
  std::optional<Cell> doubt_;
  std::vector<Undecided> undecided_;
};

/// A column that is being read.
struct Target : CsvSource {
  CsvColumn wanted;
  const CsvSource* like = nullptr;
  std::vector<std::size_t> indices; ///< of its fields
  std::vector<double> numbers;
  std::vector<std::int32_t> labels;
  std::map<std::string, std::int32_t, std::less<>> label_of;

  void append_label(const Header& header, const Cell& cell) {
    auto found = label_of.find(cell.text);
    if (found == label_of.end() && like)
      refuse(header, cell,
             "the training data has no class " + shown(cell.text) + ", only " +
                 shown(like->classes));
    if (found == label_of.end())
      found = label_of.emplace(cell.text, label_of.size()).first;
    labels.push_back(found->second);
  }

  /// In sorted order, so that the order of the rows does not matter.
  void number_classes() {
    std::vector<std::int32_t> sorted(label_of.size());
    for (const auto& [name, label] : label_of) {
      sorted[label] = static_cast<std::int32_t>(classes.size());
      classes.push_back(name);
    }
    for (std::int32_t& label : labels)
      label = sorted[label];
    for (const std::string& name : classes)
      class_pointers.push_back(name.c_str());
  }
};

using Targets = std::vector<std::shared_ptr<Target>>;

Targets plan_targets(std::vector<CsvColumn> wanted, const ingot_csv_options& options) {
  if (std::ranges::count_if(wanted, [](const CsvColumn& c) { return c.fields.empty(); }) > 1)
    throw Failure(INGOT_INVALID_ARGUMENT, "only one column can take all the other fields");
  if (std::ranges::count(wanted, "", &CsvColumn::name) == std::ssize(wanted))
    throw Failure(INGOT_INVALID_ARGUMENT, "no column is asked for");
  Targets targets;
  for (CsvColumn& column : wanted) {
    Target& target = *targets.emplace_back(std::make_shared<Target>());
    const Column* twin = options.like ? options.like->find(column.name) : nullptr;
    target.like = twin ? twin->csv.get() : nullptr;
    if (target.like && column.fields.empty())
      column.fields = target.like->fields;
    if (target.like && column.is_classes)
      for (const std::string& name : target.like->classes)
        target.label_of.emplace(name, target.label_of.size());
    target.wanted = std::move(column);
  }
  return targets;
}

/// A field without a name, such as the index that pandas writes, is not one of the others.
void choose_fields(const Targets& targets, const Header& header) {
  std::vector<bool> is_taken(header.names.size());
  for (const auto& target : targets) {
    for (const std::string& name : target->wanted.fields) {
      const std::vector<std::size_t> found = header.find(name);
      if (found.size() > 1 && !target->wanted.name.empty())
        throw Failure(INGOT_BAD_FILE, "columns " + std::to_string(found[0] + 1) + " and " +
                                          std::to_string(found[1] + 1) + " are both named " +
                                          shown(name));
      for (const std::size_t field : found) {
        is_taken[field] = true;
        target->indices.push_back(field);
      }
    }
  }
  for (const auto& target : targets) {
    for (std::size_t field = 0; field < is_taken.size() && target->wanted.fields.empty(); field++)
      if (!is_taken[field] && !header.names[field].empty())
        target->indices.push_back(field);
    for (const std::size_t field : target->indices)
      target->fields.push_back(header.names[field]);
    if (target->wanted.is_classes && target->indices.size() != 1)
      throw Failure(INGOT_INVALID_ARGUMENT, "the classes " + shown(target->wanted.name) +
                                                " need one field, but have " +
                                                shown(target->fields));
  }
}

/// Whether each number in the last row is the sum of those above it, and not all are 0.
bool ends_with_sums(const Targets& targets) {
  constexpr std::size_t least_rows = 4;
  constexpr double rounding = 1e-3;
  bool has_sum = false;
  for (const auto& target : targets) {
    const std::vector<double>& numbers = target->numbers;
    const std::size_t width = target->indices.size();
    for (std::size_t field = 0; field < width && numbers.size() >= least_rows * width; field++) {
      double sum = 0;
      std::size_t at = field;
      for (; at + width < numbers.size(); at += width)
        sum += numbers[at];
      if (std::abs(numbers[at] - sum) > rounding * std::abs(sum))
        return false;
      has_sum = has_sum || sum != 0;
    }
  }
  return has_sum;
}

void read_rows(const Targets& targets, const Header& header, char decimal_mark) {
  // Where the last field may be empty, a stray separator shifts the cells and overflows nothing.
  const bool reads_last_field = std::ranges::any_of(targets, [&](const auto& target) {
    return std::ranges::count(target->indices, header.names.size() - 1) > 0;
  });
  std::size_t usual_width = 0;
  bool has_caption = false; // in the latest row
  NumberReader numbers(header, decimal_mark);
  RecordReader rows = header.rows;
  for (Record record; rows.next(record);) {
    if (record.misquoted)
      refuse(header, {record.row, *record.misquoted},
             "a quote is not closed, or text follows it; write a quote inside quotes twice");
    if (record.cells.size() > header.names.size())
      refuse(header, {record.row, record.cells.size() - 1},
             shown(record.cells.back()) + " lies past the header's " +
                 std::to_string(header.names.size()) +
                 " columns; a cell that holds the separator needs quotes");
    if (usual_width == 0)
      usual_width = std::max(record.width, header.names.size());
    if (!reads_last_field && record.width > usual_width &&
        record.cells.size() == header.names.size())
      refuse(header, {record.row, record.width - 1},
             "the row has more cells than the first; a cell that holds the separator needs quotes");
    if (record.cells == header.names && !std::ranges::any_of(record.cells, is_number))
      continue; // files were joined
    has_caption = !is_number(record.cells[0]);
    for (const auto& target : targets) {
      target->file_rows.push_back(record.row);
      for (const std::size_t field : target->indices) {
        const Cell cell = {record.row, field,
                           field < record.cells.size() ? record.cells[field] : std::string_view()};
        if (cell.text.empty())
          refuse(header, cell, "the cell is empty");
        if (target->wanted.is_classes)
          target->append_label(header, cell);
        else
          numbers.append(cell, target->numbers);
      }
    }
  }
  // A file with another separator comes from elsewhere.
  char usual_mark = 0;
  for (const auto& target : targets)
    if (target->like && target->like->separator == rows.separator())
      usual_mark = target->like->decimal_mark;
  const char mark = numbers.finish(usual_mark);
  for (const auto& target : targets) {
    target->separator = rows.separator();
    target->decimal_mark = mark;
  }
  if (targets[0]->file_rows.empty())
    throw Failure(INGOT_BAD_FILE, "there are no rows below the header");
  if (has_caption && ends_with_sums(targets))
    throw Failure(INGOT_BAD_FILE, "row " + std::to_string(targets[0]->file_rows.back()) +
                                      " holds the totals of the rows above it; delete it");
}

Column to_column(const std::string& origin, const std::shared_ptr<Target>& target) {
  target->number_classes();
  const bool is_classes = target->wanted.is_classes;
  Column column = dense_column(
      origin,
      {.dtype = is_classes ? INGOT_I32 : INGOT_F64,
       .rank = target->indices.size() == 1 ? 1 : 2,
       .shape = {std::ssize(target->file_rows), std::ssize(target->indices)},
       .data = is_classes ? static_cast<void*>(target->labels.data()) : target->numbers.data()},
      target);
  column.name = target->wanted.name;
  column.csv = target;
  return column;
}

} // namespace

std::vector<Column> parse_csv(const Bytes& bytes, std::vector<CsvColumn> wanted,
                              const ingot_csv_options& options) {
  if (options.decimal_mark != 0 && options.decimal_mark != '.' && options.decimal_mark != ',')
    throw Failure(INGOT_INVALID_ARGUMENT, "the decimal mark must be '.' or ','");
  const Bytes text = to_utf8(gunzipped(bytes));
  return support::concerning(bytes.origin, [&] {
    Targets targets = plan_targets(std::move(wanted), options);
    // Validation data need not have the fields that are left out.
    std::vector<std::string> names;
    for (const auto& target : targets)
      if (!target->wanted.name.empty() || !options.like)
        names.insert(names.end(), target->wanted.fields.begin(), target->wanted.fields.end());
    const Header header = find_header(text.view, names, options);
    choose_fields(targets, header);
    std::erase_if(targets, [](const auto& target) { return target->wanted.name.empty(); });
    read_rows(targets, header, static_cast<char>(options.decimal_mark));

    std::vector<Column> columns;
    for (const auto& target : targets)
      columns.push_back(to_column(bytes.origin, target));
    return columns;
  });
}

} // namespace ingot::train

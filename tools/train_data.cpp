#include "tools/train_data.h"

#include "tools/text.h"

#include <charconv>
#include <cmath>

namespace ingot::tools {
namespace {

using runtime::CsvColumn;
using runtime::Dataset;
using runtime::TensorInfo;

/// NaN unless all of the text is a number.
double to_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? value : NAN;
}

/// Cuts at each comma that no backslash precedes.
std::vector<std::string> split_list(const std::string& list) {
  std::vector<std::string> items(1);
  for (const char c : list) {
    if (c == ',' && items.back().ends_with('\\'))
      items.back().back() = c;
    else if (c == ',')
      items.emplace_back();
    else
      items.back() += c;
  }
  if (std::ranges::count(items, "") > 0)
    throw Error("the list '" + list + "' has an empty name");
  return items;
}

bool has_column(const Dataset& data, const std::string& name) {
  return std::ranges::count(data.columns(), name, &runtime::ColumnInfo::name) > 0;
}

/// The files of either the training or the validation data.
struct Sources {
  const char* flag;
  std::vector<std::string> files;
  std::string csv, tokens;
};

class Reader {
public:
  Reader(std::vector<TensorInfo> inputs, const DataArguments& arguments)
      : arguments_(arguments), inputs_(std::move(inputs)) {
    if (!arguments.tokens.empty()) {
      const auto given = parse_assignments("--tokens", "INPUTS,TARGETS=FILE", {arguments.tokens});
      token_names_ = split_list(given.begin()->first);
      token_file_ = given.begin()->second;
      if (token_names_.size() > 2)
        throw Error("--tokens names one input or two, but got '" + arguments.tokens + "'");
      token_names_.resize(2);
    }
  }

  const std::string& token_file() const { return token_file_; }

  Dataset read(const Sources& sources, const runtime::EntryInfo& entry, const Dataset* like) const {
    Dataset data;
    for (const auto& [name, path] : parse_assignments(sources.flag, "NAME=FILE", sources.files))
      data.add_file(name, path);
    if (!sources.tokens.empty())
      data.add_tokens(token_names_[0], token_names_[1], sources.tokens, token_options());
    if (!sources.csv.empty())
      data.add_csv(sources.csv, csv_columns(data, entry), csv_options(like));
    for (const runtime::ColumnInfo& column : data.columns())
      if (column.name != arguments_.split.stratify)
        require_input(column.name);
    for (const auto& [name, scale] : parse_numbers("--scale", arguments_.scales))
      if (require_input(name); has_column(data, name))
        data.set_scale(name, scale);
    for (const TensorInfo& input : entry.inputs)
      if (!has_column(data, input.name))
        throw Error("input '" + input.name + "' of '" + entry.name + "' has no data; give " +
                    sources.flag + " " + input.name + "=FILE, or a CSV or token file");
    return data;
  }

private:
  const TensorInfo* find_input(const std::string& name) const {
    const auto found = std::ranges::find(inputs_, name, &TensorInfo::name);
    return found == inputs_.end() ? nullptr : &*found;
  }

  const TensorInfo& require_input(const std::string& name) const {
    if (const TensorInfo* input = find_input(name))
      return *input;
    throw Error("the model has no input '" + name + "' for the data; it has " +
                quoted_names(inputs_));
  }

  runtime::TokenOptions token_options() const {
    runtime::TokenOptions options{.window = arguments_.window, .stride = arguments_.stride};
    if (const TensorInfo& input = require_input(token_names_[0]); options.window == 0) {
      if (input.shape.size() != 2 || input.shape[1] < 1)
        throw Error("--tokens needs --window, since input '" + input.name + "' is " +
                    type_text(input));
      options.window = input.shape[1];
    }
    if (!arguments_.token_type.empty())
      options.dtype = arguments_.token_type == "u16" ? u16 : u32;
    return options;
  }

  /// An input that no flag provides takes the field of its own name.
  std::vector<CsvColumn> csv_columns(const Dataset& data, const runtime::EntryInfo& entry) const {
    std::vector<CsvColumn> columns;
    for (const auto& [name, list] :
         parse_assignments("--column", "NAME=FIELD,...", arguments_.columns))
      columns.push_back({name, list == "*" ? std::vector<std::string>() : split_list(list)});
    for (const auto& [name, field] :
         parse_assignments("--classes", "NAME=FIELD", arguments_.classes))
      columns.push_back({.name = name, .fields = {field}, .classes = true});
    for (const CsvColumn& column : columns)
      if (column.name != arguments_.split.stratify)
        require_input(column.name);
    auto take_own_field = [&](const std::string& name) {
      if (!has_column(data, name) && std::ranges::count(columns, name, &CsvColumn::name) == 0)
        columns.push_back({name, {name}});
    };
    // The rows that a split holds out serve `evaluate`.
    const bool splits = arguments_.split.fraction != 0 || arguments_.split.folds != 0;
    for (const TensorInfo& input : splits ? inputs_ : entry.inputs)
      take_own_field(input.name);
    if (splits && !arguments_.split.stratify.empty())
      take_own_field(arguments_.split.stratify);
    for (const std::string& list : arguments_.ignored)
      columns.push_back({"", split_list(list)});
    return columns;
  }

  runtime::CsvOptions csv_options(const Dataset* like) const {
    const std::string& separator = arguments_.separator;
    if (separator.size() > 1 && separator != "tab")
      throw Error("--separator takes one character or 'tab', but got '" + separator + "'");
    return {.separator = separator == "tab" ? '\t' : separator[0],
            .decimal_mark = arguments_.decimal_mark[0],
            .no_header = arguments_.no_header,
            .like = like};
  }

  const DataArguments& arguments_;
  std::vector<TensorInfo> inputs_; ///< all that the data may be for
  std::vector<std::string> token_names_;
  std::string token_file_;
};

/// Those of `train`, and any more of `evaluate`.
std::vector<TensorInfo> training_inputs(const runtime::Model& model) {
  std::vector<TensorInfo> inputs = model.entries()[model.find_entry("train")].inputs;
  for (const runtime::EntryInfo& entry : model.entries())
    for (const TensorInfo& input : entry.inputs)
      if (entry.name == "evaluate" &&
          std::ranges::count(inputs, input.name, &TensorInfo::name) == 0)
        inputs.push_back(input);
  return inputs;
}

} // namespace

Table read_table(const runtime::EntryInfo& entry, const DataArguments& arguments) {
  if (entry.inputs.empty())
    throw Error("entry point '" + entry.name + "' has no input left for --csv");
  const Dataset data =
      Reader(entry.inputs, arguments).read({"--input", {}, arguments.csv, {}}, entry, nullptr);
  Table table{.columns = data.columns()};
  runtime::Loader loader(data, entry.inputs,
                         {.batch_size = table.columns.front().shape.front(), .keep_order = true});
  const std::optional<runtime::Batch> all = loader.next();
  if (!all)
    throw Error(arguments.csv + ": the table has no rows");
  for (std::size_t i = 0; i < entry.inputs.size(); i++) {
    runtime::Array& array = table.inputs[entry.inputs[i].name];
    array = runtime::Array::zeros_like(all->tensors[i]);
    std::copy_n(static_cast<const std::byte*>(all->tensors[i].data), array.bytes().size(),
                array.bytes().data());
  }
  return table;
}

std::map<std::string, double> parse_numbers(const std::string& flag,
                                            const std::vector<std::string>& arguments) {
  std::map<std::string, double> numbers;
  for (const auto& [name, text] : parse_assignments(flag, "NAME=NUMBER", arguments)) {
    const std::size_t slash = text.find('/');
    numbers[name] = to_number(text.substr(0, slash)) /
                    (slash == std::string::npos ? 1 : to_number(text.substr(slash + 1)));
    if (!std::isfinite(numbers[name]))
      throw Error(flag + " takes a finite number for '" + name + "', but got '" + text + "'");
  }
  return numbers;
}

TrainingData read_training_data(const runtime::Model& model, const DataArguments& arguments,
                                std::uint64_t seed) {
  auto entry = [&](const char* name) { return model.entries()[model.find_entry(name)]; };
  const Reader reader(training_inputs(model), arguments);
  const Dataset data = reader.read({"--data", arguments.files, arguments.csv, reader.token_file()},
                                   entry("train"), nullptr);
  if (runtime::SplitOptions split = arguments.split; split.fraction != 0 || split.folds != 0) {
    split.seed = seed;
    const auto [kept, held_out] = data.split(split);
    return {kept, held_out};
  }
  if (!arguments.split.stratify.empty())
    throw Error("--stratify needs --validation-split or --folds");
  const Sources sources = {"--validation-data", arguments.validation_files,
                           arguments.validation_csv, arguments.validation_tokens};
  if (sources.files.empty() && sources.csv.empty() && sources.tokens.empty())
    return {data, std::nullopt};
  return {data, reader.read(sources, entry("evaluate"), &data)};
}

} // namespace ingot::tools

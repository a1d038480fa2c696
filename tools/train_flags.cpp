// The flags of the `train` command.
#include "tools/flags.h"
#include "tools/train.h"

#include <cfloat>

namespace ingot::tools {
namespace {

/// Adds flags under one heading of the help.
struct Section {
  CLI::App& command;
  const char* heading;

  CLI::Option* add(const char* flag, auto& value, const char* form, const char* help) const {
    return command.add_option(flag, value, help)
        ->type_name(form)
        ->allow_extra_args(false)
        ->group(heading);
  }
  CLI::Option* count(const char* flag, auto& value, const char* help) const {
    return add(flag, value, "N", help)->check(number_within(1, 0x1p62, "a positive number"));
  }
  CLI::Option* flag(const char* name, bool& value, const char* help) const {
    return command.add_flag(name, value, help)->group(heading);
  }
};

void add_data_flags(CLI::App& command, DataArguments& data) {
  const Section arrays{command, "Data"};
  arrays.add("--data", data.files, "NAME=FILE", "An input, and its .npy or IDX file");
  arrays.add("--scale", data.scales, "NAME=X", "Multiply an input's data by X, such as 1/255");

  add_csv_flags(command, data);

  const Section text{command, "Tokens"};
  CLI::Option* file =
      text.add("--tokens", data.tokens, "IN,NEXT=FILE",
               "The inputs for windows of a file's tokens, and for the token after each");
  for (CLI::Option* option :
       {text.count("--window", data.window, "The tokens in a row"),
        text.count("--stride", data.stride, "From one window to the next; by default, its length"),
        text.add("--token-type", data.token_type, "T", "Of a file that is not .npy")
            ->check(CLI::IsMember({"u16", "u32"}))})
    option->needs(file);
}

void add_validation_flags(CLI::App& command, DataArguments& data) {
  const Section held{command, "Validation"};
  CLI::Option* split =
      held.add("--validation-split", data.split.fraction, "X", "Hold out this share of the rows")
          ->check(number_within(DBL_MIN, 1 - DBL_EPSILON, "between 0 and 1"));
  CLI::Option* folds =
      held.count("--folds", data.split.folds, "Cut the rows into N folds")->excludes(split);
  folds->needs(
      held.add("--fold", data.split.fold, "N", "Hold out this one, counted from 0")->needs(folds));
  held.add("--stratify", data.split.stratify, "NAME", "Keep the shares of this input's labels");
  for (CLI::Option* option :
       {held.add("--validation-data", data.validation_files, "NAME=FILE", "As --data"),
        held.add("--validation-csv", data.validation_csv, "FILE", "With the fields of --csv")
            ->needs("--csv"),
        held.add("--validation-tokens", data.validation_tokens, "FILE", "Cut as --tokens is")
            ->needs("--tokens")})
    option->excludes(split, folds);
}

void add_run_flags(CLI::App& command, TrainArguments& given) {
  runtime::TrainOptions& options = given.options;
  const auto not_negative = number_within(0, FLT_MAX, "finite, and not negative");
  const Section run{command, "Training"};
  run.count("--epochs", options.epochs, "Stop after N; 1 if nothing else ends the run");
  run.count("--steps", options.steps, "Stop after N batches");
  run.count("--batch-size", options.batch_size, "By default, as near to 32 as the model allows");
  run.add("--seed", options.seed, "N", "Seed the shuffling and the split; by default, 0")
      ->check(number_within(0, 0x1p64, "a whole number, not negative"));
  run.flag("--keep-order", options.keep_order, "Do not shuffle");
  run.flag("--drop-last", options.drop_last, "Leave out an epoch's last batch if it is short");
  run.add("--lr", given.lr, "X", "The learning rate")->check(not_negative);
  run.add("--set", given.settings, "NAME=X", "Set any scalar variable");
  run.count("--log-every", options.log_every, "Also log, validate and save every N steps");
  run.count("--checkpoint-every", options.checkpoint_every, "Also save every N steps");
  run.flag("--resume", options.resume, "Go on from the checkpoint in RUN_DIR, if there is one");

  const Section best{command, "The best weights and early stopping"};
  best.add("--minimize", given.minimize, "METRIC", "By default, val_loss");
  best.add("--maximize", given.maximize, "METRIC", "Such as val_accuracy")->excludes("--minimize");
  best.count("--patience", options.patience, "Stop after N rows of the log without improvement");
  best.add("--min-delta", options.min_delta, "X", "An improvement is larger than this")
      ->check(not_negative);
}

} // namespace

void add_csv_flags(CLI::App& command, DataArguments& data) {
  const Section csv{command, "CSV"};
  CLI::Option* file = csv.add("--csv", data.csv, "FILE", "A table with a row for each example");
  for (CLI::Option* option :
       {csv.add("--column", data.columns, "NAME=A,B", "An input's fields, or * for all the others"),
        csv.add("--classes", data.classes, "NAME=A", "An input that numbers a field of text"),
        csv.add("--ignore", data.ignored, "A,B", "Fields that * leaves out"),
        csv.add("--separator", data.separator, "C", "A character, or tab; by default, detected"),
        csv.add("--decimal-mark", data.decimal_mark, "C", "By default, detected")
            ->check(CLI::IsMember({".", ","}).description("")),
        csv.flag("--no-header", data.no_header, "Name the fields column1, column2, ...")})
    option->needs(file);
}

void add_train(CLI::App& app) {
  auto given = std::make_shared<TrainArguments>();
  CLI::App& command = *app.add_subcommand("train", "Train a model on data files");
  add_model_flags(command, given->model);
  command.add_option("-o,--output", given->output, "The folder for the checkpoint and the log")
      ->type_name("RUN_DIR")
      ->required();
  add_data_flags(command, given->data);
  add_validation_flags(command, given->data);
  add_run_flags(command, *given);
  command.callback([given] { train_model(*given); });
}

} // namespace ingot::tools

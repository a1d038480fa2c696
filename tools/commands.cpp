// The flags of the commands that need only the runtime.
#include "tools/bench.h"
#include "tools/cli.h"
#include "tools/flags.h"
#include "tools/generate.h"
#include "tools/inspect.h"
#include "tools/perplexity.h"
#include "tools/run.h"
#include "tools/tokenize.h"

#include <cfloat>
#include <iostream>
#include <memory>

namespace ingot::tools {
namespace {

void add_model_argument(CLI::App& command, std::string& model) {
  command.add_option("DIR", model, "A folder that `ingot compile` wrote")
      ->required()
      ->type_name("");
}

void add_invocation_flags(CLI::App& command, InvocationOptions& options) {
  add_model_flags(command, options.model);
  command.add_option("--entry", options.entry, "The entry point; optional if there is only one")
      ->type_name("NAME");
  command.add_option("--input", options.inputs, "An input, and the file that holds it")
      ->type_name("NAME=F.npy");
}

void add_inspect(CLI::App& app) {
  auto options = std::make_shared<InspectOptions>();
  CLI::App& command =
      *app.add_subcommand("inspect", "Show a compiled model's entry points, weights and memory");
  add_model_argument(command, options->model);
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { inspect(*options, std::cout); });
}

void add_run(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand("run", "Call an entry point on .npy or CSV files");
  add_invocation_flags(command, options->invocation);
  command.add_option("--output-dir", options->output_dir, "Where to write each OUTPUT.npy")
      ->type_name("FOLDER");
  command.add_option("--output-file", options->output_file, "Or one safetensors file for them all")
      ->type_name("FILE")
      ->excludes("--output-dir");
  command
      .add_option("--save-weights", options->save_weights,
                  "Where to write all parameters and state after the run")
      ->type_name("FILE");
  add_csv_flags(command, options->invocation.table);
  command.callback([options] { run(*options, std::cout); });
}

void add_bench(CLI::App& app) {
  auto options = std::make_shared<BenchOptions>();
  CLI::App& command =
      *app.add_subcommand("bench", "Time an entry point, generating the inputs that are not given");
  add_invocation_flags(command, options->invocation);
  command.add_option("--dim", options->dims, "A named size for generated inputs; by default, 1")
      ->type_name("NAME=N");
  auto add_tokens = [&](const char* flag, std::optional<std::int64_t>& count, const char* help) {
    command.add_option(flag, count, help)
        ->type_name("N")
        ->check(number_within(1, INT32_MAX, "a positive number"))
        ->excludes("--entry", "--input", "--dim");
  };
  add_tokens("--prompt-tokens", options->prompt_tokens, "For a language model; by default, 128");
  add_tokens("--new-tokens", options->new_tokens, "For a language model; by default, 64");
  add_tokens("--sequences", options->sequences, "How many texts it writes at once; by default, 1");
  command.add_flag("--profile", options->profile, "List each kernel's time, source and speed");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { bench(*options, std::cout); });
}

void add_generate(CLI::App& app) {
  auto given = std::make_shared<GenerateArguments>();
  CLI::App& command = *app.add_subcommand("generate", "Continue a text with a language model");
  add_model_flags(command, given->model);
  command.add_option("--prompt", given->prompt, "The text to continue")->type_name("TEXT");
  command
      .add_option("--prompt-file", given->prompt_file, "A file that holds it, or - for the input")
      ->type_name("FILE")
      ->excludes("--prompt");
  command.add_flag("--chat", given->chat, "Reply to the prompt, as a user's message");
  command.add_option("--system", given->system, "The chat's system message")
      ->type_name("TEXT")
      ->needs("--chat");
  command.add_option("--stop", given->stop, "Stop before this text; may be repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  command.add_flag("--ignore-end-tokens", given->ignore_end_tokens, "Write on past them");

  const auto count = number_within(0, INT32_MAX, "a whole number from 0 to 2^31 - 1"),
             finite = number_within(-FLT_MAX, FLT_MAX, "a finite number"),
             share = number_within(0, 1, "a number from 0 to 1");
  auto add = [&](const char* flag, auto& value, const CLI::Validator& range, const char* help) {
    command.add_option(flag, value, help)->type_name("N")->check(range);
  };
  add("--max-tokens", given->max_tokens, count, "Write at most this many tokens");
  add("--repeat-penalty", given->repeat_penalty, number_within(FLT_MIN, FLT_MAX, "positive"),
      "Divide a seen token's logit by this; 1 is off");
  add("--frequency-penalty", given->frequency_penalty, finite,
      "Subtract this for each time that a token was seen");
  add("--presence-penalty", given->presence_penalty, finite, "Subtract this if it was seen");
  add("--temperature", given->temperature, number_within(0, FLT_MAX, "finite, and not negative"),
      "0 takes the likeliest token");
  add("--top-k", given->top_k, count, "Keep this many tokens; 0 is off");
  add("--top-p", given->top_p, share, "Keep tokens up to this total probability; 1 is off");
  add("--min-p", given->min_p, share, "Keep tokens with this share of the largest probability");
  add("--seed", given->seed, number_within(0, 0x1p64, "a whole number, not negative"),
      "Seed the draws; by default, 0");
  command.callback([given] { generate(*given, std::cout, std::cerr); });
}

void add_perplexity(CLI::App& app) {
  auto options = std::make_shared<PerplexityOptions>();
  CLI::App& command =
      *app.add_subcommand("perplexity", "Measure how well a language model predicts a text");
  add_model_flags(command, options->model);
  command.add_option("TEXTFILE", options->text_file, "The text, in UTF-8")
      ->required()
      ->type_name("");
  command.add_option("--context", options->context, "The tokens in a window; by default, 512")
      ->type_name("N")
      ->check(number_within(min_perplexity_window, INT32_MAX, "at least 3"));
  command.add_option("--windows", options->windows, "Read at most this many")
      ->type_name("N")
      ->check(number_within(1, INT32_MAX, "a positive number"));
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { perplexity(*options, std::cout, std::cerr); });
}

void add_tokenize(CLI::App& app) {
  auto options = std::make_shared<TokenizeOptions>();
  CLI::App& command = *app.add_subcommand("tokenize", "Turn a text into a file of tokens");
  command.add_option("TOKENIZER", options->tokenizer, "A tokenizer.json, or a folder with one")
      ->required()
      ->type_name("");
  command.add_option("TEXTFILE", options->text_file, "The text, in UTF-8")
      ->required()
      ->type_name("");
  command.add_option("-o,--output", options->output, "The .npy file to write")
      ->type_name("FILE")
      ->required();
  command.add_flag("--special-tokens", options->special_tokens,
                   "Read a special token that the text spells as that token");
  command.callback([options] { tokenize(*options, std::cout); });
}

} // namespace

void add_model_flags(CLI::App& command, ModelOptions& options) {
  add_model_argument(command, options.path);
  command.add_option("--weights", options.weights, "A safetensors file to use in place of DIR's")
      ->type_name("FILE");
  command.add_option("--threads", options.threads, "The number of threads; by default, one a core")
      ->type_name("N");
  command.add_option("--device", options.device, "Which GPU, for a model for one; by default, 0")
      ->type_name("N");
}

CLI::Validator number_within(double least, double most, const std::string& description) {
  auto explain = [=](const std::string& text) -> std::string {
    double value = 0;
    if (CLI::detail::lexical_cast(text, value) && value >= least && value <= most)
      return "";
    return "must be " + description + ", not '" + text + "'";
  };
  return {explain, ""};
}

void add_runtime_commands(CLI::App& app) {
  add_inspect(app);
  add_run(app);
  add_bench(app);
  add_train(app);
  add_generate(app);
  add_perplexity(app);
  add_tokenize(app);
}

} // namespace ingot::tools

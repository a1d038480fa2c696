#include "compiler/view/view.h"
#include "runtime/core/internal.h"
#include "tools/compiler/commands.h"
#include "tools/compiler/model_arguments.h"
#include "tools/flags.h"
#include "tools/limits.h"
#include "tools/profile.h"
#include "tools/workload.h"

#include <iostream>

namespace ingot::tools {
namespace {

/// For a size that nothing else sets. At 1, most kernels would be all overhead.
constexpr std::int64_t usual_size = 32;
constexpr Tokens usual_tokens{.read = 32, .written = 8};

struct Arguments : ModelArguments {
  std::string file;
  InvocationOptions call;
  std::vector<std::string> sizes;
  std::optional<std::int64_t> prompt_tokens, new_tokens;
  bool profiles = true;
};

view::Profile run_profile(const runtime::Context& context, const std::function<void()>& work) {
  view::Profile profile;
  work(); // warms up
  for (const auto& step : profile_kernels(context, work))
    profile.steps.push_back(
        {step["ops"], step["calls"], step["ms"], step["gflops"], step["gb_per_s"]});
  return profile;
}

/// Profiles the entry points of a compiled model.
class Measurer {
public:
  Measurer(const Arguments& arguments, Sizes sizes, const std::filesystem::path& folder)
      : arguments_(arguments), sizes_(std::move(sizes)), call_(arguments.call),
        model_(runtime::Model::open(folder)) {
    call_.model.path = folder;
  }

  std::vector<view::Profile> measure(const std::vector<std::string>& entries) {
    if (!call_.inputs.empty() && entries.size() > 1)
      throw Error("--input needs --entry, since the model has several entry points");
    if (arguments_.prompt_tokens || arguments_.new_tokens)
      tokens();
    std::vector<view::Profile> profiles;
    profiles.reserve(entries.size());
    for (const std::string& entry : entries)
      profiles.push_back(is_part_of_generation(entry) ? generation() : call(entry));
    const std::int32_t threads = call_.model.thread_count();
    const Limits limits = measure_limits(std::min(threads, ingot_available_cores()));
    for (view::Profile& profile : profiles) {
      profile.threads = threads;
      profile.peak_gflops = limits.gflops;
      profile.peak_gb_per_s = limits.memory_gb_per_s;
    }
    return profiles;
  }

private:
  /// Called by themselves, these would fill the cache until they fail.
  bool is_part_of_generation(const std::string& entry) const {
    return max_context(model_) && (entry == "prefill" || entry == "decode" || entry == "sample");
  }

  Tokens tokens() const {
    Tokens usual = usual_tokens;
    if (sizes_.contains("seq"))
      usual.read = sizes_.at("seq");
    return choose_tokens(model_, arguments_.prompt_tokens, arguments_.new_tokens, usual);
  }

  const view::Profile& generation() {
    if (generation_)
      return *generation_;
    if (!call_.inputs.empty())
      throw Error("'" + *call_.entry + "' is profiled while it generates text, so it takes " +
                  "--prompt-tokens and --new-tokens, and no --input");
    const auto [read, written] = tokens();
    Generation generation(model_, call_.model, {read, written});
    generation_ = run_profile(generation.context(), [&] {
      generation.read_prompts();
      generation.write_tokens();
    });
    generation_->workload = "while generating " + std::to_string(written) +
                            " tokens after a prompt of " + std::to_string(read);
    generation_->sizes = {{"seq", read}, {"context", read + written}};
    return *generation_;
  }

  view::Profile call(const std::string& entry) {
    call_.entry = entry;
    Sizes sizes = sizes_;
    if (call_.inputs.empty())
      for (const runtime::SizeInfo& size : model_.sizes())
        sizes.try_emplace(size.name, std::clamp(usual_size, size.min, size.max));
    std::optional<Invocation> invocation;
    try {
      invocation.emplace(call_, generate_input, sizes);
      view::Profile profile = run_profile(invocation->context(), [&] { invocation->call(); });
      profile.workload = call_.inputs.empty() ? "on generated inputs" : "on the given inputs";
      profile.sizes = invocation->sizes();
      return profile;
    } catch (const Error& error) {
      std::string message = error.what();
      if (const std::string flag = "--dim"; message.starts_with(flag)) // as `bench` calls it
        message.replace(0, flag.size(), "--size");
      // What the user gave has to work. What was made up may well fail one of the model's checks.
      if (!call_.inputs.empty() || (call_.model.weights && !invocation))
        throw Error(message);
      return {.absence = "on generated inputs, a call failed (" + message +
                         "); choose others with --entry, --input and --size"};
    }
  }

  const Arguments& arguments_;
  Sizes sizes_;
  InvocationOptions call_;
  runtime::Model model_;
  std::optional<view::Profile> generation_;
};

void report(Arguments& arguments) {
  view::ReportOptions what{arguments.call.entry, parse_sizes("--size", arguments.sizes)};
  if (arguments.profiles)
    what.profiler = [&](const auto& folder, const auto& entries) {
      return Measurer(arguments, what.sizes, folder).measure(entries);
    };
  refuse_to_replace(arguments.file, {arguments.path, arguments.call.model.weights.value_or("")});
  arguments.source.target = arguments.options.target;
  std::shared_ptr<void> progress = arguments.show_progress();
  ImportedModel model = arguments.load();
  std::ranges::move(view::write_report(model, arguments.options, what, arguments.file),
                    std::back_inserter(model.warnings));
  progress.reset();
  for (const std::string& warning : model.warnings)
    std::cerr << "ingot: warning: " << warning << '\n';
}

} // namespace

void add_report(CLI::App& app) {
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(
      "report", "Write a page with a model's layers, kernels, code, memory and profile");
  arguments->add_to(command);
  command.add_option("-o,--output", arguments->file, "The HTML file to write")
      ->type_name("FILE")
      ->required();
  command.add_option("--entry", arguments->call.entry, "Show only this entry point")
      ->type_name("NAME");
  command.add_option("--size", arguments->sizes, "A named size to profile at; by default, 32")
      ->type_name("NAME=N")
      ->allow_extra_args(false);
  CLI::Option* no_profile =
      command.add_flag("!--no-profile", arguments->profiles, "Do not run the model");
  auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return command.add_option(flag, value, help)->type_name(type)->excludes(no_profile);
  };
  const CLI::Validator positive = number_within(1, INT32_MAX, "a positive number");
  add("--input", arguments->call.inputs, "NAME=F.npy", "An input, and the file that holds it")
      ->allow_extra_args(false);
  add("--weights", arguments->call.model.weights, "FILE", "A safetensors file to profile with");
  add("--threads", arguments->call.model.threads, "N", "By default, one a core")->check(positive);
  add("--prompt-tokens", arguments->prompt_tokens, "N", "For a language model; by default, 32")
      ->check(positive);
  add("--new-tokens", arguments->new_tokens, "N", "For a language model; by default, 8")
      ->check(positive);
  command.callback([arguments] { report(*arguments); });
}

} // namespace ingot::tools

#include "tools/perplexity.h"

#include "tools/tokenize.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <iomanip>
#include <unistd.h>

namespace ingot::tools {
namespace {

constexpr std::int64_t usual_window = 512;

/// The surprise of each token, in nats.
struct Surprises {
  std::int64_t count = 0;
  double sum = 0, squares = 0;

  void add(std::span<const float> logits, std::int64_t token) {
    const float peak = std::ranges::max(logits);
    double total = 0;
    for (const float logit : logits)
      total += std::exp(logit - peak);
    const double surprise = std::log(total) - (logits[token] - peak);
    count++;
    sum += surprise;
    squares += surprise * surprise;
  }

  double mean() const { return sum / static_cast<double>(count); }
  double perplexity() const { return std::exp(mean()); }
  double standard_error() const {
    const double variance = std::max(squares / static_cast<double>(count) - mean() * mean(), 0.0);
    return perplexity() *
           std::sqrt(variance / static_cast<double>(std::max<std::int64_t>(count - 1, 1)));
  }
};

std::int64_t longest_window(const runtime::Model& model) {
  if (max_context(model))
    for (const runtime::SizeInfo& size : model.sizes())
      if (size.name == "seq")
        return size.max;
  throw Error("model '" + model.name() + "' is no language model, so it has no perplexity");
}

} // namespace

void perplexity(const PerplexityOptions& options, std::ostream& out, std::ostream& log) {
  const runtime::Model model = runtime::Model::open(options.model.path);
  const std::int64_t longest = longest_window(model);
  if (options.context > longest)
    throw Error("--context: the model reads at most " + std::to_string(longest) + " tokens");
  const runtime::Tokenizer tokenizer = runtime::Tokenizer::open(options.model.folder());
  const std::vector<std::int32_t> tokens =
      read_tokens(tokenizer, options.text_file, {.plain_text = true});
  const bool has_bos = !tokens.empty() && tokens.front() == tokenizer.info().bos_id;
  const std::int64_t window =
      std::min({options.context.value_or(usual_window), longest, std::ssize(tokens)});
  if (window < min_perplexity_window)
    throw Error(options.text_file + ": at least 3 tokens are needed, but a window has " +
                std::to_string(window));
  const std::int64_t windows =
      std::min(std::ssize(tokens) / window, options.windows.value_or(INT64_MAX));

  runtime::Weights weights = create_weights(model, options.model);
  runtime::Context context(
      weights,
      context_options(model, options.model, {{"seq", window}, {"context", 1}, {"sequences", 1}}));
  load_weights(weights, options.model);

  Surprises surprises;
  const bool shows_progress = isatty(STDERR_FILENO) != 0;
  for (std::int64_t index = 0; index < windows; index++) {
    runtime::Array input(i64, {1, window});
    const std::span<std::int64_t> ids = input.values<std::int64_t>();
    std::copy_n(tokens.begin() + index * window, window, ids.begin());
    if (has_bos)
      ids.front() = tokens.front();
    const runtime::Array logits =
        std::move(context.call("main", {{"input_ids", input}}).at("logits"));
    const std::int64_t vocabulary = logits.shape().back();
    for (std::int64_t step = window / 2; step + 1 < window; step++)
      surprises.add(logits.values<float>().subspan(step * vocabulary, vocabulary), ids[step + 1]);
    if (shows_progress)
      log << "\rwindow " << index + 1 << " of " << windows << ": " << surprises.perplexity()
          << "\033[K" << (index + 1 == windows ? "\r\033[K" : "") << std::flush;
  }

  if (options.json)
    out << nlohmann::ordered_json{{"perplexity", surprises.perplexity()},
                                  {"standard_error", surprises.standard_error()},
                                  {"scored_tokens", surprises.count},
                                  {"windows", windows},
                                  {"context", window}}
               .dump(2)
        << '\n';
  else
    out << "perplexity " << std::fixed << std::setprecision(4) << surprises.perplexity() << " +/- "
        << surprises.standard_error() << ", over " << surprises.count << " tokens in " << windows
        << (windows == 1 ? " window of " : " windows of ") << window << '\n';
}

} // namespace ingot::tools

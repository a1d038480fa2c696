#include "tools/generate.h"

#include "runtime/text/files.h"

#include <cfloat>
#include <chrono>
#include <future>
#include <iomanip>
#include <iostream>
#include <iterator>

namespace ingot::tools {
namespace {

using Clock = std::chrono::steady_clock;

std::string prompt_text(const GenerateArguments& arguments) {
  if (arguments.prompt)
    return *arguments.prompt;
  if (!arguments.prompt_file)
    throw Error("give a --prompt or a --prompt-file");
  if (arguments.prompt_file == "-")
    return {std::istreambuf_iterator<char>(std::cin), {}};
  return text::read_text_file(*arguments.prompt_file);
}

std::vector<std::int32_t> encode_prompt(const runtime::Tokenizer& tokenizer,
                                        const std::string& text,
                                        const GenerateArguments& arguments) {
  if (!arguments.chat)
    return tokenizer.encode(text).ids;
  std::vector<runtime::ChatMessage> messages;
  if (arguments.system)
    messages.push_back({"system", *arguments.system});
  messages.push_back({"user", text});
  return tokenizer.encode_chat(messages).ids;
}

runtime::GenerateOptions settings(const GenerateArguments& given,
                                  const runtime::GenerateOptions& defaults) {
  // To the library a top_p of 0 is none. Any tiny one keeps just the likeliest token.
  const std::optional<float> top_p = given.top_p == 0 ? FLT_MIN : given.top_p;
  return {.repeat_penalty = given.repeat_penalty.value_or(defaults.repeat_penalty),
          .frequency_penalty = given.frequency_penalty,
          .presence_penalty = given.presence_penalty,
          .temperature = given.temperature.value_or(defaults.temperature),
          .top_k = given.top_k.value_or(defaults.top_k),
          .top_p = top_p.value_or(defaults.top_p),
          .min_p = given.min_p.value_or(defaults.min_p),
          .seed = given.seed,
          .max_tokens = given.max_tokens.value_or(0),
          .stop = given.stop,
          .chat = given.chat,
          .ignore_end_tokens = given.ignore_end_tokens};
}

void print_rate(std::ostream& log, std::int64_t tokens, Clock::duration time) {
  if (tokens > 0)
    log << " at " << std::fixed << std::setprecision(1)
        << static_cast<double>(tokens) / std::chrono::duration<double>(time).count() << " a second";
}

} // namespace

void generate(const GenerateArguments& arguments, std::ostream& out, std::ostream& log) {
  const runtime::Model model = runtime::Model::open(arguments.model.path);
  const std::int64_t context = max_context(model).value_or(0);
  if (context == 0)
    throw Error("model '" + model.name() + "' is no language model, so it cannot generate text");
  const std::string text = prompt_text(arguments);
  // The first token waits for both the tokenizer and the weights, so they load side by side.
  auto opening = std::async([&] { return runtime::Tokenizer::open(arguments.model.folder()); });
  runtime::Weights weights = create_weights(model, arguments.model);
  load_weights(weights, arguments.model);
  const runtime::Tokenizer tokenizer = opening.get();
  const std::vector<std::int32_t> prompt = encode_prompt(tokenizer, text, arguments);
  const std::int64_t length = std::max<std::int64_t>(std::ssize(prompt), 1);
  if (length > context)
    throw Error("the prompt has " + std::to_string(length) + " tokens, but the context holds " +
                std::to_string(context));
  if (arguments.max_tokens == 0)
    return;

  const std::int64_t room = std::min(context - length, arguments.max_tokens.value_or(context));
  runtime::Generator generator = make_generator(weights, arguments.model, tokenizer, length + room);
  const Clock::time_point start = Clock::now();
  generator.start(prompt, settings(arguments, generator.defaults()));
  const Clock::time_point read = Clock::now();
  std::int64_t count = 0;
  runtime::Generated last;
  for (; !last.ended; count++) {
    last = generator.next();
    if (!(out << last.text).flush())
      throw Error("cannot write to standard output");
  }

  log << "\nread " << length << " tokens";
  print_rate(log, length, read - start);
  log << ", and wrote " << count;
  print_rate(log, count - 1, Clock::now() - read); // the first needs no further step
  log << '\n';
  if (last.ended == INGOT_ENDED_BY_CONTEXT)
    log << "stopped at the end of the context, which holds " << context << " tokens\n";
}

} // namespace ingot::tools

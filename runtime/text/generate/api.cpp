// The functions of <ingot/generate.h>.
#include "runtime/text/boundary.h"
#include "runtime/text/generate/model.h"
#include "runtime/text/generate/settings.h"
#include "runtime/text/generate/stop.h"
#include "runtime/text/handles.h"

using namespace ingot::text;

namespace {

/// What lasts from a start to the last token.
struct Run {
  ingot_generate_options options;
  std::vector<Id> end_tokens = {};
  StopFilter stop;
  std::optional<TextStream> stream = {};
  std::optional<Id> unread = {}; ///< the last token, which the model reads only if it goes on
  std::int64_t count = 0;
};

constexpr ingot_struct_type generated_type = struct_type<ingot_generated>("ingot_generated");

std::vector<std::string> read_stops(const ingot_generate_options& options) {
  if (options.stop_count < 0 || options.max_tokens < 0)
    throw Failure(INGOT_INVALID_ARGUMENT, "stop_count or max_tokens is negative");
  require_array(options.stop, options.stop_count, "the array of stop texts");
  std::vector<std::string> stops;
  for (const char* stop : std::span(options.stop, options.stop_count))
    if (stops.emplace_back(read_string(stop, "a stop text")).empty())
      throw Failure(INGOT_INVALID_ARGUMENT, "a stop text is empty");
  return stops;
}

} // namespace

struct ingot_generator {
  LanguageModel model;
  const ingot_tokenizer* tokenizer;
  GenerationSettings settings;
  // For each sequence.
  std::vector<std::optional<Run>> runs = std::vector<std::optional<Run>>(model.sequences());
  std::vector<std::string> texts = std::vector<std::string>(model.sequences()); ///< the latest

  std::optional<Run>& run(std::int32_t sequence) {
    if (sequence < 0 || sequence >= model.sequences())
      throw Failure(INGOT_OUT_OF_RANGE, "there is no sequence " + std::to_string(sequence) +
                                            "; the context has " +
                                            std::to_string(model.sequences()));
    return runs[sequence];
  }

  void start(std::int32_t sequence, std::span<const Id> prompt,
             const ingot_generate_options& options) {
    Run next{.options = options, .stop = StopFilter(read_stops(options))};
    if (!tokenizer && options.stop_count > 0)
      throw Failure(INGOT_INVALID_ARGUMENT, "stop texts need a tokenizer");
    if (prompt.empty() && !settings.bos)
      throw Failure(INGOT_INVALID_ARGUMENT,
                    "the prompt is empty, and the model has no BOS token to start from");
    if (!options.ignore_end_tokens)
      next.end_tokens = end_tokens(options.chat != 0);
    model.read(sequence, prompt.empty() ? std::span<const Id>(&*settings.bos, 1) : prompt);
    if (tokenizer) {
      next.stream = tokenizer->pipeline.start_decoding();
      std::string prompt_text;
      for (const Id token : prompt)
        spell(token, *next.stream, prompt_text);
      next.stream->end_prompt(prompt_text);
    }
    runs[sequence] = std::move(next);
  }

  /// A token for each running sequence below `limit`. A failure ends them all.
  std::vector<ingot_generated> step(std::int32_t limit) {
    std::vector<std::int32_t> running, behind;
    std::vector<Id> unread;
    for (std::int32_t sequence = 0; sequence < limit; sequence++) {
      if (const std::optional<Run>& now = runs[sequence]) {
        running.push_back(sequence);
        if (now->unread) {
          behind.push_back(sequence);
          unread.push_back(*now->unread);
        }
      }
    }
    std::vector<ingot_generated> results;
    try {
      model.append(behind, unread);
      for (const std::int32_t sequence : running)
        if (results.emplace_back(draw(sequence, runs[sequence].value())).ended)
          runs[sequence].reset();
    } catch (...) {
      std::fill_n(runs.begin(), limit, std::nullopt);
      throw;
    }
    return results;
  }

private:
  ingot_generated draw(std::int32_t sequence, Run& now) {
    const Id token = now.unread.emplace(model.sample(sequence, now.options));
    std::int64_t ended = 0;
    if (std::ranges::count(now.end_tokens, token) > 0)
      ended = INGOT_ENDED_BY_TOKEN;
    else if (++now.count == now.options.max_tokens)
      ended = INGOT_ENDED_BY_MAX_TOKENS;
    else if (model.is_full(sequence))
      ended = INGOT_ENDED_BY_CONTEXT;

    std::string spelled;
    if (now.stream && ended != INGOT_ENDED_BY_TOKEN)
      spell(token, *now.stream, spelled);
    if (now.stream && ended)
      now.stream->finish(spelled);
    const std::string& text = texts[sequence] = now.stop.push(spelled, ended != 0);
    return {.token = token,
            .text = text.c_str(),
            .bytes = text.size(),
            .ended = now.stop.has_stopped() ? INGOT_ENDED_BY_STOP_TEXT : ended,
            .sequence = sequence};
  }

  std::vector<Id> end_tokens(bool is_chat) const {
    std::vector<Id> tokens = settings.end_tokens;
    const ChatFormat* chat = tokenizer ? std::get_if<ChatFormat>(&tokenizer->chat) : nullptr;
    if (is_chat && chat)
      tokens.push_back(tokenizer->pipeline.find(chat->end_of_turn()));
    return tokens;
  }

  /// A model's table may be longer than its vocabulary. The extra rows have no text.
  void spell(Id token, TextStream& stream, std::string& out) const {
    if (token < tokenizer->pipeline.size())
      tokenizer->pipeline.decode({&token, 1}, /*keep_special=*/false, stream, out);
  }
};

ingot_status ingot_generator_create(ingot_context* context, const ingot_tokenizer* tokenizer,
                                    const char* folder, ingot_generator** generator) {
  INGOT_REQUIRE(generator);
  *generator = nullptr;
  INGOT_REQUIRE(context);
  return guarded([&] {
    GenerationSettings settings = folder ? read_generation_settings(folder) : GenerationSettings();
    if (tokenizer && !settings.bos && tokenizer->bos_id != no_id)
      settings.bos = tokenizer->bos_id;
    if (tokenizer && settings.end_tokens.empty())
      settings.end_tokens = {tokenizer->eos_id};
    *generator = new ingot_generator{LanguageModel(context), tokenizer, std::move(settings)};
  });
}

void ingot_generator_destroy(ingot_generator* generator) { delete generator; }

ingot_status ingot_generator_defaults(const ingot_generator* generator,
                                      ingot_generate_options* options) {
  INGOT_REQUIRE(generator);
  INGOT_REQUIRE(options);
  constexpr ingot_struct_type type =
      struct_type<ingot_generate_options>("ingot_generate_options", sizeof(std::uint32_t));
  return ingot_write_struct(&type, &generator->settings.options, options);
}

ingot_status ingot_generator_start(ingot_generator* generator, const int32_t* prompt, size_t count,
                                   const ingot_generate_options* options) {
  return ingot_generator_start_sequence(generator, 0, prompt, count, options);
}

ingot_status ingot_generator_next(ingot_generator* generator, ingot_generated* generated) {
  INGOT_REQUIRE(generator);
  INGOT_REQUIRE(generated);
  std::size_t stride = 0;
  INGOT_TRY(ingot_check_structs(&generated_type, generated, 1, &stride));
  if (!generator->runs.front())
    return INGOT_FAIL(INGOT_INVALID_STATE, "the generator has ended, or was never started");
  return guarded(
      [&] { check(ingot_write_struct(&generated_type, generator->step(1).data(), generated)); });
}

int32_t ingot_generator_sequences(const ingot_generator* generator) {
  return generator ? generator->model.sequences() : 0;
}

ingot_status ingot_generator_start_sequence(ingot_generator* generator, int32_t sequence,
                                            const int32_t* prompt, size_t count,
                                            const ingot_generate_options* options) {
  INGOT_REQUIRE(generator);
  return guarded([&] {
    generator->run(sequence).reset();
    require_array(prompt, count, "the prompt");
    generator->start(sequence, {prompt, count},
                     options ? read_options("ingot_generate_options", options)
                             : generator->settings.options);
  });
}

ingot_status ingot_generator_stop_sequence(ingot_generator* generator, int32_t sequence) {
  INGOT_REQUIRE(generator);
  return guarded([&] { generator->run(sequence).reset(); });
}

ingot_status ingot_generator_next_all(ingot_generator* generator, ingot_generated* generated,
                                      int32_t capacity, int32_t* count) {
  INGOT_REQUIRE(count);
  *count = 0;
  INGOT_REQUIRE(generator);
  INGOT_REQUIRE(generated);
  const auto running = static_cast<std::int32_t>(
      std::ranges::count_if(generator->runs, [](const auto& run) { return run.has_value(); }));
  if (capacity < running)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "%d sequences are running, but the capacity is %d",
                      running, capacity);
  std::size_t stride = 0;
  INGOT_TRY(ingot_check_structs(&generated_type, generated, running, &stride));
  return guarded([&] {
    for (const ingot_generated& ours : generator->step(generator->model.sequences()))
      check(ingot_write_struct(&generated_type, &ours,
                               reinterpret_cast<char*>(generated) + stride * (*count)++));
  });
}

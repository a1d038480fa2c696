// Several sequences in one context, against the same model with one.
#include "compiler/driver.h"
#include "tests/support/gpu.h"
#include "tests/tools/programs.h"

#include <ingot/generate.hpp>

namespace ingot::runtime::test {
namespace {

using ingot::testing::Accuracy;
using ingot::testing::agree;
using Tokens = std::vector<std::int32_t>;

ImportedModel tiny(const std::string& name, std::int64_t sequences) {
  const fs::path path = fs::path(INGOT_TINY_MODELS) / name;
  return (fs::is_directory(path) ? import_hugging_face
                                 : import_gguf)(path, {.dims = {{"sequences", {1, sequences}}}});
}

Weights load(const std::string& name, std::int64_t sequences, const std::string& target = "host") {
  const ImportedModel model = tiny(name, sequences);
  return compile(model.module, {.target = target, .weights = model.weights}).load();
}

Array scalar(std::int32_t value) { return {{}, std::vector{value}}; }

Tokens prompt_of(int length) {
  Tokens prompt(length);
  for (int i = 0; i < length; i++)
    prompt[i] = (length + 5 * i) % 48;
  return prompt;
}

void expect_logits_of_lone_sequences(const std::string& name, const std::string& target) {
  const Weights single = load(name, 1);
  Context together(load(name, 5, target), {.limits = {{"sequences", 4}, {"context", 30}}});
  std::map<std::int32_t, Context> alone;
  for (const auto& [sequence, length] : {std::pair(3, 17), {0, 2}, {2, 0}, {1, 9}}) {
    Context& own = alone.emplace(sequence, single).first->second;
    together.call("select", {{"sequence", scalar(sequence)}});
    if (const Arrays inputs{{"tokens", labels(prompt_of(length))}}; length > 0)
      EXPECT_TRUE(agree(together.call("prefill", inputs).at("logits"),
                        own.call("prefill", inputs).at("logits"), Accuracy::combined));
  }
  std::int32_t token = 0;
  for (const Tokens& chosen : {Tokens{3, 0, 2}, {1}, {0, 1, 2, 3}, {2, 3}}) {
    Tokens tokens;
    std::vector<float> expected;
    for (const std::int32_t sequence : chosen) {
      tokens.push_back(token += 3);
      std::ranges::copy(
          elements(alone.at(sequence).call("decode", {{"token", scalar(token)}}).at("logits")),
          std::back_inserter(expected));
    }
    const Arrays outputs =
        together.call("decode_batch", {{"tokens", labels(tokens)}, {"sequences", labels(chosen)}});
    EXPECT_TRUE(agree(outputs.at("logits"), floats({std::ssize(chosen), 48}, expected),
                      Accuracy::combined));
  }
}

TEST(Sequences, GiveTheLogitsThatEachWouldAlone) {
  // Learned positions; grouped heads with a sliding window; quantised weights and an f16 cache.
  for (const char* name : {"gpt2", "mistral", "gguf/llama_q8_0.gguf"}) {
    SCOPED_TRACE(name);
    expect_logits_of_lone_sequences(name, "host");
  }
}

TEST(Sequences, DoSoOnAGpu) {
  SKIP_WITHOUT("opencl");
  expect_logits_of_lone_sequences("mistral", "opencl");
}

TEST(Sequences, NeverCopyTheirCache) {
  const std::string text = compiler::print_stage(tiny("mistral", 4).module, "planned", {});
  EXPECT_FALSE(testing::Value(
      text, testing::ContainsRegex("kernel.temporary[^\n]*:[^\n]*context[^\n]*, 6]")));
  EXPECT_TRUE(
      testing::Value(text, testing::ContainsRegex("kernel.cache[^\n]*:[^\n]*context[^\n]*, 6]")));
}

TEST(Sequences, RefuseAStepThatDoesNotFitAndStayAsTheyWere) {
  Context context(load("gpt2", 3), {.limits = {{"sequences", 2}, {"context", 2}}});
  auto step = [&](const Tokens& chosen) {
    return context
        .call("decode_batch",
              {{"tokens", labels(Tokens(chosen.size(), 1))}, {"sequences", labels(chosen)}})
        .at("logits");
  };
  const Array first = step({0});
  step({0});
  EXPECT_ERROR(step({1, 0}), "3 tokens do not fit in a context of 2");
  EXPECT_ERROR(step({1, 1}), "sequence 1 is named twice");
  EXPECT_ERROR(step({1, 2}), "there is no sequence 2 among 2");
  EXPECT_ERROR(context.call("select", {{"sequence", scalar(-1)}}), "there is no sequence -1");
  EXPECT_TRUE(agree(step({1}), first, Accuracy::exact));
}

TEST(Sequences, AreSampledAsEachWouldBeAlone) {
  const std::string name = "gguf/llama_q8_0.gguf";
  const std::vector<std::pair<Tokens, GenerateOptions>> jobs{
      {prompt_of(3), {.temperature = 1, .seed = 1, .max_tokens = 20}},
      {prompt_of(40), {.repeat_penalty = 2}},
      {prompt_of(1),
       {.presence_penalty = 3, .temperature = 2, .top_k = 9, .seed = 2, .max_tokens = 4}},
      {prompt_of(11), {.frequency_penalty = 1, .max_tokens = 9}}};
  Generator alone(Context(load(name, 1)), std::nullopt);
  std::vector<Tokens> expected(jobs.size()), written(jobs.size());
  for (size_t job = 0; job < jobs.size(); job++) {
    alone.start(jobs[job].first, jobs[job].second);
    for (Generated next; !next.ended;)
      expected[job].push_back((next = alone.next()).token);
  }
  EXPECT_ERROR(alone.start(1, prompt_of(1), {}), "there is no sequence 1; the context has 1");

  // The last job takes the place of the first to end, and three sequences take two passes.
  Generator together(Context(load(name, 3), {.limits = {{"batch", 2}}}), std::nullopt);
  std::vector<size_t> job_of{0, 1, 2};
  for (std::int32_t sequence = 0; sequence < together.sequences(); sequence++)
    together.start(sequence, jobs[sequence].first, jobs[sequence].second);
  for (std::vector<Generated> all; !(all = together.next_all()).empty();) {
    for (const Generated& next : all) {
      written[job_of[next.sequence]].push_back(next.token);
      if (next.ended && job_of[next.sequence] == 2)
        together.start(next.sequence, jobs[job_of[2] = 3].first, jobs[3].second);
    }
  }
  EXPECT_EQ(written, expected);

  together.start(1, prompt_of(2), {});
  together.start(2, prompt_of(2), {});
  ingot_generated one = INGOT_INIT(ingot_generated);
  std::int32_t count = 0;
  EXPECT_FAILS(ingot_generator_next_all(together.handle(), &one, 1, &count), INGOT_INVALID_ARGUMENT,
               "2 sequences are running");
  together.stop(1);
  EXPECT_OK(ingot_generator_next_all(together.handle(), &one, 1, &count));
  EXPECT_EQ(one.sequence, 2);
}

} // namespace
} // namespace ingot::runtime::test

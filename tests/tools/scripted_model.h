// A language model that recites a script, so that a test decides what is generated.
#pragma once

#include "tests/tools/programs.h"

#include <ingot/compiler.h>
#include <ingot/generate.hpp>
#include <ingot/ingot.h>
#include <ingot/models.h>
#include <nlohmann/json.hpp>

namespace ingot::runtime::test {

class Reciter : public models::LanguageModel {
public:
  static constexpr std::int64_t context = 64;

  Reciter(const Scope& scope, std::int64_t vocabulary)
      : script_(scope.parameter("script", i32, {context + 1})), vocabulary_(vocabulary) {}

  Tensor hidden(const Tensor& /*ids*/, const nn::Steps& steps) const override {
    return expand_dims(one_hot(take(script_, steps.positions() + 1), vocabulary_), 0);
  }
  Tensor logits(const Tensor& hidden) const override { return hidden; }
  std::int64_t vocabulary_size() const override { return vocabulary_; }
  nn::KVCacheOptions cache_options() const override { return {}; }

private:
  Variable script_;
  std::int64_t vocabulary_;
};

/// The folder "out" has such a model, called "assistant", with a ChatML tokenizer.
class Scripted : public Programs {
protected:
  Scripted() {
    const nlohmann::json config{{"eos_token", "<|endoftext|>"}, {"chat_template", chat_template}};
    write("out/tokenizer.json", read_file(INGOT_TEXT_DATA "/smollm2.json"));
    write("out/tokenizer_config.json", config.dump());
  }

  /// The script starts with the prompt. After its end come ids that the tokenizer lacks.
  static void recite(const std::string& text) {
    const Tokenizer tokenizer = Tokenizer::open("out");
    const std::int32_t unknown = tokenizer.info().vocabulary_size;
    std::vector<std::int32_t> script = tokenizer.encode(text).ids;
    script.resize(Reciter::context + 1, unknown);
    Module module("assistant");
    models::add_generation_entries(module, Reciter(module, unknown + 1), Reciter::context);
    compile(module,
            {.weights = [&](const std::string&) { return Array({std::ssize(script)}, script); }})
        .save("out");
  }

private:
  static constexpr const char* chat_template =
      "{% for message in messages %}{{'<|im_start|>' + message['role'] + '\n' + "
      "message['content'] + '<|im_end|>' + '\n'}}{% endfor %}{% if add_generation_prompt %}"
      "{{ '<|im_start|>assistant\n' }}{% endif %}";
};

} // namespace ingot::runtime::test

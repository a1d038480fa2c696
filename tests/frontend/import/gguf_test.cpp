// GGUF files, which data/record_gguf.py makes.
#include "tests/support/arrays.h"
#include "tests/tools/programs.h"

#include <ingot/compiler.h>
#include <ingot/import.h>
#include <ingot/interpreter.h>
#include <ingot/text.hpp>
#include <nlohmann/json.hpp>

#include <cstring>

namespace ingot::runtime::test {
namespace {

using ingot::testing::Accuracy;
using ingot::testing::agree;
using nlohmann::json;
using namespace std::string_literals;

const fs::path files = INGOT_TINY_MODELS "/gguf";

class GgufModel : public testing::TestWithParam<std::string> {};

TEST_P(GgufModel, MatchesTransformers) {
  const Arrays recorded = ingot::testing::load_arrays(files / "logits.safetensors");
  const Array& expected = recorded.at(GetParam().substr(0, GetParam().find('_')));
  const Arrays inputs{{"input_ids", recorded.at("input_ids")}};
  const ImportedModel model = import_gguf(files / (GetParam() + ".gguf"));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("there is no tokenizer")));
  EXPECT_TRUE(agree(Interpreter(model.module).call("main", inputs).at("logits"), expected,
                    Accuracy::combined));
  // Without the optional passes, activations are not quantised.
  const bool optimize = !GetParam().ends_with("q8_0");
  Context context(compile(model.module, {.optimize = optimize}).load());
  EXPECT_TRUE(agree(context.call("main", inputs).at("logits"), expected, Accuracy::combined));
}

INSTANTIATE_TEST_SUITE_P(Files, GgufModel,
                         testing::Values("llama_q8_0", "qwen2_bf16", "qwen3_f16", "gpt2_f16",
                                         "gpt2_q8_0"),
                         [](const auto& info) { return info.param; });

class Gguf : public Programs {
protected:
  const std::string whole = read_file(files / "llama_q8_0.gguf");

  /// `bytes`, with a number so far after the first `marker`.
  template <typename T>
  static std::string with(std::string bytes, const std::string& marker, size_t distance, T number) {
    EXPECT_THAT(bytes, HasSubstr(marker));
    std::memcpy(&bytes.at(bytes.find(marker) + marker.size() + distance), &number, sizeof number);
    return bytes;
  }

  /// Empty if the file is read.
  static std::string refusal(const std::string& bytes) {
    write("m.gguf", bytes);
    try {
      import_gguf("m.gguf");
      return "";
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("m.gguf: "));
      return error.what();
    }
  }
};

TEST_F(Gguf, TokenizersGiveTheIdsOfLlamaCpp) {
  const json lines = json::parse(read_file(INGOT_TEXT_DATA "/lines.json")),
             recorded = json::parse(read_file(files / "ids.json"));
  for (const auto& [name, all_ids] : recorded.items()) {
    const ImportedModel model = import_gguf(files / ("tokenizer_" + name + ".gguf"));
    EXPECT_THAT(model.warnings, testing::IsEmpty());
    for (const auto& [file, text] : model.files)
      if (text)
        write(name + "/" + file, *text);
    const Tokenizer tokenizer = Tokenizer::open(name);
    for (size_t i = 0; i < all_ids.size(); i++) {
      const std::string line = lines[10 + i];
      if (!all_ids[i].is_null())
        EXPECT_EQ(json(tokenizer.encode(line).ids), all_ids[i]) << name << ": " << lines[10 + i];
      if (line.find("\u2581") == std::string::npos)
        EXPECT_EQ(tokenizer.decode(tokenizer.encode(line, {.plain_text = true}).ids), line) << name;
    }
  }
}

TEST_F(Gguf, CompilesWithItsFormatsAndATokenizer) {
  write("my modèl.GGUF", read_file(files / "tokenizer_smollm.gguf"));
  output_of(ingot({"compile", "my modèl.GGUF", "-o", "out"}));
  EXPECT_EQ(execute(ingot({"generate", "out", "--prompt", "a", "--ignore-end-tokens"})).code, 0);

  auto graph = [&](const Arguments& flags) {
    return output_of(ingot({"ir", files / "llama_q8_0.gguf"}) + flags);
  };
  EXPECT_THAT(graph({}),
              HasSubstr(R"("lm_head.weight" : !graph<f32[48, 32]> stored <q8_0 along 1>)"));
  EXPECT_THAT(graph({}), HasSubstr(R"("cache.0.keys" : !graph<f16[)"));
  EXPECT_THAT(graph({"--cache-dtype", "f32"}), HasSubstr(R"("cache.0.keys" : !graph<f32[)"));
}

TEST_F(Gguf, CanBeQuantisedFurther) {
  const Result result =
      execute(ingot({"compile", files / "gpt2_f16.gguf", "--quantize", "q4_k", "-o", "out"}));
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.error, HasSubstr("warning: 'transformer.h.0.mlp.c_fc.weight' has rows of 32, "
                                      "which is no multiple of 256, so it is stored as q5_0"));
  EXPECT_THAT(output_of(ingot({"inspect", "out"})),
              testing::ContainsRegex("c_fc.weight +u8 .128, 22., blocks of q5_0 along axis 0"));
}

TEST_F(Gguf, LeavesOutATokenizerThatItDoesNotKnow) {
  write("m.gguf", replaced(read_file(files / "tokenizer_smollm.gguf"), "smollm", "zzzzzz"));
  const ImportedModel model = import_gguf("m.gguf");
  EXPECT_THAT(model.warnings,
              ElementsAre(HasSubstr("the pre-tokenizer 'zzzzzz' is not supported")));
  EXPECT_FALSE(model.files.at("tokenizer.json"));
}

TEST_F(Gguf, RefusesByNameWhatItDoesNotImplement) {
  // After a matrix's name come its rank, two extents, its format and its offset.
  const std::string matrix = "blk.0.attn_q.weight";
  EXPECT_THAT(refusal(with(whole, matrix, 20, 16U)),
              HasSubstr("'" + matrix + "' has the format IQ2_XXS"));
  EXPECT_THAT(refusal(with(whole, matrix, 20, 999U)), HasSubstr("the format number 999"));
  EXPECT_THAT(refusal(replaced(whole, "\0llama"s, "\0mamba"s)),
              HasSubstr("the architecture 'mamba'"));
  EXPECT_THAT(refusal(replaced(whole, "1.ffn_up", "1.ffn_on")),
              HasSubstr("'blk.1.ffn_up.weight' is missing"));
  EXPECT_THAT(refusal(with(whole, "block_count", 4, 1U)),
              HasSubstr("has no place in this architecture"));
  EXPECT_THAT(refusal(with(whole, "feed_forward_length", 4, 1U << 27)),
              HasSubstr("is [64, 32], but the metadata makes it [134217728, 32]"));
  EXPECT_THAT(refusal(with(whole, "GGUF", 0, 4U)), HasSubstr("version 4"));
  EXPECT_THAT(refusal(with(whole, "GGUF", 0, 3U << 24)), HasSubstr("big-endian"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1"), HasSubstr("Git LFS"));
}

TEST_F(Gguf, RefusesCountsAndOffsetsThatDoNotFit) {
  const std::string matrix = "blk.0.attn_q.weight";
  for (const std::uint64_t huge :
       {std::uint64_t{1} << 27, std::uint64_t{1} << 62, ~std::uint64_t{31}}) {
    // The tensors, the keys, the first key's length, and a tensor's offset.
    for (const size_t distance : {4, 12, 20})
      EXPECT_THAT(refusal(with(whole, "GGUF", distance, huge)), HasSubstr("truncated or damaged"));
    EXPECT_THAT(refusal(with(whole, matrix, 24, huge)),
                HasSubstr("the tensor '" + matrix + "' needs"));
    EXPECT_NE(refusal(with(whole, matrix, 12, huge)), "");
    EXPECT_THAT(refusal(with(read_file(files / "tokenizer_pieces.gguf"), "ggml.tokens", 8, huge)),
                HasSubstr("the key 'tokenizer.ggml.tokens' needs room for"));
  }
  EXPECT_THAT(refusal(with(whole, matrix, 24, std::uint64_t{0})), HasSubstr("overlaps"));
  EXPECT_THAT(refusal(with(whole, matrix, 4, std::uint64_t{33})),
              HasSubstr("no whole blocks of 32"));

  for (size_t size = 0; size + 32 < whole.size(); size += size < 3000 ? 1 : 101)
    ASSERT_THAT(refusal(whole.substr(0, size)), HasSubstr("truncated")) << size;
  write("m.gguf", whole.substr(0, whole.size() / 2));
  EXPECT_THAT(error_of(ingot({"compile", "m.gguf", "-o", "out"})), HasSubstr("truncated"));
  EXPECT_FALSE(fs::exists("out"));
}

} // namespace
} // namespace ingot::runtime::test

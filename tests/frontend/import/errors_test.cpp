// Hugging Face folders as people have them, and what is said of those that cannot be read.
#include "tests/tools/programs.h"

#include <nlohmann/json.hpp>

namespace ingot::runtime::test {
namespace {

using nlohmann::json;

/// Starts with a copy of a tiny, sharded Llama.
class Folders : public Programs {
protected:
  Folders() { fs::copy(INGOT_TINY_MODELS "/llama", "my modèle"); }

  std::string refusal(const Arguments& flags = {}) const {
    std::string message = error_of(ingot({"compile", "my modèle", "-o", "out"}) + flags);
    EXPECT_FALSE(fs::exists("out"));
    return message;
  }

  std::string refusal_with(const json& changes) const {
    json config = json::parse(read_file(INGOT_TINY_MODELS "/llama/config.json"));
    config.merge_patch(changes);
    write("my modèle/config.json", config.dump());
    return refusal();
  }
};

TEST_F(Folders, AnUnknownArchitectureIsNamed) {
  EXPECT_THAT(refusal_with({{"model_type", "mamba"}}),
              HasSubstr(R"('model_type': "mamba" is not implemented; Ingot reads bert, gpt2)"));
  EXPECT_THAT(refusal_with({{"architectures", {"LlamaForQuestionAnswering"}}}),
              HasSubstr("LlamaForQuestionAnswering"));
}

TEST_F(Folders, AnOptionThatIsNotImplementedIsNamed) {
  EXPECT_THAT(refusal_with({{"rope_parameters", {{"rope_type", "longrope"}}}}),
              HasSubstr(R"(config.json: 'rope_parameters.rope_type': "longrope" is not)"));
  EXPECT_THAT(refusal_with({{"hidden_act", "relu2"}}), HasSubstr(R"('hidden_act': "relu2")"));
  EXPECT_THAT(refusal_with({{"quantization_config", {{"bits", 4}}}}),
              HasSubstr("'quantization_config'"));
  EXPECT_THAT(refusal_with({{"is_causal", false}}), HasSubstr("'is_causal': false"));
  EXPECT_THAT(refusal_with({{"head_dim", 7}}), HasSubstr("'head_dim' must be even"));
}

TEST_F(Folders, AMalformedConfigIsNamed) {
  EXPECT_THAT(refusal_with({{"hidden_size", "big"}}), HasSubstr("'hidden_size' must be a whole"));
  EXPECT_THAT(refusal_with({{"num_key_value_heads", 3}}),
              HasSubstr("'num_attention_heads' (4) must be a multiple of 'num_key_value_heads'"));
  write("my modèle/config.json", "{");
  EXPECT_THAT(refusal(), HasSubstr("config.json is not JSON"));
  fs::remove("my modèle/config.json");
  EXPECT_THAT(refusal(), HasSubstr("it has no config.json"));
}

TEST_F(Folders, AMissingOrDamagedShardIsNamed) {
  const std::string shard = json::parse(read_file("my modèle/model.safetensors.index.json"))
                                .at("weight_map")
                                .at("model.norm.weight");
  fs::resize_file("my modèle/" + shard, fs::file_size("my modèle/" + shard) - 1);
  EXPECT_THAT(refusal(), HasSubstr(shard));
  fs::remove("my modèle/" + shard);
  EXPECT_THAT(refusal(), HasSubstr("the shard '" + shard + "' is missing"));
}

TEST_F(Folders, AMismatchedOrMissingTensorIsNamed) {
  EXPECT_THAT(refusal_with({{"intermediate_size", 25}}),
              HasSubstr("the tensor 'model.layers.0.mlp.gate_proj.weight' is BF16 [24, 16], but "
                        "config.json makes it floats [25, 16]"));
  EXPECT_THAT(refusal_with({{"num_hidden_layers", 3}}),
              HasSubstr("the tensor 'model.layers.2.input_layernorm.weight' is missing"));
}

TEST_F(Folders, AWayOfGeneratingThatIsNotImplementedIsAWarning) {
  write("my modèle/generation_config.json", R"({"num_beams": 4, "min_length": 0})");
  const Result result = execute(ingot({"compile", "my modèle", "-o", "out"}));
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.error, "ingot: warning: my modèle/generation_config.json: 'num_beams': 4 is not "
                          "implemented, so generating will ignore it\n");
}

TEST_F(Folders, AStoredHeadOfItsOwnIsNotTied) {
  write("my modèle/config.json",
        replaced(read_file("my modèle/config.json"), R"("tie_word_embeddings": false)",
                 R"("tie_word_embeddings": true)"));
  EXPECT_THAT(output_of(ingot({"ir", "my modèle"})), HasSubstr("lm_head.weight"));
}

TEST_F(Folders, TheContextCannotExceedTheModels) {
  EXPECT_THAT(refusal({"--dim", "context=65"}), HasSubstr("'context' cannot go above 64"));
}

TEST_F(Folders, TheHubsCacheIsReadThroughItsLinks) {
  std::string config = replaced(read_file("my modèle/config.json"), "\n", "\r\n");
  write("my modèle/config.json", "\xEF\xBB\xBF" + config);
  write("models--someone--tiny-llama/refs/main", "0123abcd");
  const fs::path snapshot = "models--someone--tiny-llama/snapshots/0123abcd";
  fs::create_directories(snapshot);
  for (const fs::path& file : fs::directory_iterator("my modèle"))
    fs::create_symlink("../../.." / file, snapshot / file.filename());
  write("out/chat_template.jinja", "an earlier model's");
  output_of(ingot({"compile", "models--someone--tiny-llama", "-o", "out"}));
  EXPECT_EQ(names_in("out"), (Arguments{"generation_config.json", "tiny_llama.h", "tiny_llama.o",
                                        "tiny_llama.so", "weights.safetensors"}));
  EXPECT_THAT(error_of(ingot({"generate", "out", "--prompt", "a"})), HasSubstr("tokenizer.json"));
}

} // namespace
} // namespace ingot::runtime::test

// Builds the decoder that a GGUF file's metadata describes.
#include "frontend/import/floats.h"
#include "frontend/import/generation.h"
#include "frontend/import/gguf/tokenizer.h"
#include "frontend/import/gguf/weights.h"

#include <algorithm>
#include <cmath>

namespace ingot {
namespace gguf {
namespace {

constexpr const char* rope_factors = "rope_freqs.weight";

class Importer {
public:
  Importer(std::shared_ptr<const File> file, Scope scope, DType dtype)
      : owner_(std::move(file)), file_(*owner_), scope_(std::move(scope)), dtype_(dtype),
        architecture_(file_.text("general.architecture")) {
    if (file_.count("split.count", 1, 0) > 1)
      file_.fail(
          "this is one part of a split model; join the parts with `llama-gguf-split --merge`");
    if (!std::set<std::string>{"gpt2", "llama", "qwen2", "qwen3"}.contains(architecture_))
      file_.fail("the architecture " + in_quotes(architecture_) +
                 " is not supported; Ingot reads gpt2, llama, qwen2 and qwen3");
    if (file_.count(key("expert_count"), 0, 0) > 1)
      file_.fail("a mixture of experts is not supported");
  }

  DeclaredModel build() const { return architecture_ == "gpt2" ? build_gpt2() : build_decoder(); }

  std::vector<std::string> unused_keys() const {
    std::vector<std::string> warnings;
    for (const std::string& name : file_.unread_keys(key("")))
      if (name != key("vocab_size") && name != key("rope.scaling.finetuned"))
        warnings.push_back(file_.path() + ": the key " + in_quotes(name) + " is ignored");
    return warnings;
  }

private:
  std::string key(const std::string& name) const { return architecture_ + "." + name; }
  bool has_tensor(const std::string& name) const { return file_.tensors().contains(name); }

  std::int64_t vocabulary() const {
    return std::max<std::int64_t>(file_.tensor("token_embd.weight").shape.front(), 1);
  }

  int layers() const {
    std::int64_t count = file_.count(key("block_count"));
    if (count > max_layers)
      file_.fail("'" + key("block_count") + "' is " + std::to_string(count) + "; the limit is " +
                 std::to_string(max_layers));
    return static_cast<int>(count);
  }

  void require(bool holds, const std::string& name, const std::string& what) const {
    if (!holds)
      file_.fail("'" + key(name) + "' must be " + what);
  }

  DeclaredModel build_gpt2() const {
    models::GPT2Config c{.vocabulary = vocabulary(),
                         .positions = file_.count(key("context_length")),
                         .width = file_.count(key("embedding_length")),
                         .hidden = file_.count(key("feed_forward_length")),
                         .layers = layers(),
                         .heads = file_.count(key("attention.head_count")),
                         .eps = file_.number(key("attention.layer_norm_epsilon")),
                         .tied = !has_tensor("output.weight"),
                         .dtype = dtype_};
    require(c.width % c.heads == 0, "embedding_length", "a multiple of the heads");
    DeclaredModel model = declare_model<models::GPT2>(scope_, c, c.positions);
    attach_weights(model, owner_, {.transposes_layers = true}, {});
    return model;
  }

  nn::WaveScaling read_factors(std::int64_t pairs) const {
    const StoredTensor& tensor = file_.tensor(rope_factors);
    if (tensor.storage || tensor.shape != std::vector{pairs})
      file_.fail("the tensor '" + std::string(rope_factors) + "' must be F32 [" +
                 std::to_string(pairs) + "]");
    runtime::Array factors(f64, {pairs});
    convert_floats(tensor.bytes.data(), f32, factors);
    return {{factors.values<double>().begin(), factors.values<double>().end()}};
  }

  /// YaRN raises `positions` to the context that it serves.
  nn::RopeOptions read_rope(std::int64_t head_width, std::int64_t& positions) const {
    require(file_.count(key("rope.dimension_count"), head_width) == head_width,
            "rope.dimension_count", "the width of a head");
    nn::RopeOptions rope{.theta = file_.number(key("rope.freq_base"), 10000)};
    require(rope.theta > 0, "rope.freq_base", "positive");
    std::string type = file_.text(key("rope.scaling.type"), "linear");
    require(type == "none" || type == "linear" || type == "yarn", "rope.scaling.type",
            "none, linear or yarn, not " + in_quotes(type));
    double factor =
        file_.number(key("rope.scaling.factor"), file_.number(key("rope.scale_linear"), 1));
    factor = factor == 0 || type == "none" ? 1 : factor;
    if (has_tensor(rope_factors)) {
      require(factor == 1, "rope.scaling.factor",
              "1 beside the tensor " + std::string(rope_factors));
      rope.scaling = read_factors(head_width / 2);
    } else if (type == "yarn") {
      nn::YarnScaling yarn{.factor = factor,
                           .original_context =
                               file_.count(key("rope.scaling.original_context_length"), positions),
                           .beta_fast = file_.number(key("rope.scaling.yarn_beta_fast"), 32),
                           .beta_slow = file_.number(key("rope.scaling.yarn_beta_slow"), 1)};
      positions = std::max(positions, served_context(yarn));
      rope.scaling = yarn;
    } else {
      rope.scaling = nn::LinearScaling{factor};
    }
    return rope;
  }

  DeclaredModel build_decoder() const {
    std::int64_t positions = file_.count(key("context_length"));
    std::int64_t width = file_.count(key("embedding_length")),
                 heads = file_.count(key("attention.head_count"));
    std::int64_t head_width = file_.count(key("attention.key_length"), width / heads);
    require(head_width % 2 == 0, "attention.key_length", "even");
    require(file_.count(key("attention.value_length"), head_width) == head_width,
            "attention.value_length", "that of the keys");
    models::DecoderConfig c{.vocabulary = vocabulary(),
                            .width = width,
                            .hidden = file_.count(key("feed_forward_length")),
                            .layers = layers(),
                            .heads = heads,
                            .kv_heads = file_.count(key("attention.head_count_kv"), heads),
                            .head_width = head_width,
                            .eps = file_.number(key("attention.layer_norm_rms_epsilon")),
                            .rope = read_rope(head_width, positions),
                            .qkv_bias = has_tensor("blk.0.attn_q.bias"),
                            .output_bias = has_tensor("blk.0.attn_output.bias"),
                            .mlp_bias = has_tensor("blk.0.ffn_up.bias"),
                            .qk_norm = architecture_ == "qwen3",
                            .tied = !has_tensor("output.weight"),
                            .dtype = dtype_};
    require(heads % c.kv_heads == 0, "attention.head_count", "a multiple of the heads of keys");
    DeclaredModel model = declare_model<models::Decoder>(scope_, c, positions);
    // Until the tensors have borne the sizes out, nothing is built that grows with them.
    attach_weights(model, owner_, {.paired_head_width = architecture_ == "llama" ? head_width : 0},
                   {rope_factors});
    return model;
  }

  std::shared_ptr<const File> owner_;
  const File& file_;
  Scope scope_;
  DType dtype_;
  std::string architecture_;
};

} // namespace
} // namespace gguf

DeclaredModel declare_from_gguf(const Scope& scope, const std::filesystem::path& file,
                                DType dtype) {
  return gguf::Importer(std::make_shared<const gguf::File>(file), scope, dtype).build();
}

ImportedModel import_gguf(const std::filesystem::path& file, const ImportOptions& options) {
  if (!is_floating(options.dtype))
    throw Error("a model cannot compute in " + to_string(options.dtype));
  auto contents = std::make_shared<const gguf::File>(file);
  ImportedModel model{Module(file.stem().string())};
  gguf::Importer importer(contents, model.module, options.dtype);
  add_generation_entries(model.module, importer.build(), options,
                         options.dtype == f32 ? f16 : options.dtype, contents->path());
  model.warnings = importer.unused_keys();
  gguf::add_tokenizer(*contents, model);
  return model;
}

} // namespace ingot

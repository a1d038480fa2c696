#include "frontend/import/gguf/weights.h"

#include "frontend/import/floats.h"

#include <algorithm>

namespace ingot::gguf {
namespace {

/// "model.layers.3.mlp.up_proj.weight" is "blk.3.ffn_up.weight".
std::string tensor_name(std::string name) {
  static const std::pair<std::string_view, std::string_view> parts[] = {
      {"model.layers.", "blk."},
      {"model.embed_tokens", "token_embd"},
      {"model.norm", "output_norm"},
      {"lm_head", "output"},
      {"input_layernorm", "attn_norm"},
      {"post_attention_layernorm", "ffn_norm"},
      {"self_attn.o", "attn_output"},
      {"self_attn.", "attn_"},
      {"transformer.h.", "blk."},
      {"transformer.wte", "token_embd"},
      {"transformer.wpe", "position_embd"},
      {"transformer.ln_f", "output_norm"},
      {"ln_1", "attn_norm"},
      {"ln_2", "ffn_norm"},
      {"attn.c_attn", "attn_qkv"},
      {"attn.c_proj", "attn_output"},
      {"mlp.c_fc", "ffn_up"},
      {"mlp.c_proj", "ffn_down"},
      {"mlp.", "ffn_"},
      {"_proj", ""}};
  for (auto [ours, theirs] : parts)
    if (std::size_t at = name.find(ours); at != std::string::npos)
      name.replace(at, ours.size(), theirs);
  return name;
}

/// Copies a matrix of equal pieces so that its columns become its rows.
void transpose_pieces(std::string_view from, std::byte* to, std::int64_t rows,
                      std::int64_t columns) {
  std::int64_t piece = std::ssize(from) / (rows * columns);
  for (std::int64_t row = 0; row < rows; ++row)
    for (std::int64_t column = 0; column < columns; ++column)
      from.copy(reinterpret_cast<char*>(to) + (column * rows + row) * piece, piece,
                (row * columns + column) * piece);
}

struct Source {
  const StoredTensor& tensor;
  std::int64_t paired_head_width;
  bool is_transposed;

  bool has_blocks() const { return tensor.storage && block_elements(*tensor.storage) > 1; }

  runtime::Array read(DType dtype) const {
    std::vector<std::int64_t> shape = tensor.shape;
    std::int64_t bytes = std::ssize(tensor.bytes), row_bytes = bytes / shape.front();
    DType stored = !tensor.storage ? f32 : tensor.storage == Storage::f16 ? f16 : bf16;
    // Blocks are stored with their own axis last, whichever that is.
    bool transposes = is_transposed && !has_blocks();
    if (has_blocks())
      shape.back() = shape.back() / block_elements(*tensor.storage) * block_bytes(*tensor.storage);
    if (transposes)
      std::ranges::reverse(shape);

    runtime::Array array(has_blocks() ? u8 : stored, shape);
    std::byte* to = array.bytes().data();
    std::int64_t head_bytes = paired_head_width * row_bytes;
    if (head_bytes == 0)
      transpose_pieces(tensor.bytes, to, transposes ? shape[1] : 1, transposes ? shape[0] : 1);
    else
      for (std::int64_t head = 0; head < bytes; head += head_bytes)
        transpose_pieces(tensor.bytes.substr(head, head_bytes), to + head, paired_head_width / 2,
                         2);
    if (tensor.storage || dtype == f32)
      return array;
    runtime::Array converted(dtype, shape);
    convert_floats(to, f32, converted);
    return converted;
  }
};

} // namespace

void attach_weights(const DeclaredModel& model, const std::shared_ptr<const File>& file,
                    const Conventions& conventions, std::set<std::string> used) {
  for (const auto& [own_name, variable] : model.variables) {
    std::string name = tensor_name(own_name);
    auto is = [&](const char* part) { return name.find(part) != std::string::npos; };
    Shape shape = variable.shape();
    Source source{file->tensor(name),
                  is(".attn_q.") || is(".attn_k.") ? conventions.paired_head_width : 0,
                  conventions.transposes_layers && is("blk.") && shape.size() == 2};
    if (source.is_transposed)
      std::ranges::reverse(shape);
    if (Shape own(source.tensor.shape.begin(), source.tensor.shape.end()); own != shape)
      file->fail("the tensor '" + name + "' is " + to_string(own) + ", but the metadata makes it " +
                 to_string(shape));
    if (source.tensor.storage)
      variable.store_as(*source.tensor.storage, source.is_transposed ? 0 : -1);
    variable.start_from([file, source, dtype = variable.dtype()] {
      runtime::Array array = source.read(dtype);
      file->release(source.tensor);
      return array;
    });
    used.insert(name);
  }
  for (const auto& [name, tensor] : file->tensors())
    if (!used.contains(name))
      file->fail("the tensor " + in_quotes(name) + " has no place in this architecture");
}

} // namespace ingot::gguf

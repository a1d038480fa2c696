#include "runtime/rl/call.h"

#include <cstring>

namespace ingot::rl {
namespace {

[[noreturn]] void refuse(const std::string& entry, const std::string& tensor, const char* problem) {
  throw Failure(INGOT_INVALID_ARGUMENT,
                "the model is not an agent: '" + tensor + "' of '" + entry + "' " + problem);
}

} // namespace

const runtime::EntryInfo* find_entry(const runtime::Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.entries(), name, &runtime::EntryInfo::name);
  return found == model.entries().end() ? nullptr : &*found;
}

std::int64_t row_width(const runtime::EntryInfo& entry, const runtime::TensorInfo& tensor,
                       std::size_t leading_axes) {
  const std::size_t rank = tensor.shape.size();
  if ((tensor.dtype != f32 && tensor.dtype != i32) || rank < leading_axes ||
      rank > leading_axes + 1 || (rank > leading_axes && tensor.shape.back() < 1))
    refuse(entry.name, tensor.name, "must have a fixed number of f32 or i32 values in each row");
  return rank > leading_axes ? tensor.shape.back() : 1;
}

Call::Call(ingot_context* context, const runtime::Model& model, const std::string& name,
           const Layout& layout, const std::vector<std::int64_t>& leading,
           std::initializer_list<std::string_view> withheld)
    : context_(context), name_(name), record_width_(layout.width()) {
  check(ingot_find_entry(model.get(), name.c_str(), &entry_));
  const runtime::EntryInfo& entry = model.entries()[entry_];
  for (const std::int64_t extent : leading)
    rows_ *= extent;
  rows_per_index_ = rows_ / leading.front();

  auto add = [&](const runtime::TensorInfo& info, bool is_input) {
    if (is_input && std::ranges::count(withheld, info.name) > 0)
      refuse(name, info.name, "has no value there");
    const std::map<std::string, DType> scalars{{"key", u64}, {"steps", i64}, {"loss", f32}};
    if (const auto scalar = scalars.find(info.name); scalar != scalars.end()) {
      if (!info.shape.empty() || info.dtype != scalar->second)
        refuse(name, info.name, "is not the scalar that the runtime has");
      ports_.push_back({info.name, runtime::Array(info.dtype, {}), {}});
      return;
    }
    const Column* column = layout.find(info.name);
    if (is_input && !column && info.name != "weight")
      refuse(name, info.name, "is nothing that the runtime keeps");
    if (row_width(entry, info, leading.size()) != (column ? column->width : 1))
      refuse(name, info.name, "has another size than elsewhere");
    std::vector<std::int64_t> shape = info.shape;
    std::ranges::copy(leading, shape.begin());
    ports_.push_back({info.name, runtime::Array(info.dtype, shape),
                      column ? std::optional(*column) : std::nullopt});
  };
  for (const runtime::TensorInfo& input : entry.inputs)
    add(input, true);
  for (const runtime::TensorInfo& output : entry.outputs)
    add(output, false);
  for (const Port& port : ports_)
    tensors_.push_back(port.array.tensor());
  inputs_ = static_cast<std::int32_t>(entry.inputs.size());

  // Refuses now what a call would refuse later, such as more environments than were compiled for.
  std::vector<ingot_tensor> outputs(entry.outputs.size(), INGOT_INIT(ingot_tensor));
  check(ingot_output_shapes(context, entry_, tensors_.data(), inputs_, outputs.data(),
                            static_cast<std::int32_t>(outputs.size())));
}

void Call::run(const float* records, std::span<const std::int64_t> indices, std::uint64_t key,
               std::int64_t steps) {
  for (Port& port : std::span(ports_).first(inputs_)) {
    std::byte* to = port.array.bytes().data();
    if (port.column) {
      const std::size_t bytes = port.column->width * sizeof(float);
      for (const std::int64_t index : indices)
        to = static_cast<std::byte*>(
            mempcpy(to, records + index * record_width_ + port.column->offset, bytes));
    } else if (port.name == "key") {
      std::memcpy(to, &key, sizeof key);
    } else if (port.name == "steps") {
      std::memcpy(to, &steps, sizeof steps);
    }
  }
  for (ingot_tensor& tensor : tensors_)
    if (tensor.rank > 0)
      tensor.shape[0] = std::ssize(indices) / rows_per_index_;
  check(ingot_call(context_, entry_, tensors_.data(), inputs_, tensors_.data() + inputs_,
                   static_cast<std::int32_t>(tensors_.size()) - inputs_, nullptr));
}

void Call::store(float* records, std::int64_t rows) const {
  for (const Port& port : std::span(ports_).subspan(inputs_)) {
    for (std::int64_t row = 0; port.column && row < rows; row++) {
      const std::size_t bytes = port.column->width * sizeof(float);
      std::memcpy(records + row * record_width_ + port.column->offset,
                  port.array.bytes().data() + row * bytes, bytes);
    }
  }
}

float* Call::find(std::string_view name) {
  const auto port = std::ranges::find(ports_, name, &Port::name);
  return port == ports_.end() ? nullptr : reinterpret_cast<float*>(port->array.bytes().data());
}

const float* Call::output(std::string_view name) {
  const float* found = find(name);
  if (!found)
    refuse(name_, std::string(name), "is missing");
  return found;
}

} // namespace ingot::rl

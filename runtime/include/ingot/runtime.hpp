// A thin C++ wrapper that owns the runtime's handles and turns statuses into exceptions.
//
// A Context keeps its Weights alive, and they keep their Model alive, so the three may be destroyed
// in any order. The rules for threads are those of <ingot/runtime.h>: share Weights, and give each
// thread its own Context. Only the functions that read or write files need the files library.
#pragma once

#include <ingot/dtype.h>
#include <ingot/error.h>
#include <ingot/files.h>
#include <ingot/runtime.h>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace ingot::runtime {

/// A failure, with the C API's status for it.
class StatusError : public Error {
public:
  StatusError(ingot_status status, const std::string& message) : Error(message), status_(status) {}
  ingot_status status() const { return status_; }

private:
  ingot_status status_;
};

/// Throws a StatusError with this thread's message, unless `status` is INGOT_OK.
inline void check(ingot_status status) {
  if (status != INGOT_OK)
    throw StatusError(status, ingot_error_message());
}

namespace detail {

/// Aligns to a cache line, where kernels run fastest.
template <typename T>
struct AlignedAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  AlignedAllocator() = default;
  template <typename U>
  explicit AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t /*n*/) { ::operator delete(memory, alignment); }
  bool operator==(const AlignedAllocator&) const = default;
};

inline std::string dtype_name(DType dtype) {
  return ingot_dtype_name(static_cast<ingot_dtype>(dtype));
}

inline std::string shape_text(const std::vector<std::int64_t>& shape) {
  std::string text = "[";
  for (const std::int64_t extent : shape)
    text.append(text.size() == 1 ? "" : ", ").append(std::to_string(extent));
  return text + "]";
}

} // namespace detail

/// An owned, dense, row-major tensor in host memory. A copy has its own elements.
class Array {
public:
  /// An f32 array of shape [0].
  Array() = default;

  /// Zeros. This is a template so that the `{}` in `Array({}, values)` is always a shape.
  Array(std::same_as<DType> auto dtype, std::vector<std::int64_t> shape)
      : dtype_(dtype), shape_(std::move(shape)), bytes_(checked_bytes(dtype_, shape_)) {}

  /// A copy of `values`, whose type gives the array's.
  template <typename T>
  Array(std::vector<std::int64_t> shape, const std::vector<T>& values)
      : Array(dtype_of<T>(), std::move(shape)) {
    if (std::cmp_not_equal(values.size(), size()))
      throw StatusError(INGOT_INVALID_ARGUMENT, "an array of shape " + detail::shape_text(shape_) +
                                                    " needs " + std::to_string(size()) +
                                                    " values, but got " +
                                                    std::to_string(values.size()));
    std::copy(values.begin(), values.end(), this->values<T>().begin());
  }

  static Array load_npy(const std::filesystem::path& path) {
    ingot_tensor read = INGOT_INIT(ingot_tensor);
    check(ingot_npy_read(path.c_str(), &read));
    const std::unique_ptr<ingot_tensor, void (*)(ingot_tensor*)> owner(&read, ingot_npy_free);
    Array array = zeros_like(read);
    std::copy_n(static_cast<const std::byte*>(read.data), array.bytes_.size(), array.bytes_.data());
    return array;
  }

  void save_npy(const std::filesystem::path& path) const {
    const ingot_tensor view = tensor();
    check(ingot_npy_write(path.c_str(), &view));
  }

  /// Zeros of a valid tensor's type and shape.
  static Array zeros_like(const ingot_tensor& tensor) {
    return {static_cast<DType>(tensor.dtype), {tensor.shape, tensor.shape + tensor.rank}};
  }

  DType dtype() const { return dtype_; }
  const std::vector<std::int64_t>& shape() const { return shape_; }
  /// The number of elements.
  std::int64_t size() const {
    return static_cast<std::int64_t>(bytes_.size() / element_bytes(dtype_));
  }

  std::span<std::byte> bytes() { return bytes_; }
  std::span<const std::byte> bytes() const { return bytes_; }

  /// The elements. Throws unless T is their type; f16 and bf16 are reached through bytes().
  template <typename T>
  std::span<T> values() {
    require_dtype(dtype_of<std::remove_const_t<T>>());
    return {reinterpret_cast<T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }
  template <typename T>
  std::span<const T> values() const {
    require_dtype(dtype_of<std::remove_const_t<T>>());
    return {reinterpret_cast<const T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }

  /// A view for the C API, which has one tensor type for inputs and outputs. It lives as long as
  /// the elements do.
  ingot_tensor tensor() const {
    ingot_tensor view = INGOT_INIT(ingot_tensor);
    view.dtype = static_cast<ingot_dtype>(dtype_);
    view.rank = static_cast<std::int64_t>(shape_.size());
    std::copy(shape_.begin(), shape_.end(), view.shape);
    view.data = const_cast<std::byte*>(bytes_.data());
    return view;
  }

private:
  static std::size_t element_bytes(DType dtype) {
    return ingot_dtype_bytes(static_cast<ingot_dtype>(dtype));
  }

  static std::size_t checked_bytes(DType dtype, const std::vector<std::int64_t>& shape) {
    auto bytes = static_cast<std::ptrdiff_t>(element_bytes(dtype));
    bool is_valid = bytes != 0 && shape.size() <= INGOT_MAX_RANK;
    for (const std::int64_t extent : shape)
      is_valid = is_valid && extent >= 0 && !__builtin_mul_overflow(bytes, extent, &bytes);
    if (!is_valid)
      throw StatusError(INGOT_INVALID_ARGUMENT, "no array can be " + detail::dtype_name(dtype) +
                                                    " " + detail::shape_text(shape));
    return static_cast<std::size_t>(bytes);
  }

  void require_dtype(DType wanted) const {
    if (wanted != dtype_)
      throw StatusError(INGOT_INVALID_ARGUMENT, "the array holds " + detail::dtype_name(dtype_) +
                                                    ", not " + detail::dtype_name(wanted));
  }

  DType dtype_ = f32;
  std::vector<std::int64_t> shape_ = {0};
  std::vector<std::byte, detail::AlignedAllocator<std::byte>> bytes_;
};

/// Inputs or outputs, by name.
using Arrays = std::map<std::string, Array>;

/// A named size and its inclusive bounds.
struct SizeInfo {
  std::string name;
  std::int64_t min = 0;
  std::int64_t max = 0;
  bool per_context = false; ///< if so, its value is the context's limit
};

struct TensorInfo {
  std::string name;
  DType dtype = f32;
  std::int32_t role = 0;               ///< INGOT_INPUT, INGOT_PARAMETER and so on
  std::vector<std::int64_t> shape;     ///< -1 where the extent depends on a named size
  std::vector<std::string> shape_text; ///< "784", "batch", "2*batch + 1"
  std::string storage = {};            ///< the format of a quantised variable's u8 blocks
  std::int64_t values = 0;             ///< how many numbers a variable stands for
};

struct EntryInfo {
  std::string name;
  std::vector<TensorInfo> inputs;
  std::vector<TensorInfo> outputs;
  bool writes_weights = false; ///< if so, a call needs the weights to itself
};

/// A compiled model. Copies share the code.
class Model {
public:
  /// `owner` keeps the artifact alive; one that is linked into the program needs none.
  explicit Model(const ingot_artifact* artifact, std::shared_ptr<void> owner = {})
      : state_(describe(artifact, std::move(owner))) {}

  /// `path` is NAME.so, or a folder that holds exactly one.
  static Model open(const std::filesystem::path& path) {
    ingot_library* library = nullptr;
    check(ingot_library_open(path.c_str(), &library));
    std::shared_ptr<ingot_library> owner(library, ingot_library_close);
    return Model(ingot_library_artifact(library), std::move(owner));
  }

  const ingot_artifact* get() const { return state_->artifact; }
  const std::string& name() const { return state_->name; }
  const std::string& target() const { return state_->target; }

  /// These are in the order of the C API's indices.
  const std::vector<EntryInfo>& entries() const { return state_->entries; }
  const std::vector<SizeInfo>& sizes() const { return state_->sizes; }
  const std::vector<TensorInfo>& variables() const { return state_->variables; }

  /// The index of an entry point. Throws if there is none of that name.
  std::int32_t find_entry(std::string_view name) const {
    std::int32_t entry = 0;
    check(ingot_find_entry(get(), std::string(name).c_str(), &entry));
    return entry;
  }

private:
  struct State {
    const ingot_artifact* artifact = nullptr;
    std::shared_ptr<void> owner;
    std::string name;
    std::string target;
    std::vector<EntryInfo> entries;
    std::vector<SizeInfo> sizes;
    std::vector<TensorInfo> variables;
  };

  /// Calls function(arguments..., index, &info) for each index.
  static std::vector<TensorInfo> describe_tensors(std::int32_t count, auto function,
                                                  auto... arguments) {
    std::vector<TensorInfo> tensors;
    for (std::int32_t i = 0; i < count; i++) {
      ingot_tensor_info info = INGOT_INIT(ingot_tensor_info);
      check(function(arguments..., i, &info));
      tensors.push_back({.name = info.name,
                         .dtype = static_cast<DType>(info.dtype),
                         .role = info.role,
                         .shape = {info.shape, info.shape + info.rank},
                         .shape_text = {info.shape_text, info.shape_text + info.rank},
                         .storage = info.storage ? info.storage : "",
                         .values = info.values});
    }
    return tensors;
  }

  static std::shared_ptr<const State> describe(const ingot_artifact* artifact,
                                               std::shared_ptr<void> owner) {
    ingot_artifact_info info = INGOT_INIT(ingot_artifact_info);
    check(ingot_describe_artifact(artifact, &info));
    auto state = std::make_shared<State>();
    state->artifact = artifact;
    state->owner = std::move(owner);
    state->name = info.name;
    state->target = info.target;
    state->variables = describe_tensors(info.variable_count, ingot_describe_variable, artifact);
    for (std::int32_t i = 0; i < info.size_count; i++) {
      ingot_size_info size = INGOT_INIT(ingot_size_info);
      check(ingot_describe_size(artifact, i, &size));
      state->sizes.push_back({.name = size.name,
                              .min = size.min,
                              .max = size.max,
                              .per_context = size.per_context != 0});
    }
    for (std::int32_t i = 0; i < info.entry_count; i++) {
      ingot_entry_info entry = INGOT_INIT(ingot_entry_info);
      check(ingot_describe_entry(artifact, i, &entry));
      state->entries.push_back(
          {.name = entry.name,
           .inputs = describe_tensors(entry.input_count, ingot_describe_input, artifact, i),
           .outputs = describe_tensors(entry.output_count, ingot_describe_output, artifact, i),
           .writes_weights = entry.writes_weights != 0});
    }
    return state;
  }

  std::shared_ptr<const State> state_;
};

struct WeightsOptions {
  /// For a model for a GPU; see <ingot/gpu.h>.
  std::int64_t device_index = 0;
  void* device_context = nullptr;
  /// The ranks that run the model together; see <ingot/mpi.h>.
  std::shared_ptr<ingot_group> group = {};
};

/// A model's parameters and state, which start without values. Copies share them.
class Weights {
public:
  explicit Weights(Model model, const WeightsOptions& options = {})
      : state_(std::make_shared<State>(std::move(model), options)) {}

  /// See ingot_weights_load() and ingot_weights_save().
  void load(const std::filesystem::path& path) {
    check(ingot_weights_load(handle(), path.c_str()));
  }
  void save(const std::filesystem::path& path) const {
    check(ingot_weights_save(handle(), path.c_str()));
  }

  void set(std::string_view name, const Array& value) {
    const ingot_tensor view = value.tensor();
    check(ingot_weights_set(handle(), std::string(name).c_str(), &view));
  }

  Array get(std::string_view name) const {
    Array value; // for an unknown name, which the runtime then reports
    for (const TensorInfo& variable : model().variables())
      if (variable.name == name)
        value = Array(variable.dtype, variable.shape);
    const ingot_tensor view = value.tensor();
    check(ingot_weights_get(handle(), std::string(name).c_str(), &view));
    return value;
  }

  const Model& model() const { return state_->model; }
  ingot_weights* handle() const { return state_->handle.get(); }

private:
  struct State {
    State(Model owner, const WeightsOptions& options)
        : model(std::move(owner)), group(options.group) {
      ingot_weights_options settings = INGOT_INIT(ingot_weights_options);
      settings.device_index = options.device_index;
      settings.device_context = options.device_context;
      settings.group = group.get();
      ingot_weights* created = nullptr;
      check(ingot_weights_create(model.get(), &settings, &created));
      handle.reset(created);
    }

    Model model;
    std::shared_ptr<ingot_group> group;
    std::unique_ptr<ingot_weights, void (*)(ingot_weights*)> handle{nullptr, ingot_weights_destroy};
  };

  std::shared_ptr<State> state_;
};

struct ContextOptions {
  /// Counts the caller's; 0 is one for each core that the process may use.
  std::int32_t threads = 0;
  /// Lower upper bounds for named sizes, with which the context needs less memory.
  std::map<std::string, std::int64_t> limits = {};
  /// See ingot_context_options. Only the call that takes an index and tensors allocates nothing.
  bool real_time = false;
};

/// The workspace and worker threads of one caller. It can be moved but not copied.
class Context {
public:
  explicit Context(Weights weights, const ContextOptions& options = {})
      : handle_(nullptr, Destroyer{std::move(weights)}) {
    std::vector<ingot_limit> limits;
    limits.reserve(options.limits.size());
    for (const auto& [name, max] : options.limits)
      limits.push_back({.struct_size = sizeof(ingot_limit), .name = name.c_str(), .max = max});
    ingot_context_options settings = INGOT_INIT(ingot_context_options);
    settings.threads = options.threads;
    settings.limits = limits.data();
    settings.limit_count = count(limits);
    settings.real_time = options.real_time;
    ingot_context* created = nullptr;
    check(ingot_context_create(this->weights().handle(), &settings, &created));
    handle_.reset(created);
  }

  /// Runs an entry point on exactly its inputs, and returns new arrays for its outputs.
  Arrays call(std::string_view entry, const Arrays& inputs) {
    const std::int32_t index = weights().model().find_entry(entry);
    const EntryInfo& info = weights().model().entries()[static_cast<std::size_t>(index)];
    const std::vector<ingot_tensor> input_views = views_in_order(info, inputs);
    std::vector<ingot_tensor> output_views(info.outputs.size(), INGOT_INIT(ingot_tensor));
    check(ingot_output_shapes(handle(), index, input_views.data(), count(input_views),
                              output_views.data(), count(output_views)));
    Arrays outputs;
    for (std::size_t i = 0; i < output_views.size(); i++) {
      Array& output = outputs[info.outputs[i].name];
      output = Array::zeros_like(output_views[i]);
      output_views[i] = output.tensor();
    }
    call(index, input_views, output_views);
    return outputs;
  }

  /// Runs an entry point on the caller's memory. Allocates nothing unless it throws.
  void call(std::int32_t entry, std::span<const ingot_tensor> inputs,
            std::span<const ingot_tensor> outputs, const ingot_call_options* options = nullptr) {
    check(ingot_call(handle(), entry, inputs.data(), count(inputs), outputs.data(), count(outputs),
                     options));
  }

  const Weights& weights() const { return handle_.get_deleter().weights; }
  ingot_context* handle() const { return handle_.get(); }

private:
  /// With the weights in here, they outlive the context in an assignment too.
  struct Destroyer {
    Weights weights;
    void operator()(ingot_context* context) const { ingot_context_destroy(context); }
  };

  template <typename Range>
  static std::int32_t count(const Range& range) {
    return static_cast<std::int32_t>(range.size());
  }

  static std::vector<ingot_tensor> views_in_order(const EntryInfo& entry, const Arrays& inputs) {
    const auto mistake = [&](const std::string& problem, const std::string& name) {
      std::string message = entry.name + ": " + problem + " input '" + name + "'; it takes ";
      for (const TensorInfo& input : entry.inputs)
        message.append(&input == entry.inputs.data() ? "'" : ", '").append(input.name).append("'");
      return StatusError(INGOT_INVALID_ARGUMENT, entry.inputs.empty() ? message + "none" : message);
    };
    for (const auto& given : inputs)
      if (std::none_of(entry.inputs.begin(), entry.inputs.end(),
                       [&](const TensorInfo& input) { return input.name == given.first; }))
        throw mistake("unknown", given.first);

    std::vector<ingot_tensor> views;
    for (const TensorInfo& input : entry.inputs) {
      const auto given = inputs.find(input.name);
      if (given == inputs.end())
        throw mistake("missing", input.name);
      views.push_back(given->second.tensor());
    }
    return views;
  }

  std::unique_ptr<ingot_context, Destroyer> handle_;
};

} // namespace ingot::runtime

#include "runtime/train/data/loader.h"

#include "runtime/support/shuffle.h"
#include "runtime/train/data/convert.h"

#include <csignal>
#include <cstring>
#include <set>

namespace ingot::train {
namespace {

using Shape = std::vector<std::int64_t>;

constexpr std::int64_t default_batch_size = 32;
/// A column of up to this many elements is checked at the start, rather than hours into an epoch.
constexpr std::int64_t checked_elements = 1 << 22;

ingot_loader_options with_defaults(ingot_loader_options options) {
  options.batch_size = options.batch_size != 0 ? options.batch_size : default_batch_size;
  options.parts = options.parts != 0 ? options.parts : 1;
  if (options.batch_size < 0)
    throw Failure(INGOT_INVALID_ARGUMENT, "the batch size is negative");
  if (options.part < 0 || options.part >= options.parts)
    throw Failure(INGOT_INVALID_ARGUMENT, "there is no part " + std::to_string(options.part) +
                                              " of " + std::to_string(options.parts));
  return options;
}

/// The elements in each leading group of axes, or nothing after an overflow.
std::set<std::int64_t> boundaries(const Shape& shape) {
  std::set<std::int64_t> all = {1};
  std::int64_t product = 1;
  for (const std::int64_t extent : shape) {
    if (extent < 1 || __builtin_mul_overflow(product, extent, &product))
      return {};
    all.insert(product);
  }
  return all;
}

/// Axes may be joined or cut, but not both: [32, 32, 3] as [3, 32, 32] would be a mistake.
Shape row_shape_for(const Column& column, const runtime::TensorInfo& input) {
  if (input.shape.empty())
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "input " + shown(input.name) + " is a scalar, so it has no axis for the batch");
  const Shape wanted(input.shape.begin() + 1, input.shape.end());
  Shape shape = wanted;
  if (const auto free = std::ranges::find(shape, -1); std::ranges::count(shape, -1) == 1) {
    *free = 1;
    if (const std::set<std::int64_t> known = boundaries(shape); !known.empty())
      *free = column.row_elements() / *known.rbegin();
  } else if (shape.size() >= column.row_shape.size()) {
    for (std::size_t back = 1; back <= column.row_shape.size(); back++)
      if (shape.end()[-back] == -1)
        shape.end()[-back] = column.row_shape.end()[-back];
  }
  const std::set<std::int64_t> ours = boundaries(column.row_shape), theirs = boundaries(shape);
  const bool is_as_large = !theirs.empty() && *theirs.rbegin() == *ours.rbegin();
  if (is_as_large && (std::ranges::includes(ours, theirs) || std::ranges::includes(theirs, ours)))
    return shape;
  throw Failure(INGOT_INVALID_ARGUMENT,
                column.title() + " has rows of shape " + shape_text(column.row_shape) +
                    (column.csv ? ", from " + shown(column.csv->fields) : "") +
                    ", but the input takes " + shape_text(wanted) +
                    (is_as_large ? "; transpose the data first" : ""));
}

void copy_row(const Column& column, std::int64_t row, ingot_dtype dtype, std::byte* to) {
  const std::size_t count = column.row_elements(), width = ingot_dtype_bytes(dtype);
  if (dtype == column.dtype && column.scale == 1) {
    std::memcpy(to, column.row(row), count * width);
    return;
  }
  std::array<double, 256> buffer;
  for (std::size_t at = 0; at < count; at += buffer.size()) {
    const std::span values(buffer.data(), std::min(buffer.size(), count - at));
    decode(column.dtype, column.row(row) + (at * ingot_dtype_bytes(column.dtype)), values);
    for (double& value : values)
      value *= column.scale;
    if (const std::size_t done = encode(values, dtype, to + (at * width)); done < values.size())
      throw Failure(INGOT_INVALID_ARGUMENT, column.place(row, at + done) + ": input " +
                                                shown(column.name) + " is " +
                                                ingot_dtype_name(dtype) + ", which cannot hold " +
                                                number_text(values[done]));
  }
}

/// The program's own threads keep getting its signals.
std::thread start_without_signals(auto work) {
  sigset_t blocked, previous;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL})
    sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  std::thread thread;
  try {
    thread = std::thread(work);
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): reported below
  }
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (!thread.joinable())
    throw Failure(INGOT_OUT_OF_MEMORY, "cannot start the loader's thread");
  return thread;
}

} // namespace

Loader::Loader(Dataset data, const std::vector<runtime::TensorInfo>& inputs,
               const ingot_loader_options& options)
    : data_(std::move(data)), options_(with_defaults(options)),
      epoch_rows_(data_.rows() - (options_.drop_last ? data_.rows() % batch_size() : 0)),
      order_(data_.rows()) {
  if (data_.rows() == 0)
    throw Failure(INGOT_INVALID_ARGUMENT, "the data set is empty");
  if (epoch_rows_ == 0)
    throw Failure(INGOT_INVALID_ARGUMENT, "the data's " + std::to_string(data_.rows()) +
                                              " rows fill no batch of " +
                                              std::to_string(batch_size()));
  const std::int64_t capacity = ((std::min(batch_size(), epoch_rows_) - 1) / options_.parts) + 1;
  for (const runtime::TensorInfo& input : inputs) {
    const Column& column = *columns_.emplace_back(&data_.column(input.name));
    Shape shape = row_shape_for(column, input);
    shape.insert(shape.begin(), capacity);
    for (Slot& slot : slots_)
      slot.tensors.push_back(slot.arrays.emplace_back(input.dtype, shape).tensor());
    if (column.row_elements() <= checked_elements / data_.rows())
      for (std::int64_t row = 0; row < data_.rows(); row++)
        copy_row(column, data_.stored_row(row), static_cast<ingot_dtype>(input.dtype),
                 slots_[0].arrays.back().bytes().data());
  }
  thread_ = start_without_signals([this] { prefetch(); });
}

Loader::~Loader() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

std::int64_t Loader::share_start(std::int64_t total_rows, std::int64_t part) const {
  return (total_rows / options_.parts * part) + std::min(part, total_rows % options_.parts);
}

std::int64_t Loader::share_rows(std::int64_t total_rows) const {
  return share_start(total_rows, options_.part + 1) - share_start(total_rows, options_.part);
}

std::vector<ingot_tensor> Loader::shapes(std::int64_t total_rows) const {
  std::vector<ingot_tensor> tensors;
  for (const runtime::Array& array : slots_[0].arrays)
    tensors.emplace_back(array.tensor()).shape[0] = share_rows(total_rows);
  return tensors;
}

void Loader::start(std::int64_t epoch, std::int64_t position) {
  if (epoch < 0 || position < 0 || position > epoch_rows_)
    throw Failure(INGOT_OUT_OF_RANGE, "there is no position " + std::to_string(position) +
                                          " in epoch " + std::to_string(epoch) + ", of " +
                                          std::to_string(epoch_rows_) + " rows");
  std::unique_lock lock(mutex_);
  is_started_ = false;
  changed_.wait(lock, [&] { return !is_filling_; });
  if (options_.keep_order)
    std::iota(order_.begin(), order_.end(), std::int64_t{0});
  else
    support::permute(order_, options_.seed, epoch);
  position_ = position;
  filled_ = taken_ = 0;
  is_started_ = true;
  changed_.notify_all();
}

ingot_batch Loader::next() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return taken_ < filled_ || position_ == epoch_rows_; });
  if (taken_ == filled_)
    return {.struct_size = sizeof(ingot_batch)};
  const Slot& slot = slots_[taken_++ % slots_.size()];
  lock.unlock();
  changed_.notify_all();
  if (slot.failure)
    std::rethrow_exception(slot.failure);
  return {.struct_size = sizeof(ingot_batch),
          .tensor_count = static_cast<std::int32_t>(slot.tensors.size()),
          .tensors = slot.tensors.data(),
          .rows = share_rows(slot.total_rows),
          .total_rows = slot.total_rows};
}

void Loader::fill(Slot& slot, std::int64_t position) {
  slot.total_rows = std::min(batch_size(), epoch_rows_ - position);
  slot.failure = nullptr;
  const std::int64_t first = position + share_start(slot.total_rows, options_.part);
  try {
    for (std::size_t i = 0; i < columns_.size(); i++) {
      ingot_tensor& tensor = slot.tensors[i];
      tensor.shape[0] = share_rows(slot.total_rows);
      const std::size_t row_bytes = columns_[i]->row_elements() * ingot_dtype_bytes(tensor.dtype);
      for (std::int64_t row = 0; row < tensor.shape[0]; row++)
        copy_row(*columns_[i], data_.stored_row(order_[first + row]), tensor.dtype,
                 static_cast<std::byte*>(tensor.data) + (row * row_bytes));
    }
  } catch (...) {
    slot.failure = std::current_exception();
  }
}

void Loader::prefetch() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] {
      const bool has_room = filled_ + 1 < taken_ + slots_.size();
      return is_closing_ || (is_started_ && has_room && position_ < epoch_rows_);
    });
    if (is_closing_)
      return;
    Slot& slot = slots_[filled_ % slots_.size()];
    const std::int64_t position = position_;
    is_filling_ = true;
    lock.unlock();
    fill(slot, position);
    lock.lock();
    is_filling_ = false;
    position_ += slot.total_rows;
    filled_++;
    changed_.notify_all();
  }
}

} // namespace ingot::train

// Gathers and converts batches ahead of their use.
#pragma once

#include "runtime/train/data/dataset.h"

#include <ingot/runtime.hpp>

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace ingot::train {

class Loader {
public:
  /// Of `inputs`, it reads the names, types and shapes.
  Loader(Dataset data, const std::vector<runtime::TensorInfo>& inputs,
         const ingot_loader_options& options);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader();

  /// Comes before the first batch.
  void start(std::int64_t epoch, std::int64_t position);
  /// Valid until the next call. Allocates nothing.
  ingot_batch next();

  std::int64_t batch_size() const { return options_.batch_size; }
  /// The rows that an epoch gives, in all parts.
  std::int64_t epoch_rows() const { return epoch_rows_; }
  /// The types and shapes of this part of a batch of `total_rows`.
  std::vector<ingot_tensor> shapes(std::int64_t total_rows) const;

private:
  struct Slot {
    std::vector<runtime::Array> arrays;
    std::vector<ingot_tensor> tensors;
    std::int64_t total_rows = 0;
    std::exception_ptr failure;
  };

  /// Where a part's share of a batch begins.
  std::int64_t share_start(std::int64_t total_rows, std::int64_t part) const;
  std::int64_t share_rows(std::int64_t total_rows) const;
  void fill(Slot& slot, std::int64_t position);
  void prefetch();

  Dataset data_;
  ingot_loader_options options_;
  std::int64_t epoch_rows_;
  std::vector<const Column*> columns_; ///< by input
  std::vector<std::int64_t> order_;
  std::array<Slot, 3> slots_; ///< a ring, of which the caller holds one

  std::mutex mutex_; ///< guards what follows
  std::condition_variable changed_;
  std::int64_t position_ = 0; ///< of the next batch to fill
  std::size_t filled_ = 0, taken_ = 0;
  bool is_started_ = false, is_filling_ = false, is_closing_ = false;
  std::thread thread_;
};

} // namespace ingot::train

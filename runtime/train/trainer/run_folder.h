// The files of a run. Nothing else in the trainer writes one, and here only the first rank does.
#pragma once

#include "runtime/train/data/dataset.h"
#include "runtime/train/trainer/progress.h"
#include "runtime/train/trainer/ranks.h"

namespace ingot::train {

class RunFolder {
public:
  /// Creates the folder, keeps other trainers out of it, and clears up after killed ones. Unless it
  /// `resumes`, it refuses one that holds a run.
  RunFolder(const std::string& path, bool resumes, Ranks ranks);

  std::string checkpoint_path() const;
  bool has_checkpoint() const;

  void write_checkpoint(ingot_weights* weights, const Identity& identity,
                        const Progress& progress) const;
  void write_best(ingot_weights* weights) const;
  /// The log and its plot.
  void write_log(const Identity& identity, const Progress& progress) const;
  /// Does nothing if the data has no classes.
  void write_classes(const Dataset& data) const;

private:
  void claim(const std::string& path, bool resumes);

  Ranks ranks_;
  std::string prefix_; ///< ends with a slash
  std::shared_ptr<void> lock_;
};

} // namespace ingot::train

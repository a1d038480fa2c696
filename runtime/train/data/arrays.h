// Columns from binary files. Where they can, they point into the bytes.
#pragma once

#include "runtime/train/data/bytes.h"
#include "runtime/train/data/dataset.h"

namespace ingot::train {

/// .npy or IDX, gzipped or not. The column has no name yet.
Column parse_array(const Bytes& bytes);

/// The column of windows and, if asked for, that of the tokens after them.
std::vector<Column> parse_tokens(const Bytes& bytes, const ingot_token_options& options,
                                 bool with_targets);

} // namespace ingot::train

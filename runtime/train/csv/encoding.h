// The encodings in which spreadsheets save text.
#pragma once

#include "runtime/train/data/bytes.h"

namespace ingot::train {

/// UTF-8 without a byte-order mark. Bytes that have no mark and are not UTF-8 are Windows-1252.
Bytes to_utf8(Bytes bytes);

} // namespace ingot::train

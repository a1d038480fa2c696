// Writes the tokenizer in a file's metadata as the files that the text library reads.
#pragma once

#include "frontend/import/gguf/file.h"

#include <ingot/import.h>

namespace ingot::gguf {

/// Fills `model.files`. A kind of tokenizer that is not known leaves a warning in their place.
void add_tokenizer(const File& file, ImportedModel& model);

} // namespace ingot::gguf

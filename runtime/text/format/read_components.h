// The parts of tokenizer.json that surround the model. Each function appends to its list, so a
// Sequence comes out flat.
#pragma once

#include "runtime/text/format/json.h"
#include "runtime/text/spec.h"

namespace ingot::text {

void read_normalizer(const Field& field, std::vector<spec::Normalizer>& steps);
void read_pre_tokenizer(const Field& field, std::vector<spec::PreTokenizer>& steps);
void read_post_processor(const Field& field, std::vector<spec::Layout>& layouts);
void read_decoder(const Field& field, std::vector<spec::Decoder>& steps);

} // namespace ingot::text

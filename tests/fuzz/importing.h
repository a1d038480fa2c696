// Runs an importer on a fuzzer's input.
#pragma once

#include <ingot/import.h>

namespace ingot::fuzz {

/// Verifies the module and reads its weights. An Error from the importer gives nothing. Any other
/// exception is a fault, and ends the fuzzer.
std::optional<ImportedModel> try_import(decltype(import_onnx)* import, const char* path,
                                        const ImportOptions& options);

} // namespace ingot::fuzz

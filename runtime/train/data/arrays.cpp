#include "runtime/train/data/arrays.h"

#include "runtime/core/internal.h"
#include "runtime/files/internal.h"
#include "runtime/files/npy_header.h"
#include "runtime/train/data/convert.h"

#include <algorithm>
#include <cstdlib>

namespace ingot::train {
namespace {

constexpr std::string_view npy_magic = "\223NUMPY";

[[noreturn]] void refuse(const Bytes& bytes, const std::string& problem,
                         ingot_status status = INGOT_BAD_FILE) {
  throw Failure(status, bytes.origin + ": " + problem);
}

Column parse_npy(const Bytes& bytes) {
  const ingot_input_file file = {bytes.origin.c_str(), bytes.view.data(), bytes.view.size()};
  ingot_npy_header header;
  check(ingot_npy_parse_header(&file, &header));
  ingot_tensor tensor = {.dtype = header.dtype, .rank = header.rank};
  if (header.is_big_endian || header.is_fortran_order) {
    check(ingot_npy_decode(&file, &tensor));
    return dense_column(bytes.origin, tensor, std::shared_ptr<void>(tensor.data, std::free));
  }
  std::ranges::copy(header.shape, tensor.shape);
  tensor.data = const_cast<char*>(header.data);
  return dense_column(bytes.origin, tensor, bytes.owner);
}

ingot_dtype idx_dtype(char code) {
  switch (code) {
  case 0x08:
    return INGOT_U8;
  case 0x09:
    return INGOT_I8;
  case 0x0B:
    return INGOT_I16;
  case 0x0C:
    return INGOT_I32;
  case 0x0D:
    return INGOT_F32;
  case 0x0E:
    return INGOT_F64;
  default:
    return 0;
  }
}

/// Two zeros, the type, the rank, a word for each extent, and the elements: all big-endian.
Column parse_idx(const Bytes& bytes) {
  constexpr std::size_t word = 4;
  const std::string_view file = bytes.view;
  if (file.size() < word || file[0] != 0 || file[1] != 0 || idx_dtype(file[2]) == 0)
    refuse(bytes, file.empty() ? "the file is empty" : "this is neither an .npy nor an IDX file");
  ingot_tensor tensor = {.dtype = idx_dtype(file[2]), .rank = static_cast<std::uint8_t>(file[3])};
  if (tensor.rank > INGOT_MAX_RANK)
    refuse(bytes, "the array has rank " + std::to_string(tensor.rank) + "; the limit is 8",
           INGOT_UNSUPPORTED);
  const std::size_t start = word * (1 + tensor.rank);
  if (file.size() < start)
    refuse(bytes, "the file is truncated: it ends in its header");
  for (std::size_t at = word; at < start; at++) {
    std::int64_t& extent = tensor.shape[(at / word) - 1];
    extent = (extent << 8) | static_cast<std::uint8_t>(file[at]);
  }

  const std::string shape = shape_text({tensor.shape, tensor.shape + tensor.rank});
  const std::size_t present = file.size() - start;
  std::size_t size = 0;
  if (!ingot_internal_dense_bytes(tensor.dtype, tensor.rank, tensor.shape, &size))
    refuse(bytes, "the shape " + shape + " is too large");
  if (size != present)
    refuse(bytes, std::string(size > present ? "the file is truncated" : "the file is too long") +
                      ": the shape " + shape + " takes " + std::to_string(size) +
                      " bytes, but it has " + std::to_string(present));

  const std::size_t width = ingot_dtype_bytes(tensor.dtype);
  if (width == 1) {
    tensor.data = const_cast<char*>(file.data() + start);
    return dense_column(bytes.origin, tensor, bytes.owner);
  }
  const auto swapped = std::make_shared<std::string>(file.substr(start));
  ingot_swap_bytes(swapped->data(), size, width);
  tensor.data = swapped->data();
  return dense_column(bytes.origin, tensor, swapped);
}

/// A row for each token.
Column parse_token_list(const Bytes& bytes, ingot_dtype dtype) {
  if (bytes.view.starts_with(npy_magic)) {
    Column list = parse_npy(bytes);
    if (!list.row_shape.empty() || is_float(list.dtype))
      refuse(bytes, "a file of tokens must hold integers along one axis", INGOT_INVALID_ARGUMENT);
    return list;
  }
  // Any bytes can be tokens, but a gzip header that names its method is hardly chance.
  if (bytes.view.starts_with("\x1F\x8B\x08"))
    refuse(bytes, "a file of tokens cannot be gzipped; unpack it first", INGOT_UNSUPPORTED);
  if (dtype != INGOT_U16 && dtype != INGOT_U32)
    refuse(bytes, "this is not an .npy file, so the tokens' type must be given: u16 or u32",
           INGOT_INVALID_ARGUMENT);
  const std::size_t width = ingot_dtype_bytes(dtype);
  if (bytes.view.size() % width != 0)
    refuse(bytes, "its " + std::to_string(bytes.view.size()) + " bytes are no whole number of " +
                      ingot_dtype_name(dtype) + " tokens");
  return dense_column(bytes.origin,
                      {.dtype = dtype,
                       .rank = 1,
                       .shape = {static_cast<std::int64_t>(bytes.view.size() / width)},
                       .data = const_cast<char*>(bytes.view.data())},
                      bytes.owner);
}

} // namespace

Column parse_array(const Bytes& bytes) {
  const Bytes plain = gunzipped(bytes);
  // The reader of .npy knows an .npz archive when it sees one.
  const bool is_numpy = plain.view.starts_with(npy_magic[0]) || plain.view.starts_with("PK");
  return is_numpy ? parse_npy(plain) : parse_idx(plain);
}

std::vector<Column> parse_tokens(const Bytes& bytes, const ingot_token_options& options,
                                 bool with_targets) {
  if (options.window < 1 || options.stride < 0)
    throw Failure(INGOT_INVALID_ARGUMENT, "the window and the stride must be positive");
  Column windows = parse_token_list(bytes, options.dtype);
  const std::int64_t tokens = windows.rows, spare = tokens - with_targets - options.window;
  if (spare < 0)
    refuse(bytes,
           "its " + std::to_string(tokens) + " tokens are too few for a window of " +
               std::to_string(options.window) + (with_targets ? " and the token after it" : ""),
           INGOT_INVALID_ARGUMENT);
  const std::int64_t stride = std::min(options.stride ? options.stride : options.window, tokens);
  const std::size_t width = windows.row_stride;
  windows.rows = (spare / stride) + 1;
  windows.row_shape = {options.window};
  windows.row_stride = stride * width;
  std::vector<Column> columns = {windows};
  if (with_targets)
    columns.emplace_back(windows).data += width;
  return columns;
}

} // namespace ingot::train

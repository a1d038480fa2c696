#include "runtime/train/data/bytes.h"

#include "runtime/support/files.h"
#include "runtime/train/wording.h"

#define ZLIB_CONST
#include <zlib.h>

namespace ingot::train {
namespace {

constexpr std::size_t max_inflated_bytes = std::size_t{4} << 30;
constexpr std::size_t piece = 1 << 20;

} // namespace

Bytes map_file(const std::string& path) {
  const auto file = std::make_shared<support::MappedFile>(path);
  return {path, file->bytes(), file};
}

Bytes own_bytes(std::string origin, std::string contents) {
  const auto owner = std::make_shared<std::string>(std::move(contents));
  return {std::move(origin), *owner, owner};
}

Bytes gunzipped(Bytes bytes) {
  if (!bytes.view.starts_with("\x1F\x8B"))
    return bytes;
  z_stream stream{};
  constexpr int gzip_only = 16;
  if (inflateInit2(&stream, gzip_only + MAX_WBITS) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);

  std::string contents, buffer(piece, '\0');
  std::string_view rest = bytes.view;
  for (int outcome = Z_OK; outcome != Z_STREAM_END || !rest.empty();) {
    if (outcome == Z_STREAM_END)
      inflateReset(&stream); // gzip files may be concatenated
    const std::size_t offered = std::min(rest.size(), piece);
    stream.next_in =
        reinterpret_cast<const Bytef*>(bytes.view.data()) + bytes.view.size() - rest.size();
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = piece;
    outcome = inflate(&stream, Z_NO_FLUSH);
    if (outcome == Z_MEM_ERROR)
      throw std::bad_alloc();
    if (outcome != Z_OK && outcome != Z_STREAM_END)
      throw Failure(INGOT_BAD_FILE, bytes.origin + ": the gzip file is " +
                                        (outcome == Z_BUF_ERROR ? "truncated" : "damaged"));
    rest.remove_prefix(offered - stream.avail_in);
    if (contents.size() + piece - stream.avail_out > max_inflated_bytes)
      throw Failure(INGOT_UNSUPPORTED,
                    bytes.origin + ": the gzip file holds more than 4 GiB; unpack it first");
    contents.append(buffer, 0, piece - stream.avail_out);
  }
  return own_bytes(bytes.origin, std::move(contents));
}

} // namespace ingot::train

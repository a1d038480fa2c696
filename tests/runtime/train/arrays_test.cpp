// Data sets from .npy, IDX and token files, and from memory.
#include "tests/runtime/train/support.h"

namespace ingot::runtime::test {
namespace {

Dataset from_file(const std::string& path) {
  Dataset data;
  data.add_file("x", path);
  return data;
}

Dataset from_bytes(const std::string& bytes) {
  return from_file(TemporaryFolder().write("data", bytes));
}

Dataset from_tokens(const std::string& path, const TokenOptions& options,
                    const std::string& targets = "next") {
  Dataset data;
  data.add_tokens("tokens", targets, path, options);
  return data;
}

TEST(ArrayFiles, NpyReadsAlikeInEveryOrder) {
  for (const std::string kind : {"", "_fortran", "_big_endian", "_fortran_big_endian", "_v3"}) {
    const Dataset data = from_file(recorded("counting" + kind + ".npy"));
    EXPECT_EQ(data.columns()[0].shape, (Shape{2, 3, 4})) << kind;
    EXPECT_EQ(read_column(data, "x"), counting(24)) << kind;
  }
}

TEST(ArrayFiles, NpyIsMapped) {
  const std::string path = fs::canonical(recorded("counting.npy"));
  {
    const Dataset data = from_file(path);
    EXPECT_THAT(read_file("/proc/self/maps"), HasSubstr(path));
  }
  EXPECT_THAT(read_file("/proc/self/maps"), testing::Not(HasSubstr(path)));
}

TEST(ArrayFiles, IdxHasSixTypes) {
  for (const auto& [kind, dtype] : std::map<std::string, DType>{
           {"u1", u8}, {"i1", i8}, {"i2", i16}, {"i4", i32}, {"f4", f32}, {"f8", f64}}) {
    const Dataset data = from_file(train_data(kind + ".idx"));
    EXPECT_EQ(data.columns()[0].dtype, dtype);
    EXPECT_EQ(data.columns()[0].shape, (Shape{2, 3, 4}));
    EXPECT_EQ(read_column(data, "x"), counting(24, dtype == u8 ? 0 : -12)) << kind;
  }
}

TEST(ArrayFiles, GzipIsUnpackedAndChecked) {
  std::string packed = read_file(train_data("u1.idx.gz"));
  EXPECT_EQ(read_column(from_bytes(packed), "x"), counting(24));
  EXPECT_ERROR(from_bytes(packed + packed),
               "too long: the shape [2, 3, 4] takes 24 bytes, but it has 64");
  EXPECT_ERROR(from_bytes(packed.substr(0, packed.size() - 3)), "the gzip file is truncated");
  packed[packed.size() - 6] ^= 1; // in the checksum
  EXPECT_ERROR(from_bytes(packed), "the gzip file is damaged");
}

TEST(ArrayFiles, EveryTruncationIsRefused) {
  const TemporaryFolder folder;
  for (const std::string& path :
       {train_data("i2.idx"), train_data("u1.idx.gz"), recorded("counting.npy")}) {
    const std::string bytes = read_file(path);
    for (std::size_t size = 0; size < bytes.size(); size++)
      EXPECT_FAILS(ingot_dataset_add_file(Dataset().handle(), "x",
                                          folder.write("cut", bytes.substr(0, size)).c_str()),
                   INGOT_BAD_FILE, folder / "cut")
          << path << " at " << size;
  }
}

TEST(ArrayFiles, LyingHeadersAreRefused) {
  auto changed = [](std::size_t at, const std::string& bytes) {
    return from_bytes(read_file(train_data("i2.idx")).replace(at, bytes.size(), bytes));
  };
  EXPECT_ERROR(changed(7, "\3"), "truncated: the shape [3, 3, 4] takes 72 bytes, but it has 48");
  EXPECT_ERROR(changed(7, "\1"), "the file is too long");
  EXPECT_ERROR(changed(4, std::string(12, '\xFF')), "is too large");
  EXPECT_ERROR(changed(3, "\xFF"), "rank 255; the limit is 8");
  EXPECT_ERROR(changed(2, "\x0A"), "neither an .npy nor an IDX file");
  std::string npy = read_file(recorded("counting.npy"));
  EXPECT_ERROR(from_bytes(npy.replace(npy.find("(2,"), 3, "(9,")), "has only 96 of 432 bytes");
  EXPECT_ERROR(from_file(recorded("archive.npz")), ".npz");
  EXPECT_ERROR(from_file(recorded("scalar.npy")), "a column needs an axis of rows");
  EXPECT_ERROR(from_file(recorded("empty.npy")), "is empty");
}

TEST(TokenFiles, WindowsHaveTheNextTokensAsTargets) {
  for (const auto& [name, dtype] : std::map<std::string, std::optional<DType>>{
           {"tokens.u16", u16}, {"tokens.u32", u32}, {"tokens.npy", {}}}) {
    const Dataset data = from_tokens(train_data(name), {.window = 5, .dtype = dtype});
    EXPECT_EQ(data.columns()[1].shape, (Shape{2, 5}));
    EXPECT_EQ(read_column(data, "tokens"), counting(10, 65524)) << name;
    EXPECT_EQ(read_column(data, "next"), counting(10, 65525)) << name;
  }
}

TEST(TokenFiles, WindowsMayOverlapAndNeverPassTheEnd) {
  const std::string path = train_data("tokens.npy");
  EXPECT_THAT(read_column(from_tokens(path, {.window = 2, .stride = 4}), "next"),
              ElementsAre(65525, 65526, 65529, 65530, 65533, 65534));
  EXPECT_EQ(from_tokens(path, {.window = 4, .stride = 1}).rows(), 7);
  EXPECT_EQ(from_tokens(path, {.window = 4, .stride = INT64_MAX}).rows(), 1);
  EXPECT_EQ(from_tokens(path, {.window = 11}, "").rows(), 1);
  EXPECT_ERROR(from_tokens(path, {.window = 11}), "11 tokens are too few for a window of 11 and");
}

TEST(TokenFiles, MistakesAreNamed) {
  EXPECT_ERROR(from_tokens(train_data("tokens.u16"), {.window = 2}), "type must be given");
  EXPECT_ERROR(from_tokens(train_data("tokens.u16"), {.window = 2, .dtype = u32}),
               "22 bytes are no whole number of u32 tokens");
  EXPECT_ERROR(from_tokens(train_data("tokens.npy"), {}), "must be positive");
  EXPECT_ERROR(from_tokens(train_data("unrounded.npy"), {.window = 2}), "must hold integers");
  EXPECT_ERROR(from_tokens(train_data("u1.idx.gz"), {.window = 2, .dtype = u16}), "gzipped");
}

TEST(Datasets, ColumnsHaveDistinctNamesAndEquallyManyRows) {
  Dataset data = one_column({1, 2, 3});
  EXPECT_ERROR(data.add("x", labels({1, 2, 3})), "two columns named 'x'");
  EXPECT_ERROR(data.add("y", labels({1, 2})), "column 'y' has 2 rows, but column 'x' has 3");
  EXPECT_ERROR(data.add_tokens("y", "x", train_data("tokens.npy"), {.window = 3}), "two columns");
  EXPECT_ERROR(data.set_scale("y", 2), "no column 'y'; it has 'x'");
  EXPECT_EQ(data.columns().size(), 1);
}

} // namespace
} // namespace ingot::runtime::test

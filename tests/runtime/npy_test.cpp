// Reading and writing .npy files.
#include "tests/runtime/support.h"

#include <sys/stat.h>

#include <map>
#include <numeric>

namespace ingot::runtime::test {
namespace {

using namespace std::string_literals;

const std::map<std::string, DType> numpy_dtypes = {
    {"bool", boolean}, {"int8", i8},     {"int16", i16},   {"int32", i32},
    {"int64", i64},    {"uint8", u8},    {"uint16", u16},  {"uint32", u32},
    {"uint64", u64},   {"float16", f16}, {"float32", f32}, {"float64", f64}};

ingot_status try_read(const std::string& path) {
  ingot_tensor tensor = INGOT_INIT(ingot_tensor);
  const ingot_status status = ingot_npy_read(path.c_str(), &tensor);
  ingot_npy_free(&tensor);
  return status;
}

class Npy : public testing::Test {
protected:
  /// A file with this dict, which is under 256 bytes, and the bytes 1 to 4 as its data.
  std::string with_dict(const std::string& dict) const {
    return folder_.write("a.npy", "\223NUMPY\1\0"s + static_cast<char>(dict.size()) + '\0' + dict +
                                      "\1\2\3\4");
  }

  std::string with_shape(const std::string& shape) const {
    return with_dict("{'descr': '<i2', 'fortran_order': False, 'shape': " + shape + "}");
  }

  TemporaryFolder folder_;
};

TEST_F(Npy, ReadsEveryVersionAndOrder) {
  std::vector<float> counting(24);
  std::iota(counting.begin(), counting.end(), 0.0F);
  for (const char* variant : {"", "_v2", "_v3", "_fortran", "_big_endian", "_fortran_big_endian"}) {
    const Array array = Array::load_npy(recorded("counting"s + variant + ".npy"));
    EXPECT_THAT(array.shape(), ElementsAre(2, 3, 4)) << variant;
    EXPECT_EQ(elements(array), counting) << variant;
  }
}

TEST_F(Npy, ReadsScalarsEmptyArraysAndEveryType) {
  const Array scalar = Array::load_npy(recorded("scalar.npy"));
  EXPECT_THAT(scalar.shape(), ElementsAre());
  EXPECT_THAT(elements<std::int64_t>(scalar), ElementsAre(-7));
  EXPECT_THAT(Array::load_npy(recorded("empty.npy")).shape(), ElementsAre(0, 3));
  for (const auto& [name, dtype] : numpy_dtypes)
    EXPECT_EQ(Array::load_npy(recorded(name + ".npy")).dtype(), dtype);
}

TEST_F(Npy, ReadsOtherWritersSpellings) {
  for (const char* dict :
       {R"({"shape":(2,),"fortran_order":False,"descr":"<i2"})",
        "{u'descr': u'<i2', u'fortran_order': False, u'shape': (2L,), }\n",
        " {\t'descr' : '=i2' ,\r\n 'shape' : ( 2 , ) , 'fortran_order' : True } ",
        "{'descr': 'i2', 'fortran_order': False, 'shape': (2)}"})
    EXPECT_THAT(elements<std::int16_t>(Array::load_npy(with_dict(dict))), ElementsAre(0x201, 0x403))
        << dict;
}

TEST_F(Npy, NamesWhatItDoesNotSupport) {
  const std::map<std::string, std::string> files = {
      {"complex.npy", "complex64 ('<c8')"},    {"strings.npy", "strings ('<U1')"},
      {"objects.npy", "Python objects"},       {"structured.npy", "a structured array"},
      {"rank9.npy", "rank 9; the limit is 8"}, {"archive.npz", "an .npz"}};
  for (const auto& [name, text] : files) {
    EXPECT_FAILS(try_read(recorded(name)), INGOT_UNSUPPORTED, text);
    EXPECT_THAT(ingot_error_message(), HasSubstr(name + ": "));
  }
  EXPECT_FAILS(try_read(folder_.write("a.npy", "\223NUMPY\4\0"s)), INGOT_UNSUPPORTED,
               "version 4.0");
}

TEST_F(Npy, RefusesEveryTruncation) {
  const std::string whole = read_file(recorded("counting.npy"));
  for (std::size_t size = 0; size < whole.size(); size++)
    EXPECT_FAILS(try_read(folder_.write("cut.npy", whole.substr(0, size))), INGOT_BAD_FILE,
                 "cut.npy: the file is truncated");
  EXPECT_FAILS(try_read(with_shape("(1000000000000000,)")), INGOT_BAD_FILE,
               "has only 4 of 2000000000000000 bytes");
}

TEST_F(Npy, RefusesBadHeaders) {
  EXPECT_FAILS(try_read(folder_.write("a.npy", "1,2,3\n")), INGOT_BAD_FILE, "not an .npy file");
  EXPECT_FAILS(try_read(with_shape("(4294967296, 4294967296)")), INGOT_BAD_FILE, "too large");
  for (const char* shape : {"(-1,)", "(1 1)", "(99999999999999999999,)", "2", "(1,), 'shape': (1,)",
                            "(1,), 'more': 1", "(1,)} {"})
    EXPECT_FAILS(try_read(with_shape(shape)), INGOT_BAD_FILE, "a.npy: bad .npy header") << shape;
  for (const char* dict : {"", "{}", "{'descr", "{'descr': '<i2', 'fortran_order': 0}"})
    EXPECT_FAILS(try_read(with_dict(dict)), INGOT_BAD_FILE, "a.npy: bad .npy header") << dict;
}

TEST_F(Npy, ReportsPathsThatAreNotFiles) {
  EXPECT_FAILS(try_read(folder_ / "absent.npy"), INGOT_NOT_FOUND, "absent.npy: cannot read");
  EXPECT_FAILS(try_read(folder_.path()), INGOT_IO_ERROR, "Is a directory");
  ASSERT_EQ(mkfifo((folder_ / "pipe").c_str(), 0600), 0);
  EXPECT_FAILS(try_read(folder_ / "pipe"), INGOT_IO_ERROR, "only a regular file");

  const Array array;
  EXPECT_ERROR(array.save_npy(folder_ / "absent/a.npy"), "absent/a.npy: cannot write");
  EXPECT_ERROR(array.save_npy(folder_.path()), "Is a directory");
  EXPECT_ERROR(array.save_npy(folder_ / "pipe"), "only a regular file");
  EXPECT_TRUE(fs::is_fifo(folder_ / "pipe"));
}

TEST_F(Npy, WritesWhatNumPyWrites) {
  std::vector<std::string> names = {"counting", "scalar", "empty"};
  for (const auto& [name, dtype] : numpy_dtypes)
    names.push_back(name);
  for (const std::string& name : names) {
    Array::load_npy(recorded(name + ".npy")).save_npy(folder_ / "copy.npy");
    EXPECT_EQ(read_file(folder_ / "copy.npy"), read_file(recorded(name + ".npy"))) << name;
  }
}

TEST_F(Npy, RefusesToWriteBf16) {
  EXPECT_ERROR(Array(bf16, {1}).save_npy(folder_ / "a.npy"), "has no type for bf16");
  EXPECT_EQ(folder_.file_count(), 0);
}

TEST_F(Npy, WritesThroughALinkAndKeepsPermissions) {
  const std::string target = folder_.write("target.npy", "old");
  fs::permissions(target, fs::perms::owner_all);
  fs::create_symlink(target, folder_ / "link.npy");
  floats({1}, {3}).save_npy(folder_ / "link.npy");
  EXPECT_TRUE(fs::is_symlink(folder_ / "link.npy"));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_all);
  EXPECT_THAT(elements(Array::load_npy(target)), ElementsAre(3));
}

} // namespace
} // namespace ingot::runtime::test

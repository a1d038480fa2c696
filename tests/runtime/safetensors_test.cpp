// Loading and saving weights.
#include "tests/runtime/support.h"

#include <sys/resource.h>

#include <csignal>

namespace ingot::runtime::test {
namespace {

const std::string weight_entry = R"("weight":{"dtype":"F32","shape":[2,3],"data_offsets":[0,24]})";
const std::string bias_entry = R"("bias":{"dtype":"F32","shape":[2],"data_offsets":[24,32]})";

class Safetensors : public testing::Test {
protected:
  ingot_status load(const std::string& path) {
    return ingot_weights_load(weights_.handle(), path.c_str());
  }

  /// Loads a file with this header, whose data is the floats -1, -2 and so on.
  ingot_status load_header(const std::string& header, std::size_t floats = 8) {
    const auto bytes_of = [](auto value) {
      return std::string(reinterpret_cast<const char*>(&value), sizeof value);
    };
    std::string bytes = bytes_of(std::uint64_t{header.size()}) + header;
    for (std::size_t i = 1; i <= floats; i++)
      bytes += bytes_of(-static_cast<float>(i));
    return load(folder_.write("w.safetensors", bytes));
  }

  /// Loads the toy model's parameters and one more member of the header.
  ingot_status load_with(const std::string& member, std::size_t floats = 8) {
    return load_header("{" + weight_entry + "," + bias_entry + "," + member + "}", floats);
  }

  ingot_status write(const std::vector<const char*>& names, const Arrays& arrays) const {
    std::vector<ingot_tensor> views;
    views.reserve(names.size());
    for (const char* name : names)
      views.push_back(arrays.at(name).tensor());
    return ingot_safetensors_write(path_.c_str(), names.data(), views.data(),
                                   static_cast<std::int32_t>(names.size()));
  }

  void expect_unchanged() const {
    EXPECT_THAT(elements(weights_.get("weight")), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(elements(weights_.get("bias")), ElementsAre(10, 20));
  }

  TemporaryFolder folder_;
  std::string path_ = folder_ / "w.safetensors";
  Weights weights_ = toy_weights();
};

TEST_F(Safetensors, LoadsPythonsFileAndSaysWhichStateItLacked) {
  weights_ = Weights(Model(&toy_artifact));
  ASSERT_OK(load(recorded("state_dict.safetensors")));
  expect_unchanged();
  EXPECT_ERROR(weights_.get("step"),
               "state 'step' has no value, since " + recorded("state_dict.safetensors") + " lacks");
}

TEST_F(Safetensors, KeepsStateThatTheFileLacks) {
  ASSERT_OK(load(recorded("state_dict.safetensors")));
  EXPECT_THAT(elements<std::int64_t>(weights_.get("step")), ElementsAre(5));
}

TEST_F(Safetensors, LoadsDataAtAnyAlignment) {
  for (std::size_t padding = 0; padding < 4; padding++) {
    weights_ = toy_weights();
    ASSERT_OK(load_header("{" + bias_entry + "," + weight_entry + "}" + std::string(padding, ' ')));
    EXPECT_THAT(elements(weights_.get("weight")), ElementsAre(-1, -2, -3, -4, -5, -6));
    EXPECT_THAT(elements(weights_.get("bias")), ElementsAre(-7, -8));
  }
}

TEST_F(Safetensors, IgnoresWhatItDoesNotNeed) {
  EXPECT_OK(load_with(R"("x":{"dtype":"F8_E4M3","shape":[4],"data_offsets":[32,36]})", 9));
  EXPECT_OK(load_with(R"("x":{"dtype":"U8","shape":[0,1,1,1,1,1,1,1,1],"data_offsets":[24,24]})"));
  EXPECT_OK(load_with(R"("bias\u0000" : { "note": [{"a": -1.5e+3}, true, null, "\/"],
                         "data_offsets": [ 0 , 0 ], "shape": [0], "dtype": "I64" })"));
  EXPECT_OK(load_with(R"("__metadata__":null)"));
  EXPECT_OK(load_with(R"("__metadata__":{"author":"Zoë \"Z\"\n"})"));
}

TEST_F(Safetensors, DecodesEscapesInNames) {
  const std::string empty = R"(:{"dtype":"U8","shape":[0],"data_offsets":[0,0]})";
  EXPECT_FAILS(load_with(R"("\u0061\u00e9\u20AC\ud83d\ude00")" + empty + R"(,"aé€😀")" + empty),
               INGOT_BAD_FILE, "tensor 'aé€😀' appears twice");
}

TEST_F(Safetensors, ChecksTheVersion) {
  EXPECT_FAILS(load_with(R"("__metadata__":{"ingot_weights_version":"2"})"), INGOT_UNSUPPORTED,
               "w.safetensors: the weights have version 2");
  EXPECT_FAILS(load_with(R"("__metadata__":{"ingot_weights_version":"one"})"), INGOT_BAD_FILE,
               "'one' is not a number");
  expect_unchanged();
}

TEST_F(Safetensors, AFailedLoadNamesTheTensorAndChangesNothing) {
  EXPECT_FAILS(load_header("{" + weight_entry + "}", 6), INGOT_NOT_FOUND,
               "w.safetensors: the file lacks the parameter 'bias' (f32 [2])");
  EXPECT_FAILS(load_with(R"("step":{"dtype":"F32","shape":[],"data_offsets":[32,36]})", 9),
               INGOT_INVALID_ARGUMENT, "w.safetensors: tensor 'step' must be i64, but is f32");
  EXPECT_FAILS(load_with(R"("step":{"dtype":"C64","shape":[],"data_offsets":[32,40]})", 10),
               INGOT_INVALID_ARGUMENT, "must be i64, but is C64");
  EXPECT_FAILS(load_with(R"("step":{"dtype":"I64","shape":[1],"data_offsets":[32,40]})", 10),
               INGOT_INVALID_ARGUMENT, "tensor 'step' must have shape [], but has [1]");
  EXPECT_FAILS(load_header("{" + bias_entry + "," + weight_entry + "}", 5), INGOT_BAD_FILE,
               "w.safetensors: the file is truncated: tensor 'weight' has only 20 of its 24 bytes");
  EXPECT_FAILS(load(folder_ / "absent"), INGOT_NOT_FOUND, "absent: cannot read the file");
  expect_unchanged();
}

TEST_F(Safetensors, RefusesEveryTruncation) {
  const std::string whole = read_file(recorded("state_dict.safetensors"));
  for (std::size_t size = 0; size < whole.size(); size++)
    EXPECT_FAILS(load(folder_.write("cut", whole.substr(0, size))), INGOT_BAD_FILE,
                 "cut: the file is truncated");
}

TEST_F(Safetensors, RefusesBadOffsets) {
  const auto extra = [&](const std::string& shape, const std::string& offsets) {
    return load_with(
        R"("x":{"dtype":"F32","shape":)" + shape + R"(,"data_offsets":)" + offsets + "}", 10);
  };
  EXPECT_FAILS(extra("[1]", "[28,32]"), INGOT_BAD_FILE, "tensor 'x' overlaps");
  EXPECT_FAILS(extra("[1]", "[36,40]"), INGOT_BAD_FILE, "tensor 'x' leaves a gap");
  EXPECT_FAILS(extra("[1]", "[32,36]"), INGOT_BAD_FILE, "4 bytes follow the last tensor");
  EXPECT_FAILS(extra("[1]", "[32,40]"), INGOT_BAD_FILE, "8 bytes, which do not fit f32 [1]");
  EXPECT_FAILS(extra("[4611686018427387906]", "[32,40]"), INGOT_BAD_FILE, "do not fit");
  EXPECT_FAILS(extra("[2]", "[40,32]"), INGOT_BAD_FILE, "in 'x': data_offsets that are not");
  EXPECT_FAILS(extra("[2]", "[32]"), INGOT_BAD_FILE, "data_offsets that are not");
  EXPECT_FAILS(extra("[2]", "[32,18446744073709551656]"), INGOT_BAD_FILE, "too large");
  EXPECT_FAILS(extra("[-2]", "[32,40]"), INGOT_BAD_FILE, "not negative");
}

TEST_F(Safetensors, RefusesBadJson) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "expected an object"},
      {"{} {}", "text after the end"},
      {R"({"x":{}})", "in 'x': expected dtype, shape and data_offsets"},
      {R"({"x)", "not closed"},
      {R"({"\q":1})", "unknown escape"},
      {R"({"\u12":1})", "hexadecimal"},
      {R"({"\ud83dx":1})", "surrogate"},
      {R"({"\ude00":1})", "surrogate"},
      {"{\"\xC0\x80\":1}", "not UTF-8"},
      {R"({"__metadata__":{"a":1}})", "expected a string"},
      {R"({"__metadata__":null,})", "expected a string"},
      {R"({"x":{"shape":[1.5]}})", "expected ',' or ']'"},
      {R"({"x":{"a":)" + std::string(100000, '['), "nested too deeply"}};
  for (const auto& [header, text] : cases)
    EXPECT_FAILS(load_header(header), INGOT_BAD_FILE, text) << header.substr(0, 40);
}

TEST_F(Safetensors, RecognisesOtherKindsOfFile) {
  EXPECT_FAILS(load(recorded("archive.npz")), INGOT_BAD_FILE, "but a zip archive");
  EXPECT_FAILS(load(recorded("scalar.npy")), INGOT_BAD_FILE, "not a safetensors file");
  EXPECT_FAILS(load(folder_.write("w", "version https://git-lfs.github.com/spec/v1\n")),
               INGOT_BAD_FILE, "a Git LFS pointer");
  EXPECT_FAILS(load(folder_.write("w", std::string(8, '\xFF') + "{}")), INGOT_BAD_FILE,
               "the limit is 100000000");
}

TEST_F(Safetensors, SavesWhatItLoads) {
  weights_.save(path_);
  EXPECT_THAT(read_file(path_),
              HasSubstr(R"({"__metadata__":{"format":"pt","ingot_weights_version":"1"},"step":)"));
  weights_ = Weights(Model(&toy_artifact));
  ASSERT_OK(load(path_));
  expect_unchanged();
  EXPECT_THAT(elements<std::int64_t>(weights_.get("step")), ElementsAre(5));
}

TEST_F(Safetensors, SavesOnlyVariablesThatHaveValues) {
  weights_ = Weights(Model(&toy_artifact));
  weights_.load(recorded("state_dict.safetensors"));
  weights_.save(path_);
  EXPECT_THAT(read_file(path_), testing::Not(HasSubstr("step")));
}

TEST_F(Safetensors, AFailedSaveLeavesTheOldFileAndNoOther) {
  folder_.write("w.safetensors", "old");
  // To the writer, a limit on the size of files is a full disk.
  rlimit original = {};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &original), 0);
  const rlimit small = {.rlim_cur = 100, .rlim_max = original.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const ingot_status status = ingot_weights_save(weights_.handle(), path_.c_str());
  setrlimit(RLIMIT_FSIZE, &original);
  std::signal(SIGXFSZ, handler);

  EXPECT_FAILS(status, INGOT_IO_ERROR, "w.safetensors: cannot write the file");
  EXPECT_EQ(read_file(path_), "old");
  EXPECT_EQ(folder_.file_count(), 1);
}

TEST_F(Safetensors, WritesLooseTensors) {
  const char* odd = "a \"b\"\\\né";
  const Arrays arrays = {{"weight", weights_.get("weight")},
                         {"bias", weights_.get("bias")},
                         {odd, Array(u8, {3})},
                         {"empty", Array(bf16, {0, 2})}};
  ASSERT_OK(write({odd, "weight", "empty", "bias"}, arrays));
  weights_ = Weights(Model(&toy_artifact));
  ASSERT_OK(load(path_));
  expect_unchanged();
  EXPECT_OK(write({}, {}));
}

TEST_F(Safetensors, RefusesNamesThatCouldNotBeReadBack) {
  const Arrays arrays = {{"a", {}}, {"__metadata__", {}}, {"\xFF", {}}};
  EXPECT_FAILS(write({"a", "a"}, arrays), INGOT_INVALID_ARGUMENT, "two tensors are named 'a'");
  EXPECT_FAILS(write({"__metadata__"}, arrays), INGOT_INVALID_ARGUMENT, "is reserved");
  EXPECT_FAILS(write({"\xFF"}, arrays), INGOT_INVALID_ARGUMENT, "is not UTF-8");
  EXPECT_EQ(folder_.file_count(), 0);
}

} // namespace
} // namespace ingot::runtime::test

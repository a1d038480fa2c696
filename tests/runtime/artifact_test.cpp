// Describing artifacts, refusing those that cannot run, and opening their libraries.
#include "tests/runtime/support.h"

namespace ingot::runtime::test {
namespace {

ingot_status try_weights(const ingot_artifact& artifact) {
  ingot_weights* weights = nullptr;
  const ingot_status status = ingot_weights_create(&artifact, nullptr, &weights);
  ingot_weights_destroy(weights);
  return status;
}

ingot_status try_features(const char* features) {
  ingot_artifact artifact = toy_artifact;
  artifact.cpu_features = features;
  return try_weights(artifact);
}

ingot_status try_open(const std::string& path) {
  ingot_library* library = nullptr;
  const ingot_status status = ingot_library_open(path.c_str(), &library);
  EXPECT_EQ(ingot_library_artifact(library) != nullptr, status == INGOT_OK);
  ingot_library_close(library);
  return status;
}

TEST(Dtypes, HaveNamesAndSizes) {
  EXPECT_STREQ(ingot_dtype_name(INGOT_BF16), "bf16");
  EXPECT_EQ(ingot_dtype_bytes(INGOT_BF16), 2U);
  for (const ingot_dtype unknown : {-1, 0, INGOT_F64 + 1}) {
    EXPECT_STREQ(ingot_dtype_name(unknown), "unknown");
    EXPECT_EQ(ingot_dtype_bytes(unknown), 0U);
  }
}

TEST(Artifact, DescribesItself) {
  const Model model(&toy_artifact);
  EXPECT_EQ(model.name(), "toy");
  EXPECT_EQ(model.target(), "portable");
  EXPECT_THAT(model.sizes(), ElementsAre(testing::FieldsAre("batch", 0, 1024, false),
                                         testing::FieldsAre("length", 2, 8, false)));
  EXPECT_EQ(model.variables()[0].role, INGOT_PARAMETER);
  EXPECT_EQ(model.variables()[2].role, INGOT_STATE);
  EXPECT_FALSE(model.entries()[TOY_PREDICT].writes_weights);
  EXPECT_TRUE(model.entries()[TOY_TRAIN].writes_weights);
  EXPECT_THAT(model.entries()[TOY_PREDICT].outputs,
              ElementsAre(testing::FieldsAre("y", f32, INGOT_OUTPUT, ElementsAre(-1, 2),
                                             ElementsAre("batch", "2"), "", 0)));
}

TEST(Artifact, RefusesUnknownIndicesAndNames) {
  ingot_tensor_info info = INGOT_INIT(ingot_tensor_info);
  EXPECT_FAILS(ingot_describe_variable(&toy_artifact, 3, &info), INGOT_NOT_FOUND, "no variable 3");
  EXPECT_FAILS(ingot_describe_input(&toy_artifact, -1, 0, &info), INGOT_NOT_FOUND,
               "no entry point -1");
  EXPECT_FAILS(ingot_describe_output(&toy_artifact, 0, 1, &info), INGOT_NOT_FOUND, "no output 1");
  std::int32_t entry = 0;
  EXPECT_FAILS(ingot_find_entry(&toy_artifact, "fit", &entry), INGOT_NOT_FOUND,
               "model 'toy' has no entry point 'fit'; it has 'predict', 'train', 'reset'");
  EXPECT_FAILS(ingot_find_entry(nullptr, "fit", &entry), INGOT_INVALID_ARGUMENT, "is null");
  EXPECT_FAILS(ingot_find_entry(&toy_artifact, nullptr, &entry), INGOT_INVALID_ARGUMENT,
               "ingot_find_entry: `name` is null");
}

TEST(Artifact, FillsInOnlyTheFieldsThatTheCallerKnows) {
  ingot_size_info info = {.struct_size = offsetof(ingot_size_info, max), .max = -1};
  ASSERT_OK(ingot_describe_size(&toy_artifact, 1, &info));
  EXPECT_EQ(info.struct_size, offsetof(ingot_size_info, max));
  EXPECT_EQ(info.min, 2);
  EXPECT_EQ(info.max, -1);

  info.struct_size = 0;
  EXPECT_FAILS(ingot_describe_size(&toy_artifact, 1, &info), INGOT_INVALID_ARGUMENT,
               "INGOT_INIT(ingot_size_info)");
}

TEST(Artifact, RefusesANewerAbiAndAWrongMagic) {
  ingot_artifact artifact = toy_artifact;
  artifact.abi_version = INGOT_ABI_VERSION + 1;
  EXPECT_FAILS(try_weights(artifact), INGOT_UNSUPPORTED, "update the runtime");
  artifact.magic = 0;
  EXPECT_FAILS(try_weights(artifact), INGOT_INVALID_ARGUMENT, "not an Ingot artifact");
}

TEST(Artifact, ChecksCpuFeatures) {
#ifdef __x86_64__
  EXPECT_OK(try_features("sse3,ssse3"));
  EXPECT_FAILS(try_features("sse3,neon"), INGOT_UNSUPPORTED, "this CPU lacks 'neon'");
  EXPECT_EQ(try_features("avx2") == INGOT_OK, __builtin_cpu_supports("avx2") != 0);
  EXPECT_EQ(try_features("fma") == INGOT_OK, __builtin_cpu_supports("fma") != 0);
  EXPECT_EQ(try_features("avx512vl") == INGOT_OK, __builtin_cpu_supports("avx512vl") != 0);
#elif defined(__aarch64__)
  EXPECT_OK(try_features("neon"));
  EXPECT_FAILS(try_features("neon,avx2"), INGOT_UNSUPPORTED, "this CPU lacks 'avx2'");
#endif
  EXPECT_FAILS(try_features("avx5,avx"), INGOT_UNSUPPORTED,
               "'avx5', which this runtime does not know");
}

TEST(Artifact, IsDescribedButNotRunWithoutItsCpuFeatures) {
  ingot_artifact artifact = toy_artifact;
  artifact.cpu_features = "neon,avx";
  EXPECT_EQ(Model(&artifact).entries().size(), 4U);
  std::uint64_t bytes = 0;
  EXPECT_OK(ingot_weights_bytes(&artifact, &bytes));
  EXPECT_FAILS(ingot_context_bytes(&artifact, nullptr, &bytes), INGOT_UNSUPPORTED, "lacks");
}

TEST(Library, OpensAFileOrItsFolder) {
  const TemporaryFolder folder;
  fs::copy(INGOT_TOY_LIBRARY, folder.path());
  folder.write("._toy.so", "left by macOS");
  EXPECT_EQ(Model::open(folder.path()).name(), "toy");
  EXPECT_EQ(Model::open(folder / "").name(), "toy");
  EXPECT_EQ(Model::open(folder / "toy.so").name(), "toy");

  const fs::path previous = fs::current_path();
  fs::current_path(folder.path());
  EXPECT_OK(try_open("toy.so"));
  fs::current_path(previous);
}

TEST(Library, SaysWhatIsWrong) {
  const TemporaryFolder folder;
  const std::string whole = read_file(INGOT_TOY_LIBRARY);
  EXPECT_FAILS(try_open(folder / "absent"), INGOT_NOT_FOUND, "absent: cannot open the model");
  EXPECT_FAILS(try_open(folder.path()), INGOT_NOT_FOUND, "holds no compiled model");
  EXPECT_FAILS(try_open(folder.write("toy.h", "")), INGOT_BAD_FILE, "is NAME.so or its folder");
  EXPECT_FAILS(try_open(folder.write("text.so", "hello")), INGOT_BAD_FILE, "not a shared library");
  EXPECT_FAILS(try_open(folder.write("toy.so", whole.substr(0, 2000))), INGOT_BAD_FILE,
               "toy.so: the file is truncated");
  EXPECT_FAILS(try_open(folder.write("other.so", whole)), INGOT_BAD_FILE,
               "no symbol 'other_artifact'; the file is not an Ingot model, or was renamed");
  EXPECT_FAILS(try_open(folder.path()), INGOT_INVALID_ARGUMENT, "holds several models");
}

} // namespace
} // namespace ingot::runtime::test

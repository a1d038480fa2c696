// What the runtime's tests share.
#pragma once

#include "tests/runtime/toy_model.h"

#include <ingot/runtime.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <string>
#include <vector>

namespace ingot::runtime::test {

namespace testing = ::testing; // rather than ingot::testing, where a test has both

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

inline testing::AssertionResult succeeds(ingot_status status) {
  if (status == INGOT_OK)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << ingot_error_message();
}

inline testing::AssertionResult fails(ingot_status status, ingot_status expected,
                                      const std::string& text) {
  const std::string message = status == INGOT_OK ? "" : ingot_error_message();
  if (status == expected && message.find(text) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << message;
}

#define ASSERT_OK(call) ASSERT_TRUE(::ingot::runtime::test::succeeds(call))
#define EXPECT_OK(call) EXPECT_TRUE(::ingot::runtime::test::succeeds(call))
/// The call gives the status, and a message that contains the text.
#define EXPECT_FAILS(call, status, text)                                                           \
  EXPECT_TRUE(::ingot::runtime::test::fails(call, status, text))
#define EXPECT_ERROR(statement, text)                                                              \
  EXPECT_THAT([&] { statement; },                                                                  \
              ::testing::ThrowsMessage<::ingot::Error>(::testing::HasSubstr(text)))

inline Array floats(std::vector<std::int64_t> shape, const std::vector<float>& values) {
  return {std::move(shape), values};
}

inline Array labels(const std::vector<std::int32_t>& values) {
  return {{static_cast<std::int64_t>(values.size())}, values};
}

template <typename T = float>
std::vector<T> elements(const Array& array) {
  return {array.values<T>().begin(), array.values<T>().end()};
}

/// The parameters are those of data/state_dict.safetensors, and the step is 5.
inline Weights toy_weights() {
  Weights weights{Model(&toy_artifact)};
  weights.set("weight", floats({2, 3}, {1, 2, 3, 4, 5, 6}));
  weights.set("bias", floats({2}, {10, 20}));
  weights.set("step", Array({}, std::vector<std::int64_t>{5}));
  return weights;
}

/// The toy model's variables with two entry points that run a test's code, one as a writer of the
/// weights and one as a reader. Only the latest instance works.
class ScriptedModel {
public:
  enum : std::int32_t { writer, reader };
  using Script = std::function<void(ingot_abi_call&)>;

  explicit ScriptedModel(Script script) : script_(std::move(script)) {
    current = this;
    entries_[writer].run = entries_[reader].run = [](ingot_abi_call* call) {
      current->script_(*call);
      return 0;
    };
    entries_[reader].name = "read";
    entries_[reader].uses = &reading_;
    artifact_.entries = entries_;
    artifact_.entry_count = 2;
  }
  ScriptedModel(const ScriptedModel&) = delete;
  ScriptedModel& operator=(const ScriptedModel&) = delete;

  /// With the step set.
  Weights weights() const {
    Weights weights{Model(&artifact_)};
    weights.set("step", Array(i64, {}));
    return weights;
  }

private:
  static inline ScriptedModel* current = nullptr;
  Script script_;
  ingot_abi_use reading_ = {.variable = 2, .reads = 1, .writes = 0};
  ingot_abi_entry entries_[2] = {toy_artifact.entries[TOY_RESET], toy_artifact.entries[TOY_RESET]};
  ingot_artifact artifact_ = toy_artifact;
};

/// Calls an entry point that has no inputs or outputs.
inline ingot_status call_plain(const Context& context, std::int32_t entry) {
  return ingot_call(context.handle(), entry, nullptr, 0, nullptr, 0, nullptr);
}

inline std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// A folder that is deleted with the object. Its name has a space and an accent.
class TemporaryFolder {
public:
  TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "ingot tést XXXXXX";
    if (!mkdtemp(pattern.data()))
      throw std::runtime_error("cannot create " + pattern);
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

  std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(path_), {}); }

private:
  fs::path path_;
};

inline std::string recorded(const std::string& name) { return fs::path(INGOT_TEST_DATA) / name; }

} // namespace ingot::runtime::test

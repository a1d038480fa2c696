// What the DSL's tests share. Like a user's model, they see only the public headers.
#pragma once

#include <ingot/ingot.h>

#include <gmock/gmock.h>

#include <functional>

namespace ingot::test {

/// "FILE:LINE: message"
inline std::string at(const char* file, int line, const std::string& message) {
  return std::string(file) + ":" + std::to_string(line) + ": " + message;
}

inline std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// The statement throws exactly this message, behind its own file and line.
#define EXPECT_MISTAKE(statement, message)                                                         \
  EXPECT_EQ(::ingot::test::error_of([&] { (void)(statement); }),                                   \
            ::ingot::test::at(__FILE__, __LINE__, message))

#define EXPECT_TYPE(tensor, name) EXPECT_EQ((tensor).type_name(), name)

class Dsl : public ::testing::Test {
protected:
  /// Runs `build` inside a new entry point, where input() works.
  void in_entry(const std::function<void()>& build) {
    m.entry(fresh_name(), [&](Entry& entry) {
      entry_ = &entry;
      // The entry point learns every size, whatever the test goes on to use.
      input(f32, {batch, seq});
      build();
    });
  }

  Tensor input(DType dtype, const Shape& shape = {}) {
    return entry_->input(fresh_name(), dtype, shape);
  }

  Module m{"test"};
  Dim batch = m.dim("batch", {.max = 1024});
  Dim seq = m.dim("seq", {.min = 2, .max = 16});

private:
  std::string fresh_name() { return "_" + std::to_string(names_++); }

  Entry* entry_ = nullptr;
  int names_ = 0;
};

} // namespace ingot::test

#include "tools/text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace ingot::tools {
namespace {

using testing::ElementsAre;

TEST(SafeFileNames, StayInsideTheFolderAndVisible) {
  EXPECT_THAT(safe_file_names({"probs", "é 1:0", "../up", "/root", "a\nb", ""}),
              ElementsAre("probs", "é 1:0", "_.._up", "_root", "a_b", "_"));
}

TEST(SafeFileNames, NeverCollideOrDisplaceASafeName) {
  EXPECT_THAT(safe_file_names({"a/b", "a\\b", "a_b", "a_b_2"}),
              ElementsAre("a_b_3", "a_b_4", "a_b", "a_b_2"));
}

TEST(SafeFileNames, AreCutBetweenCharacters) {
  const std::string stem(199, 'x');
  EXPECT_THAT(safe_file_names({stem + "éa", stem + "éb"}), ElementsAre(stem, stem + "_2"));
}

TEST(Text, ShowsBytesAndTypes) {
  EXPECT_EQ(bytes_text(1023), "1023 B");
  EXPECT_EQ(bytes_text(3 << 19), "1.5 MiB");
  EXPECT_EQ(numpy_dtype_text(u8), "uint8 (u8)");
  EXPECT_EQ(numpy_dtype_text(boolean), "bool");
}

} // namespace
} // namespace ingot::tools

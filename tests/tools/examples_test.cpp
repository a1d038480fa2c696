// The examples that run imported models.
#include "tests/tools/scripted_model.h"

#include <stb_image_write.h>

namespace ingot::runtime::test {
namespace {

using testing::MatchesRegex;
using Examples = Scripted;

TEST_F(Examples, TheChatLinksWithoutTheCompilerAndKeepsItsHistory) {
  const std::string turn = "<|im_start|>user\n1<|im_end|>\n<|im_start|>assistant\n";
  recite(turn + "2<|im_end|>\n" + turn + "3<|im_end|>");
  const std::string libraries = INGOT_LIBRARY_DIR;
  output_of({INGOT_GXX, INGOT_CHAT_OBJECT, "out/assistant.o", "-L" + libraries, "-lingot_text",
             "-lingot_files", "-lingot_runtime", "-Wl,-rpath," + libraries, "-o", "chat"});
  EXPECT_EQ(execute({"sh", "-c", "printf '1\\n1\\n' | ./chat out"}).out, "2\n3\n");
  EXPECT_THAT(output_of({"ldd", "chat"}), testing::Not(HasSubstr("LLVM")));
}

TEST_F(Examples, SentencesOfOneMeaningAreAlike) {
  const RealModel model("sentence-transformers/all-MiniLM-L6-v2");
  if (!model.absence.empty())
    GTEST_SKIP() << model.absence;
  output_of(ingot({"compile", model.folder, "-o", "bert"}));
  EXPECT_THAT(
      output_of({INGOT_SIMILARITY_PROGRAM, "bert", "A cat sleeps.", "A cat sleeps.",
                 "A kitten naps.", "Stocks fell."}),
      MatchesRegex("1.000  A cat sleeps.\n0.[6-9]..  A kitten naps.\n-?0.[01]..  Stocks fell.\n"));
}

TEST_F(Examples, AJpegIsClassified) {
  fs::copy(INGOT_TINY_MODELS "/resnet_ForImageClassification", "source");
  write("source/preprocessor_config.json", R"({"image_mean": [0, 0, 0], "image_std": [1, 1, 1]})");
  output_of(ingot({"compile", "source", "-o", "resnet"}));
  const std::vector<unsigned char> grey(std::size_t{300} * 250, 128);
  ASSERT_TRUE(stbi_write_jpg("grey.jpg", 300, 250, 1, grey.data(), 90));
  EXPECT_THAT(output_of({INGOT_CLASSIFY_PROGRAM, "resnet", "source", "grey.jpg"}),
              MatchesRegex("([01][.]...  LABEL_[012]\n){3}"));
  EXPECT_THAT(execute({INGOT_CLASSIFY_PROGRAM, "resnet", "source", "source/config.json"}).error,
              HasSubstr("cannot read source/config.json"));
}

} // namespace
} // namespace ingot::runtime::test

// ingot_add_model() in a project of its own, which finds an installation of this build.
#include "tests/tools/programs.h"

#include <sstream>

namespace ingot::runtime::test {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* project = R"(cmake_minimum_required(VERSION 3.25)
project(User C)
find_package(Ingot REQUIRED COMPONENTS compiler)

ingot_add_model(code "my model.cpp" OPTIONS -I "my headers" DEPENDS "my notes.txt")
ingot_add_model(graph "my graph.mlir")
ingot_add_model(onnx "my onnx/net.v2.onnx" OPTIONS --constant "k=my onnx/k.npy")
ingot_add_model(gguf "my model.gguf" NAME 3b)
ingot_add_model(folder "my llama-1.5/")

add_executable(main main.c)
target_link_libraries(main PRIVATE code graph onnx gguf folder)
)";

constexpr const char* program = R"(#include "oracle.h"
#include "scale.h"
#include "net_v2.h"
#include "model_3b.h"
#include "my_llama_1_5.h"
const ingot_artifact* models[] = {&oracle_artifact, &scale_artifact, &net_v2_artifact,
                                  &model_3b_artifact, &my_llama_1_5_artifact};
int main(void) { return 0; }
)";

/// It reads files in each way that Ingot has. y = SCALE * (ANSWER + the array's element).
constexpr const char* model = R"(#include "answer.h"
#include <ingot/c_function.h>
#include <ingot/onnx.h>
#include <ingot/ops.h>
#include <ingot/pretrained.h>
using namespace ingot;
INGOT_MODULE(oracle, m) {
  OnnxModel part(m / "part", "my part/net.onnx");
  PretrainedLanguageModel text(m / "text", "my part/text.gguf");
  float number = runtime::Array::load_npy("my array.npy").values<float>()[0];
  m.entry("main", [&](Entry& e) {
    e.output("y", CFunction{"scale", "my op.c"}({full(f32, {1}, ANSWER + number)}, f32, {1}));
  });
}
)";

constexpr const char* c_function = R"(#include "my headers/scale.h"
void scale(const float* x, float* y) { *y = SCALE * *x; }
)";

// Protobuf's encoding of a field, for numbers below 128 and lengths below 16,384.
std::string field(int tag, int number) { return {char(tag << 3), char(number)}; }
std::string field(int tag, const std::string& bytes) {
  return std::string{char(tag << 3 | 2), char(bytes.size() | 128), char(bytes.size() >> 7)} + bytes;
}

/// y = k * w, each of one float, where k is an input and w lies in the file "w.data".
std::string onnx_model() {
  const std::string type = field(2, field(1, field(1, 1) + field(2, field(1, field(1, 1)))));
  const std::string node = field(1, "k") + field(1, "w") + field(2, "y") + field(4, "Mul");
  const std::string weight = field(1, 1) + field(2, 1) + field(8, "w") + field(14, 1) +
                             field(13, field(1, "location") + field(2, "w.data"));
  return field(1, 8) + field(8, field(2, 13)) +
         field(7, field(1, node) + field(5, weight) + field(11, field(1, "k") + type) +
                      field(12, field(1, "y") + type));
}

class AddModel : public Programs {
protected:
  AddModel() {
    for (const char* component : {"runtime", "compiler"})
      output_of({INGOT_CMAKE, "--install", INGOT_BUILD_DIR, "--prefix", "my ingot", "--component",
                 component});
  }

  static Arguments configure(const std::string& generator) {
    return {INGOT_CMAKE, "-G",         generator,
            "-S.",       "-Bmy build", "-DCMAKE_PREFIX_PATH=" + fs::absolute("my ingot").string()};
  }

  /// Gives the models that were compiled.
  Arguments build() const {
    // The GGUF file has no tokenizer, which is worth a warning.
    const Result built = execute({INGOT_CMAKE, "--build", "my build"});
    EXPECT_EQ(built.code, 0) << built.out << built.error;
    std::istringstream text(built.out);
    const std::string mark = "Compiling the model ";
    Arguments models;
    for (std::string line; std::getline(text, line);)
      if (size_t at = line.find(mark); at != line.npos)
        models.push_back(line.substr(at + mark.size()));
    return models;
  }

  float result_of(const std::string& library) const {
    output_of(ingot({"run", "my build/" + library + ".ingot", "--output-dir", "result"}));
    return Array::load_npy("result/y.npy").values<float>()[0];
  }

  static void write_float(const fs::path& path, float value) {
    write(path, std::string(reinterpret_cast<const char*>(&value), sizeof value));
  }
  static void write_array(const fs::path& path, float value) {
    Array({1}, std::vector{value}).save_npy(path);
  }
  static void touch(const std::string& path) { write(path, read_file(path)); }

  static void write_project() {
    const fs::path tiny = INGOT_TINY_MODELS;
    write("CMakeLists.txt", project);
    write("main.c", program);
    write("my model.cpp", model);
    write("my op.c", c_function);
    write("my notes.txt", "");
    write("my headers/answer.h", "#define ANSWER 1\n");
    write("my headers/scale.h", "#define SCALE 10\n");
    write_array("my array.npy", 2);
    write("my graph.mlir", scale_graph);
    for (const char* file : {"my onnx/net.v2.onnx", "my part/net.onnx"}) {
      write(file, onnx_model());
      write_float(fs::path(file).replace_filename("w.data"), 2);
    }
    write_array("my onnx/k.npy", 3);
    fs::copy(tiny / "gguf/gpt2_f16.gguf", "my model.gguf");
    fs::copy(tiny / "gguf/gpt2_f16.gguf", "my part/text.gguf");
    fs::copy(tiny / "llama", "my llama-1.5");
  }
};

class AddModels : public AddModel, public testing::WithParamInterface<const char*> {};

TEST_P(AddModels, CompilesEachKindAgainOnlyWhenWhatItIsMadeFromChanges) {
  write_project();
  output_of(configure(GetParam()));
  ASSERT_THAT(build(), UnorderedElementsAre("code", "graph", "onnx", "gguf", "folder"));
  EXPECT_EQ(result_of("code"), 30);
  EXPECT_EQ(result_of("onnx"), 6);

  for (const char* unread : {"main.c", "CMakeLists.txt", "my llama-1.5/expected.safetensors"})
    touch(unread);
  EXPECT_THAT(build(), IsEmpty());

  write("my headers/answer.h", "#define ANSWER 2\n");
  write_float("my onnx/w.data", 5);
  touch("my llama-1.5/model-00002-of-00002.safetensors");
  EXPECT_THAT(build(), UnorderedElementsAre("code", "onnx", "folder"));
  EXPECT_EQ(result_of("code"), 40);
  EXPECT_EQ(result_of("onnx"), 15);

  write_array("my onnx/k.npy", 4);
  touch("my graph.mlir");
  touch("my model.gguf");
  EXPECT_THAT(build(), UnorderedElementsAre("onnx", "graph", "gguf"));
  EXPECT_EQ(result_of("onnx"), 20);

  // Compiling the C++ again for each of these would only test the build system.
  for (const char* name : {"my\\ op.c", "scale.h", "my\\ array.npy", "my\\ part/net.onnx",
                           "my\\ part/w.data", "my\\ part/text.gguf", "libingot.so"})
    EXPECT_THAT(read_file("my build/code.ingot.d"), HasSubstr(name));
  for (const char* name : {"/config.json", "generation_config.json", "index.json", "00001-of"})
    EXPECT_THAT(read_file("my build/folder.ingot.d"), HasSubstr(name));

  write("my llama-1.5/chat_template.jinja", "new");
  write("CMakeLists.txt", replaced(project, "graph.mlir\"", "graph.mlir\" OPTIONS --seed 1"));
  EXPECT_THAT(build(), UnorderedElementsAre("folder", "graph"));
  EXPECT_EQ(read_file("my build/folder.ingot/chat_template.jinja"), "new");
  EXPECT_THAT(build(), IsEmpty());

  // A failure is not forgotten.
  fs::resize_file("my onnx/w.data", 1);
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_NE(execute({INGOT_CMAKE, "--build", "my build"}).code, 0);
}

INSTANTIATE_TEST_SUITE_P(With, AddModels, testing::Values("Ninja", "Unix Makefiles"));

TEST_F(AddModel, ChecksItsArgumentsAndLinksTheGpuLibraryOnlyForAGpu) {
  write("m.mlir", scale_graph);
  auto configure_with = [&](const std::string& arguments) {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(User C)\n"
                            "find_package(Ingot REQUIRED)\ningot_add_model(m m.mlir " +
                                arguments +
                                ")\nget_target_property(links m INTERFACE_LINK_LIBRARIES)\n"
                                "message(STATUS \"links ${links}\")");
    return execute(configure("Ninja"));
  };
  EXPECT_THAT(configure_with("NAMED x").error, HasSubstr("unknown arguments: NAMED;x"));
  EXPECT_THAT(configure_with("TARGET").error, HasSubstr("no value after TARGET"));
  for (const char* gpu : {"TARGET cuda", "OPTIONS --target opencl", "OPTIONS --target=cuda"})
    EXPECT_THAT(configure_with(gpu).out, HasSubstr("Ingot::gpu"));
  EXPECT_THAT(configure_with("TARGET x86-64-v3").out,
              testing::AllOf(HasSubstr("Ingot::runtime"), testing::Not(HasSubstr("Ingot::gpu"))));
}

} // namespace
} // namespace ingot::runtime::test

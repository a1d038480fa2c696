// ingot_add_model() in a project of its own, which imports what this build made.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

constexpr const char* project = R"(cmake_minimum_required(VERSION 3.25)
project(User C)
add_executable(Ingot::ingot IMPORTED)
set_target_properties(Ingot::ingot PROPERTIES IMPORTED_LOCATION "${INGOT}")
foreach(library compiler files gpu runtime)
  add_library(Ingot::${library} UNKNOWN IMPORTED)
  set_target_properties(Ingot::${library} PROPERTIES
    IMPORTED_LOCATION "${${library}}" INTERFACE_INCLUDE_DIRECTORIES "${INCLUDE}")
endforeach()
include("${SOURCE}/cmake/IngotAddModel.cmake")

ingot_add_model(model "my model.cpp" OPTIONS -I "my headers")
add_executable(main main.c)
target_link_libraries(main PRIVATE model m pthread)
)";

constexpr const char* model = R"(#include "answer.h"
#include <ingot/ingot.h>
INGOT_MODULE(oracle, m) { m.entry("ask", [](ingot::Entry& e) { e.output("y", ANSWER); }); }
)";

constexpr const char* program = R"(#include "oracle.h"
#include <stdio.h>
int main(void) {
  ingot_weights* weights;
  ingot_context* context;
  int64_t y;
  return ingot_weights_create(&oracle_artifact, NULL, &weights) ||
         ingot_context_create(weights, NULL, &context) || oracle_ask(context, &y, NULL) ||
         printf("%d", (int)y) < 0;
}
)";

using AddModel = Programs;

TEST_F(AddModel, CompilesAgainOnlyWhenAnIncludedHeaderChanges) {
  write("CMakeLists.txt", project);
  write("my model.cpp", model);
  write("main.c", program);
  write("my headers/answer.h", "#define ANSWER 1\n");
  auto define = [](const std::string& name, const char* path) { return "-D" + name + "=" + path; };
  output_of({INGOT_CMAKE, "-GNinja", "-S.", "-Bbuild", define("INGOT", INGOT_PROGRAM),
             define("compiler", INGOT_COMPILER_LIBRARY), define("files", INGOT_FILES_LIBRARY),
             define("gpu", INGOT_GPU_LIBRARY), define("runtime", INGOT_RUNTIME_LIBRARY),
             define("INCLUDE", INGOT_INCLUDE_DIR), define("SOURCE", INGOT_SOURCE_DIR)});

  const Arguments build = {INGOT_CMAKE, "--build", "build"};
  EXPECT_THAT(output_of(build), HasSubstr("Compiling the model"));
  EXPECT_EQ(output_of({"build/main"}), "1");
  EXPECT_THAT(output_of(build), HasSubstr("no work to do"));

  write("my headers/answer.h", "#define ANSWER 2\n");
  EXPECT_THAT(output_of(build), HasSubstr("Compiling the model"));
  EXPECT_EQ(output_of({"build/main"}), "2");
}

} // namespace
} // namespace ingot::runtime::test

// `ingot compile` keeps the code of earlier compiles.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

using testing::SizeIs;

class CompileCache : public Programs {
protected:
  CompileCache() { write("scale.mlir", scale_graph); }

  void compile(const std::string& folder, const Arguments& flags = {},
               const Arguments& environment = {"INGOT_CACHE_DIR=my cäche"}) const {
    output_of(Arguments{"env"} + environment + ingot({"compile", "scale.mlir", "-o", folder}) +
              flags);
  }

  static std::vector<fs::path> entries(const fs::path& folder = "my cäche") {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(folder))
      if (!file.has_extension())
        files.push_back(file);
    return files;
  }
};

TEST_F(CompileCache, GivesTheSameFilesWithoutCompilingAgain) {
  compile("first");
  ASSERT_THAT(entries(), SizeIs(1));
  // An entry that is written again is a new file.
  fs::create_hard_link(entries()[0], "entry");
  compile("again");
  compile("seeded", {"--seed", "1"});
  ASSERT_THAT(entries(), SizeIs(1));
  EXPECT_TRUE(fs::equivalent(entries()[0], "entry"));
  EXPECT_TRUE(contents("first") == contents("again"));
  EXPECT_NE(read_file("first/weights.safetensors"), read_file("seeded/weights.safetensors"));
}

TEST_F(CompileCache, TellsApartWhatChangesTheCode) {
  const Arguments changes[] = {
      {}, {"--dim", "n=1..4"}, {"--name", "other"}, {"--no-optimize"}, {"--target", "x86-64-v2"}};
  size_t count = 0;
  for (const Arguments& flags : changes) {
    compile("out" + std::to_string(++count), flags);
    EXPECT_THAT(entries(), SizeIs(count)) << testing::PrintToString(flags);
  }
  write("scale.mlir", replaced(scale_graph, "graph.mul", "graph.add"));
  compile("sum");
  EXPECT_NE(read_file("sum/scale.o"), read_file("out1/scale.o"));
}

TEST_F(CompileCache, FollowsACppModelsHeadersAndTheSeedOfItsWeights) {
  write("net.cpp", R"(#include <ingot/ingot.h>
#include "bound.h"
using namespace ingot;
INGOT_MODULE(net, m) {
  Variable w = m.parameter("w", f32, {256, 256}, init::uniform(0, bound));
  m.entry("main", [&](Entry& e) { e.output("y", sum(w.value())); });
})");
  auto weights = [&](const std::string& cache, const std::string& seed) {
    output_of(Arguments{"env", "INGOT_CACHE_DIR=" + cache} +
              ingot({"compile", "net.cpp", "-o", "out", "--seed", seed}));
    return read_file("out/weights.safetensors");
  };
  write("bound.h", "constexpr int bound = 1;");
  const std::string first = weights("my cäche", "0");
  EXPECT_TRUE(weights("my cäche", "0") == first);
  EXPECT_THAT(entries(), SizeIs(3)) << "the model's library, its code, and its weight";
  EXPECT_TRUE(weights("my cäche", "1") != first);
  write("bound.h", "constexpr int bound = 2;");
  const std::string changed = weights("my cäche", "0");
  EXPECT_TRUE(changed != first);
  EXPECT_TRUE(changed == weights("", "0"));
}

class CachedConstant : public CompileCache {
protected:
  CachedConstant() {
    write("net.cpp", R"(#include <ingot/ingot.h>
#include "value.h"
INGOT_MODULE(net, m) {
  m.entry("main", [&](ingot::Entry& e) { e.output("y", ingot::full(ingot::f32, {1}, int{value})); });
})");
  }

  float value(const Arguments& environment = {}) const {
    output_of(Arguments{"env", "INGOT_CACHE_DIR=my cäche"} + environment +
              ingot({"compile", "net.cpp", "-o", "out"}));
    output_of(ingot({"run", "out", "--output-dir", "results"}));
    return elements(Array::load_npy("results/y.npy")).at(0);
  }
};

TEST_F(CachedConstant, IsNotKeptIfItsSourceIsSavedDuringTheCompile) {
  write("compiler", R"(#!/bin/sh
case "$*" in *-shared*) if [ -e saved.h ]; then mv saved.h value.h; fi ;; esac
exec c++ "$@"
)");
  fs::permissions("compiler", fs::perms::owner_all);
  write("value.h", "constexpr int value = 1;");
  write("saved.h", "constexpr int value = 2;");
  EXPECT_EQ(value({"CXX=./compiler"}), 2);
  write("value.h", "constexpr int value = 1;");
  EXPECT_EQ(value({"CXX=./compiler"}), 1);
}

TEST_F(CachedConstant, FollowsAFileThatTheAssemblerIncludes) {
  write("value.h", R"(asm(".pushsection .rodata; value: .incbin \"value.bin\"; .popsection");
extern "C" [[gnu::visibility("hidden")]] const char value;)");
  for (const char* letter : {"a", "b"}) {
    write("value.bin", letter);
    EXPECT_EQ(value(), *letter);
  }
}

TEST_F(CompileCache, ReplacesADamagedEntry) {
  compile("first");
  const fs::path entry = entries().at(0);
  const std::string whole = read_file(entry);
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() - 1)}) {
    write(entry, damaged);
    compile("again");
    EXPECT_TRUE(contents("first") == contents("again"));
    EXPECT_TRUE(read_file(entry) == whole);
  }
}

TEST_F(CompileCache, LivesWhereTheEnvironmentSaysAndIsNeverNeeded) {
  const std::string here = fs::current_path();
  const Arguments unset{"-u", "INGOT_CACHE_DIR", "-u", "XDG_CACHE_HOME", "HOME=" + here + "/home"};
  compile("out", {}, unset + Arguments{"INGOT_CACHE_DIR="});
  compile("out", {}, unset + Arguments{"INGOT_CACHE_DIR=scale.mlir/no folder"});
  EXPECT_THAT(names_in("."), ElementsAre("out", "scale.mlir"));
  compile("out", {}, unset);
  EXPECT_THAT(entries("home/.cache/ingot"), SizeIs(1));
  compile("out", {}, unset + Arguments{"XDG_CACHE_HOME=" + here + "/caches"});
  EXPECT_THAT(entries("caches/ingot"), SizeIs(1));
}

} // namespace
} // namespace ingot::runtime::test

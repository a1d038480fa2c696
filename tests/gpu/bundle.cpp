// Writes the artifacts of scripts/gpu-bundle, one at a time so that several can be made at once.
//
//   gpu_bundle API               lists them
//   gpu_bundle API FOLDER NAME   writes one into FOLDER/NAME
#include "tests/compiler/harness.h"
#include "tests/frontend/halide/ops.h"
#include "tests/gpu/models.h"
#include "tests/support/gpu.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace ingot::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const Family halide_ops("halide_ops", [] {
  constexpr Domain plain{-1, 1, false};
  return std::vector<CaseSpec>{
      {"blur",
       {f32},
       Accuracy::combined,
       [=](Case& c) { return blur(true)({c.input({c.n, c.m}, plain), c.input({}, plain)}); }},
      {"weighted_sum", {f32}, Accuracy::combined, [=](Case& c) {
         return weighted_sum({c.input({c.n, c.m}, plain), c.input({c.m}, plain)});
       }}};
});

/// Leaves the object and the header out.
void save(const CompiledModule& compiled, const fs::path& folder,
          const std::map<std::string, std::optional<std::string>>& files = {}) {
  compiled.save(folder, files);
  for (const char* extension : {".o", ".h"})
    fs::remove(folder / (compiled.name() + extension));
}

/// Large samples are kept only for f32, which takes the same paths as the other types.
bool is_kept(const Suite::Item& item, const Suite::Sample& sample) {
  return item.dtype == f32
             ? !sample.description.starts_with("n = 2,")
             : sample.description.starts_with("n = 7,") || sample.description.starts_with("n = 0,");
}

void write_cases(const Family& family, const std::string& backend, const fs::path& folder) {
  Suite suite(family);
  Interpreter interpreter(suite.module);
  std::string data;
  auto describe = [&](const Array& array) {
    json tensor{
        {"dtype", to_string(array.dtype())}, {"shape", array.shape()}, {"offset", data.size()}};
    data.append(reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size());
    return tensor;
  };
  json calls = json::array();
  for (const Suite::Item& item : suite.items) {
    for (const Suite::Sample& sample : Suite::samples(item)) {
      if (!is_kept(item, sample))
        continue;
      json call{{"entry", item.entry},
                {"sample", sample.description},
                {"combines", item.accuracy >= Accuracy::combined}};
      for (const auto& [name, input] : sample.inputs)
        call["inputs"][name] = describe(input);
      for (const auto& [name, output] : interpreter.call(item.entry, sample.inputs)) {
        call["outputs"][name] = describe(output);
        call["outputs"][name]["tolerance"] = tolerance(output.dtype(), item.accuracy);
      }
      calls.push_back(call);
    }
  }
  save(gpu_backend(backend).compile(suite.module), folder,
       {{"calls.json", calls.dump()}, {"tensors.bin", data}});
}

/// The script draws the parameters. It needs the file only for an optimizer's settings.
void write_model(const WholeModel& model, const std::string& api, const fs::path& folder) {
  Module module = model.build(model.dtype);
  std::map<std::string, Array> zeros;
  for (const Variable& parameter : module.parameters()) {
    Extents extents;
    for (const Dim& extent : parameter.shape())
      extents.push_back(*extent.constant());
    zeros[parameter.name()] = Array(parameter.dtype(), extents);
  }
  auto given = [&](const std::string& name) {
    return zeros.contains(name) ? std::optional(zeros.at(name)) : std::nullopt;
  };
  save(compile(module, {.target = api, .weights = given}), folder);
  if (model.build != training)
    fs::remove(folder / "weights.safetensors");
}

std::map<std::string, std::function<void(const fs::path&)>> artifacts(const std::string& api) {
  std::map<std::string, std::function<void(const fs::path&)>> all;
  for (const WholeModel& model : whole_models)
    all[std::string("models/") + model.name] = [=](const fs::path& folder) {
      write_model(model, api, folder);
    };
  for (const Family* family : Family::all()) {
    std::vector<std::string> backends{api};
    // The cases are small, so only this way do they reach cuBLASLt.
    if (api == "cuda" && (family->name.starts_with("product") || family->name == "convolutions"))
      backends.emplace_back("cuda_cut");
    for (const std::string& backend : backends)
      if (!family->needs_cpu)
        all["ops/" + family->name + backend.substr(api.size())] = [=](const fs::path& folder) {
          write_cases(*family, backend, folder);
        };
  }
  return all;
}

} // namespace
} // namespace ingot::testing

int main(int argc, char** argv) {
  if (argc != 2 && argc != 4) {
    std::cerr << "usage: gpu_bundle API [FOLDER NAME]\n";
    return 1;
  }
  for (const auto& [name, write] : ingot::testing::artifacts(argv[1])) {
    if (argc == 2)
      std::cout << name << '\n';
    else if (name == argv[3])
      write(std::filesystem::path(argv[2]) / name);
  }
}

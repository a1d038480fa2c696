// Runs a folder of cases in the layout of ONNX's backend tests.
//
//   onnx_cases FOLDER [LEAST]
//
// It fails if a case gives a wrong answer or an error that is no refusal, or if fewer than LEAST
// pass; by default, all have to.
#include "frontend/import/onnx/network.h"

#include <ingot/compiler.h>
#include <ingot/import.h>

#include <cmath>
#include <iostream>
#include <set>

namespace ingot::onnx {
namespace {

namespace fs = std::filesystem;
using runtime::Array;

/// Cases whose recorded outputs depart from the specification; docs/onnx.md shows how. They have to
/// differ.
const std::set<std::string> departures = {"test_resize_downsample_scales_cubic_align_corners",
                                          "test_resize_downsample_scales_linear_align_corners",
                                          "test_qlinearmatmul_2D_int8_float16",
                                          "test_qlinearmatmul_2D_int8_float32"};

/// Empty if they agree.
std::string difference(const Array& got, const Array& wanted) {
  auto type = [](const Array& array) {
    return to_string(array.dtype()) + to_string(to_shape(array.shape()));
  };
  if (type(got) != type(wanted))
    return "is " + type(got) + ", not " + type(wanted);
  if (!is_floating(got.dtype()))
    return std::ranges::equal(got.bytes(), wanted.bytes()) ? "" : "has other elements";
  double tolerance = got.dtype() == f16 || got.dtype() == bf16 ? 1e-2 : 1e-3;
  Known ours = Known::of(got), theirs = Known::of(wanted);
  for (std::int64_t i = 0; i < got.size(); ++i) {
    double a = std::get<double>(ours.elements[i]), b = std::get<double>(theirs.elements[i]);
    bool is_close = std::isfinite(b) && std::abs(a - b) <= 1e-5 + tolerance * std::abs(b);
    if (a != b && !is_close && !(std::isnan(a) && std::isnan(b)))
      return "has " + std::to_string(a) + " at " + std::to_string(i) + ", not " + std::to_string(b);
  }
  return "";
}

/// Inputs that decide a shape are fixed, as a user would with --constant.
std::string run_data_set(const fs::path& file, const fs::path& data) {
  std::vector<std::string> outputs;
  const Model model = load(file, outputs);
  const Flow flow(model);
  ImportOptions options;
  runtime::Arrays inputs;
  for (size_t i = 0; i < model.graph.inputs.size(); ++i) {
    Id id = model.graph.inputs[i];
    Array array = read_tensor(data / ("input_" + std::to_string(i) + ".pb"));
    if (flow.deciding[id])
      options.constants[model.slots[id].name] = array;
    else
      inputs[model.slots[id].name] = array;
  }
  runtime::Context context(compile(import_onnx(file, options).module).load(), {.threads = 1});
  runtime::Arrays results = context.call("main", inputs);
  for (size_t i = 0; i < outputs.size(); ++i)
    if (std::string problem = difference(
            results.at(outputs[i]), read_tensor(data / ("output_" + std::to_string(i) + ".pb")));
        !problem.empty())
      return "'" + outputs[i] + "' " + problem;
  return "";
}

std::set<fs::path> folders_in(const fs::path& parent) {
  std::set<fs::path> found;
  for (const fs::path& path : fs::directory_iterator(parent))
    if (fs::is_directory(path))
      found.insert(path);
  return found;
}

struct Outcome {
  std::string kind, detail = {};
};

Outcome run_case(const fs::path& folder) {
  bool departs = departures.contains(folder.filename());
  try {
    std::set<fs::path> data_sets = folders_in(folder);
    if (data_sets.empty())
      return {"FAILED", "it has no data"};
    for (const fs::path& data : data_sets)
      if (std::string problem = run_data_set(folder / "model.onnx", data); !problem.empty())
        return {departs ? "departs" : "FAILED", problem};
    return departs ? Outcome{"FAILED", "it agrees, but is listed as departing"} : Outcome{"passed"};
  } catch (const std::exception& error) {
    std::string message = error.what();
    return {message.find("not supported") != std::string::npos ? "refused" : "FAILED", message};
  }
}

int run_folder(const fs::path& parent, std::optional<size_t> least) {
  std::set<fs::path> folders = folders_in(parent);
  std::map<std::string, size_t> counts;
  for (const fs::path& folder : folders) {
    Outcome outcome = run_case(folder);
    ++counts[outcome.kind];
    if (outcome.kind != "passed")
      std::cout << outcome.kind << ' ' << folder.filename().string() << ": " << outcome.detail
                << '\n'
                << std::flush;
  }
  for (const auto& [kind, count] : counts)
    std::cout << kind << ": " << count << " of " << folders.size() << '\n';
  return folders.empty() || counts["FAILED"] != 0 ||
         counts["passed"] < least.value_or(folders.size());
}

} // namespace
} // namespace ingot::onnx

int main(int argc, char** argv) {
  try {
    if (argc != 2 && argc != 3)
      throw std::invalid_argument("usage: onnx_cases FOLDER [LEAST]");
    return ingot::onnx::run_folder(argv[1],
                                   argc == 3 ? std::optional(std::stoul(argv[2])) : std::nullopt);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

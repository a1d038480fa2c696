// A whole ONNX file as a module with one entry point.
#include "frontend/import/onnx/network.h"

#include <ingot/import.h>

#include <set>

namespace ingot {
namespace {

constexpr DimBounds first_axis_bounds{1, 64}, other_bounds{1, 1024};

/// Runs of anything else than ASCII letters and digits become one underscore.
std::string identifier(const std::string& text) {
  std::string name;
  for (char c : text) {
    bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (is_plain || c == '_' || !name.ends_with('_'))
      name += is_plain ? c : '_';
  }
  return name.empty() || (name[0] >= '0' && name[0] <= '9') ? "size_" + name : name;
}

class Sizes {
public:
  Sizes(ImportedModel& model, const ImportOptions& options) : model_(model), options_(options) {}

  Shape shape_of(const onnx::Slot& input, const std::string& path) {
    const auto& extents = input.declared.value().shape;
    if (!extents)
      throw Error(path + " states no rank for the input '" + input.name + "'");
    Shape shape;
    for (const auto& extent : *extents) {
      const auto* name = std::get_if<std::string>(&extent);
      if (!name)
        shape.emplace_back(std::get<std::int64_t>(extent));
      else if (name->empty() || *name == "?")
        shape.push_back(declare(input.name + "_" + std::to_string(shape.size()), shape.empty()));
      else if (auto known = by_name_.find(*name); known != by_name_.end())
        shape.push_back(known->second);
      else
        shape.push_back(by_name_[*name] = declare(*name, shape.empty()));
    }
    return shape;
  }

  void finish() const {
    std::string all;
    for (const std::string& name : names_)
      all += (all.empty() ? "" : ", ") + name;
    for (const auto& [name, bounds] : options_.dims)
      if (!names_.contains(name))
        throw Error("--dim: the model has no size '" + name + "'; it has " +
                    (all.empty() ? "none" : all));
    if (!defaults_.empty())
      model_.warnings.push_back("these sizes have default bounds, which --dim replaces:" +
                                defaults_);
  }

private:
  Dim declare(const std::string& spelled, bool is_first_axis) {
    std::string name = identifier(spelled);
    for (int number = 2; !names_.insert(name).second; ++number)
      name = identifier(spelled) + "_" + std::to_string(number);
    if (auto given = options_.dims.find(name); given != options_.dims.end())
      return given->second.min == given->second.max ? given->second.min
                                                    : model_.module.dim(name, given->second);
    DimBounds bounds = is_first_axis ? first_axis_bounds : other_bounds;
    defaults_ += " " + name + "=" + std::to_string(bounds.min) + ".." + std::to_string(bounds.max);
    return model_.module.dim(name, bounds);
  }

  ImportedModel& model_;
  const ImportOptions& options_;
  std::map<std::string, Dim> by_name_; // the file's
  std::set<std::string> names_;
  std::string defaults_;
};

} // namespace

ImportedModel import_onnx(const std::filesystem::path& file, const ImportOptions& options) {
  ImportedModel imported{Module(file.stem().string())};
  const onnx::Network network(imported.module, file,
                              {.constants = options.constants, .dtype = options.dtype});
  const onnx::Model& model = network.model;
  const Location location{model.path.c_str(), 0};

  Sizes sizes(imported, options);
  std::vector<Shape> shapes;
  for (onnx::Id input : network.inputs) {
    CallSite site("the input '" + model.slots[input].name + "'", location);
    shapes.push_back(sizes.shape_of(model.slots[input], model.path));
  }
  sizes.finish();

  auto build = [&](Entry& e) {
    Tensors inputs;
    for (onnx::Id input : network.inputs) {
      const onnx::Slot& slot = model.slots[input];
      inputs.push_back(e.input(slot.name, slot.declared.value().element.dtype().value(),
                               shapes[inputs.size()], location));
    }
    Tensors outputs = network(inputs, location);
    for (size_t i = 0; i < outputs.size(); ++i)
      e.output(network.output_names[i], {outputs[i], location});
  };
  imported.module.entry("main", build, location);
  return imported;
}

} // namespace ingot

#include "frontend/dsl/registry.h"

#include <mutex>

namespace ingot {
namespace detail {
namespace {

struct Definition {
  const Registration* owner;
  std::string name;
  void (*define)(Module&);
};

struct Registry {
  std::mutex mutex;
  std::vector<Definition> definitions;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

Definition find_definition(const std::string& name) {
  std::scoped_lock lock(registry().mutex);
  const std::vector<Definition>& all = registry().definitions;
  auto matches = llvm::filter_to_vector(
      all, [&](const Definition& d) { return name.empty() || d.name == name; });
  if (matches.size() == 1)
    return matches.front();
  if (all.empty())
    throw Error("no module is defined; write one with INGOT_MODULE(name, m) { ... }");
  std::string names =
      llvm::join(llvm::map_range(all, [](const Definition& d) { return d.name; }), ", ");
  if (name.empty())
    throw Error("several modules are defined (" + names + "); choose one with --module");
  throw Error(llvm::formatv("{} module is named '{}'; the modules are: {}",
                            matches.empty() ? "no" : "more than one", name, names));
}

} // namespace

Registration::Registration(const char* name, void (*define)(Module&)) noexcept {
  std::scoped_lock lock(registry().mutex);
  registry().definitions.push_back({this, name, define});
}

Registration::~Registration() {
  std::scoped_lock lock(registry().mutex);
  std::erase_if(registry().definitions, [&](const Definition& d) { return d.owner == this; });
}

Module build_registered(const std::string& name, const DimOverrides& overrides) {
  Definition definition = find_definition(name);
  Module module(definition.name);
  Access::state(module)->overrides = overrides;
  definition.define(module);
  return module;
}

} // namespace detail

Module Module::registered(const std::string& name) { return detail::build_registered(name, {}); }

} // namespace ingot

#include "compiler/target.h"

#include "compiler/support/process.h"

#include <ingot/error.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <sys/auxv.h>

namespace ingot::compiler {
namespace {

constexpr std::string_view every_x86 = "x86-64";

/// Within an architecture, from the least capable to the most.
std::vector<Target> named_targets() {
  const std::string x86 = "x86_64-unknown-linux-gnu";
  const std::string v2 = "cx16,popcnt,sse3,sse4.1,sse4.2,ssse3";
  const std::string v3 = v2 + ",avx,avx2,bmi,bmi2,f16c,fma,lzcnt,movbe";
  const std::string v4 = v3 + ",avx512f,avx512bw,avx512cd,avx512dq,avx512vl";
  const std::string arm = "aarch64-unknown-linux-gnu";
  auto with = [](cpu::Machine machine, cpu::ByteDot byte_dot) {
    machine.byte_dot = byte_dot;
    return machine;
  };
  using enum cpu::ByteDot;
  return {
      {"x86-64-v2", x86, "x86-64-v2", "generic", v2, with(cpu::sse4, x86_pairs)},
      {"x86-64-v3", x86, "x86-64-v3", "generic", v3, with(cpu::avx2, x86_pairs)},
      {"x86-64-v3-vnni", x86, "x86-64-v3", "generic", v3 + ",avxvnni", with(cpu::avx2, x86_quads)},
      {"x86-64-v4", x86, "x86-64-v4", "generic", v4, with(cpu::avx512, x86_pairs)},
      {"x86-64-v4-vnni", x86, "x86-64-v4", "generic", v4 + ",avx512vnni",
       with(cpu::avx512, x86_quads)},
      {"aarch64", arm, "generic", "generic", "neon", with(cpu::neon, neon_pairs)},
      {"aarch64-dotprod", arm, "generic", "generic", "neon,dotprod", with(cpu::neon, neon_quads)},
      {"wasm32", "wasm32-unknown-wasi", "generic", "generic", "simd128", cpu::wasm_simd}};
}

Target gpu_target(const std::string& name) {
  if (!std::filesystem::exists(installation() / "libexec" / "ingot-halide"))
    throw Error("the target " + name + " needs Halide, and this Ingot was built without it");
  for (Target& target : named_targets()) {
    if (target.is_native()) {
      target.name = name;
      target.gpu = name == "cuda" ? gpu::cuda : gpu::opencl;
      return target;
    }
  }
  throw Error("this machine's processor cannot be the host of a GPU");
}

Target with_variants(const std::string& list) {
  std::vector<Target> targets = named_targets();
  if (list == every_x86) {
    std::erase_if(targets,
                  [](const Target& target) { return !target.name.starts_with(every_x86); });
  } else {
    const auto names = llvm::map_to_vector(llvm::split(list, ','),
                                           [](llvm::StringRef name) { return name.trim().str(); });
    for (const std::string& name : names)
      if (std::ranges::count(targets, name, &Target::name) == 0)
        throw Error("'" + name + "' in '" + list + "' is none of " +
                    llvm::join(llvm::map_range(targets, std::mem_fn(&Target::name)), ", "));
    std::erase_if(targets,
                  [&](const Target& target) { return !llvm::is_contained(names, target.name); });
  }
  Target first = targets.front();
  first.variants.assign(targets.begin() + 1, targets.end());
  for (const Target& variant : first.variants)
    if (variant.triple != first.triple)
      throw Error("one object cannot hold code for both " + first.name + " and " + variant.name);
  return first;
}

} // namespace

std::string Target::full_name() const {
  std::string names = name;
  for (const Target& variant : variants)
    names += "," + variant.name;
  return names;
}

Target Target::chosen_here() const {
  Target chosen = *this;
  for (const Target& variant : variants)
    if (variant.runs_here())
      chosen = variant;
  chosen.variants.clear();
  return chosen;
}

bool Target::is_wasm() const { return llvm::Triple(triple).isWasm(); }

bool Target::is_native() const {
  return llvm::Triple(triple).getArch() == llvm::Triple(llvm::sys::getProcessTriple()).getArch();
}

bool Target::runs_here() const {
  if (!is_native())
    return false;
  llvm::StringMap<bool> present = llvm::sys::getHostCPUFeatures();
#ifdef __aarch64__
  // Every 64-bit Arm has NEON, whatever LLVM manages to learn about this one.
  present["neon"] = true;
  present["dotprod"] = getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
#endif
  return llvm::all_of(llvm::split(features, ','),
                      [&](llvm::StringRef feature) { return present.lookup(feature); });
}

Target find_target(const std::string& name) {
  if (name == "cuda" || name == "opencl")
    return gpu_target(name);
  if (name == every_x86 || name.find(',') != std::string::npos)
    return with_variants(name);
  std::vector<Target> targets = named_targets();
  for (Target& target : llvm::reverse(targets)) {
    if (target.name == name)
      return target;
    if (name == "host" && target.runs_here()) {
      target.tune = llvm::sys::getHostCPUName();
      return target;
    }
  }
  std::string problem =
      name == "host" ? "this machine runs no target" : "there is no target '" + name + "'";
  throw Error(problem + "; the targets are: " + llvm::join(target_names(), ", "));
}

std::vector<std::string> target_names() {
  std::vector<std::string> names{"host", std::string(every_x86)};
  for (const Target& target : named_targets())
    names.push_back(target.name);
  names.insert(names.end(), {"cuda", "opencl"});
  return names;
}

} // namespace ingot::compiler

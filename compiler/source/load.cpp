// Gets a module from a file. A .cpp file becomes a shared library, which a child process loads and
// runs to save its graph: whatever the user's code does, the compiler lives to report it.
#include "compiler/cache.h"
#include "compiler/driver.h"
#include "compiler/externs.h"
#include "compiler/first_values.h"
#include "compiler/source/depfile.h"
#include "compiler/support/diagnostics.h"
#include "compiler/support/process.h"
#include "dialects/graph/storage.h"
#include "frontend/dsl/registry.h"
#include "frontend/import/inputs.h"

#include <llvm/Support/xxhash.h>
#include <mlir/Parser/Parser.h>

#include <dlfcn.h>

namespace ingot::compiler {
namespace {

namespace fs = std::filesystem;
using detail::Access;

// The files through which the child answers.
constexpr const char* graph_file = "graph.mlir";
constexpr const char* error_file = "error.txt";
constexpr const char* inputs_file = "inputs.d";

/// A variable's first value, in this type.
std::string value_file(llvm::StringRef variable, DType dtype) {
  return llvm::utohexstr(llvm::xxh3_64bits(variable)) + "." + to_string(dtype);
}

std::string extension_of(const Source& source) {
  return llvm::StringRef(source.path.extension().string()).lower();
}

graph::ModelOp choose_model(mlir::ModuleOp top, const Source& source) {
  auto models = llvm::to_vector(top.getOps<graph::ModelOp>());
  auto matches = llvm::filter_to_vector(models, [&](graph::ModelOp m) {
    return source.module.empty() || m.getName() == source.module;
  });
  if (matches.size() == 1)
    return matches.front();
  auto names = llvm::map_range(models, [](graph::ModelOp m) { return m.getName(); });
  throw Error(source.path.string() +
              (models.empty()
                   ? " holds no graph.model"
                   : ": choose one of its modules with --module: " + llvm::join(names, ", ")));
}

/// A graph may rest on its bounds, so they can only be narrowed after it was built.
void narrow_bounds(graph::ModelOp model, const Source& source) {
  auto dims = llvm::filter_to_vector(model.getOps<graph::DimOp>(),
                                     [](graph::DimOp dim) { return !dim.getLocal(); });
  for (const auto& [name, bounds] : source.dims) {
    auto* dim = llvm::find_if(dims, [&](graph::DimOp d) { return d.getName() == name; });
    if (dim == dims.end()) {
      auto names = llvm::map_range(dims, [](graph::DimOp d) { return d.getName(); });
      throw Error("--dim: the model has no size '" + name + "'; it has " +
                  (dims.empty() ? "none" : llvm::join(names, ", ")));
    }
    if (bounds.min < dim->getMin() || bounds.max > dim->getMax())
      throw Error(
          llvm::formatv("--dim: the graph was saved with {} in {}..{}, which can be narrowed "
                        "but not widened",
                        name, dim->getMin(), dim->getMax()));
    dim->setMin(bounds.min);
    dim->setMax(bounds.max);
  }
}

Module parse_graph(llvm::StringRef text, const Source& source) {
  text.consume_front("\xEF\xBB\xBF");
  Module module("");
  detail::ModuleState& state = *Access::state(module);
  mlir::OwningOpRef<mlir::ModuleOp> parsed;
  report_mistakes(&state.context, [&] {
    parsed = mlir::parseSourceString<mlir::ModuleOp>(text, &state.context, source.path.string());
    return mlir::success(static_cast<bool>(parsed));
  });
  graph::ModelOp model = choose_model(*parsed, source);
  narrow_bounds(model, source);
  if (model.getName().empty())
    model.setName(source.path.stem().string());
  state.adopt(model);
  return module;
}

void build_library(const Source& source, const fs::path& library) {
  std::vector<std::string> compiler = command_from_environment("CXX", "c++"), reads, links;
  // The model runs once, so optimising it would only cost time.
  compiler.insert(compiler.end(), {"-std=c++20", "-O0", "-fPIC"});
  llvm::append_range(compiler, source.cxx_flags);
  // A name that starts like an option must not be read as one.
  fs::path file = source.path.string().starts_with('-') ? "." / source.path : source.path;
  reads = {"-I", installation() / "include", "-x", "c++", file, "-o", library};
  fs::path includes = library.parent_path() / "includes.d";
  reads.insert(reads.end(), {"-MD", "-MF", includes, "-MT", "model"});
  links = {"-shared"};
  // Only a model with Halide ops comes to need these.
  if (fs::path lib = installation() / "lib"; fs::exists(lib / "libingot_halide.so")) {
    reads.insert(reads.end(), {"-isystem", installation() / "include" / "ingot" / "halide"});
    links.insert(links.end(), {"-x", "none", "-Wl,--as-needed", lib / "libingot_halide.so",
                               lib / "ingot" / "libHalide.so"});
    for (const fs::path& folder : {lib, lib / "ingot"})
      links.insert(links.end(), {"-Xlinker", "-rpath", "-Xlinker", folder});
  }
  auto output_with = [&](const std::vector<std::string>& flags) {
    std::vector<std::string> command = compiler;
    llvm::append_range(command, llvm::concat<const std::string>(reads, flags));
    if (!run_program(command).succeeded())
      throw Error(command[0] + " could not compile " + source.path.string());
    return read_file(library);
  };
  auto describe = [&] {
    // The macros that -dD lists name the compiler's version.
    std::string text = llvm::join(compiler, "\n") + output_with({"-E", "-dD", "-w"});
    bool reads_unseen_files =
        llvm::StringRef(text).contains(".incbin") ||
        llvm::any_of(compiler, [](llvm::StringRef flag) {
          return flag.starts_with("@") || flag.ends_with(".o") || flag.ends_with(".a");
        });
    return reads_unseen_files ? "" : text;
  };
  write_file(library, cached(source.cache_folder, describe, [&] { return output_with(links); }));
  if (!source.depfile.empty())
    note_prerequisites(includes);
}

std::string build_graph(const Source& source, const TemporaryFolder& folder) {
  build_library(source, folder / "model.so");

  std::vector<std::string> command{installation() / "libexec" / "ingot-model-host",
                                   folder / "model.so", folder.path(), source.module,
                                   source.target};
  for (const auto& [name, bounds] : source.dims)
    command.insert(command.end(), {name, std::to_string(bounds.min), std::to_string(bounds.max)});
  Outcome outcome = run_program(command);
  if (fs::exists(folder / error_file)) {
    std::string message = read_file(folder / error_file);
    bool names_file = message.find(source.path.filename()) != std::string::npos;
    throw Error(names_file ? message : source.path.string() + ": " + message);
  }
  if (!outcome.succeeded() || !fs::exists(folder / graph_file))
    throw Error(source.path.string() + ": the model's code " +
                (outcome.signal.empty() ? "exited with status " + std::to_string(outcome.status)
                                        : "crashed (" + outcome.signal + ")") +
                " while it was building its graph");
  note_prerequisites(folder / inputs_file);
  return read_file(folder / graph_file);
}

/// The variables keep the folder for as long as they may read from it.
Module run_code(const Source& source) {
  auto folder = std::make_shared<TemporaryFolder>();
  Module module = parse_graph(build_graph(source, *folder), source);
  detail::ModuleState& state = *Access::state(module);
  for (graph::VariableOp variable : state.model.getOps<graph::VariableOp>()) {
    graph::TensorType own = variable.getType();
    for (auto type :
         {stored_type(variable), own.with(f16), own.with(bf16), own.with(f32), own.with(f64)}) {
      fs::path file = *folder / value_file(variable.getName(), type.getDtype());
      if (!fs::exists(file))
        continue;
      state.first_values[variable.getName().str()] = [folder, file, type] {
        runtime::Array array(type.getDtype(), constant_shape(type));
        std::string bytes = read_file(file);
        if (bytes.size() != array.bytes().size())
          throw Error("cannot read back " + file.string());
        std::ranges::copy(std::as_bytes(std::span(bytes)), array.bytes().begin());
        return array;
      };
    }
  }
  return module;
}

/// The child's side of that.
void write_first_values(const Module& module, const fs::path& folder) {
  detail::ModuleState& state = *Access::state(module);
  for (graph::VariableOp variable : state.model.getOps<graph::VariableOp>()) {
    auto read = state.first_values.find(variable.getName().str());
    if (read == state.first_values.end())
      continue;
    runtime::Array array = read->second();
    check_first_value(variable, array.dtype(), array.shape());
    write_file(folder / value_file(variable.getName(), array.dtype()),
               {reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size()});
  }
}

int64_t least_value(graph::ModelOp model, const std::string& name) {
  Bounds bounds = model.bounds();
  return bounds.knows(name) ? bounds.range(Size::symbol(name)).min : 0;
}

/// From a folder or a .gguf file.
ImportedModel import_pretrained(const Source& source) {
  auto* import = fs::is_directory(source.path) ? import_hugging_face : import_gguf;
  ImportedModel model =
      import(source.path, {source.dtype.value_or(f32), source.dims, {}, source.cache_dtype});
  // This refuses unknown names, and narrows the sizes that the importer derives from others.
  graph::ModelOp graph = Access::state(model.module)->model;
  Source rest = source;
  // A model for one sequence has no size for them.
  if (auto found = rest.dims.find("sequences");
      found != rest.dims.end() && found->second.max == 1 && graph.bounds().knows("context"))
    rest.dims.erase(found);
  for (auto& [name, bounds] : rest.dims)
    bounds.min = std::max(bounds.min, std::min(bounds.max, least_value(graph, name)));
  narrow_bounds(graph, rest);
  return model;
}

Module load_graph(const Source& source) {
  std::string text = read_file(source.path);
  std::string extension = extension_of(source);
  bool is_code = llvm::is_contained({".cpp", ".cc", ".cxx"}, extension);
  if (!is_code && extension != ".mlir")
    throw Error(source.path.string() +
                " is not a model: expected a .cpp file, a saved graph "
                "(.mlir), an .onnx or a .gguf file, or a Hugging Face folder");
  Module module = is_code ? run_code(source) : parse_graph(text, source);
  if (!is_code)
    Access::state(module)->model.walk(graph::ExternCode::detach);
  if (!source.depfile.empty())
    llvm::for_each(c_sources(Access::state(module)->model), note_c_source);
  return module;
}

ImportedModel load_any(const Source& source) {
  for (const auto& [name, bounds] : source.dims)
    if (std::optional<std::string> mistake =
            graph::find_dim_mistake(name, {bounds.min, bounds.max}))
      throw Error("--dim: " + *mistake);
  bool is_imported = fs::is_directory(source.path) || extension_of(source) == ".gguf";
  bool is_onnx = !is_imported && extension_of(source) == ".onnx";
  if (!source.constants.empty() && !is_onnx)
    throw Error("--constant is for .onnx files");
  if (source.dtype && !is_imported && !is_onnx)
    throw Error("--dtype is for imported models; " + source.path.string() +
                " states its own types");
  if (source.cache_dtype && !is_imported)
    throw Error("--cache-dtype is for .gguf files and Hugging Face folders");
  if (is_onnx)
    return import_onnx(source.path, {source.dtype.value_or(f32), source.dims, source.constants});
  return is_imported ? import_pretrained(source) : ImportedModel{load_graph(source)};
}

} // namespace

ImportedModel load_model(const Source& source) {
  InputLog log;
  ImportedModel model = load_any(source);
  // After a failure, the earlier rule is what makes a build system try again.
  if (!source.depfile.empty()) {
    llvm::for_each(source.other_inputs, InputLog::note);
    InputLog::note(source.path);
    InputLog::note(library_file());
    write_depfile(source.depfile, source.depfile_target, log.paths());
  }
  return model;
}

int run_model_host(int argc, char** argv) {
  // LIBRARY FOLDER MODULE TARGET [DIM MIN MAX]...
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 4 || arguments.size() % 3 != 1) {
    llvm::errs() << "ingot-model-host is a part of `ingot compile`, and is not run by hand\n";
    return 1;
  }
  fs::path folder = arguments[1];
  try {
    InputLog log;
    detail::DimOverrides overrides;
    for (size_t i = 4; i < arguments.size(); i += 3)
      overrides[arguments[i]] = {std::stoll(arguments[i + 1]), std::stoll(arguments[i + 2])};
    if (!dlopen(arguments[0].c_str(), RTLD_NOW))
      throw Error(std::string("cannot load the compiled model: ") + dlerror());
    Module module = detail::build_registered(arguments[2], overrides);
    if (!arguments[3].empty()) {
      compile_definitions(Access::state(module)->model, find_target(arguments[3]));
      write_first_values(module, folder);
    }
    std::string text;
    llvm::raw_string_ostream out(text);
    Access::state(module)->top->print(out, mlir::OpPrintingFlags().enableDebugInfo());
    write_depfile(folder / inputs_file, "model", log.paths());
    write_file(folder / graph_file, text);
    return 0;
  } catch (const std::exception& error) {
    write_file(folder / error_file, error.what());
  } catch (...) {
    write_file(folder / error_file, "the model's code threw something that is no std::exception");
  }
  return 1;
}

} // namespace ingot::compiler

// Builds the statements that one thread of a kernel runs, in the order in which they run.
//
// Integers that are data are unsigned here, since Halide takes it that signed ones never overflow,
// and f16 and bf16 are their bits. Indices are signed.
#pragma once

#include "compiler/halide/ir.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <mlir/IR/MLIRContext.h>

namespace ingot::gpu {

Halide::Type value_type(DType dtype);
/// With exactly these bits, which a literal in OpenCL C might not have.
Expr real(Halide::Type type, double number);
Expr zero(Halide::Type type);

class Code;

/// Registers, shared memory or a buffer.
class Array {
public:
  Array() = default;
  Array(Code& code, std::string name, Halide::Type type, int first = 0)
      : code_(&code), name_(std::move(name)), type_(type), first_(first) {}

  /// What the element holds now.
  Expr operator[](const Expr& index) const;
  Expr get() const { return (*this)[0]; }
  void set(const Expr& index, const Expr& value) const;
  void set(const Expr& value) const { set(0, value); }

  /// A bool takes a byte.
  static Halide::Type stored(Halide::Type type) { return type.is_bool() ? Halide::UInt(8) : type; }

private:
  Code* code_ = nullptr;
  std::string name_;
  Halide::Type type_;
  int first_ = 0;
};

class Code {
public:
  using Action = llvm::function_ref<void()>;
  using Iteration = llvm::function_ref<void(const Expr&)>;

  Code(const Machine& machine, mlir::MLIRContext* context);

  const Machine& machine;
  mlir::MLIRContext* const context;

  /// Computes a value now, and gives its name.
  Expr let(const Expr& value);
  void add(const Stmt& statement);

  /// Each thread's own. They stay in registers only if every index is constant once unrolled.
  Array registers(Halide::Type type, int count, const Expr& initial = {});
  Array variable(const Expr& initial) { return registers(initial.type(), 1, initial); }
  /// The block's. The same purpose and type give the same memory.
  Array shared(const std::string& purpose, Halide::Type type, int count);
  int shared_bytes() const { return shared_bytes_; }

  void loop(const Expr& count, Iteration body);
  /// Halide's LLVM unrolls nothing, so PTX gets copies of the body. OpenCL's compilers see to it.
  void unrolled(int count, Iteration body);
  void when(const Expr& condition, Action on_true, Action on_false = nullptr);
  /// All threads of a block have to reach the same one.
  void barrier();

  /// A name from let() can be used until the scope that it was given in is closed.
  int scope() const { return scopes_.back().id; }
  bool is_open(int scope) const;
  /// Builds statements without adding them.
  Stmt collect(Action build);

  /// The loops over the grid's blocks and over a block's threads, around all that was built.
  Stmt finish(int threads);
  static Expr block();
  static Expr thread();

private:
  struct Item {
    Stmt statement; // or else a let
    std::string name;
    Expr value;
  };
  struct Scope {
    int id;
    std::vector<Item> items;
  };
  struct Registers {
    std::string name;
    Halide::Type type;
    int count;
  };

  std::string new_name(char prefix) { return prefix + std::to_string(names_++); }
  Stmt close_scope();

  std::vector<Scope> scopes_;
  std::vector<Registers> registers_;
  std::map<std::string, Array> shared_;
  int names_ = 0, scope_count_ = 0, shared_bytes_ = 0;
};

} // namespace ingot::gpu

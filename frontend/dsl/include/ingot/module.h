// A module: named sizes, variables, and the entry points that share them.
#pragma once

#include <ingot/storage.h>
#include <ingot/tensor.h>

#include <functional>

namespace ingot {

namespace runtime {
class Array;
} // namespace runtime

namespace detail {
class Body;
struct ModuleState;
} // namespace detail

/// Builds a variable's first value. `key` is a u64 scalar that depends on the seed and the name.
using Initializer = std::function<Tensor(Tensor key, DType dtype, const Shape& shape)>;

/// A named tensor that lasts between calls: a parameter, a piece of state or a cache.
class Variable {
public:
  /// The full name, such as "hidden.weight".
  const std::string& name() const;
  DType dtype() const;
  Shape shape() const;

  /// The value in the entry point that is being built, after any assignment so far.
  Tensor value(Location location = Location::current()) const;
  /// Names the new value, which has the variable's type. It is stored if the call succeeds.
  /// No gradient flows through an assignment.
  void assign(const Operand& value) const;

  /// Takes its first value from `read`, in place of its initialiser, when the module is compiled or
  /// interpreted. A saved graph does not hold that value.
  void start_from(std::function<runtime::Array()> read,
                  Location location = Location::current()) const;

  /// Keeps the values in a smaller format, whose blocks run along `axis`. That should be the axis
  /// that products sum over. Entry points see the same type as before, but cannot assign it.
  void store_as(Storage storage, int axis = -1, Location location = Location::current()) const;
  std::optional<Storage> storage() const;

  /// Has optimizers leave it as it is, and Scope::parameters() leave it out.
  void freeze() const;
  bool is_frozen() const;

  /// Has each rank keep only its own_part() of it, which is then its value and its shape. Files and
  /// programs still see the whole.
  void shard(Location location = Location::current()) const;
  bool is_sharded() const;

private:
  friend struct detail::Access;
  Variable(std::shared_ptr<detail::ModuleState> module, std::size_t index)
      : module_(std::move(module)), index_(index) {}

  std::shared_ptr<detail::ModuleState> module_;
  std::size_t index_;
};

/// Which of a group of processes this is, and how many there are.
struct Ranks {
  Dim index, count;
};

/// A prefix for the names of variables: `m / "block" / 0` gives them "block.0.".
class Scope {
public:
  Scope operator/(const std::string& name) const;
  Scope operator/(int index) const { return *this / std::to_string(index); }
  /// "block.0", or empty for the module itself.
  const std::string& path() const { return path_; }

  /// A variable that optimizers train. Its extents are constants. It starts as zeros by default.
  Variable parameter(const std::string& name, DType dtype, const Shape& shape,
                     const Initializer& initializer = {},
                     Location location = Location::current()) const;
  /// Any other variable: a counter, a running statistic, a learning rate.
  Variable state(const std::string& name, DType dtype, const Shape& shape,
                 const Initializer& initializer = {},
                 Location location = Location::current()) const;

  /// A variable that each context has of its own, that starts as zeros and is never saved. Its
  /// extents may use sizes that are fixed per context.
  Variable cache(const std::string& name, DType dtype, const Shape& shape,
                 Location location = Location::current()) const;

  /// The parameters declared so far under this prefix, in order, without those that are frozen or
  /// have a storage.
  std::vector<Variable> parameters() const;
  /// The same, with those and the state among them: all that a weights file holds.
  std::vector<Variable> variables() const;
  /// Freezes all of parameters().
  void freeze() const;

  /// Declares the module's sizes `rank` and `ranks`, if no collective op has yet.
  Ranks ranks(Location location = Location::current()) const;
  bool has_ranks() const;

private:
  friend struct detail::Access;
  friend class Module;
  Scope(std::shared_ptr<detail::ModuleState> module, std::string path)
      : module_(std::move(module)), path_(std::move(path)) {}

  std::shared_ptr<detail::ModuleState> module_;
  std::string path_;
};

/// The entry point that is being built. The order of inputs and outputs is that of the C function.
class Entry {
public:
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;

  Tensor input(const std::string& name, DType dtype, const Shape& shape,
               Location location = Location::current());
  void output(const std::string& name, const Operand& value);

private:
  friend class Module;
  explicit Entry(detail::Body& body) : body_(body) {}

  detail::Body& body_;
};

/// The inclusive bounds of a named size. `max` has to be given.
struct DimBounds {
  std::int64_t min = 0;
  std::int64_t max = -1;
  /// Its value is then each context's limit for it, rather than an extent of each call's inputs.
  bool per_context = false;
};

/// Bounds that hold for an expression in named sizes, inside an entry point. They may not be tight.
DimBounds bounds_of(const Dim& size, Location location = Location::current());

/// A model while it is built. Copies refer to the same model; use it from one thread at a time.
class Module : public Scope {
public:
  explicit Module(const std::string& name);

  /// Builds the module that INGOT_MODULE defined under this name.
  static Module registered(const std::string& name);

  std::string name() const;

  /// Declares a named size.
  Dim dim(const std::string& name, DimBounds bounds, Location location = Location::current());

  /// Adds an entry point. `build` runs once, now; if it throws, the entry point is not added.
  void entry(const std::string& name, const std::function<void(Entry&)>& build,
             Location location = Location::current());
};

namespace detail {

/// Keeps a module's definition in the registry for as long as it lives.
class Registration {
public:
  Registration(const char* name, void (*define)(Module&)) noexcept;
  ~Registration();
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
};

} // namespace detail

} // namespace ingot

/// Defines a module for `ingot compile`: INGOT_MODULE(name, m) { ... }, where m is a Module&.
#define INGOT_MODULE(name, module)                                                                 \
  static void ingot_define_##name(::ingot::Module&);                                               \
  static const ::ingot::detail::Registration ingot_register_##name(#name, ingot_define_##name);    \
  static void ingot_define_##name(::ingot::Module&(module))

// The op harness. Each family of ops lists its cases in cases/, and ops_test.cpp runs every case on
// every back end, for each element type and several sizes, with ordinary and with special values.
#pragma once

#include "tests/support/backends.h"

#include <deque>

namespace ingot::testing {

/// Where an input's ordinary values lie.
struct Domain {
  double low = -2, high = 2;
  /// Whether it also gets NaN, infinities and the like.
  bool special = true;
};

inline constexpr Domain positive{0.25, 3};
inline constexpr Domain wide{-100, 100};
/// Indices into an axis of this extent, negative ones too.
constexpr Domain indices(int extent) { return {-1.0 * extent, extent - 1.0, false}; }

/// What a case builds its expression from.
class Case {
public:
  struct Input {
    std::string name;
    DType dtype;
    Shape shape;
    Domain domain;
    Tensor tensor;
  };

  Case(Entry& entry, const Scope& scope, DType dtype, Dim n, Dim m)
      : dtype(dtype), n(std::move(n)), m(std::move(m)), entry_(entry), scope_(scope) {}

  /// The element type under test.
  const DType dtype;
  /// Named sizes, each of which takes several values, 0 and 1 among them.
  const Dim n, m;

  Tensor input(const Shape& shape, Domain domain = {}) { return input(dtype, shape, domain); }
  Tensor input(DType type, const Shape& shape, Domain domain = {});
  /// A parameter that no entry point writes.
  Tensor weight(const Shape& shape);

  const std::vector<Input>& inputs() const { return inputs_; }

  /// From now on, `input` and `weight` give these tensors and the weights so far, in order.
  void replay(Tensors inputs);

private:
  Entry& entry_;
  Scope scope_;
  std::vector<Input> inputs_;
  Tensors weights_;
  std::optional<std::deque<Tensor>> replayed_inputs_, replayed_weights_;
};

using DTypes = std::vector<DType>;
inline const DTypes floats{f32, f64};
inline const DTypes halves{f16, bf16};
inline const DTypes integers{i8, i16, i32, i64, u8, u16, u32, u64};
DTypes operator+(DTypes a, const DTypes& b);
inline const DTypes numbers = floats + integers;
inline const DTypes every_type = numbers + DTypes{boolean};
/// One of each width, for ops that only move elements.
inline const DTypes some_types{f32, f64, i16, boolean};

struct CaseSpec {
  std::string name;
  DTypes dtypes;
  Accuracy accuracy;
  std::function<Tensor(Case&)> build;
  /// Finite differences cannot check a gradient that was stopped or rounded on purpose.
  bool is_smooth = true;
};

/// Declaring one registers it.
struct Family {
  Family(std::string name, std::vector<CaseSpec> (*cases)(), bool needs_cpu = false) noexcept;

  static const std::vector<const Family*>& all();

  std::string name;
  std::vector<CaseSpec> (*cases)();
  bool needs_cpu;
};

/// Adds a test whose name is known only at run time.
void add_test(const std::string& suite, const std::string& name, const std::function<void()>& body);

/// A family as one module, with an entry point for each case and type, and for each gradient.
class Suite {
public:
  enum class Form {
    plain,
    /// In f64, with each case's first gradient in its place.
    second_order,
    /// Each case under `vmap` or in a loop, over all its inputs and over each alone.
    mapped,
    looped,
  };

  /// Whether to include the entry point of this name.
  using Filter = std::function<bool(const std::string&)>;

  explicit Suite(const Family& family, Form form = Form::plain, Filter keeps = nullptr);

  struct Item {
    std::string entry;
    DType dtype;
    Accuracy accuracy;
    bool is_smooth;
    /// Such an entry gives `terms`, and their sum's gradient `d<input>`; any other gives `y`.
    bool is_gradient;
    std::vector<Case::Input> inputs;
  };

  struct Sample {
    std::string description;
    Arrays inputs;
    bool is_special;
  };

  /// Seeded inputs at each choice of the named sizes.
  static std::vector<Sample> samples(const Item& item);

  Module module;
  std::vector<Item> items;

private:
  /// Gives whether the case has a gradient.
  bool add(const CaseSpec& spec, DType dtype, bool is_gradient);
  /// Maps over one input, or over all if that is negative. Gives how many the case has.
  int add_mapped(const CaseSpec& spec, int which);

  Form form_;
  Filter keeps_;
  Dim n_, m_;
};

} // namespace ingot::testing

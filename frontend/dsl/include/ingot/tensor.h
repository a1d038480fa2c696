// Tensors, and the other things that ops accept.
#pragma once

#include <ingot/dim.h>
#include <ingot/dtype.h>
#include <ingot/error.h>
#include <ingot/location.h>

#include <initializer_list>
#include <variant>

namespace ingot {

class Variable;

/// "f32", "bool" and so on.
std::string to_string(DType dtype);
bool is_floating(DType dtype);
bool is_integer(DType dtype);

/// A handle to a value in the entry point that is being built. It holds no data, is cheap to copy,
/// and is of no use outside that entry point, or outside the branch or loop that made it.
class Tensor {
public:
  Tensor() = default;

  DType dtype(Location location = Location::current()) const;
  Shape shape(Location location = Location::current()) const;
  int rank(Location location = Location::current()) const;
  /// The extent of one axis; a negative axis counts from the end.
  Dim dim(int axis, Location location = Location::current()) const;
  /// "f32[batch, 784]"
  std::string type_name(Location location = Location::current()) const;

private:
  friend struct detail::Access;

  void* value_ = nullptr;
  std::uint64_t body_ = 0;
};

using Tensors = std::vector<Tensor>;

/// An argument of an op: a tensor, a variable's current value, a number or a size. It also records
/// the line of the call. A number or a size takes the element type of the tensors beside it.
class Operand {
public:
  Operand(Tensor tensor, Location location = Location::current())
      : value_(tensor), location_(location) {}
  Operand(const Variable& variable, Location location = Location::current());
  Operand(Dim size, Location location = Location::current())
      : value_(std::move(size)), location_(location) {}
  template <typename T>
    requires std::is_arithmetic_v<T>
  Operand(T number, Location location = Location::current()) : location_(location) {
    if constexpr (std::is_same_v<T, bool>)
      value_.emplace<bool>(number);
    else if constexpr (std::is_floating_point_v<T>)
      value_.emplace<double>(number);
    else if constexpr (std::is_signed_v<T>)
      value_.emplace<std::int64_t>(number);
    else
      value_.emplace<std::uint64_t>(number);
  }

  /// By itself, a real number is f32, and an integer or a size is i64.
  Tensor tensor() const;
  Location location() const { return location_; }

private:
  friend struct detail::Access;

  std::variant<Tensor, Dim, bool, std::int64_t, std::uint64_t, double> value_;
  Location location_;
};

/// One axis, or a list of them. Negative axes count from the end.
class Axes {
public:
  /// No axis.
  Axes() = default;
  /// Not a real number, so that `max(x, 0.5)` cannot pass for `maximum(x, 0.5)`.
  template <std::integral T>
    requires(!std::is_same_v<T, bool>)
  Axes(T axis) : axes_{static_cast<int>(axis)} {}
  Axes(std::initializer_list<int> axes) : axes_(axes) {}
  Axes(std::vector<int> axes) : axes_(std::move(axes)) {}

  static Axes all() {
    Axes axes;
    axes.all_ = true;
    return axes;
  }

private:
  friend struct detail::Access;

  std::vector<int> axes_;
  bool all_ = false;
};

} // namespace ingot

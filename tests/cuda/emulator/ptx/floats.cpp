// Floating-point arithmetic. An .approx instruction gives the host's result, which is within the
// error that PTX allows, and a product is never fused with a sum unless the text says so.
#include "tests/cuda/emulator/ptx/operations.h"

#include <cfenv>

namespace ingot::emulator {
namespace {

using u64 = std::uint64_t;

double source(Thread& thread, const Instruction& in, unsigned k, unsigned lane = 0) {
  u64 x = thread.operand(in, k) >> 16 * lane;
  Format format = in.type.format();
  return format.decode(in.ftz ? format.flush(x) : x);
}

/// `function` of as many operands as it takes.
template <auto function, class T>
T apply(T a, T b, T c) {
  if constexpr (requires { function(a); })
    return function(a);
  else if constexpr (requires { function(a, b); })
    return function(a, b);
  else
    return function(a, b, c);
}

template <auto function, class T>
T apply_rounded(Rounding rounding, T a, T b, T c) {
  if (rounding == Rounding::nearest)
    return apply<function>(a, b, c);
  // Volatile keeps the arithmetic between the two changes of mode.
  volatile T x = a, y = b, z = c;
  std::fesetround(rounding == Rounding::zero ? FE_TOWARDZERO
                  : rounding == Rounding::up ? FE_UPWARD
                                             : FE_DOWNWARD);
  volatile T result = apply<function, T>(x, y, z);
  std::fesetround(FE_TONEAREST);
  return result;
}

template <auto function>
void run_any(Thread& thread, const Instruction& in) {
  Format format = in.type.format();
  u64 result = 0;
  for (unsigned lane = 0; lane < in.type.lanes; ++lane) {
    double a = source(thread, in, 1, lane), b = source(thread, in, 2, lane),
           c = source(thread, in, 3, lane);
    double value = in.type.bits == 32 ? apply_rounded<function, float>(in.rounding, a, b, c)
                                      : apply_rounded<function, double>(in.rounding, a, b, c);
    u64 x = format.encode(in.saturate ? saturate(value) : value);
    result |= (in.ftz ? format.flush(x) : x) << 16 * lane;
  }
  thread.operand(in, 0) = result;
}

/// The same for .f32 without modifiers, which is most of what kernels do.
template <auto function>
void run_plain(Thread& thread, const Instruction& in) {
  auto get = [&](unsigned k) { return std::bit_cast<float, std::uint32_t>(thread.operand(in, k)); };
  float value = apply<function>(get(1), get(2), get(3));
  thread.operand(in, 0) = std::isnan(value) ? f32.encode(NAN) : std::bit_cast<std::uint32_t>(value);
}

struct Variants {
  Handler any, plain;
  unsigned sources;
};

template <auto function>
Variants with(unsigned sources) {
  return {run_any<function>, run_plain<function>, sources};
}

/// -0 is less than +0.
template <bool is_max, bool keeps_nan>
constexpr auto extremum = [](auto a, auto b) {
  if (std::isnan(a) || std::isnan(b))
    return std::isnan(a) == keeps_nan ? a : b;
  return (a == b ? std::signbit(a) : a < b) == is_max ? b : a;
};

constexpr auto divide = [](auto a, auto b) { return a / b; };
constexpr auto fused = [](auto a, auto b, auto c) { return std::fma(a, b, c); };
constexpr auto reciprocal = [](auto a) { return 1 / a; };
constexpr auto root = [](auto a) { return std::sqrt(a); };
constexpr auto reciprocal_root = [](double a) { return 1 / std::sqrt(a); };

/// The device multiplies by the reciprocal, which underflows for the largest divisors.
constexpr auto divide_roughly = [](auto a, auto b) {
  return std::abs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b;
};

/// .approx.ftz.f64 reads and writes only the upper half of a double.
template <auto function>
void run_upper_half(Thread& thread, const Instruction& in) {
  constexpr u64 upper = ~0ULL << 32;
  double value = function(f64.decode(f64.flush(thread.operand(in, 1)) & upper));
  thread.operand(in, 0) = f64.flush(f64.encode(value)) & upper;
}

void copy_sign(Thread& thread, const Instruction& in) {
  u64 sign = in.type.format().sign();
  thread.operand(in, 0) = (thread.operand(in, 1) & sign) | (thread.operand(in, 2) & ~sign);
}

/// Each lane has a predicate of its own.
void compare(Thread& thread, const Instruction& in) {
  unsigned lanes = in.type.lanes;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    double a = source(thread, in, lanes, lane), b = source(thread, in, lanes + 1, lane);
    Relation relation = a < b ? less : a > b ? greater : a == b ? equal : unordered;
    thread.operand(in, lane) = (in.relations & relation) != 0;
  }
}

const Table<Variants> arithmetic{
    {"add", with<[](auto a, auto b) { return a + b; }>(2)},
    {"sub", with<[](auto a, auto b) { return a - b; }>(2)},
    {"mul", with<[](auto a, auto b) { return a * b; }>(2)},
    {"fma", with<fused>(3)},
    {"mad", with<fused>(3)},
    {"div", with<divide>(2)},
    {"div.full", with<divide>(2)},
    {"div.approx", with<divide_roughly>(2)},
    {"neg", with<[](auto a) { return -a; }>(1)},
    {"abs", with<[](auto a) { return std::abs(a); }>(1)},
    {"min", with<extremum<false, false>>(2)},
    {"max", with<extremum<true, false>>(2)},
    {"min.NaN", with<extremum<false, true>>(2)},
    {"max.NaN", with<extremum<true, true>>(2)},
    {"rcp", with<reciprocal>(1)},
    {"rcp.approx", with<reciprocal>(1)},
    {"sqrt", with<root>(1)},
    {"sqrt.approx", with<root>(1)},
    {"rsqrt.approx", with<reciprocal_root>(1)},
    {"ex2.approx", with<[](auto a) { return std::exp2(a); }>(1)},
    {"lg2.approx", with<[](auto a) { return std::log2(a); }>(1)},
    {"sin.approx", with<[](auto a) { return std::sin(a); }>(1)},
    {"cos.approx", with<[](auto a) { return std::cos(a); }>(1)},
    {"tanh.approx", with<[](auto a) { return std::tanh(a); }>(1)},
};

} // namespace

Operation float_operation(std::string_view name, const Instruction& in) {
  if (!in.type.is_float())
    return {};
  if (name == "setp")
    return {compare, in.type.lanes + 2U};
  if (name == "copysign")
    return {copy_sign, 3};
  if (name == "rcp.approx" && in.type.bits == 64 && in.ftz)
    return {run_upper_half<reciprocal>, 2};
  if (name == "rsqrt.approx" && in.type.bits == 64 && in.ftz)
    return {run_upper_half<reciprocal_root>, 2};
  std::optional<Variants> variants = look_up(arithmetic, name);
  if (!variants)
    return {};
  bool plain = in.type.bits == 32 && in.rounding == Rounding::nearest && !in.ftz && !in.saturate;
  return {plain ? variants->plain : variants->any, variants->sources + 1};
}

} // namespace ingot::emulator

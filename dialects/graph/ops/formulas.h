// What the decompositions and derivatives of the maths ops are written in, beyond builder.h.
#pragma once

#include "dialects/graph/builder.h"

#include <cmath>

namespace ingot::graph {

inline Val operator+(Val a, double b) { return a + a.filled(b); }
inline Val operator/(Val a, double b) { return a / a.filled(b); }
inline Val operator/(double a, Val b) { return b.filled(a) / b; }
inline Val operator<(Val a, double b) { return a < a.filled(b); }
inline Val operator>(Val a, double b) { return a.filled(b) < a; }
inline Val select(Val condition, double on_true, Val on_false) {
  return select(condition, on_false.filled(on_true), on_false);
}

inline Val abs(Val x) { return elementwise<AbsOp>(x); }
inline Val round(Val x) { return elementwise<RoundOp>(x); }
inline Val sqrt(Val x) { return elementwise<SqrtOp>(x); }
inline Val expm1(Val x) { return elementwise<Expm1Op>(x); }
inline Val log1p(Val x) { return elementwise<Log1pOp>(x); }
inline Val sin(Val x) { return elementwise<SinOp>(x); }
inline Val cos(Val x) { return elementwise<CosOp>(x); }

/// A half as f32, where a formula's steps neither overflow early nor pile up roundings.
inline Val widened(Val x) { return is_half(x.dtype()) ? convert(x, f32) : x; }

/// The chain rule, for a slope that was computed from widened values.
inline Val chain(Val g, Val slope) { return convert(widened(g) * slope, g.dtype()); }

} // namespace ingot::graph

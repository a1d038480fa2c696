// Branches, loops, computed sizes, and the functions that transform other functions.
#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

Tensor flag(Case& c) { return c.input(boolean, {}); }
Tensor count(Case& c, int most) { return c.input(i32, {}, {0, 1.0 * most, false}); }

std::vector<CaseSpec>
cases_of(std::initializer_list<std::pair<const char*, Tensor (*)(Case&)>> list) {
  std::vector<CaseSpec> cases;
  for (auto [name, build] : list)
    cases.push_back({name, floats, combined, build});
  return cases;
}

Tensor recurrent(Case& c, bool reverse) {
  Tensor xs = c.input({c.n, 2, 9}), w = c.input({9, 9}, {-0.3, 0.3}), h = c.input({2, 9});
  auto step = [&](const Tensors& carry, const Tensors& x) {
    Tensor next = tanh(matmul(carry[0], w) + x[0]);
    return Scanned{{next}, {next * 2}};
  };
  Scanned result = scan(step, {h}, {xs}, {.reverse = reverse});
  return result.ys[0] + result.carry[0];
}

const Family branches("branches", [] {
  return cases_of({
      {"cond",
       [](Case& c) {
         Tensor x = c.input({c.n, c.m}), y = c.input({c.m});
         return cond(flag(c), [&] { return tanh(x) * y; }, [&] { return softmax(x); });
       }},
      {"passed_through",
       [](Case& c) {
         Tensor x = c.input({c.n}), y = exp(c.input({c.n}));
         Tensors both = cond(
             flag(c), [&] { return Tensors{x, y, y}; },
             [&] {
               Tensor sums = cumsum(x) / 10;
               return Tensors{sums, sums, x};
             });
         return both[0] * both[1] - both[2];
       }},
      {"nested",
       [](Case& c) {
         Tensor x = c.input({c.n, 5}), w = c.weight({5, 5}), outer = flag(c), inner = flag(c);
         auto deeper = [&] {
           return cond(inner, [&] { return matmul(x, w); }, [&] { return -x; });
         };
         return cond(outer, deeper, [&] { return x * x; });
       }},
      {"computed_length",
       [](Case& c) {
         Tensor x = c.input({c.n + 5, c.m});
         Dim length = as_dim(count(c, 5), c.n + 5);
         Tensor rows = dynamic_slice(x, 0, c.n, length);
         return sum(softmax(rows, 0) * cast(expand_dims(arange(length), 1), c.dtype), 0);
       }},
      {"checkpoint",
       [](Case& c) {
         Tensor x = c.input({c.n, 7}), w = c.input({7, 7});
         auto block = [&](Tensor h) {
           return checkpoint([&] { return tanh(matmul(pow(h, 2), w) / 9); });
         };
         return checkpoint([&] { return block(block(x) + 1); }) * x;
       }},
      {"custom_vjp",
       [](Case& c) {
         Tensor x = c.input({c.n, c.m}), scale = c.input({c.m});
         return custom_vjp([&](Tensor a) { return exp(a * scale); },
                           [&](Tensor, Tensor y, Tensor g) { return g * y * scale; }, x);
       }},
      {"jvp",
       [](Case& c) {
         Tensor x = c.input({c.n, c.m});
         return jvp(softmax(x * x), x, c.input({c.n, c.m}));
       }},
      {"jacobian",
       [](Case& c) {
         Tensor x = c.input({c.n});
         return jacobian(cumsum(tanh(x)) * x / 10, x);
       }},
      {"gradient_for_each_example",
       [](Case& c) {
         Tensor w = c.input({5, 3}), xs = c.input({c.n, 5});
         return vmap([&](Tensor x) { return grad(sum(tanh(matmul(x, w))), w); }, xs);
       }},
  });
});

const Family loops("loops", [] {
  std::vector<CaseSpec> cases = cases_of({
      {"recurrent", [](Case& c) { return recurrent(c, false); }},
      {"reversed", [](Case& c) { return recurrent(c, true); }},
      {"carries_swapped",
       [](Case& c) {
         Tensor a = c.input({c.m}), b = c.input({c.m}), kept = c.input({c.m});
         auto step = [](const Tensors& carry, const Tensors&) {
           return Scanned{{carry[1], flip(carry[0]) * 0.9 + carry[2] * 0.1, carry[2]}, {carry[0]}};
         };
         return scan(step, {a, b, kept}, {}, {.length = c.n}).ys[0];
       }},
      {"carry_transposed",
       [](Case& c) {
         Tensor start = c.input({c.m, c.m}), xs = c.input({c.n});
         auto step = [](const Tensors& carry, const Tensors& x) {
           Tensor next = transpose(carry[0]) * 0.5 + x[0];
           return Scanned{{next, next}};
         };
         return scan(step, {start, -start}, {xs}).carry[1];
       }},
      {"rows_filled",
       [](Case& c) {
         Tensor rows = c.input({c.n, c.m});
         auto step = [&](const Tensors& carry, const Tensors& x) {
           Tensor row = tanh(x[0] + dynamic_slice(carry[0], 0, carry[1] - 1, 1));
           return Scanned{{update_slice(carry[0], 0, carry[1], row), carry[1] + 1}};
         };
         return scan(step, {rows, zeros(i64, {})}, {flip(rows, 0) * 2}).carry[0];
       }},
      {"scan_in_scan",
       [](Case& c) {
         Tensor x = c.input({c.n, 4}), decay = c.input({}, {0.1, 0.9});
         auto inner = [&](const Tensors& carry, const Tensors& element) {
           return Scanned{{tanh(carry[0] * decay + element[0])}, {carry[0]}};
         };
         auto outer = [&](const Tensors& carry, const Tensors& row) {
           return scan(inner, carry, row);
         };
         return scan(outer, {decay}, {x}).ys[0];
       }},
      {"cond_in_scan",
       [](Case& c) {
         Tensor xs = c.input({c.n, c.m}), resets = c.input(boolean, {c.n});
         auto step = [](const Tensors& carry, const Tensors& x) {
           Tensor next = cond(x[1], [&] { return x[0]; }, [&] { return tanh(carry[0] + x[0]); });
           return Scanned{{next}, {sum(next)}};
         };
         return scan(step, {zeros(c.dtype, {c.m})}, {xs, resets}).ys[0];
       }},
      {"growing_prefix",
       [](Case& c) {
         Tensor x = c.input({c.n, 3});
         auto step = [&](const Tensors&, const Tensors& t) {
           Tensor seen = slice(x, 0, {.stop = as_dim(t[0] + 1, c.n)});
           return Scanned{{}, {matmul(softmax(matmul(seen, t[1])), seen)}};
         };
         return scan(step, {}, {arange(c.n), x}).ys[0];
       }},
      {"while_loop",
       [](Case& c) {
         Tensor x = c.input({c.n, c.m}), steps = count(c, 4);
         Tensors result =
             while_loop([&](const Tensors& v) { return v[0] < steps; },
                        [&](const Tensors& v) { return Tensors{v[0] + 1, v[1] * 0.5 + v[0]}; },
                        {zeros(i32, {}), ones(c.dtype, {c.m})});
         return x * result[1];
       }},
  });
  cases.push_back({"collatz", {i32, u64}, exact, [](Case& c) {
                     auto goes_on = [](const Tensors& v) { return any(v[0] > 1); };
                     auto step = [](const Tensors& v) {
                       Tensor next = where(v[0] % 2 == 0, v[0] >> 1, v[0] * 3 + 1);
                       return Tensors{where(v[0] > 1, next, v[0]), v[1] + (v[0] > 1)};
                     };
                     Tensor start = c.input({c.m}, {1, 12, false});
                     return while_loop(goes_on, step, {start, zeros(i16, {c.m})})[1];
                   }});
  cases.push_back({"moved", some_types, exact, [](Case& c) {
                     Tensor first = c.input({c.m}), xs = c.input({c.n, c.m});
                     auto delay = [](const Tensors& carry, const Tensors& x) {
                       return Scanned{x, carry};
                     };
                     return scan(delay, {first}, {xs}).ys[0];
                   }});
  return cases;
});

} // namespace
} // namespace ingot::testing

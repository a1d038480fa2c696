#include "stdlib/optim/rule.h"

namespace ingot::optim {
namespace {

using namespace detail;

constexpr int max_ns_steps = 99;

/// Takes the singular values of a matrix with no more rows than columns to about 1.
Tensor orthogonalise(Tensor x, const MuonOptions& o) {
  auto [a, b, c] = o.ns_coefficients;
  x = x / maximum(norm(x), o.eps);
  for (int i = 0; i < o.ns_steps; ++i) {
    Tensor gram = matmul(x, transpose(x));
    x = a * x + matmul(b * gram + c * matmul(gram, gram), x);
  }
  return x;
}

Tensor muon_update(const Update& u, const MuonOptions& o) {
  Tensor g = u.part(u.g), momentum = u.average("momentum_buffer", g, o.momentum);
  Tensor x =
      reshape(u.whole(o.nesterov ? lerp(g, momentum, o.momentum) : momentum), {u.p.dim(0), -1});
  auto rows = static_cast<double>(x.dim(0).constant().value_or(1)),
       columns = static_cast<double>(x.dim(1).constant().value_or(1));
  x = rows > columns ? transpose(orthogonalise(transpose(x), o)) : orthogonalise(x, o);
  double gain = o.match_rms_adamw ? 0.2 * std::sqrt(std::max(rows, columns))
                                  : std::sqrt(std::max(1.0, rows / columns));
  return u.decayed(o.weight_decay) - u.scalar(u.lr * gain) * reshape(x, u.p.shape());
}

auto muon(const OptionChecks& checks, const Scope& scope, std::vector<Variable> parameters,
          const MuonOptions& o) {
  checks.decays({{"momentum", o.momentum}});
  checks.positive({{"eps", o.eps}});
  if (o.ns_steps < 1 || o.ns_steps > max_ns_steps)
    checks.site.fail("ns_steps must be from 1 to " + std::to_string(max_ns_steps));
  for (const Variable& p : parameters)
    if (p.shape().size() < 2)
      checks.site.fail("'" + p.name() + "' is " + to_string(p.shape()) +
                       ", and no matrix; give it to another optimizer, in optim::Groups");
  auto rule = make_rule(checks, scope, std::move(parameters), o,
                        [o](const Update& u) { return muon_update(u, o); });
  rule->keep("momentum_buffer");
  return rule;
}

} // namespace

Muon::Muon(const Scope& scope, std::vector<Variable> parameters, const MuonOptions& options,
           Location location)
    : Rule(muon({"Muon", location}, scope, std::move(parameters), options)) {}

} // namespace ingot::optim

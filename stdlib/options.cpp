#include "stdlib/options.h"

#include <cmath>
#include <sstream>

namespace ingot {
namespace {

void require(const CallSite& site, NamedOptions values, const char* what, bool (*holds)(double)) {
  for (auto [name, value] : values)
    if (!std::isfinite(value) || !holds(value))
      site.fail((std::ostringstream() << name << " must be "
                                      << (std::isinf(value) ? "finite" : what) << ", not " << value)
                    .str());
}

} // namespace

void require_finite(const CallSite& site, NamedOptions values) {
  require(site, values, "finite", [](double) { return true; });
}

void require_not_negative(const CallSite& site, NamedOptions values) {
  require(site, values, "0 or more", [](double x) { return x >= 0; });
}

void require_positive(const CallSite& site, NamedOptions values) {
  require(site, values, "above 0", [](double x) { return x > 0; });
}

void require_decays(const CallSite& site, NamedOptions values) {
  require(site, values, "in [0, 1)", [](double x) { return x >= 0 && x < 1; });
}

void require_shares(const CallSite& site, NamedOptions values) {
  require(site, values, "in [0, 1]", [](double x) { return x >= 0 && x <= 1; });
}

} // namespace ingot

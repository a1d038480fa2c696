// Checks on the numbers in a struct of options. Each also has to be finite.
#pragma once

#include <ingot/location.h>

#include <initializer_list>
#include <utility>

namespace ingot {

using NamedOptions = std::initializer_list<std::pair<const char*, double>>;

void require_finite(const CallSite& site, NamedOptions values);
void require_not_negative(const CallSite& site, NamedOptions values);
void require_positive(const CallSite& site, NamedOptions values);
/// In [0, 1).
void require_decays(const CallSite& site, NamedOptions values);
/// In [0, 1].
void require_shares(const CallSite& site, NamedOptions values);

/// The same, with a call site of their own.
struct OptionChecks {
  OptionChecks(const std::string& name, Location location) : site(name, location) {}

  void finite(NamedOptions values) const { require_finite(site, values); }
  void not_negative(NamedOptions values) const { require_not_negative(site, values); }
  void positive(NamedOptions values) const { require_positive(site, values); }
  void decays(NamedOptions values) const { require_decays(site, values); }
  void shares(NamedOptions values) const { require_shares(site, values); }

  CallSite site;
};

} // namespace ingot

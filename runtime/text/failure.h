// How the text library fails inside.
#pragma once

#include "runtime/support/failure.h"

namespace ingot::text {

using support::check;
using support::concerning;
using support::Failure;
using support::in_quotes;

} // namespace ingot::text

// The tensor functions. Names, broadcasting and defaults are NumPy's; docs/ops.md has the details.
// A mistake throws an Error that names the caller's line.
#pragma once

#include <ingot/ops/attention.h>
#include <ingot/ops/autocast.h>
#include <ingot/ops/autodiff.h>
#include <ingot/ops/collectives.h>
#include <ingot/ops/control.h>
#include <ingot/ops/creation.h>
#include <ingot/ops/elementwise.h>
#include <ingot/ops/indexing.h>
#include <ingot/ops/linalg.h>
#include <ingot/ops/maths.h>
#include <ingot/ops/products.h>
#include <ingot/ops/random.h>
#include <ingot/ops/reduction.h>
#include <ingot/ops/shape.h>
#include <ingot/ops/slicing.h>
#include <ingot/ops/sorting.h>
#include <ingot/ops/spatial.h>
#include <ingot/ops/transforms.h>

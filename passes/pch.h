// The dialects and MLIR's rewriting machinery, precompiled.
#pragma once

#include "dialects/graph/builder.h"
#include "dialects/kernel/kernel.h"
#include "dialects/pch.h"

#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

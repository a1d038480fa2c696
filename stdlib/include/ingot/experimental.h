// Layers and methods from research. docs/experimental.md has their equations.
#pragma once

#include <ingot/experimental/gated_residual.h>
#include <ingot/experimental/gram.h>
#include <ingot/experimental/kan.h>
#include <ingot/experimental/mamba.h>
#include <ingot/experimental/quantum.h>
#include <ingot/experimental/swarm.h>
#include <ingot/ingot.h>

// All that a model needs: the DSL and the standard library.
#pragma once

#include <ingot/init.h>
#include <ingot/module.h>
#include <ingot/nn/linear.h>
#include <ingot/nn/losses.h>
#include <ingot/ops.h>
#include <ingot/optim/adamw.h>

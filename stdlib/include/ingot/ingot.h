// All that a model needs: the DSL, and the layers, losses and optimizers.
#pragma once

#include <ingot/adapter.h>
#include <ingot/c_function.h>
#include <ingot/init.h>
#include <ingot/module.h>
#include <ingot/nn/activations.h>
#include <ingot/nn/attention.h>
#include <ingot/nn/containers.h>
#include <ingot/nn/conv.h>
#include <ingot/nn/dropout.h>
#include <ingot/nn/embedding.h>
#include <ingot/nn/linear.h>
#include <ingot/nn/lora.h>
#include <ingot/nn/losses.h>
#include <ingot/nn/metrics.h>
#include <ingot/nn/mlp.h>
#include <ingot/nn/norms.h>
#include <ingot/nn/pooling.h>
#include <ingot/nn/positions.h>
#include <ingot/nn/recurrent.h>
#include <ingot/nn/sampling.h>
#include <ingot/ops.h>
#include <ingot/optim/rules.h>
#include <ingot/optim/wrappers.h>

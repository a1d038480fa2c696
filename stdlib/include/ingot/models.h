// Whole networks, as ordinary DSL code.
#pragma once

#include <ingot/ingot.h>
#include <ingot/models/convnet.h>
#include <ingot/models/decoder.h>
#include <ingot/models/encoders.h>
#include <ingot/models/gpt2.h>
#include <ingot/models/language_model.h>
#include <ingot/models/mlp.h>
#include <ingot/models/resmlp.h>
#include <ingot/models/resnet.h>
#include <ingot/models/transformer.h>

// Halide and the kernel dialect, precompiled.
#pragma once

#include "passes/cpu/emit/pch.h"

#include <Halide.h>

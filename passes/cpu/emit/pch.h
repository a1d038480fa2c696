// The dialects that the CPU back end emits, precompiled.
#pragma once

#include "dialects/kernel/kernel.h"
#include "dialects/pch.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>

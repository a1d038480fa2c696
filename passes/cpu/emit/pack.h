// Copies into the layouts that register tiles read fastest.
#pragma once

#include "passes/cpu/emit/axis.h"
#include "passes/cpu/panels.h"

namespace ingot::cpu {

/// The strides of a plain load along two axes, if both are even: a tile can then read it in place.
std::optional<std::pair<Size, Size>> plain_strides(mlir::Value operand, const Axis& a,
                                                   const Axis& b);

/// Whether pack_panels can pack an operand. If not, pack_rows has to.
bool fits_panels(const Kernel& kernel, mlir::Value operand, const Axis& across, const Axis& depth,
                 int width);

/// Computes an operand of a dot into panels of `width` indices of `across`: element (j, k) goes to
/// to[j / width * panel_stride + k * width + j % width], both counted from their spans' starts. The
/// last panel is padded. Each panel needs room for a register's lanes of k beyond its depth.
void pack_panels(const Body& body, mlir::Value operand, const Span& across, const Span& depth,
                 int width, int64_t panel_stride, V to);

/// Computes an operand into rows: element (j, k) goes to to[j * row_stride + k]. Each row needs
/// room for a register's lanes beyond its depth. The two spans may be any two of a product's.
void pack_rows(const Body& body, mlir::Value operand, const Span& rows, const Span& depth,
               int64_t row_stride, V to);

} // namespace ingot::cpu

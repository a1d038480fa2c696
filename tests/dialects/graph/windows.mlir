// Convolution and pooling print as they were written, and read back from the generic form too.
// RUN: ingot-opt %s | ingot-opt | FileCheck %s
// RUN: ingot-opt %s -mlir-print-op-generic | ingot-opt | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  graph.entry "convolution" {
    %x = graph.input "x" : f32[2, 3*n, 9]
    %w = graph.input "w" : f32[2*n, 3, 4]
    // CHECK: graph.convolve output from %0, %1 groups <n> strides [2] dilations [1] padding [1] : f32[2, 3*n, 9], f32[2*n, 3, 4] -> f32[2, 2*n, 4]
    %y = graph.convolve output from %x, %w groups <n> strides [2] dilations [1] padding [1]
        : f32[2, 3*n, 9], f32[2*n, 3, 4] -> f32[2, 2*n, 4]
    // CHECK-NEXT: graph.convolve input from %1, %2 {{.*}} -> f32[2, 3*n, 9]
    %dx = graph.convolve input from %w, %y groups <n> strides [2] dilations [1] padding [1]
        : f32[2*n, 3, 4], f32[2, 2*n, 4] -> f32[2, 3*n, 9]
    // CHECK-NEXT: graph.convolve weight from %0, %2 {{.*}} -> f32[2*n, 3, 4]
    %dw = graph.convolve weight from %x, %y groups <n> strides [2] dilations [1] padding [1]
        : f32[2, 3*n, 9], f32[2, 2*n, 4] -> f32[2*n, 3, 4]
    %sizes = graph.input "sizes" : f32[n]
  }

  graph.entry "pooling" {
    %x = graph.input "x" : f32[n, 6, 6]
    // CHECK: graph.max_pool %0 window [3, 2] strides [2, 2] dilations [1, 1] padding [1, 0] : f32[n, 6, 6] -> f32[n, 3, 3]
    %y = graph.max_pool %x window [3, 2] strides [2, 2] dilations [1, 1] padding [1, 0]
        : f32[n, 6, 6] -> f32[n, 3, 3]
    // CHECK-NEXT: graph.max_pool positions %0 window [2] {{.*}} -> i64[n, 6, 3]
    %i = graph.max_pool positions %x window [2] strides [2] dilations [1] padding [0]
        : f32[n, 6, 6] -> i64[n, 6, 3]
  }
}

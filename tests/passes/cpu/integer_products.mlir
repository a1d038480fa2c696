// RUN: ingot-opt %s -form-kernels -choose-integer-products -decode-blocks -machine=avx512 | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 64
  // CHECK: "w" : !graph<f32[40, 64]> stored <q8_0 along 1> attributes {cpu.interleaved = 32 : i64}
  graph.variable parameter "w" : !graph<f32[40, 64]> stored <q8_0 along 1>

  // The cheap function of x is computed as it is quantised, and the weight goes to the right.
  // CHECK-LABEL: "along_the_blocks"
  // CHECK-NOT: kernel.temporary
  // CHECK: kernel.nest contraction [n, 40] over [64]
  // CHECK: %[[X:.*]] = graph.neg
  // CHECK: kernel.dot %[[X]], %{{.*}} {cpu.integer}
  graph.entry "along_the_blocks" {
    %x = graph.input "x" : f32[n, 64]
    %w = graph.read "w" : f32[40, 64]
    %a = graph.neg %x : f32[n, 64]
    %y = graph.contract %w, %a labels [0, 2], [1, 2] -> [0, 1]
        : f32[40, 64], f32[n, 64] -> f32[40, n]
    graph.output "y", %y : f32[40, n]
  }

  // Two panels of 32 rows, each with two blocks of 34 bytes.
  // CHECK-LABEL: "across_the_blocks"
  // CHECK: kernel.variable "w" : u8[4352]
  // CHECK: graph.bitcast
  // CHECK-NOT: cpu.integer
  graph.entry "across_the_blocks" {
    %x = graph.input "x" : f32[n, 40]
    %w = graph.read "w" : f32[40, 64]
    %y = graph.contract %x, %w labels [0, 2], [2, 1] -> [0, 1]
        : f32[n, 40], f32[40, 64] -> f32[n, 64]
    graph.output "y", %y : f32[n, 64]
  }
}

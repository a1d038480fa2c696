// Kernels that have to become one. merge_kernels_declined.mlir has those that must not.
// RUN: ingot-opt %s -decompose-composites -form-kernels -merge-kernels -cse \
// RUN:   | FileCheck %s --implicit-check-not=kernel.nest --implicit-check-not=kernel.temporary

graph.model "m" version 1 {
  graph.dim "n" from 0 to 1024

  // CHECK-LABEL: "bias_and_activation_inside_the_product"
  // CHECK: %[[BIAS:.*]] = kernel.input "bias"
  // CHECK: %[[Y:.*]] = kernel.output
  // CHECK-NEXT: kernel.nest contraction [n, 5] over [3] {
  // CHECK: %[[DOT:.*]] = kernel.dot
  // CHECK-NEXT: %[[B:.*]] = kernel.load %[[BIAS]][i1]
  // CHECK-NEXT: %[[SUM:.*]] = graph.add %[[DOT]], %[[B]]
  // CHECK-NEXT: %[[ACTIVE:.*]] = graph.tanh %[[SUM]]
  // CHECK-NEXT: kernel.store %[[ACTIVE]], %[[Y]][i0, i1]
  graph.entry "bias_and_activation_inside_the_product" {
    %x = graph.input "x" : f32[n, 3]
    %w = graph.input "w" : f32[5, 3]
    %bias = graph.input "bias" : f32[5]
    %p = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1] : f32[n, 3], f32[5, 3] -> f32[n, 5]
    %rows = graph.broadcast %bias axes [1] : f32[5] -> f32[n, 5]
    %sum = graph.add %p, %rows : f32[n, 5]
    %y = graph.tanh %sum : f32[n, 5]
    graph.output "y", %y : f32[n, 5]
  }

  // CHECK-LABEL: "transposed_epilogue"
  // CHECK: kernel.nest contraction [n, 5] over [3] {
  // CHECK: kernel.store %{{.*}}[i1, i0] : f32[5, n]
  graph.entry "transposed_epilogue" {
    %x = graph.input "x" : f32[n, 3]
    %w = graph.input "w" : f32[5, 3]
    %p = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1] : f32[n, 3], f32[5, 3] -> f32[n, 5]
    %y = graph.transpose %p axes [1, 0] : f32[n, 5] -> f32[5, n]
    graph.output "y", %y : f32[5, n]
  }

  // CHECK-LABEL: "softmax_as_one_rows_kernel"
  // CHECK: kernel.nest rows [n] over [10] {
  // CHECK: kernel.reduce max
  // CHECK: %[[E:.*]] = graph.exp
  // CHECK-NEXT: kernel.reduce sum %[[E]]
  // CHECK-NOT: graph.exp
  // CHECK: %[[Y:.*]] = graph.mul %[[E]]
  // CHECK-NEXT: kernel.store %[[Y]], %{{.*}}[i0, i1]
  graph.entry "softmax_as_one_rows_kernel" {
    %x = graph.input "x" : f32[n, 10]
    %y = graph.softmax %x axis 1 : f32[n, 10]
    graph.output "y", %y : f32[n, 10]
  }

  // CHECK-LABEL: "producer_that_is_also_an_output"
  // CHECK: %[[E:.*]] = kernel.output "e"
  // CHECK: kernel.nest rows [n] over [10] {
  // CHECK: %[[VALUE:.*]] = graph.exp
  // CHECK-NEXT: kernel.store %[[VALUE]], %[[E]][i0, i1]
  // CHECK-NEXT: kernel.reduce sum %[[VALUE]]
  graph.entry "producer_that_is_also_an_output" {
    %x = graph.input "x" : f32[n, 10]
    %e = graph.exp %x : f32[n, 10]
    %sum = graph.reduce sum %e axes [1] : f32[n, 10] -> f32[n]
    graph.output "e", %e : f32[n, 10]
    graph.output "sum", %sum : f32[n]
  }
}

// RUN: ingot-opt %s -form-kernels -arrange-loops | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 64
  graph.variable parameter "w" : !graph<f32[24, 32]>

  // CHECK-LABEL: "contiguous_loops_join"
  // CHECK: kernel.nest map [15*n] {
  graph.entry "contiguous_loops_join" {
    %x = graph.input "x" : f32[n, 3, 5]
    %y = graph.exp %x : f32[n, 3, 5]
    graph.output "y", %y : f32[n, 3, 5]
  }

  // CHECK-LABEL: "broadcast_keeps_its_loop"
  // CHECK: kernel.nest map [3*n, 5] {
  graph.entry "broadcast_keeps_its_loop" {
    %x = graph.input "x" : f32[n, 3, 5]
    %bias = graph.input "bias" : f32[5]
    %rows = graph.broadcast %bias axes [2] : f32[5] -> f32[n, 3, 5]
    %y = graph.add %x, %rows : f32[n, 3, 5]
    graph.output "y", %y : f32[n, 3, 5]
  }

  // Two loads outweigh one store.
  // CHECK-LABEL: "most_contiguous_loop_comes_last"
  // CHECK: kernel.nest map [n, 5] {
  // CHECK-NEXT: kernel.load %{{.*}}[i0, i1]
  // CHECK: kernel.store %{{.*}}[i1, i0]
  graph.entry "most_contiguous_loop_comes_last" {
    %a = graph.input "a" : f32[n, 5]
    %b = graph.input "b" : f32[n, 5]
    %sum = graph.add %a, %b : f32[n, 5]
    %y = graph.transpose %sum axes [1, 0] : f32[n, 5] -> f32[5, n]
    graph.output "y", %y : f32[5, n]
  }

  // CHECK-LABEL: "leading_axes_join_the_rows"
  // CHECK: kernel.nest contraction [3*n, 24] over [32] {
  graph.entry "leading_axes_join_the_rows" {
    %x = graph.input "x" : f32[n, 3, 32]
    %w = graph.read "w" : f32[24, 32]
    %y = graph.contract %x, %w labels [0, 1, 3], [2, 3] -> [0, 1, 2]
        : f32[n, 3, 32], f32[24, 32] -> f32[n, 3, 24]
    graph.output "y", %y : f32[n, 3, 24]
  }

  // CHECK-LABEL: "operands_swap_for_a_transposed_result"
  // CHECK: kernel.nest contraction [24, n] over [32] {
  // CHECK-NEXT: %[[X:.*]] = kernel.load %{{.*}}[i1, i2] : f32[n, 32]
  // CHECK-NEXT: %[[W:.*]] = kernel.load %{{.*}}[i0, i2] : f32[24, 32]
  // CHECK-NEXT: kernel.dot %[[W]], %[[X]]
  graph.entry "operands_swap_for_a_transposed_result" {
    %x = graph.input "x" : f32[n, 32]
    %w = graph.read "w" : f32[24, 32]
    %y = graph.contract %x, %w labels [0, 2], [1, 2] -> [1, 0]
        : f32[n, 32], f32[24, 32] -> f32[24, n]
    graph.output "y", %y : f32[24, n]
  }

  // CHECK-LABEL: "matrix_times_vector_sums_along_rows"
  // CHECK: kernel.nest rows [24] over [32] {
  // CHECK: %[[PRODUCT:.*]] = graph.mul
  // CHECK-NEXT: kernel.reduce sum %[[PRODUCT]]
  graph.entry "matrix_times_vector_sums_along_rows" {
    %x = graph.input "x" : f32[32]
    %a = graph.input "a" : f32[24, 32]
    %y = graph.contract %a, %x labels [0, 1], [1] -> [0] : f32[24, 32], f32[32] -> f32[24]
    graph.output "y", %y : f32[24]
  }

  // CHECK-LABEL: "unless_the_matrix_can_be_packed"
  // CHECK: kernel.nest contraction [1, 24] over [32] {
  graph.entry "unless_the_matrix_can_be_packed" {
    %x = graph.input "x" : f32[32]
    %w = graph.read "w" : f32[24, 32]
    %y = graph.contract %w, %x labels [0, 1], [1] -> [0] : f32[24, 32], f32[32] -> f32[24]
    graph.output "y", %y : f32[24]
  }

  // CHECK-LABEL: "integers_have_no_tiles"
  // CHECK: kernel.nest rows [8, 8] over [8] {
  graph.entry "integers_have_no_tiles" {
    %a = graph.input "a" : i32[8, 8]
    %y = graph.contract %a, %a labels [0, 2], [2, 1] -> [0, 1] : i32[8, 8], i32[8, 8] -> i32[8, 8]
    graph.output "y", %y : i32[8, 8]
  }
}

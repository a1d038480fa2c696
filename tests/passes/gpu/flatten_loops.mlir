// RUN: ingot-opt %s -form-kernels -flatten-loops | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 64

  // CHECK-LABEL: "a_map_gets_one_loop"
  // CHECK: kernel.nest map [15*n] {
  graph.entry "a_map_gets_one_loop" {
    %x = graph.input "x" : f32[n, 3, 5]
    %bias = graph.input "bias" : f32[5]
    %rows = graph.broadcast %bias axes [2] : f32[5] -> f32[n, 3, 5]
    %y = graph.add %x, %rows : f32[n, 3, 5]
    graph.output "y", %y : f32[n, 3, 5]
  }

  // CHECK-LABEL: "a_transposing_map_keeps_both_sides"
  // CHECK: kernel.nest map [n, 96, 128] {
  graph.entry "a_transposing_map_keeps_both_sides" {
    %x = graph.input "x" : f32[n, 128, 96]
    %y = graph.transpose %x axes [0, 2, 1] : f32[n, 128, 96] -> f32[n, 96, 128]
    graph.output "y", %y : f32[n, 96, 128]
  }

  // CHECK-LABEL: "a_product_has_batch_rows_and_columns"
  // CHECK: kernel.nest contraction [1, 3*n, 24] over [32] {
  graph.entry "a_product_has_batch_rows_and_columns" {
    %x = graph.input "x" : f32[n, 3, 32]
    %w = graph.input "w" : f32[24, 32]
    %y = graph.contract %x, %w labels [0, 1, 3], [2, 3] -> [0, 1, 2]
        : f32[n, 3, 32], f32[24, 32] -> f32[n, 3, 24]
    graph.output "y", %y : f32[n, 3, 24]
  }

  // CHECK-LABEL: "a_product_of_one_row_is_no_tile"
  // CHECK: kernel.nest contraction [24] over [32] {
  graph.entry "a_product_of_one_row_is_no_tile" {
    %x = graph.input "x" : f32[1, 32]
    %w = graph.input "w" : f32[24, 32]
    %y = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1] : f32[1, 32], f32[24, 32] -> f32[1, 24]
    graph.output "y", %y : f32[1, 24]
  }
}

// RUN: ingot-opt %s -form-kernels -merge-kernels -update-in-place \
// RUN:   | FileCheck %s --implicit-check-not=kernel.nest --implicit-check-not=kernel.copy

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.variable parameter "w" : !graph<f32[4, 4]>
  graph.variable state "mean" : !graph<f32[4, 4]>
  graph.variable state "square" : !graph<f32[4, 4]>

  // The gradient's product, both moments and the parameter: one kernel, and no temporary.
  // CHECK-LABEL: "optimizer_in_one_sweep"
  // CHECK-NOT: kernel.temporary
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK-NEXT: %[[MEAN:.*]] = kernel.variable "mean"
  // CHECK-NEXT: %[[SQUARE:.*]] = kernel.variable "square"
  // CHECK-NEXT: kernel.nest contraction [4, 4] over [n] {
  // CHECK: kernel.dot
  // CHECK-DAG: kernel.store %{{.*}}, %[[MEAN]][i0, i1]
  // CHECK-DAG: kernel.store %{{.*}}, %[[SQUARE]][i0, i1]
  // CHECK-DAG: kernel.store %{{.*}}, %[[W]][i0, i1]
  graph.entry "optimizer_in_one_sweep" {
    %x = graph.input "x" : f32[n, 4]
    %w = graph.read "w" : f32[4, 4]
    %mean = graph.read "mean" : f32[4, 4]
    %square = graph.read "square" : f32[4, 4]
    %g = graph.contract %x, %x labels [2, 0], [2, 1] -> [0, 1] : f32[n, 4], f32[n, 4] -> f32[4, 4]
    %new_mean = graph.add %mean, %g : f32[4, 4]
    %gg = graph.mul %g, %g : f32[4, 4]
    %new_square = graph.add %square, %gg : f32[4, 4]
    %root = graph.sqrt %new_square : f32[4, 4]
    %step = graph.div %new_mean, %root : f32[4, 4]
    %new_w = graph.sub %w, %step : f32[4, 4]
    graph.write "mean", %new_mean : f32[4, 4]
    graph.write "square", %new_square : f32[4, 4]
    graph.write "w", %new_w : f32[4, 4]
  }

  // CHECK-LABEL: "reader_of_the_old_value_moves_first"
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK-NEXT: kernel.nest rows [] over [4, 4] {
  // CHECK: kernel.nest map [4, 4] {
  // CHECK: kernel.store %{{.*}}, %[[W]]
  graph.entry "reader_of_the_old_value_moves_first" {
    %w = graph.read "w" : f32[4, 4]
    %new = graph.neg %w : f32[4, 4]
    graph.write "w", %new : f32[4, 4]
    %sum = graph.reduce sum %w axes [0, 1] : f32[4, 4] -> f32[]
    graph.output "sum", %sum : f32[]
  }

  // CHECK-LABEL: "check_moves_first"
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK: kernel.nest map [] {
  // CHECK: kernel.check
  // CHECK-NEXT: kernel.nest map [4, 4] {
  // CHECK: kernel.store %{{.*}}, %[[W]]
  graph.entry "check_moves_first" {
    %ok = graph.input "ok" : bool[]
    %w = graph.read "w" : f32[4, 4]
    %new = graph.neg %w : f32[4, 4]
    graph.write "w", %new : f32[4, 4]
    graph.check %ok, "no" : bool[]
  }

  // CHECK-LABEL: "check_of_the_new_value_keeps_the_copy"
  // CHECK: kernel.nest rows [] over [4, 4] {
  // CHECK: kernel.check
  // CHECK-NEXT: kernel.copy
  graph.entry "check_of_the_new_value_keeps_the_copy" {
    %w = graph.read "w" : f32[4, 4]
    %new = graph.sqrt %w : f32[4, 4]
    %is_number = graph.compare eq %new, %new : f32[4, 4] -> bool[4, 4]
    %ok = graph.reduce min %is_number axes [0, 1] : bool[4, 4] -> bool[]
    graph.check %ok, "NaN" : bool[]
    graph.write "w", %new : f32[4, 4]
  }

  // CHECK-LABEL: "transpose_keeps_the_copy"
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK-NEXT: %[[T:.*]] = kernel.temporary
  // CHECK-NEXT: kernel.nest map [4, 4] {
  // CHECK: kernel.copy %[[T]] to %[[W]]
  graph.entry "transpose_keeps_the_copy" {
    %w = graph.read "w" : f32[4, 4]
    %new = graph.transpose %w axes [1, 0] : f32[4, 4] -> f32[4, 4]
    graph.write "w", %new : f32[4, 4]
  }

  // CHECK-LABEL: "product_of_itself_keeps_the_copy"
  // CHECK: kernel.nest contraction
  // CHECK: kernel.copy
  graph.entry "product_of_itself_keeps_the_copy" {
    %w = graph.read "w" : f32[4, 4]
    %new = graph.contract %w, %w labels [0, 2], [2, 1] -> [0, 1] : f32[4, 4], f32[4, 4] -> f32[4, 4]
    graph.write "w", %new : f32[4, 4]
  }

  // CHECK-LABEL: "swap_keeps_one_copy"
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK-NEXT: %[[MEAN:.*]] = kernel.variable "mean"
  // CHECK-NEXT: %[[T:.*]] = kernel.temporary
  // CHECK-NEXT: kernel.nest map [4, 4] {
  // CHECK-NEXT: %[[OLD_W:.*]] = kernel.load %[[W]]
  // CHECK-NEXT: kernel.store %[[OLD_W]], %[[T]]
  // CHECK: kernel.nest map [4, 4] {
  // CHECK-NEXT: %[[OLD_MEAN:.*]] = kernel.load %[[MEAN]]
  // CHECK-NEXT: kernel.store %[[OLD_MEAN]], %[[W]]
  // CHECK: kernel.copy %[[T]] to %[[MEAN]]
  graph.entry "swap_keeps_one_copy" {
    %w = graph.read "w" : f32[4, 4]
    %mean = graph.read "mean" : f32[4, 4]
    graph.write "w", %mean : f32[4, 4]
    graph.write "mean", %w : f32[4, 4]
  }
}

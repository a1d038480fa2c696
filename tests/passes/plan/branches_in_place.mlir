// RUN: ingot-opt %s -form-kernels -merge-kernels -update-in-place \
// RUN:   | FileCheck %s --implicit-check-not=kernel.nest --implicit-check-not=kernel.copy

graph.model "m" version 1 {
  graph.variable parameter "w" : !graph<f32[4, 4]>

  // One branch updates the variable where it lies, and the other has nothing to do.
  // CHECK-LABEL: "update_or_keep"
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK: kernel.nest map [] {
  // CHECK: kernel.if
  // CHECK-NEXT: kernel.nest map [4, 4] {
  // CHECK: kernel.store %{{.*}}, %[[W]]
  graph.entry "update_or_keep" {
    %go = graph.input "go" : bool[]
    %w = graph.read "w" : f32[4, 4]
    %new = graph.cond %go : bool[] -> (f32[4, 4]) {
      %negated = graph.neg %w : f32[4, 4]
      graph.yield %negated : f32[4, 4]
    } else {
      graph.yield %w : f32[4, 4]
    }
    graph.write "w", %new : f32[4, 4]
  }

  // CHECK-LABEL: "transpose_keeps_the_copy_in_its_branch"
  // CHECK: kernel.nest map [] {
  // CHECK: kernel.if
  // CHECK-NEXT: kernel.nest map [4, 4] {
  // CHECK: kernel.copy
  // CHECK-NEXT: } else {
  graph.entry "transpose_keeps_the_copy_in_its_branch" {
    %go = graph.input "go" : bool[]
    %w = graph.read "w" : f32[4, 4]
    %new = graph.cond %go : bool[] -> (f32[4, 4]) {
      %turned = graph.transpose %w axes [1, 0] : f32[4, 4] -> f32[4, 4]
      graph.yield %turned : f32[4, 4]
    } else {
      graph.yield %w : f32[4, 4]
    }
    graph.write "w", %new : f32[4, 4]
  }
}

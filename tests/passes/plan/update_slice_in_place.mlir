// RUN: ingot-opt %s -form-kernels -merge-kernels -update-in-place \
// RUN:   | FileCheck %s --implicit-check-not=kernel.nest --implicit-check-not=kernel.copy

graph.model "m" version 1 {
  graph.variable state "cache" : !graph<f32[64, 4]>

  // Only the new row is written.
  // CHECK-LABEL: "append"
  // CHECK: kernel.nest scatter [4] over [1]
  graph.entry "append" {
    %row = graph.input "row" : f32[1, 4]
    %at = graph.input "at" : i64[]
    %old = graph.read "cache" : f32[64, 4]
    %new = graph.update_slice %old, %row axis 0 at %at : f32[1, 4], i64[] -> f32[64, 4]
    graph.write "cache", %new : f32[64, 4]
  }

  // The update reads what it may overwrite, so it is computed first.
  // CHECK-LABEL: "move"
  // CHECK: kernel.nest map [8, 4]
  // CHECK: kernel.nest scatter [8, 4] over [1]
  graph.entry "move" {
    %at = graph.input "at" : i64[]
    %old = graph.read "cache" : f32[64, 4]
    %rows = graph.slice %old axis 0 start <0> step 1 : f32[64, 4] -> f32[8, 4]
    %new = graph.update_slice %old, %rows axis 0 at %at : f32[8, 4], i64[] -> f32[64, 4]
    graph.write "cache", %new : f32[64, 4]
  }

  // The old value is still needed once the new one is there.
  // CHECK-LABEL: "compare"
  // CHECK: kernel.nest map [64, 4]
  // CHECK: kernel.nest scatter [4] over [1]
  // CHECK: kernel.nest map [64, 4]
  // CHECK: kernel.copy
  graph.entry "compare" {
    %row = graph.input "row" : f32[1, 4]
    %at = graph.input "at" : i64[]
    %old = graph.read "cache" : f32[64, 4]
    %new = graph.update_slice %old, %row axis 0 at %at : f32[1, 4], i64[] -> f32[64, 4]
    %change = graph.sub %new, %old : f32[64, 4]
    graph.output "change", %change : f32[64, 4]
    graph.write "cache", %new : f32[64, 4]
  }
}

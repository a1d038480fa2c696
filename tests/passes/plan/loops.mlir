// RUN: ingot-opt %s -form-kernels -merge-kernels -update-in-place -plan-memory \
// RUN:   | FileCheck %s --implicit-check-not=kernel.nest --implicit-check-not=kernel.copy

graph.model "m" version 1 {
  // A step reads its row where it lies, and one kernel writes the carry and the output's row.
  // CHECK: graph.dim local "step_0" from 0 to 4
  // CHECK-LABEL: "in_place"
  // CHECK: kernel.workspace <64>
  // CHECK: kernel.nest map [3]
  // CHECK: kernel.for "step_0" below <5> {
  // CHECK: kernel.nest map [3]
  // CHECK: kernel.load %{{.*}}[step_0, i0]
  // CHECK: kernel.store %{{.*}}[step_0, i0]
  graph.entry "in_place" {
    %start = graph.input "start" : f32[3]
    %xs = graph.input "xs" : f32[5, 3]
    %r:2 = graph.scan(%start, %xs) carries 1 length <5>
        : (f32[3], f32[5, 3]) -> (f32[3], f32[5, 3]) {
    ^bb0(%h: !graph<f32[3]>, %x: !graph<f32[3]>):
      %next = graph.add %h, %x : f32[3]
      graph.yield %next, %next : f32[3], f32[3]
    }
    graph.output "ys", %r#1 : f32[5, 3]
  }

  // Another element of the old carry is still needed, so the new one has a slot of its own.
  // CHECK-LABEL: "transposed"
  // CHECK: kernel.nest map [3, 3]
  // CHECK: kernel.for
  // CHECK: kernel.nest map [3, 3]
  // CHECK: kernel.copy
  graph.entry "transposed" {
    %start = graph.input "start" : f32[3, 3]
    %r = graph.scan(%start) carries 1 length <5> : (f32[3, 3]) -> (f32[3, 3]) {
    ^bb0(%h: !graph<f32[3, 3]>):
      %next = graph.transpose %h axes [1, 0] : f32[3, 3] -> f32[3, 3]
      graph.yield %next : f32[3, 3]
    }
    graph.output "y", %r : f32[3, 3]
  }
}

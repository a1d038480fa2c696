// RUN: ingot-opt %s -widen-halves | FileCheck %s

graph.model "m" version 1 {
  // CHECK-LABEL: "computed"
  // CHECK: %[[WIDE:.*]] = graph.cast %0 : f16[4] -> f32[4]
  // CHECK-NEXT: %[[SUM:.*]] = graph.reduce sum %[[WIDE]] axes [0] : f32[4] -> f32[]
  // CHECK-NEXT: graph.cast %[[SUM]] : f32[] -> f16[]
  graph.entry "computed" {
    %x = graph.input "x" : f16[4]
    %0 = graph.reduce sum %x axes [0] : f16[4] -> f16[]
    graph.output "y", %0 : f16[]
  }

  // CHECK-LABEL: "only_moved"
  // CHECK-NOT: graph.cast
  graph.entry "only_moved" {
    %x = graph.input "x" : bf16[4, 2]
    %0 = graph.transpose %x axes [1, 0] : bf16[4, 2] -> bf16[2, 4]
    graph.output "y", %0 : bf16[2, 4]
  }
}

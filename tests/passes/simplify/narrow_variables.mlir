// RUN: ingot-opt %s -narrow-variables | FileCheck %s

graph.model "m" version 1 {
  // CHECK: "halves" : !graph<bf16[32]>{{$}}
  graph.variable parameter "halves" : !graph<f32[32]> stored <bf16 along 0>
  // CHECK: "blocks" : !graph<f32[32]> stored <q4_0 along 0>
  graph.variable parameter "blocks" : !graph<f32[32]> stored <q4_0 along 0>

  // CHECK: %[[NARROW:.*]] = graph.read "halves" : bf16[32]
  // CHECK: graph.cast %[[NARROW]] : bf16[32] -> f32[32]
  // CHECK: graph.read "blocks" : f32[32]
  graph.entry "main" {
    %a = graph.read "halves" : f32[32]
    %b = graph.read "blocks" : f32[32]
    %y = graph.add %a, %b : f32[32]
    graph.output "y", %y : f32[32]
  }
}

// RUN: ingot-opt %s -remove-dead-code | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.variable state "v" : !graph<f32[2]>
  graph.variable state "w" : !graph<f32[2]>

  // An input stays, since callers pass it.
  // CHECK-LABEL: "unused_chain"
  // CHECK-NEXT: graph.input "x"
  // CHECK-NEXT: }
  graph.entry "unused_chain" {
    %x = graph.input "x" : f32[2]
    %w = graph.read "w" : f32[2]
    %0 = graph.add %x, %w : f32[2]
    %1 = graph.exp %0 : f32[2]
  }

  // CHECK-LABEL: "checks"
  // CHECK-NEXT: graph.input "x"
  // CHECK-NEXT: graph.require_shape
  // CHECK-NEXT: graph.reduce min
  // CHECK-NEXT: graph.check
  graph.entry "checks" {
    %x = graph.input "x" : bool[n]
    %unused = graph.require_shape %x : bool[n] -> bool[2]
    %all = graph.reduce min %x axes [0] : bool[n] -> bool[]
    graph.check %all, "not all" : bool[]
  }

  // CHECK-LABEL: "writes"
  // CHECK-NEXT: %[[W:.*]] = graph.read "w"
  // CHECK-NEXT: graph.write "v", %[[W]]
  // CHECK-NEXT: }
  graph.entry "writes" {
    %w = graph.read "w" : f32[2]
    graph.write "w", %w : f32[2]
    graph.write "v", %w : f32[2]
  }
}

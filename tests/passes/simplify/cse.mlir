// RUN: ingot-opt %s -cse | FileCheck %s

graph.model "m" version 1 {
  graph.variable state "v" : !graph<f32[2]>
  graph.variable state "w" : !graph<f32[2]>

  // A read gives the value from before the call, so a write between two does not part them.
  // CHECK-LABEL: "twins"
  // CHECK: %[[W:.*]] = graph.read "w"
  // CHECK-NEXT: %[[SUM:.*]] = graph.add
  // CHECK-NEXT: graph.write "w", %[[SUM]]
  // CHECK-NEXT: graph.output "y", %[[SUM]]
  graph.entry "twins" {
    %x = graph.input "x" : f32[2]
    %w = graph.read "w" : f32[2]
    %a = graph.add %x, %w : f32[2]
    graph.write "w", %a : f32[2]
    %again = graph.read "w" : f32[2]
    %b = graph.add %again, %x : f32[2]
    graph.output "y", %b : f32[2]
  }

  // CHECK-LABEL: "look_alikes"
  // CHECK-NEXT: %[[V:.*]] = graph.read "v"
  // CHECK-NEXT: %[[W:.*]] = graph.read "w"
  // CHECK-NEXT: graph.sub %[[V]], %[[W]]
  // CHECK-NEXT: graph.sub %[[W]], %[[V]]
  // CHECK-NEXT: graph.constant dense<0.0
  // CHECK-NEXT: graph.constant dense<-0.0
  graph.entry "look_alikes" {
    %v = graph.read "v" : f32[2]
    %w = graph.read "w" : f32[2]
    %a = graph.sub %v, %w : f32[2]
    %b = graph.sub %w, %v : f32[2]
    %zero = graph.constant dense<0.0> : tensor<f32> -> f32[]
    %minus_zero = graph.constant dense<-0.0> : tensor<f32> -> f32[]
    graph.output "a", %a : f32[2]
    graph.output "b", %b : f32[2]
    graph.output "zero", %zero : f32[]
    graph.output "minus_zero", %minus_zero : f32[]
  }
}

// Every op prints as it was written, and reads back from its own and from the generic form.
// RUN: ingot-opt %s | ingot-opt | FileCheck %s
// RUN: ingot-opt %s -mlir-print-op-generic | ingot-opt | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.variable state "w" : !graph<f32[4]>

  // CHECK-LABEL: graph.entry "buffers_and_steps" {
  // CHECK-NEXT: kernel.workspace <4*n + 64>
  // CHECK-NEXT: %0 = kernel.input "ok" : bool[]
  // CHECK-NEXT: %1 = kernel.output "y" : i64[]
  // CHECK-NEXT: %2 = kernel.variable "w" : f32[4]
  // CHECK-NEXT: %3 = kernel.constant dense<[1, 2]> : tensor<2xui8> -> u8[2]
  // CHECK-NEXT: %4 = kernel.temporary : f32[4]
  // CHECK-NEXT: %5 = kernel.temporary at <64> : f32[n]
  // CHECK-NEXT: kernel.require <n> equals <4>
  // CHECK-NEXT: kernel.check %0, "got {}"(%1 : !kernel<i64[]>) : bool[]
  // CHECK-NEXT: kernel.copy %4 to %2 : f32[4]
  graph.entry "buffers_and_steps" {
    kernel.workspace <4*n + 64>
    %ok = kernel.input "ok" : bool[]
    %y = kernel.output "y" : i64[]
    %w = kernel.variable "w" : f32[4]
    %table = kernel.constant dense<[1, 2]> : tensor<2xui8> -> u8[2]
    %unplaced = kernel.temporary : f32[4]
    %placed = kernel.temporary at <64> : f32[n]
    kernel.require <n> equals <4>
    kernel.check %ok, "got {}" (%y : !kernel<i64[]>) : bool[]
    kernel.copy %unplaced to %w : f32[4]
  }

  // CHECK-LABEL: graph.entry "map" {
  // CHECK: kernel.nest map [n, 2] {
  // CHECK-NEXT: %2 = kernel.load %0[] : u64[]
  // CHECK-NEXT: %3 = kernel.index [2*i0 + i1] : i64[]
  // CHECK-NEXT: %4 = kernel.random %2, %3 : u64[], i64[] -> u32[]
  // CHECK-NEXT: kernel.store %4, %1[i0, i1] : u32[n, 2]
  graph.entry "map" {
    %key = kernel.input "key" : u64[]
    %y = kernel.output "y" : u32[n, 2]
    kernel.nest map [n, 2] {
      %0 = kernel.load %key[] : u64[]
      %1 = kernel.index [2*i0 + i1] : i64[]
      %2 = kernel.random %0, %1 : u64[], i64[] -> u32[]
      kernel.store %2, %y[i0, i1] : u32[n, 2]
    }
  }

  // The body gives the kind, whatever word stood in the text.
  // CHECK-LABEL: graph.entry "kinds" {
  // CHECK: kernel.nest rows [] over [4] {
  // CHECK: kernel.reduce max %1 : f32[]
  // CHECK: kernel.nest contraction [n] over [4] {
  // CHECK: kernel.dot %1, %1 : f32[]
  // CHECK: kernel.nest scatter [] over [n] {
  // CHECK: %3 = kernel.load %0[v0] with %1 : !graph<i64[]> if %2 : !graph<bool[]> : f32[4]
  // CHECK-NEXT: kernel.update add %3, %0[v0] with %1 : !graph<i64[]> if %2 : bool[] : f32[4]
  graph.entry "kinds" {
    %w = kernel.variable "w" : f32[4]
    kernel.nest map [] over [4] {
      %0 = kernel.load %w[i0] : f32[4]
      %1 = kernel.reduce max %0 : f32[]
    }
    kernel.nest contraction [n] over [4] {
      %0 = kernel.load %w[i1] : f32[4]
      %1 = kernel.dot %0, %0 : f32[]
    }
    kernel.nest scatter [] over [n] {
      %0 = kernel.index [i0] : i64[]
      %1 = graph.constant dense<true> : tensor<i1> -> bool[]
      %2 = kernel.load %w[v0] with %0 : !graph<i64[]> if %1 : !graph<bool[]> : f32[4]
      kernel.update add %2, %w[v0] with %0 : !graph<i64[]> if %1 : bool[] : f32[4]
    }
  }
}

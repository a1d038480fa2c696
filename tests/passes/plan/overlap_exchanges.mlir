// RUN: ingot-opt %s -form-kernels -overlap-exchanges \
// RUN:   | FileCheck %s --implicit-check-not=kernel.exchange --implicit-check-not=kernel.wait

graph.model "m" version 1 {
  graph.dim per_context "ranks" from 1 to 1024

  // The first sum travels while the second one's input is computed.
  // CHECK-LABEL: "independent"
  // CHECK: graph.exp
  // CHECK: kernel.exchange all_reduce %[[FIRST:[0-9]+]]
  // CHECK: graph.log
  // CHECK: kernel.exchange all_reduce %[[SECOND:[0-9]+]]
  // CHECK: graph.tanh
  // CHECK: kernel.wait %[[FIRST]]
  // CHECK: kernel.wait %[[SECOND]]
  graph.entry "independent" {
    %x = graph.input "x" : f32[4]
    %other = graph.tanh %x : f32[4]
    graph.output "other", %other : f32[4]
    %a = graph.exp %x : f32[4]
    %first = graph.all_reduce %a : f32[4] -> f32[4]
    graph.output "first", %first : f32[4]
    %b = graph.log %x : f32[4]
    %second = graph.all_reduce %b : f32[4] -> f32[4]
    graph.output "second", %second : f32[4]
  }

  // CHECK-LABEL: "dependent"
  // CHECK: kernel.exchange all_gather
  // CHECK-NEXT: kernel.wait
  // CHECK-NEXT: kernel.exchange reduce_scatter
  // CHECK-NEXT: kernel.wait
  graph.entry "dependent" {
    %x = graph.input "x" : f32[4]
    %all = graph.all_gather %x : f32[4] -> f32[ranks, 4]
    %own = graph.reduce_scatter %all : f32[ranks, 4] -> f32[4]
    graph.output "own", %own : f32[4]
  }
}

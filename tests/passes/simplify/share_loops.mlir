// RUN: ingot-opt %s -share-loops | FileCheck %s --implicit-check-not=graph.scan

graph.model "m" version 1 {
  // CHECK-LABEL: "twins"
  // CHECK: %[[LOOP:.*]]:2 = graph.scan
  // CHECK: graph.output "last", %[[LOOP]]#0
  graph.entry "twins" {
    %x = graph.input "x" : f32[3]
    %a = graph.scan(%x) carries 1 length <5> : (f32[3]) -> (f32[3]) {
    ^bb0(%h: !graph<f32[3]>):
      %next = graph.exp %h : f32[3]
      graph.yield %next : f32[3]
    }
    %b:2 = graph.scan(%x) carries 1 length <5> : (f32[3]) -> (f32[3], f32[5, 3]) {
    ^bb0(%h: !graph<f32[3]>):
      %next = graph.exp %h : f32[3]
      graph.yield %next, %h : f32[3], f32[3]
    }
    graph.output "last", %a : f32[3]
    graph.output "all", %b#1 : f32[5, 3]
  }

  // CHECK-LABEL: "other_body"
  // CHECK-COUNT-2: graph.scan
  graph.entry "other_body" {
    %x = graph.input "x" : f32[3]
    %a = graph.scan(%x) carries 1 length <5> : (f32[3]) -> (f32[3]) {
    ^bb0(%h: !graph<f32[3]>):
      %next = graph.exp %h : f32[3]
      graph.yield %next : f32[3]
    }
    %b:2 = graph.scan(%x) carries 1 length <5> : (f32[3]) -> (f32[3], f32[5, 3]) {
    ^bb0(%h: !graph<f32[3]>):
      %next = graph.log %h : f32[3]
      graph.yield %next, %h : f32[3], f32[3]
    }
    graph.output "last", %a : f32[3]
    graph.output "all", %b#1 : f32[5, 3]
  }
}

// RUN: ingot-opt %s | ingot-opt | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 9
  // CHECK: graph.dim local "length" from 0 to 4
  graph.dim local "length" from 0 to 4
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[n]
    %count = graph.input "count" : i64[]
    // CHECK: graph.bind_size "length" to %{{.*}} : i64[]
    graph.bind_size "length" to %count : i64[]
    // CHECK: graph.cond %{{.*}} : bool[] -> (f32[n]) {
    // CHECK: } else {
    %chosen = graph.cond %go : bool[] -> (f32[n]) {
      graph.yield %x : f32[n]
    } else {
      %negated = graph.neg %x : f32[n]
      graph.yield %negated : f32[n]
    }
    // CHECK: graph.while(%{{.*}}) : (bool[]) -> (bool[]) {
    %stopped = graph.while(%go) : (bool[]) -> (bool[]) {
    ^bb0(%again: !graph<bool[]>):
      %never = graph.xor %again, %again : bool[]
      graph.yield %never : bool[]
    }
    // CHECK: graph.scan(%{{.*}}, %{{.*}}) carries 1 length <n> reverse :
    %scanned:2 = graph.scan(%go, %x) carries 1 length <n> reverse
        : (bool[], f32[n]) -> (bool[], f32[n]) {
    ^bb0(%carry: !graph<bool[]>, %element: !graph<f32[]>):
      graph.yield %carry, %element : bool[], f32[]
    }
    // CHECK: graph.checkpoint -> (f32[n]) {
    // CHECK-NEXT: graph.barrier
    %kept = graph.checkpoint -> (f32[n]) {
      %anew = graph.barrier %x : f32[n]
      graph.yield %anew : f32[n]
    }
    // CHECK: graph.custom_vjp(%{{.*}}, %{{.*}}) :
    %custom = graph.custom_vjp(%kept, %x) : (f32[n], f32[n]) -> (f32[n]) {
    ^bb0(%y: !graph<f32[n]>, %g: !graph<f32[n]>):
      graph.yield %g : f32[n]
    }
  }
}

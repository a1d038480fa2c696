// RUN: ingot-opt %s -remove-dead-code | FileCheck %s --implicit-check-not=graph.log

graph.model "m" version 1 {
  // The second carry feeds the first, so it stays. The third feeds only itself.
  // CHECK-LABEL: "carries"
  // CHECK: :2 = graph.scan(%{{[0-9]+}}, %{{[0-9]+}}) carries 2
  // CHECK: graph.exp
  graph.entry "carries" {
    %x = graph.input "x" : f32[]
    %r:3 = graph.scan(%x, %x, %x) carries 3 length <5>
        : (f32[], f32[], f32[]) -> (f32[], f32[], f32[]) {
    ^bb0(%a: !graph<f32[]>, %b: !graph<f32[]>, %c: !graph<f32[]>):
      %next_b = graph.exp %b : f32[]
      %next_c = graph.log %c : f32[]
      graph.yield %b, %next_b, %next_c : f32[], f32[], f32[]
    }
    graph.output "y", %r#0 : f32[]
  }

  // A check keeps its branch, but not the branch's results.
  // CHECK-LABEL: "checked"
  // CHECK: graph.cond %{{.*}} -> () {
  // CHECK-NEXT: graph.check
  graph.entry "checked" {
    %x = graph.input "x" : f32[]
    %go = graph.input "go" : bool[]
    %unused = graph.cond %go : bool[] -> (f32[]) {
      %y = graph.log %x : f32[]
      graph.check %go, "stop" : bool[]
      graph.yield %y : f32[]
    } else {
      graph.yield %x : f32[]
    }
  }
}

// Sizes are read into their normal form, which reads back as itself.
// RUN: ingot-opt %s | ingot-opt | FileCheck %s

// CHECK: graph.size <5*a + b + 3>
%0 = graph.size <1 + b + 2*a + a*3 + 2> : i64[]
// CHECK-NEXT: graph.size <0>
%1 = graph.size <a*b - b*a> : i64[]
// CHECK-NEXT: graph.size <-a - 2*b - 1>
%2 = graph.size <-1 - a - b*2> : i64[]
// CHECK-NEXT: graph.size <2*a + 1>
%3 = graph.size <floordiv(8*a + 7, 4)> : i64[]
// CHECK-NEXT: graph.size <floordiv(a + 1, 2) + 1>
%4 = graph.size <floordiv(a + 3, 2)> : i64[]
// CHECK-NEXT: graph.size <min(a, b) + max(3, a)>
%5 = graph.size <max(a, 3) + min(b, a)> : i64[]

// A name that could be read as a loop, an operand or a function keeps its quotes.
// CHECK-NEXT: graph.size <"i0" + "max" + plain + "v1" + i0 + v1>
%6 = graph.size <"i0" + "v1" + "max" + "plain" + i0 + v1> : i64[]

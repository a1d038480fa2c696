// Every op prints as it was written, and reads back from its own and from the generic form.
// RUN: ingot-opt %s | ingot-opt | FileCheck %s
// RUN: ingot-opt %s -mlir-print-op-generic | ingot-opt | FileCheck %s

// CHECK: graph.model "all of \22it\22" version 1 {
graph.model "all of \"it\"" version 1 {
  // CHECK-NEXT: graph.dim "n" from 0 to 8
  graph.dim "n" from 0 to 8
  // CHECK-NEXT: graph.dim "m" from 1 to 1024
  graph.dim "m" from 1 to 1024
  // CHECK-NEXT: graph.variable parameter "layer.weight" : !graph<f32[4, 3]>{{$}}
  graph.variable parameter "layer.weight" : !graph<f32[4, 3]>
  // CHECK-NEXT: graph.variable state "noise" : !graph<u32[2]> {
  // CHECK-NEXT: ^bb0(%arg0: !graph<u64[]>):
  // CHECK-NEXT:   %0 = graph.random_bits %arg0 : u64[] -> u32[2]
  // CHECK-NEXT:   graph.yield %0 : u32[2]
  graph.variable state "noise" : !graph<u32[2]> {
  ^bb0(%key: !graph<u64[]>):
    %bits = graph.random_bits %key : u64[] -> u32[2]
    graph.yield %bits : u32[2]
  }

  // CHECK-LABEL: graph.entry "structure" {
  // CHECK-NEXT: %0 = graph.input "ok" : bool[]
  // CHECK-NEXT: %1 = graph.input "i" : i64[]
  // CHECK-NEXT: graph.check %0, "plain" : bool[]
  // CHECK-NEXT: graph.check %0, "{} and {}"(%1, %1 : i64[], i64[]) : bool[]
  // CHECK-NEXT: %2 = graph.read "noise" : u32[2]
  // CHECK-NEXT: graph.write "noise", %2 : u32[2]
  // CHECK-NEXT: graph.output "y", %2 : u32[2]
  graph.entry "structure" {
    %ok = graph.input "ok" : bool[]
    %i = graph.input "i" : i64[]
    graph.check %ok, "plain" : bool[]
    graph.check %ok, "{} and {}" (%i, %i : i64[], i64[]) : bool[]
    %noise = graph.read "noise" : u32[2]
    graph.write "noise", %noise : u32[2]
    graph.output "y", %noise : u32[2]
  }

  // CHECK-LABEL: graph.entry "sources" {
  // CHECK: graph.constant dense<[0x7FC00000, -0.000000e+00]> : tensor<2xf32> -> f32[2]
  // CHECK-NEXT: graph.constant dense<-128> : tensor<si8> -> i8[]
  // CHECK-NEXT: graph.constant dense<18446744073709551615> : tensor<ui64> -> u64[]
  // CHECK-NEXT: graph.constant dense<[true, false]> : tensor<2xi1> -> bool[2]
  // CHECK-NEXT: graph.iota axis 1 : i64[n, 0]
  // CHECK-NEXT: graph.size <2*n + 1> : i64[]
  graph.entry "sources" {
    %x = graph.input "x" : f32[n]
    %0 = graph.constant dense<[0x7FC00000, -0.0]> : tensor<2xf32> -> f32[2]
    %1 = graph.constant dense<-128> : tensor<si8> -> i8[]
    %2 = graph.constant dense<18446744073709551615> : tensor<ui64> -> u64[]
    %3 = graph.constant dense<[true, false]> : tensor<2xi1> -> bool[2]
    %4 = graph.iota axis 1 : i64[n, 0]
    %5 = graph.size <2*n + 1> : i64[]
  }

  // CHECK-LABEL: graph.entry "elementwise" {
  graph.entry "elementwise" {
    %0 = graph.input "x" : f64[n]
    %1 = graph.input "y" : f64[n]
    %2 = graph.input "i" : u16[n]
    %3 = graph.input "c" : bool[n]
    // CHECK: graph.add %0, %1 : f64[n]
    %4 = graph.add %0, %1 : f64[n]
    // CHECK-NEXT: graph.sub %0, %1 : f64[n]
    %5 = graph.sub %0, %1 : f64[n]
    // CHECK-NEXT: graph.mul %0, %1 : f64[n]
    %6 = graph.mul %0, %1 : f64[n]
    // CHECK-NEXT: graph.div %0, %1 : f64[n]
    %7 = graph.div %0, %1 : f64[n]
    // CHECK-NEXT: graph.pow %0, %1 : f64[n]
    %8 = graph.pow %0, %1 : f64[n]
    // CHECK-NEXT: graph.max %0, %1 : f64[n]
    %9 = graph.max %0, %1 : f64[n]
    // CHECK-NEXT: graph.min %0, %1 : f64[n]
    %10 = graph.min %0, %1 : f64[n]
    // CHECK-NEXT: graph.neg %0 : f64[n]
    %11 = graph.neg %0 : f64[n]
    // CHECK-NEXT: graph.abs %0 : f64[n]
    %12 = graph.abs %0 : f64[n]
    // CHECK-NEXT: graph.sqrt %0 : f64[n]
    %13 = graph.sqrt %0 : f64[n]
    // CHECK-NEXT: graph.exp %0 : f64[n]
    %14 = graph.exp %0 : f64[n]
    // CHECK-NEXT: graph.log %0 : f64[n]
    %15 = graph.log %0 : f64[n]
    // CHECK-NEXT: graph.tanh %0 : f64[n]
    %16 = graph.tanh %0 : f64[n]
    // CHECK-NEXT: graph.stop_gradient %0 : f64[n]
    %17 = graph.stop_gradient %0 : f64[n]
    // CHECK-NEXT: graph.and %2, %2 : u16[n]
    %18 = graph.and %2, %2 : u16[n]
    // CHECK-NEXT: graph.or %2, %2 : u16[n]
    %19 = graph.or %2, %2 : u16[n]
    // CHECK-NEXT: graph.xor %2, %2 : u16[n]
    %20 = graph.xor %2, %2 : u16[n]
    // CHECK-NEXT: graph.shift_right %2, %2 : u16[n]
    %21 = graph.shift_right %2, %2 : u16[n]
    // CHECK-NEXT: graph.compare le %0, %1 : f64[n] -> bool[n]
    %22 = graph.compare le %0, %1 : f64[n] -> bool[n]
    // CHECK-NEXT: graph.select %3, %0, %1 : bool[n] -> f64[n]
    %23 = graph.select %3, %0, %1 : bool[n] -> f64[n]
    // CHECK-NEXT: graph.cast %0 : f64[n] -> i16[n]
    %24 = graph.cast %0 : f64[n] -> i16[n]
  }

  // CHECK-LABEL: graph.entry "shapes" {
  graph.entry "shapes" {
    %0 = graph.input "x" : f32[n, m]
    %1 = graph.input "i" : i64[n, 2]
    %2 = graph.input "u" : f32[n, 2]
    // CHECK: graph.broadcast %0 axes [0, 2] : f32[n, m] -> f32[n, 3, m]
    %3 = graph.broadcast %0 axes [0, 2] : f32[n, m] -> f32[n, 3, m]
    // CHECK-NEXT: graph.reshape %0 : f32[n, m] -> f32[m*n]
    %4 = graph.reshape %0 : f32[n, m] -> f32[m*n]
    // CHECK-NEXT: graph.transpose %0 axes [1, 0] : f32[n, m] -> f32[m, n]
    %5 = graph.transpose %0 axes [1, 0] : f32[n, m] -> f32[m, n]
    // CHECK-NEXT: graph.require_shape %0 : f32[n, m] -> f32[n, n]
    %6 = graph.require_shape %0 : f32[n, m] -> f32[n, n]
    // CHECK-NEXT: graph.gather %0, %1 axis 1 : f32[n, m], i64[n, 2] -> f32[n, 2]
    %7 = graph.gather %0, %1 axis 1 : f32[n, m], i64[n, 2] -> f32[n, 2]
    // CHECK-NEXT: graph.scatter add %0, %1, %2 axis 1 : i64[n, 2], f32[n, 2] -> f32[n, m]
    %8 = graph.scatter add %0, %1, %2 axis 1 : i64[n, 2], f32[n, 2] -> f32[n, m]
  }

  // CHECK-LABEL: graph.entry "reductions" {
  graph.entry "reductions" {
    %0 = graph.input "x" : f32[n, m]
    %1 = graph.input "y" : f32[m, 3]
    // CHECK: graph.reduce max %0 axes [0, 1] : f32[n, m] -> f32[]
    %2 = graph.reduce max %0 axes [0, 1] : f32[n, m] -> f32[]
    // CHECK-NEXT: graph.contract %0, %1 labels [0, 2], [2, 1] -> [0, 1] : f32[n, m], f32[m, 3] -> f32[n, 3]
    %3 = graph.contract %0, %1 labels [0, 2], [2, 1] -> [0, 1] : f32[n, m], f32[m, 3] -> f32[n, 3]
    // CHECK-NEXT: graph.softmax %0 axis 1 : f32[n, m]
    %4 = graph.softmax %0 axis 1 : f32[n, m]
    // CHECK-NEXT: graph.log_softmax %0 axis 0 : f32[n, m]
    %5 = graph.log_softmax %0 axis 0 : f32[n, m]
  }
}

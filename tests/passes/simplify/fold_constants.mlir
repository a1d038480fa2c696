// RUN: ingot-opt %s -fold-constants | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  // CHECK-LABEL: "arithmetic"
  // CHECK-NEXT: %[[Y:.*]] = graph.constant dense<{{\[}}[3.000000e+00], [5.000000e+00]]>
  // CHECK-NEXT: graph.output "y", %[[Y]]
  graph.entry "arithmetic" {
    %a = graph.constant dense<[3.0, 5.0]> : tensor<2xf32> -> f32[2]
    %square = graph.mul %a, %a : f32[2]
    %root = graph.sqrt %square : f32[2]
    %y = graph.reshape %root : f32[2] -> f32[2, 1]
    graph.output "y", %y : f32[2, 1]
  }

  // The target's own code defines how these round.
  // CHECK-LABEL: "transcendentals"
  // CHECK: graph.exp
  // CHECK-NEXT: graph.log
  // CHECK-NEXT: graph.tanh
  // CHECK-NEXT: graph.pow
  graph.entry "transcendentals" {
    %a = graph.constant dense<0.5> : tensor<f32> -> f32[]
    %exp = graph.exp %a : f32[]
    %log = graph.log %a : f32[]
    %tanh = graph.tanh %a : f32[]
    %pow = graph.pow %a, %a : f32[]
    graph.output "exp", %exp : f32[]
    graph.output "log", %log : f32[]
    graph.output "tanh", %tanh : f32[]
    graph.output "pow", %pow : f32[]
  }

  // CHECK-LABEL: "repeated_scalar"
  // CHECK: %[[C:.*]] = graph.constant dense<-2.000000e+00> : tensor<f32>
  // CHECK-NEXT: %[[B:.*]] = graph.broadcast %[[C]] axes [] : f32[] -> f32[n]
  // CHECK-NEXT: graph.mul %{{.*}}, %[[B]]
  graph.entry "repeated_scalar" {
    %x = graph.input "x" : f32[n]
    %two = graph.constant dense<2.0> : tensor<f32> -> f32[]
    %twos = graph.broadcast %two axes [] : f32[] -> f32[n]
    %negative = graph.neg %twos : f32[n]
    %y = graph.mul %x, %negative : f32[n]
    graph.output "y", %y : f32[n]
  }

  // CHECK-LABEL: "nan_and_signed_zeros"
  // CHECK-NEXT: graph.constant dense<[0x7FC00000, 0.000000e+00]>
  // CHECK-NEXT: graph.constant dense<[0x7FC00000, -0.000000e+00]>
  // CHECK-NEXT: graph.constant dense<[true, false]>
  // CHECK-NEXT: graph.constant dense<[false, true]>
  graph.entry "nan_and_signed_zeros" {
    %a = graph.constant dense<[1.0, -0.0]> : tensor<2xf32> -> f32[2]
    %b = graph.constant dense<[0x7FC00000, 0.0]> : tensor<2xf32> -> f32[2]
    %max = graph.max %a, %b : f32[2]
    %min = graph.min %a, %b : f32[2]
    %ne = graph.compare ne %a, %b : f32[2] -> bool[2]
    %ge = graph.compare ge %a, %b : f32[2] -> bool[2]
    graph.output "max", %max : f32[2]
    graph.output "min", %min : f32[2]
    graph.output "ne", %ne : bool[2]
    graph.output "ge", %ge : bool[2]
  }

  // CHECK-LABEL: "integers_wrap_and_shifts_run_out"
  // CHECK-NEXT: graph.constant dense<[-127, -28]>
  // CHECK-NEXT: graph.constant dense<[31, -1]>
  graph.entry "integers_wrap_and_shifts_run_out" {
    %a = graph.constant dense<[127, -128]> : tensor<2xsi8> -> i8[2]
    %b = graph.constant dense<[2, 100]> : tensor<2xsi8> -> i8[2]
    %sum = graph.add %a, %b : i8[2]
    %shifted = graph.shift_right %a, %b : i8[2]
    graph.output "sum", %sum : i8[2]
    graph.output "shifted", %shifted : i8[2]
  }

  // CHECK-LABEL: "casts_truncate_and_saturate"
  // CHECK-NEXT: graph.constant dense<[-1, 127, -128, 0]> : tensor<4xsi8>
  // CHECK-NEXT: graph.constant dense<[0, 255, 0, 0]> : tensor<4xui8>
  graph.entry "casts_truncate_and_saturate" {
    %a = graph.constant dense<[-1.9, 300.0, 0xFF800000, 0x7FC00000]> : tensor<4xf32> -> f32[4]
    %signed = graph.cast %a : f32[4] -> i8[4]
    %unsigned = graph.cast %a : f32[4] -> u8[4]
    graph.output "signed", %signed : i8[4]
    graph.output "unsigned", %unsigned : u8[4]
  }

  // CHECK-LABEL: "large_literal"
  // CHECK: graph.reshape
  graph.entry "large_literal" {
    %a = graph.constant dense<1.0> : tensor<8192xf32> -> f32[8192]
    %y = graph.reshape %a : f32[8192] -> f32[2, 4096]
    graph.output "y", %y : f32[2, 4096]
  }
}

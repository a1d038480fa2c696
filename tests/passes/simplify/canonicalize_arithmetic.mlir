// RUN: ingot-opt %s -canonicalize-graph | FileCheck %s

graph.model "m" version 1 {
  // CHECK-LABEL: "identities"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: graph.output "y", %[[X]]
  graph.entry "identities" {
    %x = graph.input "x" : f32[4]
    %zero = graph.constant dense<0.0> : tensor<4xf32> -> f32[4]
    %minus_zero = graph.constant dense<-0.0> : tensor<4xf32> -> f32[4]
    %one = graph.constant dense<1.0> : tensor<4xf32> -> f32[4]
    %0 = graph.add %minus_zero, %x : f32[4]
    %1 = graph.sub %0, %zero : f32[4]
    %2 = graph.mul %1, %one : f32[4]
    %3 = graph.div %2, %one : f32[4]
    %4 = graph.neg %3 : f32[4]
    %5 = graph.neg %4 : f32[4]
    graph.output "y", %5 : f32[4]
  }

  // The first two turn -0 into +0, and the others have to pass on a NaN.
  // CHECK-LABEL: "identities_of_real_numbers_only"
  // CHECK: graph.add
  // CHECK-NEXT: graph.sub
  // CHECK-NEXT: graph.mul
  // CHECK-NEXT: graph.sub
  graph.entry "identities_of_real_numbers_only" {
    %x = graph.input "x" : f32[4]
    %zero = graph.constant dense<0.0> : tensor<4xf32> -> f32[4]
    %minus_zero = graph.constant dense<-0.0> : tensor<4xf32> -> f32[4]
    %0 = graph.add %x, %zero : f32[4]
    %1 = graph.sub %0, %minus_zero : f32[4]
    %2 = graph.mul %1, %zero : f32[4]
    %3 = graph.sub %2, %2 : f32[4]
    graph.output "y", %3 : f32[4]
  }

  // CHECK-LABEL: "integers_have_one_zero"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: graph.output "y", %[[X]]
  graph.entry "integers_have_one_zero" {
    %x = graph.input "x" : i32[]
    %zero = graph.constant dense<0> : tensor<si32> -> i32[]
    %y = graph.add %x, %zero : i32[]
    graph.output "y", %y : i32[]
  }

  // CHECK-LABEL: "cube"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: %[[SQUARE:.*]] = graph.mul %[[X]], %[[X]]
  // CHECK-NEXT: %[[CUBE:.*]] = graph.mul %[[SQUARE]], %[[X]]
  // CHECK-NEXT: graph.output "y", %[[CUBE]]
  graph.entry "cube" {
    %x = graph.input "x" : f32[]
    %three = graph.constant dense<3.0> : tensor<f32> -> f32[]
    %y = graph.pow %x, %three : f32[]
    graph.output "y", %y : f32[]
  }

  // sqrt differs from it at -0 and at minus infinity.
  // CHECK-LABEL: "power_of_a_half"
  // CHECK: graph.pow
  graph.entry "power_of_a_half" {
    %x = graph.input "x" : f32[]
    %half = graph.constant dense<0.5> : tensor<f32> -> f32[]
    %y = graph.pow %x, %half : f32[]
    graph.output "y", %y : f32[]
  }

  // CHECK-LABEL: "conditions"
  // CHECK: %[[B:.*]] = graph.input "b"
  // CHECK: %[[MIXED:.*]] = graph.select
  // CHECK-NEXT: graph.output "known", %[[B]]
  // CHECK-NEXT: graph.output "mixed", %[[MIXED]]
  graph.entry "conditions" {
    %a = graph.input "a" : f32[2]
    %b = graph.input "b" : f32[2]
    %never = graph.constant dense<false> : tensor<2xi1> -> bool[2]
    %sometimes = graph.constant dense<[false, true]> : tensor<2xi1> -> bool[2]
    %known = graph.select %never, %a, %b : bool[2] -> f32[2]
    %mixed = graph.select %sometimes, %a, %b : bool[2] -> f32[2]
    graph.output "known", %known : f32[2]
    graph.output "mixed", %mixed : f32[2]
  }

  // CHECK-LABEL: "lossy_round_trip"
  // CHECK: graph.cast %{{.*}} : f64[] -> f32[]
  // CHECK-NEXT: graph.cast %{{.*}} : f32[] -> f64[]
  graph.entry "lossy_round_trip" {
    %x = graph.input "x" : f64[]
    %narrow = graph.cast %x : f64[] -> f32[]
    %y = graph.cast %narrow : f32[] -> f64[]
    graph.output "y", %y : f64[]
  }
}

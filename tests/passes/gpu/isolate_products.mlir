// RUN: ingot-opt %s -widen-halves -form-kernels -isolate-products -merge-kernels | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 1024

  // CHECK-LABEL: "large_product_loses_its_epilogue"
  // CHECK: kernel.nest contraction [1, n, 512] over [256] {{.*}}apart
  // CHECK-NOT: graph.tanh
  // CHECK: kernel.nest map
  // CHECK: graph.tanh
  graph.entry "large_product_loses_its_epilogue" {
    %x = graph.input "x" : f32[n, 256]
    %w = graph.input "w" : f32[512, 256]
    %p = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1]
        : f32[n, 256], f32[512, 256] -> f32[n, 512]
    %y = graph.tanh %p : f32[n, 512]
    graph.output "y", %y : f32[n, 512]
  }

  // CHECK-LABEL: "small_product_keeps_it"
  // CHECK-NOT: apart
  // CHECK: kernel.dot
  // CHECK-NEXT: graph.tanh
  graph.entry "small_product_keeps_it" {
    %x = graph.input "x" : f32[n, 4]
    %w = graph.input "w" : f32[8, 4]
    %p = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1] : f32[n, 4], f32[8, 4] -> f32[n, 8]
    %y = graph.tanh %p : f32[n, 8]
    graph.output "y", %y : f32[n, 8]
  }

  // CHECK-LABEL: "halves_are_rounded_by_the_product"
  // CHECK: kernel.nest contraction {{.*}}apart
  // CHECK: kernel.store {{.*}} : bf16[n, 512]
  // CHECK: kernel.nest map
  graph.entry "halves_are_rounded_by_the_product" {
    %x = graph.input "x" : bf16[n, 256]
    %w = graph.input "w" : bf16[512, 256]
    %p = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1]
        : bf16[n, 256], bf16[512, 256] -> bf16[n, 512]
    %y = graph.tanh %p : bf16[n, 512]
    graph.output "y", %y : bf16[n, 512]
  }

  // CHECK-LABEL: "integers_stay_generated"
  // CHECK-NOT: apart
  graph.entry "integers_stay_generated" {
    %x = graph.input "x" : i32[n, 256]
    %w = graph.input "w" : i32[512, 256]
    %y = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1]
        : i32[n, 256], i32[512, 256] -> i32[n, 512]
    graph.output "y", %y : i32[n, 512]
  }
}

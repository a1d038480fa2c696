// Kernels that must stay apart.
// RUN: ingot-opt %s -decompose-composites -form-kernels -merge-kernels \
// RUN:   | FileCheck %s --implicit-check-not=kernel.nest

graph.model "m" version 1 {
  graph.dim "n" from 0 to 1024

  // The product reads each element of its operand many times.
  // CHECK-LABEL: "into_a_product"
  // CHECK: kernel.nest map [n, 3] {
  // CHECK: kernel.nest contraction [n, n] over [3] {
  // CHECK-NOT: graph.exp
  graph.entry "into_a_product" {
    %x = graph.input "x" : f32[n, 3]
    %e = graph.exp %x : f32[n, 3]
    %y = graph.contract %e, %x labels [0, 2], [1, 2] -> [0, 1] : f32[n, 3], f32[n, 3] -> f32[n, n]
    graph.output "y", %y : f32[n, n]
  }

  // CHECK-LABEL: "reduction_of_a_product"
  // CHECK: kernel.nest contraction [n, n] over [3] {
  // CHECK: kernel.nest rows [n] over [n] {
  graph.entry "reduction_of_a_product" {
    %x = graph.input "x" : f32[n, 3]
    %p = graph.contract %x, %x labels [0, 2], [1, 2] -> [0, 1] : f32[n, 3], f32[n, 3] -> f32[n, n]
    %y = graph.reduce max %p axes [1] : f32[n, n] -> f32[n]
    graph.output "y", %y : f32[n]
  }

  // The sum needs an element that another iteration computes.
  // CHECK-LABEL: "value_beside_its_transpose"
  // CHECK: kernel.nest map [4, 4] {
  // CHECK: graph.exp
  // CHECK: kernel.nest map [4, 4] {
  // CHECK: graph.add
  graph.entry "value_beside_its_transpose" {
    %x = graph.input "x" : f32[4, 4]
    %e = graph.exp %x : f32[4, 4]
    %t = graph.transpose %e axes [1, 0] : f32[4, 4] -> f32[4, 4]
    %y = graph.add %e, %t : f32[4, 4]
    graph.output "y", %y : f32[4, 4]
  }

  // The product has to run between the two.
  // CHECK-LABEL: "path_through_a_third_kernel"
  // CHECK: kernel.nest map [4, 4] {
  // CHECK: kernel.nest contraction [4, 4] over [4] {
  // CHECK: kernel.dot
  // CHECK: graph.add
  graph.entry "path_through_a_third_kernel" {
    %x = graph.input "x" : f32[4, 4]
    %e = graph.exp %x : f32[4, 4]
    %p = graph.contract %e, %x labels [0, 2], [2, 1] -> [0, 1] : f32[4, 4], f32[4, 4] -> f32[4, 4]
    %y = graph.add %e, %p : f32[4, 4]
    graph.output "y", %y : f32[4, 4]
  }

  // CHECK-LABEL: "sum_of_row_maxima"
  // CHECK: kernel.nest rows [n] over [10] {
  // CHECK: kernel.nest rows [] over [n] {
  graph.entry "sum_of_row_maxima" {
    %x = graph.input "x" : f32[n, 10]
    %max = graph.reduce max %x axes [1] : f32[n, 10] -> f32[n]
    %y = graph.reduce sum %max axes [0] : f32[n] -> f32[]
    graph.output "y", %y : f32[]
  }

  // CHECK-LABEL: "read_at_indices_that_are_data"
  // CHECK: kernel.nest map [4] {
  // CHECK: graph.exp
  // CHECK: kernel.nest map [4] {
  // CHECK: kernel.load %{{.*}}[v0]
  graph.entry "read_at_indices_that_are_data" {
    %x = graph.input "x" : f32[4]
    %i = graph.input "i" : i64[4]
    %e = graph.exp %x : f32[4]
    %y = graph.gather %e, %i axis 0 : f32[4], i64[4] -> f32[4]
    graph.output "y", %y : f32[4]
  }

  // A kernel for each pass lets threads share the one row.
  // CHECK-LABEL: "one_long_row"
  // CHECK: kernel.nest rows [] over [1000000] {
  // CHECK: kernel.nest rows [] over [1000000] {
  // CHECK: kernel.nest map [1000000] {
  graph.entry "one_long_row" {
    %x = graph.input "x" : f32[1000000]
    %y = graph.softmax %x axis 0 : f32[1000000]
    graph.output "y", %y : f32[1000000]
  }
}

// RUN: ingot-opt %s -canonicalize-graph | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  // CHECK-LABEL: "compute_before_broadcast"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: %[[E:.*]] = graph.exp %[[X]] : f32[n]
  // CHECK-NEXT: graph.broadcast %[[E]] axes [1] : f32[n] -> f32[2, n, 3]
  // CHECK-NEXT: graph.output
  graph.entry "compute_before_broadcast" {
    %x = graph.input "x" : f32[n]
    %rows = graph.broadcast %x axes [0] : f32[n] -> f32[n, 3]
    %all = graph.broadcast %rows axes [1, 2] : f32[n, 3] -> f32[2, n, 3]
    %y = graph.exp %all : f32[2, n, 3]
    graph.output "y", %y : f32[2, n, 3]
  }

  // CHECK-LABEL: "outer_product"
  // CHECK: graph.mul %{{.*}} : f32[n, n]
  // CHECK-NEXT: graph.output
  graph.entry "outer_product" {
    %x = graph.input "x" : f32[n]
    %rows = graph.broadcast %x axes [0] : f32[n] -> f32[n, n]
    %columns = graph.broadcast %x axes [1] : f32[n] -> f32[n, n]
    %y = graph.mul %rows, %columns : f32[n, n]
    graph.output "y", %y : f32[n, n]
  }

  // CHECK-LABEL: "there_and_back"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: graph.output "y", %[[X]]
  graph.entry "there_and_back" {
    %x = graph.input "x" : f32[n, 3]
    %0 = graph.transpose %x axes [1, 0] : f32[n, 3] -> f32[3, n]
    %1 = graph.reshape %0 : f32[3, n] -> f32[3*n]
    %2 = graph.reshape %1 : f32[3*n] -> f32[3, n]
    %3 = graph.transpose %2 axes [1, 0] : f32[3, n] -> f32[n, 3]
    graph.output "y", %3 : f32[n, 3]
  }

  // The shape is the same, but the elements have moved.
  // CHECK-LABEL: "two_rotations_of_a_cube"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: graph.transpose %[[X]] axes [2, 1, 0]
  // CHECK-NEXT: graph.output
  graph.entry "two_rotations_of_a_cube" {
    %x = graph.input "x" : f32[2, 2, 2]
    %0 = graph.transpose %x axes [1, 2, 0] : f32[2, 2, 2] -> f32[2, 2, 2]
    %1 = graph.transpose %0 axes [1, 0, 2] : f32[2, 2, 2] -> f32[2, 2, 2]
    graph.output "y", %1 : f32[2, 2, 2]
  }

  // CHECK-LABEL: "transposes_become_labels"
  // CHECK-NEXT: %[[X:.*]] = graph.input "x"
  // CHECK-NEXT: %[[W:.*]] = graph.input "w"
  // CHECK-NEXT: graph.contract %[[X]], %[[W]] labels [0, 2], [1, 2] -> [1, 0]
  // CHECK-NEXT: graph.output
  graph.entry "transposes_become_labels" {
    %x = graph.input "x" : f32[n, 3]
    %w = graph.input "w" : f32[5, 3]
    %t = graph.transpose %w axes [1, 0] : f32[5, 3] -> f32[3, 5]
    %p = graph.contract %x, %t labels [0, 2], [2, 1] -> [0, 1] : f32[n, 3], f32[3, 5] -> f32[n, 5]
    %y = graph.transpose %p axes [1, 0] : f32[n, 5] -> f32[5, n]
    graph.output "y", %y : f32[5, n]
  }

  // CHECK-LABEL: "shared_product_is_not_computed_twice"
  // CHECK: %[[P:.*]] = graph.contract
  // CHECK-NEXT: graph.transpose %[[P]]
  graph.entry "shared_product_is_not_computed_twice" {
    %x = graph.input "x" : f32[n, 3]
    %w = graph.input "w" : f32[3, 5]
    %p = graph.contract %x, %w labels [0, 2], [2, 1] -> [0, 1] : f32[n, 3], f32[3, 5] -> f32[n, 5]
    %y = graph.transpose %p axes [1, 0] : f32[n, 5] -> f32[5, n]
    graph.output "p", %p : f32[n, 5]
    graph.output "y", %y : f32[5, n]
  }
}

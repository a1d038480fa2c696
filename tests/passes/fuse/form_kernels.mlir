// RUN: ingot-opt %s -form-kernels | FileCheck %s --implicit-check-not=kernel.nest

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.variable state "w" : !graph<f32[4]>

  // CHECK-LABEL: "views_become_indices"
  // CHECK-NOT: kernel.temporary
  // CHECK: kernel.nest map [4, n, 2] {
  // CHECK-NEXT: kernel.load %{{.*}}[i1, 2*i0 + i2] : f32[n, 8]
  // CHECK-NEXT: graph.exp
  // CHECK-NEXT: kernel.store %{{.*}}[i0, i1, i2] : f32[4, n, 2]
  graph.entry "views_become_indices" {
    %x = graph.input "x" : f32[n, 8]
    %0 = graph.exp %x : f32[n, 8]
    %1 = graph.reshape %0 : f32[n, 8] -> f32[n, 4, 2]
    %2 = graph.transpose %1 axes [1, 0, 2] : f32[n, 4, 2] -> f32[4, n, 2]
    graph.output "y", %2 : f32[4, n, 2]
  }

  // Inside the second kernel, each exponential would be computed 4 times.
  // CHECK-LABEL: "repeated_value_is_stored"
  // CHECK: %[[T:.*]] = kernel.temporary : f32[n]
  // CHECK: kernel.nest map [n] {
  // CHECK: graph.exp
  // CHECK: kernel.nest map [n, 4] {
  // CHECK-NEXT: kernel.load %[[T]][i0]
  graph.entry "repeated_value_is_stored" {
    %x = graph.input "x" : f32[n]
    %0 = graph.exp %x : f32[n]
    %1 = graph.broadcast %0 axes [0] : f32[n] -> f32[n, 4]
    graph.output "y", %1 : f32[n, 4]
  }

  // CHECK-LABEL: "cheap_value_is_computed_again"
  // CHECK-NOT: kernel.temporary
  // CHECK: kernel.nest map [3, 4] {
  // CHECK-NEXT: kernel.index [i0]
  // CHECK-NEXT: graph.cast
  graph.entry "cheap_value_is_computed_again" {
    %0 = graph.iota axis 0 : i64[3]
    %1 = graph.cast %0 : i64[3] -> f32[3]
    %2 = graph.broadcast %1 axes [0] : f32[3] -> f32[3, 4]
    graph.output "y", %2 : f32[3, 4]
  }

  // Reading x twice is no dearer than reading a buffer of its magnitudes.
  // CHECK-LABEL: "cheap_function_of_one_buffer_is_computed_again"
  // CHECK-NOT: kernel.temporary
  // CHECK: kernel.nest rows [n] over [4] {
  // CHECK: graph.abs
  // CHECK: kernel.nest rows [4] over [n] {
  // CHECK: graph.abs
  graph.entry "cheap_function_of_one_buffer_is_computed_again" {
    %x = graph.input "x" : f32[n, 4]
    %0 = graph.abs %x : f32[n, 4]
    %1 = graph.reduce sum %0 axes [1] : f32[n, 4] -> f32[n]
    %2 = graph.reduce sum %0 axes [0] : f32[n, 4] -> f32[4]
    graph.output "rows", %1 : f32[n]
    graph.output "columns", %2 : f32[4]
  }

  // CHECK-LABEL: "function_of_two_buffers_is_stored"
  // CHECK: kernel.nest map [n, 4] {
  // CHECK: kernel.nest rows [n] over [4] {
  // CHECK: kernel.nest rows [4] over [n] {
  graph.entry "function_of_two_buffers_is_stored" {
    %x = graph.input "x" : f32[n, 4]
    %y = graph.input "y" : f32[n, 4]
    %0 = graph.add %x, %y : f32[n, 4]
    %1 = graph.reduce sum %0 axes [1] : f32[n, 4] -> f32[n]
    %2 = graph.reduce sum %0 axes [0] : f32[n, 4] -> f32[4]
    graph.output "rows", %1 : f32[n]
    graph.output "columns", %2 : f32[4]
  }

  // CHECK-LABEL: "reduction_with_a_prologue"
  // CHECK: %[[Y:.*]] = kernel.output
  // CHECK-NEXT: kernel.nest rows [4] over [n] {
  // CHECK-NEXT: kernel.load %{{.*}}[i1, i0]
  // CHECK-NEXT: graph.abs
  // CHECK-NEXT: %[[MAX:.*]] = kernel.reduce max
  // CHECK-NEXT: kernel.store %[[MAX]], %[[Y]][i0]
  graph.entry "reduction_with_a_prologue" {
    %x = graph.input "x" : f32[n, 4]
    %0 = graph.abs %x : f32[n, 4]
    %1 = graph.reduce max %0 axes [0] : f32[n, 4] -> f32[4]
    graph.output "y", %1 : f32[4]
  }

  // CHECK-LABEL: "data_as_indices_is_guarded"
  // CHECK: kernel.nest map [4] {
  // CHECK: kernel.nest scatter [] over [n] {
  // CHECK: graph.compare ge
  // CHECK: graph.compare lt
  // CHECK: %[[INSIDE:.*]] = graph.and
  // CHECK-NEXT: kernel.load %{{.*}}[v0] with %{{.*}} if %[[INSIDE]]
  // CHECK: kernel.update add %{{.*}}[v0] with %{{.*}} if %
  graph.entry "data_as_indices_is_guarded" {
    %x = graph.input "x" : f32[4]
    %i = graph.input "i" : i64[n]
    %table = graph.input "table" : f32[4]
    %0 = graph.gather %table, %i axis 0 : f32[4], i64[n] -> f32[n]
    %1 = graph.scatter add %x, %i, %0 axis 0 : i64[n], f32[n] -> f32[4]
    graph.output "y", %1 : f32[4]
  }

  // CHECK-LABEL: "sizes_are_compared_first_and_variables_written_last"
  // CHECK: %[[W:.*]] = kernel.variable "w"
  // CHECK: kernel.require <n> equals <4>
  // CHECK-NEXT: kernel.nest map [4] {
  // CHECK: kernel.nest map [] {
  // CHECK: kernel.check
  // CHECK-NEXT: kernel.copy %{{.*}} to %[[W]]
  // CHECK-NEXT: }
  graph.entry "sizes_are_compared_first_and_variables_written_last" {
    %x = graph.input "x" : f32[n]
    %ok = graph.input "ok" : bool[]
    %0 = graph.require_shape %x : f32[n] -> f32[4]
    %same_again = graph.require_shape %0 : f32[4] -> f32[n]
    graph.write "w", %0 : f32[4]
    graph.check %ok, "no" : bool[]
  }

  // CHECK-LABEL: "empty_tensor_needs_no_kernel"
  // CHECK: kernel.output "y" : f32[0, 3]
  graph.entry "empty_tensor_needs_no_kernel" {
    %x = graph.input "x" : f32[0, 3]
    %y = graph.exp %x : f32[0, 3]
    graph.output "y", %y : f32[0, 3]
  }
}

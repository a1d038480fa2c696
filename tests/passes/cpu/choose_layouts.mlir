// RUN: ingot-opt %s -form-kernels -choose-layouts | FileCheck %s

graph.model "m" version 1 {
  // CHECK: graph.variable parameter "w" {{.*}}cpu.order = array<i64: 2, 3, 1, 0>
  graph.variable parameter "w" : !graph<f32[16, 16, 3, 3]>

  // CHECK-LABEL: "channels_go_last_between_convolutions"
  // CHECK-DAG: kernel.input "x" : f32[1, 2, 9, 9]
  // CHECK-DAG: kernel.variable "w" : f32[3, 3, 16, 16]
  // CHECK-DAG: kernel.temporary : f32[1, 9, 9, 16]
  // CHECK-DAG: kernel.temporary : f32[1, 7, 7, 16]
  // CHECK-DAG: kernel.output "y" : f32[1, 2, 7, 7]
  graph.entry "channels_go_last_between_convolutions" {
    %x = graph.input "x" : f32[1, 2, 9, 9]
    %u = graph.input "u" : f32[16, 2, 1, 1]
    %w = graph.read "w" : f32[16, 16, 3, 3]
    %v = graph.input "v" : f32[2, 16, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 9, 9], f32[16, 2, 1, 1] -> f32[1, 16, 9, 9]
    %1 = graph.convolve output from %0, %w groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 16, 9, 9], f32[16, 16, 3, 3] -> f32[1, 16, 7, 7]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 16, 7, 7], f32[2, 16, 1, 1] -> f32[1, 2, 7, 7]
    graph.output "y", %2 : f32[1, 2, 7, 7]
  }

  // CHECK-LABEL: "a_weight_that_may_change_is_copied"
  // CHECK: kernel.temporary : f32[3, 3, 16, 16]
  // CHECK: kernel.nest map [16, 16, 3, 3] {
  graph.entry "a_weight_that_may_change_is_copied" {
    %x = graph.input "x" : f32[1, 2, 9, 9]
    %u = graph.input "u" : f32[16, 2, 1, 1]
    %w = graph.input "w" : f32[16, 16, 3, 3]
    %v = graph.input "v" : f32[2, 16, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 9, 9], f32[16, 2, 1, 1] -> f32[1, 16, 9, 9]
    %1 = graph.convolve output from %0, %w groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[1, 16, 9, 9], f32[16, 16, 3, 3] -> f32[1, 16, 9, 9]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 16, 9, 9], f32[2, 16, 1, 1] -> f32[1, 2, 9, 9]
    graph.output "y", %2 : f32[1, 2, 9, 9]
  }

  // CHECK-LABEL: "heads_lie_as_the_product_reads_them"
  // CHECK: kernel.temporary : f32[5, 2, 8]
  graph.entry "heads_lie_as_the_product_reads_them" {
    %x = graph.input "x" : f32[2, 5, 8, 3]
    %m = graph.input "m" : f32[16, 4]
    %0 = graph.reduce sum %x axes [3] : f32[2, 5, 8, 3] -> f32[2, 5, 8]
    %1 = graph.transpose %0 axes [1, 0, 2] : f32[2, 5, 8] -> f32[5, 2, 8]
    %2 = graph.reshape %1 : f32[5, 2, 8] -> f32[5, 16]
    %3 = graph.contract %2, %m labels [0, 1], [1, 2] -> [0, 2] : f32[5, 16], f32[16, 4] -> f32[5, 4]
    graph.output "y", %3 : f32[5, 4]
  }

  // CHECK-LABEL: "few_channels_would_not_fill_a_vector"
  // CHECK-COUNT-2: kernel.temporary : f32[1, 4, 9, 9]
  graph.entry "few_channels_would_not_fill_a_vector" {
    %x = graph.input "x" : f32[1, 2, 9, 9]
    %u = graph.input "u" : f32[4, 2, 1, 1]
    %w = graph.input "w" : f32[4, 4, 3, 3]
    %v = graph.input "v" : f32[2, 4, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 9, 9], f32[4, 2, 1, 1] -> f32[1, 4, 9, 9]
    %1 = graph.convolve output from %0, %w groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[1, 4, 9, 9], f32[4, 4, 3, 3] -> f32[1, 4, 9, 9]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 4, 9, 9], f32[2, 4, 1, 1] -> f32[1, 2, 9, 9]
    graph.output "y", %2 : f32[1, 2, 9, 9]
  }

  // CHECK-LABEL: "nor_would_narrow_groups"
  // CHECK-COUNT-2: kernel.temporary : f32[1, 16, 9, 9]
  graph.entry "nor_would_narrow_groups" {
    %x = graph.input "x" : f32[1, 2, 9, 9]
    %u = graph.input "u" : f32[16, 2, 1, 1]
    %w = graph.input "w" : f32[16, 4, 3, 3]
    %v = graph.input "v" : f32[2, 16, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 9, 9], f32[16, 2, 1, 1] -> f32[1, 16, 9, 9]
    %1 = graph.convolve output from %0, %w groups <4> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[1, 16, 9, 9], f32[16, 4, 3, 3] -> f32[1, 16, 9, 9]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 16, 9, 9], f32[2, 16, 1, 1] -> f32[1, 2, 9, 9]
    graph.output "y", %2 : f32[1, 2, 9, 9]
  }
}

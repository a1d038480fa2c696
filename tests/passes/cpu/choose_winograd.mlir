// RUN: ingot-opt %s -form-kernels -choose-layouts -merge-kernels -choose-winograd \
// RUN:   | FileCheck %s --implicit-check-not=cpu.winograd

graph.model "m" version 1 {
  // CHECK-LABEL: "large_image_takes_large_tiles"
  // CHECK: kernel.nest contraction [28, 28, 64] over [3, 3, 64] {
  // CHECK: cpu.winograd = array<i32: 4, 0, 0>
  graph.entry "large_image_takes_large_tiles" {
    %x = graph.input "x" : f32[1, 2, 28, 28]
    %u = graph.input "u" : f32[64, 2, 1, 1]
    %w = graph.input "w" : f32[64, 64, 3, 3]
    %v = graph.input "v" : f32[2, 64, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 28, 28], f32[64, 2, 1, 1] -> f32[1, 64, 28, 28]
    %1 = graph.convolve output from %0, %w groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[1, 64, 28, 28], f32[64, 64, 3, 3] -> f32[1, 64, 28, 28]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 64, 28, 28], f32[2, 64, 1, 1] -> f32[1, 2, 28, 28]
    graph.output "y", %2 : f32[1, 2, 28, 28]
  }

  // CHECK-LABEL: "small_image_takes_small_ones"
  // CHECK: cpu.winograd = array<i32: 2, 0, 0>
  graph.entry "small_image_takes_small_ones" {
    %x = graph.input "x" : f32[1, 2, 6, 6]
    %u = graph.input "u" : f32[64, 2, 1, 1]
    %w = graph.input "w" : f32[64, 64, 3, 3]
    %v = graph.input "v" : f32[2, 64, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 6, 6], f32[64, 2, 1, 1] -> f32[1, 64, 6, 6]
    %1 = graph.convolve output from %0, %w groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[1, 64, 6, 6], f32[64, 64, 3, 3] -> f32[1, 64, 6, 6]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 64, 6, 6], f32[2, 64, 1, 1] -> f32[1, 2, 6, 6]
    graph.output "y", %2 : f32[1, 2, 6, 6]
  }

  // CHECK-LABEL: "weight_gradient"
  // CHECK: kernel.nest contraction [3, 3, 64, 32] over [4, 28, 28]
  // CHECK: cpu.winograd = array<i32: 4, 0, 1>
  graph.entry "weight_gradient" {
    %x = graph.input "x" : f32[4, 2, 28, 28]
    %u = graph.input "u" : f32[64, 2, 1, 1]
    %v = graph.input "v" : f32[32, 2, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[4, 2, 28, 28], f32[64, 2, 1, 1] -> f32[4, 64, 28, 28]
    %1 = graph.convolve output from %x, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[4, 2, 28, 28], f32[32, 2, 1, 1] -> f32[4, 32, 28, 28]
    %2 = graph.convolve weight from %0, %1 groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[4, 64, 28, 28], f32[4, 32, 28, 28] -> f32[32, 64, 3, 3]
    graph.output "dw", %2 : f32[32, 64, 3, 3]
  }

  // CHECK-LABEL: "not_with_a_stride"
  graph.entry "not_with_a_stride" {
    %x = graph.input "x" : f32[1, 2, 28, 28]
    %u = graph.input "u" : f32[64, 2, 1, 1]
    %w = graph.input "w" : f32[64, 64, 3, 3]
    %v = graph.input "v" : f32[2, 64, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 2, 28, 28], f32[64, 2, 1, 1] -> f32[1, 64, 28, 28]
    %1 = graph.convolve output from %0, %w groups <1> strides [2, 2] dilations [1, 1] padding [1, 1]
        : f32[1, 64, 28, 28], f32[64, 64, 3, 3] -> f32[1, 64, 14, 14]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[1, 64, 14, 14], f32[2, 64, 1, 1] -> f32[1, 2, 14, 14]
    graph.output "y", %2 : f32[1, 2, 14, 14]
  }

  // CHECK-LABEL: "not_in_f64"
  graph.entry "not_in_f64" {
    %x = graph.input "x" : f64[1, 2, 28, 28]
    %u = graph.input "u" : f64[64, 2, 1, 1]
    %w = graph.input "w" : f64[64, 64, 3, 3]
    %v = graph.input "v" : f64[2, 64, 1, 1]
    %0 = graph.convolve output from %x, %u groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f64[1, 2, 28, 28], f64[64, 2, 1, 1] -> f64[1, 64, 28, 28]
    %1 = graph.convolve output from %0, %w groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f64[1, 64, 28, 28], f64[64, 64, 3, 3] -> f64[1, 64, 28, 28]
    %2 = graph.convolve output from %1, %v groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f64[1, 64, 28, 28], f64[2, 64, 1, 1] -> f64[1, 2, 28, 28]
    graph.output "y", %2 : f64[1, 2, 28, 28]
  }
}

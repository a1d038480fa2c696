// Which schedule each part of a convolution gets. A contraction is still one after arrange-loops only
// if it runs on register tiles.
// RUN: ingot-opt %s -form-kernels -merge-kernels -arrange-loops | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 64
  graph.dim "h" from 2 to 256

  // CHECK-LABEL: "output_with_bias_and_activation"
  // CHECK-NOT: kernel.temporary
  // CHECK: kernel.nest contraction [32, n, h - 2, h - 2] over [16, 3, 3] {
  // CHECK-NOT: if
  // CHECK: kernel.dot {{.*}}cpu.loops = array<i32: 1, 3>
  // CHECK-NOT: kernel.nest
  // CHECK: graph.tanh
  // CHECK-NOT: kernel.nest
  graph.entry "output_with_bias_and_activation" {
    %x = graph.input "x" : f32[n, 16, h, h]
    %w = graph.input "w" : f32[32, 16, 3, 3]
    %b = graph.input "b" : f32[32]
    %y = graph.convolve output from %x, %w groups <1> strides [1, 1] dilations [1, 1] padding [0, 0]
        : f32[n, 16, h, h], f32[32, 16, 3, 3] -> f32[n, 32, h - 2, h - 2]
    %bias = graph.broadcast %b axes [1] : f32[32] -> f32[n, 32, h - 2, h - 2]
    %sum = graph.add %y, %bias : f32[n, 32, h - 2, h - 2]
    %z = graph.tanh %sum : f32[n, 32, h - 2, h - 2]
    graph.output "z", %z : f32[n, 32, h - 2, h - 2]
  }

  // CHECK-LABEL: "input"
  // CHECK: kernel.nest contraction [16, n, h, h] over [32, 3, 3] {
  // CHECK-NOT: kernel.nest
  graph.entry "input" {
    %w = graph.input "w" : f32[32, 16, 3, 3]
    %y = graph.input "y" : f32[n, 32, h, h]
    %x = graph.convolve input from %w, %y groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[32, 16, 3, 3], f32[n, 32, h, h] -> f32[n, 16, h, h]
    graph.output "dx", %x : f32[n, 16, h, h]
  }

  // The windows are the rows.
  // CHECK-LABEL: "weight"
  // CHECK: kernel.nest contraction [16, 3, 3, 32] over [n, h, h] {
  // CHECK: kernel.dot {{.*}}cpu.loops = array<i32: 3, 1>
  // CHECK-NOT: kernel.nest
  graph.entry "weight" {
    %x = graph.input "x" : f32[n, 16, h, h]
    %y = graph.input "y" : f32[n, 32, h, h]
    %w = graph.convolve weight from %x, %y groups <1> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[n, 16, h, h], f32[n, 32, h, h] -> f32[32, 16, 3, 3]
    graph.output "dw", %w : f32[32, 16, 3, 3]
  }

  // Even elements meet one tap, and odd ones two.
  // CHECK-LABEL: "strided_input_takes_a_product_for_each_phase"
  // CHECK: kernel.nest contraction [16, n, 20] over [32] {
  // CHECK: kernel.nest contraction [16, n, 20] over [32, 2] {
  // CHECK: kernel.nest map [16*n, 40] {
  // CHECK-NOT: kernel.nest
  graph.entry "strided_input_takes_a_product_for_each_phase" {
    %w = graph.input "w" : f32[32, 16, 3]
    %y = graph.input "y" : f32[n, 32, 20]
    %x = graph.convolve input from %w, %y groups <1> strides [2] dilations [1] padding [1]
        : f32[32, 16, 3], f32[n, 32, 20] -> f32[n, 16, 40]
    graph.output "dx", %x : f32[n, 16, 40]
  }

  // CHECK-LABEL: "phases_with_equal_taps_share_one"
  // CHECK: kernel.nest contraction [48, n, 14] over [32] {
  // CHECK-NOT: kernel.nest contraction
  graph.entry "phases_with_equal_taps_share_one" {
    %w = graph.input "w" : f32[32, 3, 16]
    %y = graph.input "y" : f32[n, 32, 14]
    %x = graph.convolve input from %w, %y groups <1> strides [16] dilations [1] padding [0]
        : f32[32, 3, 16], f32[n, 32, 14] -> f32[n, 3, 224]
    graph.output "dx", %x : f32[n, 3, 224]
  }

  // CHECK-LABEL: "depthwise_is_not_worth_packing"
  // CHECK: kernel.nest rows [n, 16, h, h] over [3, 3] {
  graph.entry "depthwise_is_not_worth_packing" {
    %x = graph.input "x" : f32[n, 16, h, h]
    %w = graph.input "w" : f32[16, 1, 3, 3]
    %y = graph.convolve output from %x, %w groups <16> strides [1, 1] dilations [1, 1] padding [1, 1]
        : f32[n, 16, h, h], f32[16, 1, 3, 3] -> f32[n, 16, h, h]
    graph.output "y", %y : f32[n, 16, h, h]
  }

  // CHECK-LABEL: "strided_depthwise_input_needs_no_planes"
  // CHECK-NOT: kernel.temporary
  // CHECK: kernel.nest rows [n, 16, 40, 40] over [2, 2] {
  // CHECK-NOT: kernel.nest
  graph.entry "strided_depthwise_input_needs_no_planes" {
    %w = graph.input "w" : f32[16, 1, 3, 3]
    %y = graph.input "y" : f32[n, 16, 20, 20]
    %x = graph.convolve input from %w, %y groups <16> strides [2, 2] dilations [1, 1] padding [1, 1]
        : f32[16, 1, 3, 3], f32[n, 16, 20, 20] -> f32[n, 16, 40, 40]
    graph.output "dx", %x : f32[n, 16, 40, 40]
  }
}

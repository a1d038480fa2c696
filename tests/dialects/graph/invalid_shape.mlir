// The shape rules of the ops that make, rearrange or repeat elements.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  graph.entry "literal_of_another_type" {
    // expected-error @+1 {{needs a dense literal of i32}}
    %0 = graph.constant dense<1> : tensor<ui32> -> i32[]
  }

  graph.entry "sparse_literal" {
    // expected-error @+1 {{needs a dense literal of f32}}
    %0 = graph.constant sparse<[[0]], [1.0]> : tensor<2xf32> -> f32[2]
  }

  graph.entry "literal_of_another_shape" {
    // expected-error @+1 {{gives f32[2], not f32[3]}}
    %0 = graph.constant dense<1.0> : tensor<2xf32> -> f32[3]
  }

  graph.entry "iota_without_that_axis" {
    // expected-error @+1 {{i64[4] has no axis 1}}
    %0 = graph.iota axis 1 : i64[4]
  }

  graph.entry "iota_of_floats" {
    // expected-error @+1 {{gives i64[4], not f32[4]}}
    %0 = graph.iota axis 0 : f32[4]
  }

  graph.entry "size_as_a_vector" {
    // expected-error @+1 {{gives i64[], not i64[1]}}
    %0 = graph.size <4> : i64[1]
  }

  graph.entry "narrow_key" {
    %key = graph.input "key" : u32[]
    // expected-error @+1 {{needs u64 keys with the first axes of u32[4], not u32[]}}
    %0 = graph.random_bits %key : u32[] -> u32[4]
  }

  graph.entry "random_floats" {
    %key = graph.input "key" : u64[]
    // expected-error @+1 {{gives u32[4], not f32[4]}}
    %0 = graph.random_bits %key : u64[] -> f32[4]
  }

  graph.entry "broadcast_that_transposes" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{cannot place f32[n, 3] on axes [1, 0] of f32[3, n]}}
    %0 = graph.broadcast %x axes [1, 0] : f32[n, 3] -> f32[3, n]
  }

  graph.entry "broadcast_past_the_last_axis" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{cannot place f32[n, 3] on axes [0, 2] of f32[n, 3]}}
    %0 = graph.broadcast %x axes [0, 2] : f32[n, 3] -> f32[n, 3]
  }

  graph.entry "broadcast_that_stretches" {
    %x = graph.input "x" : f32[1]
    // expected-error @+1 {{cannot place f32[1] on axes [0] of f32[4]}}
    %0 = graph.broadcast %x axes [0] : f32[1] -> f32[4]
  }

  graph.entry "broadcast_that_casts" {
    %x = graph.input "x" : f32[]
    // expected-error @+1 {{gives f32[4], not f64[4]}}
    %0 = graph.broadcast %x axes [] : f32[] -> f64[4]
  }

  graph.entry "reshape_to_another_count" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{cannot reshape f32[n, 3] to f32[n, 2, 2]: 3*n elements are not 4*n}}
    %0 = graph.reshape %x : f32[n, 3] -> f32[n, 2, 2]
  }

  graph.entry "transpose_with_too_many_axes" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{[1, 0, 2] does not name each axis of f32[n, 3] once}}
    %0 = graph.transpose %x axes [1, 0, 2] : f32[n, 3] -> f32[3, n]
  }

  graph.entry "transpose_with_an_axis_twice" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{[1, 1] does not name each axis of f32[n, 3] once}}
    %0 = graph.transpose %x axes [1, 1] : f32[n, 3] -> f32[3, 3]
  }

  graph.entry "transpose_that_moves_nothing" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{gives f32[3, n], not f32[n, 3]}}
    %0 = graph.transpose %x axes [1, 0] : f32[n, 3] -> f32[n, 3]
  }

  graph.entry "require_another_rank" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{f32[n, 3] and f32[n] differ in rank}}
    %0 = graph.require_shape %x : f32[n, 3] -> f32[n]
  }
}

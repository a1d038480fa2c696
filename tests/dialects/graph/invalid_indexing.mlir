// The shape rules of gather and scatter.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  graph.entry "gather_without_that_axis" {
    %x = graph.input "x" : f32[n, 3]
    %i = graph.input "i" : i64[n, 2]
    // expected-error @+1 {{f32[n, 3] has no axis 2}}
    %0 = graph.gather %x, %i axis 2 : f32[n, 3], i64[n, 2] -> f32[n, 2]
  }

  graph.entry "narrow_indices" {
    %x = graph.input "x" : f32[n, 3]
    %i = graph.input "i" : i32[n, 2]
    // expected-error @+1 {{needs i64 indices shaped like f32[n, 3] apart from axis 1, not i32[n, 2]}}
    %0 = graph.gather %x, %i axis 1 : f32[n, 3], i32[n, 2] -> f32[n, 2]
  }

  graph.entry "indices_of_another_rank" {
    %x = graph.input "x" : f32[n, 3]
    %i = graph.input "i" : i64[n]
    // expected-error @+1 {{needs i64 indices shaped like f32[n, 3] apart from axis 1, not i64[n]}}
    %0 = graph.gather %x, %i axis 1 : f32[n, 3], i64[n] -> f32[n, 2]
  }

  graph.entry "indices_with_other_rows" {
    %x = graph.input "x" : f32[n, 3]
    %i = graph.input "i" : i64[4, 2]
    // expected-error @+1 {{needs i64 indices shaped like f32[n, 3] apart from axis 1, not i64[4, 2]}}
    %0 = graph.gather %x, %i axis 1 : f32[n, 3], i64[4, 2] -> f32[n, 2]
  }

  graph.entry "gather_with_the_shape_of_its_input" {
    %x = graph.input "x" : f32[n, 3]
    %i = graph.input "i" : i64[n, 2]
    // expected-error @+1 {{gives f32[n, 2], not f32[n, 3]}}
    %0 = graph.gather %x, %i axis 1 : f32[n, 3], i64[n, 2] -> f32[n, 3]
  }

  graph.entry "scatter_with_narrow_indices" {
    %x = graph.input "x" : f32[3]
    %i = graph.input "i" : i32[n]
    %u = graph.input "u" : f32[n]
    // expected-error @+1 {{needs i64 indices shaped like f32[3] apart from axis 0, not i32[n]}}
    %0 = graph.scatter add %x, %i, %u axis 0 : i32[n], f32[n] -> f32[3]
  }

  graph.entry "updates_of_another_shape" {
    %x = graph.input "x" : f32[3]
    %i = graph.input "i" : i64[n]
    %u = graph.input "u" : f32[3]
    // expected-error @+1 {{needs updates of f32[n], not f32[3]}}
    %0 = graph.scatter add %x, %i, %u axis 0 : i64[n], f32[3] -> f32[3]
  }

  graph.entry "updates_of_another_type" {
    %x = graph.input "x" : f32[3]
    %i = graph.input "i" : i64[n]
    %u = graph.input "u" : f64[n]
    // expected-error @+1 {{needs updates of f32[n], not f64[n]}}
    %0 = graph.scatter add %x, %i, %u axis 0 : i64[n], f64[n] -> f32[3]
  }

  graph.entry "scatter_of_bools" {
    %x = graph.input "x" : bool[3]
    %i = graph.input "i" : i64[n]
    %u = graph.input "u" : bool[n]
    // expected-error @+1 {{is not defined for bool[3]}}
    %0 = graph.scatter add %x, %i, %u axis 0 : i64[n], bool[n] -> bool[3]
  }
}

// The shape rules of the ops that work along one axis.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.entry "slice_that_changes_another_axis" {
    %x = graph.input "x" : f32[4, 3]
    // expected-error @+1 {{cannot take f32[2, 2] from f32[4, 3] along axis 0}}
    %0 = graph.slice %x axis 0 start <0> step 1 : f32[4, 3] -> f32[2, 2]
  }

  graph.entry "slice_that_stands_still" {
    %x = graph.input "x" : f32[4]
    // expected-error @+1 {{cannot take steps of 0}}
    %0 = graph.slice %x axis 0 start <0> step 0 : f32[4] -> f32[2]
  }

  graph.entry "slice_at_a_narrow_offset" {
    %x = graph.input "x" : f32[4]
    %o = graph.input "o" : i32[]
    // expected-error @+1 {{needs an offset of i64[], not i32[]}}
    %0 = graph.slice %x axis 0 start <0> plus %o : !graph<i32[]> step 1 : f32[4] -> f32[2]
  }

  graph.entry "update_of_another_width" {
    %x = graph.input "x" : f32[4, 3]
    %u = graph.input "u" : f32[2, 2]
    %o = graph.input "o" : i64[]
    // expected-error @+1 {{cannot put f32[2, 2] into f32[4, 3] along axis 0}}
    %0 = graph.update_slice %x, %u axis 0 at %o : f32[2, 2], i64[] -> f32[4, 3]
  }

  graph.entry "update_at_several_offsets" {
    %x = graph.input "x" : f32[4]
    %o = graph.input "o" : i64[2]
    // expected-error @+1 {{needs an offset of i64[], not i64[2]}}
    %0 = graph.update_slice %x, %x axis 0 at %o : f32[4], i64[2] -> f32[4]
  }

  graph.entry "concatenation_of_two_types" {
    %x = graph.input "x" : f32[4]
    %y = graph.input "y" : f64[4]
    // expected-error @+1 {{cannot join f32[4] and f64[4] along axis 0}}
    %0 = graph.concatenate %x, %y axis 0 : f32[4], f64[4] -> f32[8]
  }

  graph.entry "cumulate_without_that_axis" {
    %x = graph.input "x" : f32[4]
    // expected-error @+1 {{f32[4] has no axis 1}}
    %0 = graph.cumulate %x, %x axis 1 : f32[4]
  }

  graph.entry "sort_of_a_scalar" {
    %x = graph.input "x" : f32[]
    // expected-error @+1 {{f32[] has no axis to sort}}
    %0 = graph.argsort %x : f32[] -> i64[]
  }
}

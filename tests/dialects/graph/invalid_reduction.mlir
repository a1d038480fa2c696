// The shape rules of reductions and contractions.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  graph.entry "descending_axes" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{[1, 0] are not ascending axes of f32[n, 3]}}
    %0 = graph.reduce sum %x axes [1, 0] : f32[n, 3] -> f32[]
  }

  graph.entry "an_axis_twice" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{[0, 0] are not ascending axes of f32[n, 3]}}
    %0 = graph.reduce sum %x axes [0, 0] : f32[n, 3] -> f32[3]
  }

  graph.entry "past_the_last_axis" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{[2] are not ascending axes of f32[n, 3]}}
    %0 = graph.reduce max %x axes [2] : f32[n, 3] -> f32[n, 3]
  }

  graph.entry "product_of_bools" {
    %x = graph.input "x" : bool[n]
    // expected-error @+1 {{is not defined for bool[n]}}
    %0 = graph.reduce prod %x axes [0] : bool[n] -> bool[]
  }

  graph.entry "kept_axis" {
    %x = graph.input "x" : f32[n, 3]
    // expected-error @+1 {{gives f32[n], not f32[n, 1]}}
    %0 = graph.reduce sum %x axes [1] : f32[n, 3] -> f32[n, 1]
  }

  graph.entry "contraction_of_two_types" {
    %a = graph.input "a" : f32[3]
    %b = graph.input "b" : f64[3]
    // expected-error @+1 {{needs numbers of one type, not f32[3] and f64[3]}}
    %0 = graph.contract %a, %b labels [0], [0] -> [] : f32[3], f64[3] -> f32[]
  }

  graph.entry "contraction_of_bools" {
    %a = graph.input "a" : bool[3]
    %b = graph.input "b" : bool[3]
    // expected-error @+1 {{needs numbers of one type, not bool[3] and bool[3]}}
    %0 = graph.contract %a, %b labels [0], [0] -> [] : bool[3], bool[3] -> bool[]
  }

  graph.entry "too_few_labels_on_the_left" {
    %a = graph.input "a" : f32[n, 3]
    %b = graph.input "b" : f32[3]
    // expected-error @+1 {{needs one label for each axis of f32[n, 3] and f32[3]}}
    %0 = graph.contract %a, %b labels [0], [0] -> [] : f32[n, 3], f32[3] -> f32[]
  }

  graph.entry "too_many_labels_on_the_right" {
    %a = graph.input "a" : f32[3]
    %b = graph.input "b" : f32[3]
    // expected-error @+1 {{needs one label for each axis of f32[3] and f32[3]}}
    %0 = graph.contract %a, %b labels [0], [0, 1] -> [1] : f32[3], f32[3] -> f32[3]
  }

  graph.entry "diagonal" {
    %a = graph.input "a" : f32[3, 3]
    %b = graph.input "b" : f32[3]
    // expected-error @+1 {{label 0 must stand once each in two or three lists}}
    %0 = graph.contract %a, %b labels [0, 0], [0] -> [] : f32[3, 3], f32[3] -> f32[]
  }

  graph.entry "label_of_one_operand" {
    %a = graph.input "a" : f32[n, 3]
    %b = graph.input "b" : f32[3]
    // expected-error @+1 {{label 1 must stand once each in two or three lists}}
    %0 = graph.contract %a, %b labels [1, 0], [0] -> [] : f32[n, 3], f32[3] -> f32[]
  }

  graph.entry "label_of_the_result_alone" {
    %a = graph.input "a" : f32[3]
    %b = graph.input "b" : f32[3]
    // expected-error @+1 {{label 5 must stand once each in two or three lists}}
    %0 = graph.contract %a, %b labels [0], [0] -> [5] : f32[3], f32[3] -> f32[3]
  }

  graph.entry "two_extents_for_a_label" {
    %a = graph.input "a" : f32[n, 3]
    %b = graph.input "b" : f32[4, 2]
    // expected-error @+1 {{cannot multiply f32[n, 3] by f32[4, 2]: 3 is not 4}}
    %0 = graph.contract %a, %b labels [0, 2], [2, 1] -> [0, 1] : f32[n, 3], f32[4, 2] -> f32[n, 2]
  }

  graph.entry "transposed_result" {
    %a = graph.input "a" : f32[n, 3]
    %b = graph.input "b" : f32[3, 2]
    // expected-error @+1 {{gives f32[n, 2], not f32[2, n]}}
    %0 = graph.contract %a, %b labels [0, 2], [2, 1] -> [0, 1] : f32[n, 3], f32[3, 2] -> f32[2, n]
  }
}

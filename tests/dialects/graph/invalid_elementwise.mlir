// The shape rules of the elementwise ops and the composites.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  graph.entry "mixed_types" {
    %x = graph.input "x" : f32[n]
    %y = graph.input "y" : f64[n]
    // expected-error @+1 {{needs operands of one type, not f32[n] and f64[n]}}
    %0 = "graph.add"(%x, %y)
        : (!graph<f32[n]>, !graph<f64[n]>) -> !graph<f32[n]>
  }

  graph.entry "mixed_shapes" {
    %x = graph.input "x" : f32[n]
    %y = graph.input "y" : f32[1]
    // expected-error @+1 {{needs operands of one type, not f32[n] and f32[1]}}
    %0 = "graph.mul"(%x, %y)
        : (!graph<f32[n]>, !graph<f32[1]>) -> !graph<f32[n]>
  }

  graph.entry "wrong_result" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{gives f32[n], not f64[n]}}
    %0 = "graph.neg"(%x)
        : (!graph<f32[n]>) -> !graph<f64[n]>
  }

  graph.entry "sum_of_bools" {
    %x = graph.input "x" : bool[n]
    // expected-error @+1 {{is not defined for bool[n]}}
    %0 = graph.add %x, %x : bool[n]
  }

  graph.entry "quotient_of_integers" {
    %x = graph.input "x" : i32[n]
    // expected-error @+1 {{is not defined for i32[n]}}
    %0 = graph.div %x, %x : i32[n]
  }

  graph.entry "bits_of_floats" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{is not defined for f32[n]}}
    %0 = graph.xor %x, %x : f32[n]
  }

  graph.entry "shift_of_bools" {
    %x = graph.input "x" : bool[n]
    // expected-error @+1 {{is not defined for bool[n]}}
    %0 = graph.shift_right %x, %x : bool[n]
  }

  graph.entry "comparison_of_two_types" {
    %x = graph.input "x" : f32[n]
    %y = graph.input "y" : i32[n]
    // expected-error @+1 {{all of {lhs, rhs} have same type}}
    %0 = "graph.compare"(%x, %y) <{kind = 0 : i32}>
        : (!graph<f32[n]>, !graph<i32[n]>) -> !graph<bool[n]>
  }

  graph.entry "comparison_that_gives_numbers" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{gives bool[n], not f32[n]}}
    %0 = graph.compare lt %x, %x : f32[n] -> f32[n]
  }

  graph.entry "choices_of_two_types" {
    %c = graph.input "c" : bool[n]
    %x = graph.input "x" : f32[n]
    %y = graph.input "y" : f64[n]
    // expected-error @+1 {{all of {on_true, on_false, result} have same type}}
    %0 = "graph.select"(%c, %x, %y)
        : (!graph<bool[n]>, !graph<f32[n]>, !graph<f64[n]>) -> !graph<f32[n]>
  }

  graph.entry "condition_of_numbers" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{needs a condition of bool[n], not f32[n]}}
    %0 = graph.select %x, %x, %x : f32[n] -> f32[n]
  }

  graph.entry "condition_of_another_shape" {
    %c = graph.input "c" : bool[]
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{needs a condition of bool[n], not bool[]}}
    %0 = graph.select %c, %x, %x : bool[] -> f32[n]
  }

  graph.entry "cast_to_another_shape" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{gives i8[n], not i8[4]}}
    %0 = graph.cast %x : f32[n] -> i8[4]
  }

  graph.entry "softmax_of_integers" {
    %x = graph.input "x" : i32[n]
    // expected-error @+1 {{is not defined for i32[n]}}
    %0 = graph.softmax %x axis 0 : i32[n]
  }

  graph.entry "softmax_past_the_last_axis" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{f32[n] has no axis 1}}
    %0 = graph.softmax %x axis 1 : f32[n]
  }

  graph.entry "log_softmax_along_a_negative_axis" {
    %x = graph.input "x" : f32[n]
    // expected-error @+1 {{f32[n] has no axis -1}}
    %0 = graph.log_softmax %x axis -1 : f32[n]
  }
}

// The shape rules of convolution and pooling.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.entry "two_types" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f64[6, 4, 3]
    // expected-error @+1 {{needs numbers of one type, not f32[1, 4, 8] and f64[6, 4, 3]}}
    %0 = graph.convolve output from %x, %w groups <1> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f64[6, 4, 3] -> f32[1, 6, 6]
  }

  graph.entry "two_ranks" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4]
    // expected-error @+1 {{needs one rank of 3 to 5, not f32[1, 4, 8], f32[6, 4] and f32[1, 6, 6]}}
    %0 = graph.convolve output from %x, %w groups <1> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 4] -> f32[1, 6, 6]
  }

  graph.entry "stride_of_zero" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{needs a stride of 1 to 65536 for each of 1 axes, not [0]}}
    %0 = graph.convolve output from %x, %w groups <1> strides [0] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[1, 6, 6]
  }

  graph.entry "too_many_dilations" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{needs a dilation of 1 to 65536 for each of 1 axes, not [1, 1]}}
    %0 = graph.convolve output from %x, %w groups <1> strides [1] dilations [1, 1] padding [0]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[1, 6, 6]
  }

  graph.entry "negative_padding" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{needs a padding of 0 to 65536 for each of 1 axes, not [-1]}}
    %0 = graph.convolve output from %x, %w groups <1> strides [1] dilations [1] padding [-1]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[1, 6, 6]
  }

  graph.entry "negative_groups" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{cannot make -1 groups}}
    %0 = graph.convolve output from %x, %w groups <-1> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[1, 6, 6]
  }

  graph.entry "input_channels" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{an input of [1, 4, 8], a weight of [6, 4, 3] and an output of [1, 6, 6] do not fit 2 groups}}
    %0 = graph.convolve output from %x, %w groups <2> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[1, 6, 6]
  }

  graph.entry "output_channels" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{an output of [1, 5, 6] do not fit 1 groups}}
    %0 = graph.convolve output from %x, %w groups <1> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[1, 5, 6]
  }

  graph.entry "uneven_groups" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 1, 3]
    // expected-error @+1 {{a weight of [6, 1, 3] and an output of [1, 6, 6] do not fit 4 groups}}
    %0 = graph.convolve output from %x, %w groups <4> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 1, 3] -> f32[1, 6, 6]
  }

  graph.entry "two_batches" {
    %x = graph.input "x" : f32[1, 4, 8]
    %w = graph.input "w" : f32[6, 4, 3]
    // expected-error @+1 {{an output of [2, 6, 6] do not fit 1 groups}}
    %0 = graph.convolve output from %x, %w groups <1> strides [1] dilations [1] padding [0]
        : f32[1, 4, 8], f32[6, 4, 3] -> f32[2, 6, 6]
  }

  graph.entry "pool_of_bools" {
    %x = graph.input "x" : bool[2, 8]
    // expected-error @+1 {{is not defined for bool[2, 8]}}
    %0 = graph.max_pool %x window [2] strides [2] dilations [1] padding [0]
        : bool[2, 8] -> bool[2, 4]
  }

  graph.entry "pool_of_too_many_axes" {
    %x = graph.input "x" : f32[2, 8]
    // expected-error @+1 {{cannot pool 3 axes of f32[2, 8]}}
    %0 = graph.max_pool %x window [2, 2, 2] strides [2] dilations [1] padding [0]
        : f32[2, 8] -> f32[2, 4]
  }

  graph.entry "empty_window" {
    %x = graph.input "x" : f32[2, 8]
    // expected-error @+1 {{needs a window of 1 to 65536 for each of 1 axes, not [0]}}
    %0 = graph.max_pool %x window [0] strides [2] dilations [1] padding [0]
        : f32[2, 8] -> f32[2, 4]
  }

  graph.entry "pool_that_stands_still" {
    %x = graph.input "x" : f32[2, 8]
    // expected-error @+1 {{needs a stride of 1 to 65536 for each of 1 axes, not [0]}}
    %0 = graph.max_pool %x window [2] strides [0] dilations [1] padding [0]
        : f32[2, 8] -> f32[2, 4]
  }

  graph.entry "pool_that_changes_another_axis" {
    %x = graph.input "x" : f32[2, 8]
    // expected-error @+1 {{cannot pool f32[2, 8] into f32[3, 4]}}
    %0 = graph.max_pool %x window [2] strides [2] dilations [1] padding [0]
        : f32[2, 8] -> f32[3, 4]
  }
}

// What a kernel's body may hold.
// RUN: ingot-opt %s -verify-diagnostics

graph.model "m" version 1 {
  graph.variable state "x" : !graph<f32[4, 3]>

  graph.entry "op_on_tensors" {
    %x = kernel.variable "x" : f32[4, 3]
    kernel.nest map [4] {
      // expected-error @+1 {{cannot stand in a kernel}}
      %0 = graph.size <4> : i64[]
    }
  }

  graph.entry "vector" {
    %x = kernel.variable "x" : f32[4, 3]
    kernel.nest map [4] {
      // expected-error @+1 {{must give a scalar in a kernel}}
      %0 = graph.constant dense<1.0> : tensor<2xf32> -> f32[2]
    }
  }

  graph.entry "too_few_indices" {
    %x = kernel.variable "x" : f32[4, 3]
    kernel.nest map [4] {
      // expected-error @+1 {{needs 2 indices}}
      %0 = kernel.load %x[i0] : f32[4, 3]
    }
  }

  graph.entry "two_indices_as_a_value" {
    %x = kernel.variable "x" : f32[4, 3]
    kernel.nest map [4] {
      // expected-error @+1 {{needs 1 indices}}
      %0 = kernel.index [i0, i0] : i64[]
    }
  }

  graph.entry "unknown_loop" {
    %x = kernel.variable "x" : f32[4, 3]
    kernel.nest map [4] {
      // expected-error @+1 {{uses a loop or an operand that does not exist}}
      %0 = kernel.load %x[i0, i1] : f32[4, 3]
    }
  }

  graph.entry "unknown_operand" {
    %x = kernel.variable "x" : f32[4, 3]
    kernel.nest map [4] {
      // expected-error @+1 {{uses a loop or an operand that does not exist}}
      %0 = kernel.load %x[i0, v0] : f32[4, 3]
    }
  }

  graph.entry "reduction_without_a_serial_loop" {
    %x = kernel.variable "x" : f32[4, 3]
    // expected-error @+1 {{needs a serial loop to reduce over}}
    kernel.nest map [4, 3] {
      %0 = kernel.load %x[i0, i1] : f32[4, 3]
      %1 = kernel.reduce sum %0 : f32[]
    }
  }

  graph.entry "reduction_beside_a_dot" {
    %x = kernel.variable "x" : f32[4, 3]
    // expected-error @+1 {{can hold several ops along its serial loops only if all are kernel.reduce}}
    kernel.nest contraction [4] over [3] {
      %0 = kernel.load %x[i0, i1] : f32[4, 3]
      %1 = kernel.dot %0, %0 : f32[]
      %2 = kernel.reduce max %0 : f32[]
    }
  }

  graph.entry "reduction_beside_an_update" {
    %x = kernel.variable "x" : f32[4, 3]
    // expected-error @+1 {{can hold several ops along its serial loops only if all are kernel.reduce}}
    kernel.nest scatter [4] over [3] {
      %0 = kernel.load %x[i0, i1] : f32[4, 3]
      %1 = graph.constant dense<true> : tensor<i1> -> bool[]
      %2 = kernel.reduce max %0 : f32[]
      kernel.update add %0, %x[i0, 0] if %1 : bool[] : f32[4, 3]
    }
  }

  graph.entry "load_outside_a_kernel" {
    %x = kernel.variable "x" : f32[4, 3]
    // expected-error @+1 {{expects parent op 'kernel.nest'}}
    %0 = kernel.load %x[0, 0] : f32[4, 3]
  }

  graph.entry "copy_between_two_types" {
    %x = kernel.variable "x" : f32[4, 3]
    %y = kernel.temporary : f32[12]
    // expected-error @+1 {{all of {from, to} have same type}}
    "kernel.copy"(%y, %x) : (!kernel<f32[12]>, !kernel<f32[4, 3]>) -> ()
  }
}

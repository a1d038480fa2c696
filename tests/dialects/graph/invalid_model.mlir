// What has to hold for a model as a whole: its names, sizes, variables and checks.
// RUN: ingot-opt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{the graph has format version 2, and this Ingot reads versions up to 1}}
graph.model "m" version 2 {
  graph.dim "n" from 0 to 8
}

// -----

// expected-error @+1 {{the graph has format version 0}}
graph.model "m" version 0 {
  graph.dim "n" from 0 to 8
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{cannot stand outside an entry point}}
  %0 = graph.iota axis 0 : i64[2]
}

// -----

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  // expected-error @+1 {{needs a name of its own, not 'n'}}
  graph.dim "n" from 0 to 8
}

// -----

graph.model "m" version 1 {
  graph.variable state "w" : !graph<f32[2]>
  // expected-error @+1 {{needs a name of its own, not 'w'}}
  graph.variable state "w" : !graph<f32[2]>
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    %x = graph.input "x" : f32[]
  }
  // expected-error @+1 {{needs a name of its own, not 'e'}}
  graph.entry "e" {
    %x = graph.input "x" : f32[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    %x = graph.input "x" : f32[]
    // expected-error @+1 {{needs a name of its own, not 'x'}}
    %y = graph.input "x" : f32[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    %x = graph.input "x" : f32[]
    graph.output "y", %x : f32[]
    // expected-error @+1 {{needs a name of its own, not 'y'}}
    graph.output "y", %x : f32[]
  }
}

// -----

graph.model "m" version 1 {
  graph.variable state "w" : !graph<f32[2]>
  graph.entry "e" {
    %x = graph.input "x" : f32[2]
    graph.write "w", %x : f32[2]
    // expected-error @+1 {{needs a name of its own, not 'w'}}
    graph.write "w", %x : f32[2]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{needs a name of its own, not ''}}
    %x = graph.input "" : f32[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{needs a name of its own}}
    %x = graph.input "a\00b" : f32[]
  }
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{a size's name must be like a C identifier, not '2n'}}
  graph.dim "2n" from 0 to 8
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{a size's name must be like a C identifier, not 'a b'}}
  graph.dim "a b" from 0 to 8
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{the size 'n' needs bounds with 0 <= min <= max <= 17592186044416, not -1..8}}
  graph.dim "n" from -1 to 8
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{the size 'n' needs bounds with 0 <= min <= max <= 17592186044416, not 9..8}}
  graph.dim "n" from 9 to 8
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{the size 'n' needs bounds with 0 <= min <= max <= 17592186044416, not 0..17592186044417}}
  graph.dim "n" from 0 to 17592186044417
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{the size k is not made of this module's named sizes}}
    %x = graph.input "x" : f32[k]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{the size i0 is not made of this module's named sizes}}
    %0 = graph.size <i0> : i64[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{f32[1, 1, 1, 1, 1, 1, 1, 1, 1] has more than 8 axes}}
    %x = graph.input "x" : f32[1, 1, 1, 1, 1, 1, 1, 1, 1]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{the extent -1 of f32[-1] is negative}}
    %x = graph.input "x" : f32[-1]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.entry "e" {
    // expected-error @+1 {{the extent n - 1 of f32[n, n - 1] may be negative}}
    %x = graph.input "x" : f32[n, n - 1]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.entry "e" {
    // expected-error @+1 {{can hold more than the limit of 17592186044416 elements}}
    %x = graph.input "x" : f32[n, 4294967296, 4294967296]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.entry "e" {
    // expected-error @+1 {{entry 'e' cannot learn the size 'n': it must be an axis of some input}}
    %x = graph.input "x" : f32[2*n]
  }
}

// -----

graph.model "m" version 1 {
  graph.variable state "w" : !graph<f32[2]>
  graph.entry "e" {
    // expected-error @+1 {{names no variable of f32[2]}}
    %0 = graph.read "absent" : f32[2]
  }
}

// -----

graph.model "m" version 1 {
  graph.variable state "w" : !graph<f32[2]>
  graph.entry "e" {
    // expected-error @+1 {{names no variable of f32[3]}}
    %0 = graph.read "w" : f32[3]
  }
}

// -----

graph.model "m" version 1 {
  graph.variable state "w" : !graph<f32[2]>
  graph.entry "e" {
    %x = graph.input "x" : f64[2]
    // expected-error @+1 {{names no variable of f64[2]}}
    graph.write "w", %x : f64[2]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  // expected-error @+1 {{needs constant extents within the limits}}
  graph.variable state "w" : !graph<f32[n]>
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{needs an initialiser from a u64[] key to f32[]}}
  graph.variable state "w" : !graph<f32[]> {
    %0 = graph.constant dense<0.0> : tensor<f32> -> f32[]
    graph.yield %0 : f32[]
  }
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{needs an initialiser from a u64[] key to f32[]}}
  graph.variable state "w" : !graph<f32[]> {
  ^bb0(%key: !graph<i32[]>):
    %0 = graph.constant dense<0.0> : tensor<f32> -> f32[]
    graph.yield %0 : f32[]
  }
}

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{needs an initialiser from a u64[] key to f64[]}}
  graph.variable state "w" : !graph<f64[]> {
  ^bb0(%key: !graph<u64[]>):
    %0 = graph.constant dense<0.0> : tensor<f32> -> f32[]
    graph.yield %0 : f32[]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  // expected-error @+1 {{cannot use a named size in its initialiser}}
  graph.variable state "w" : !graph<i64[]> {
  ^bb0(%key: !graph<u64[]>):
    %0 = graph.size <n> : i64[]
    graph.yield %0 : i64[]
  }
}

// -----

graph.model "m" version 1 {
  graph.variable state "w" : !graph<f32[]> {
  ^bb0(%key: !graph<u64[]>):
    // expected-error @+1 {{expects parent op 'graph.entry'}}
    %0 = graph.read "w" : f32[]
    graph.yield %0 : f32[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    %ok = graph.input "ok" : bool[2]
    // expected-error @+1 {{needs a condition of bool[], not bool[2]}}
    graph.check %ok, "no" : bool[2]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    %ok = graph.input "ok" : bool[]
    // expected-error @+1 {{takes at most 4 values, each an i64[]}}
    graph.check %ok, "no" (%ok : bool[]) : bool[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    %ok = graph.input "ok" : bool[]
    %i = graph.input "i" : i64[]
    // expected-error @+1 {{takes at most 4 values, each an i64[]}}
    graph.check %ok, "no" (%i, %i, %i, %i, %i
        : !graph<i64[]>, !graph<i64[]>, !graph<i64[]>, !graph<i64[]>, !graph<i64[]>) : bool[]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{cannot stand inside a model}}
    %0 = builtin.unrealized_conversion_cast to !graph<f32[2]>
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "e" {
    // expected-error @+1 {{cannot stand inside a model}}
    graph.model "inner" version 1 {}
  }
}

// -----

// expected-error @+1 {{the graph has format version 2}}
"graph.model"() <{name = "generic", version = 2}> ({
  graph.dim "n" from 0 to 8
}) : () -> ()

// -----

graph.model "m" version 1 {
  // expected-error @+1 {{axis 0 of f32[48] is no multiple of the 32 elements in a block of q4_0}}
  graph.variable parameter "w" : !graph<f32[48]> stored <q4_0 along 0>
}

// -----

graph.model "m" version 1 {
  graph.variable parameter "w" : !graph<f32[32]> stored <q4_0 along 0>
  graph.entry "main" {
    %x = graph.input "x" : f32[32]
    // expected-error @+1 {{cannot change 'w', which has a storage}}
    graph.write "w", %x : f32[32]
  }
}

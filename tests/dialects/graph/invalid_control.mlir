// RUN: ingot-opt %s -split-input-file -verify-diagnostics

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs a condition of bool[], not f32[3]}}
    graph.cond %x : f32[3] -> () { graph.yield } else { graph.yield }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs a region that yields (f32[3])}}
    %y = graph.cond %go : bool[] -> (f32[3]) {
      graph.yield %x : f32[3]
    } else {
      graph.yield
    }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs results like its operands, of which the first is a bool[]}}
    graph.while() : () -> () { graph.yield }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs a region that takes (bool[]), not ()}}
    %y = graph.while(%go) : (bool[]) -> (bool[]) { graph.yield %go : bool[] }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs 1 results like its first operands}}
    graph.scan(%x) carries 1 length <3> : (f32[3]) -> () { graph.yield }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs 4 rows in f32[3]}}
    graph.scan(%x) carries 0 length <4> : (f32[3]) -> () { graph.yield }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs a length that cannot be negative}}
    graph.scan() carries 0 length <-4> : () -> () { graph.yield }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{needs results like its first operands}}
    %y = graph.custom_vjp(%go) : (bool[]) -> (f32[3]) { graph.yield }
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{cannot end an entry point}}
    graph.yield
  }
}

// -----

graph.model "m" version 1 {
  graph.dim local "length" from 0 to 4
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{bind_size needs a local size, and an i64[]}}
    graph.bind_size "length" to %x : f32[3]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim local "length" from 0 to 4
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{an input cannot have the computed size 'length'}}
    %y = graph.input "y" : f32[length]
  }
}

// -----

graph.model "m" version 1 {
  graph.dim local "length" from 0 to 4
  graph.entry "main" {
    %go = graph.input "go" : bool[]
    %x = graph.input "x" : f32[3]
    %count = graph.input "count" : i64[]
    // expected-error @+1 {{uses the computed size 'length' outside the branch or loop that has it}}
    %early = graph.iota axis 0 : i64[length]
    graph.bind_size "length" to %count : i64[]
  }
}

// RUN: ingot-opt %s -split-input-file -verify-diagnostics | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8
  graph.entry "main" {
    %x = graph.input "x" : f32[n]
    // CHECK: graph.extern "twice"(%0) sizes [n] source "twice.c" : (f32[n]) -> f32[2*n]
    %y = graph.extern "twice"(%x) sizes [n] source "twice.c" : (f32[n]) -> f32[2*n]
  }
}

// -----

graph.model "m" version 1 {
  graph.entry "main" {
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{'a b' is not the name of a C function}}
    %0 = graph.extern "a b"(%x) sizes [] source "" : (f32[3]) -> f32[3]
  }

  graph.entry "many" {
    %x = graph.input "x" : f32[3]
    // expected-error @+1 {{a C function can have 16 parameters, not 17}}
    %0 = graph.extern "f"(%x) sizes [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1] source ""
        : (f32[3]) -> f32[3]
  }
}

// Copies stand for any step here: the plan sees only which buffers a step uses.
// RUN: ingot-opt %s -plan-memory | FileCheck %s

graph.model "m" version 1 {
  graph.dim "n" from 0 to 8

  // CHECK-LABEL: "chain_takes_turns"
  // CHECK-NEXT: kernel.workspace <128*n>
  // CHECK: kernel.temporary at <0>
  // CHECK-NEXT: kernel.temporary at <64*n>
  // CHECK-NEXT: kernel.temporary at <0>
  graph.entry "chain_takes_turns" {
    %x = kernel.input "x" : f32[n, 16]
    %y = kernel.output "y" : f32[n, 16]
    %a = kernel.temporary : f32[n, 16]
    %b = kernel.temporary : f32[n, 16]
    %c = kernel.temporary : f32[n, 16]
    kernel.copy %x to %a : f32[n, 16]
    kernel.copy %a to %b : f32[n, 16]
    kernel.copy %b to %c : f32[n, 16]
    kernel.copy %c to %y : f32[n, 16]
  }

  // Each also starts on a cache line of its own.
  // CHECK-LABEL: "overlapping_lives"
  // CHECK-NEXT: kernel.workspace <192>
  // CHECK: kernel.temporary at <0>
  // CHECK-NEXT: kernel.temporary at <64>
  // CHECK-NEXT: kernel.temporary at <128>
  graph.entry "overlapping_lives" {
    %x = kernel.input "x" : u8[3]
    %y = kernel.output "y" : u8[3]
    %a = kernel.temporary : u8[3]
    %b = kernel.temporary : u8[3]
    %c = kernel.temporary : u8[3]
    kernel.copy %x to %a : u8[3]
    kernel.copy %a to %b : u8[3]
    kernel.copy %b to %c : u8[3]
    kernel.copy %a to %y : u8[3]
  }

  // CHECK-LABEL: "shared_slot_fits_either"
  // CHECK-NEXT: kernel.workspace <max(256, 64*n)>
  // CHECK: kernel.temporary at <0>
  // CHECK-NEXT: kernel.temporary at <0>
  graph.entry "shared_slot_fits_either" {
    %x = kernel.input "x" : f32[n, 16]
    %z = kernel.input "z" : f32[64]
    %a = kernel.temporary : f32[n, 16]
    %b = kernel.temporary : f32[64]
    kernel.copy %x to %a : f32[n, 16]
    kernel.copy %z to %b : f32[64]
  }

  // A context is sized for its largest n, and has to serve the smaller ones too.
  // CHECK-LABEL: "extent_that_falls"
  // CHECK-NEXT: kernel.workspace <512>
  graph.entry "extent_that_falls" {
    %x = kernel.input "x" : f32[8 - n, 16]
    %a = kernel.temporary : f32[8 - n, 16]
    kernel.copy %x to %a : f32[8 - n, 16]
  }

  // CHECK-LABEL: "no_temporaries"
  // CHECK-NEXT: kernel.workspace <0>
  graph.entry "no_temporaries" {
    %x = kernel.input "x" : f32[n]
  }
}

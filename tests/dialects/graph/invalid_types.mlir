// Types and sizes that cannot be read.
// RUN: ingot-opt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{unknown element type 'f8'}}
%0 = graph.iota axis 0 : f8[2]

// -----

// expected-error @+1 {{unknown element type 'float'}}
%0 = graph.iota axis 0 : float[2]

// -----

// expected-error @+1 {{expected integer value}}
%0 = graph.iota axis 0 : i64[?]

// -----

// expected-error @+1 {{expected ','}}
%0 = graph.iota axis 0 : i64[min(2)]

// -----

// expected-error @+1 {{a size needs a name}}
%0 = graph.iota axis 0 : i64[""]

// `cpu.panels` holds the axis that is cut, and the panels' width.
// DEFINE: %{pack} = ingot-opt %s -form-kernels -arrange-loops -pack-weights
// DEFINE: %{check} = FileCheck %s --implicit-check-not=cpu.panels
// RUN: %{pack} -machine=avx2 | %{check} -D'$WIDE=16' -D'$NARROW=8'
// RUN: %{pack} -machine=avx512 | %{check} -D'$WIDE=64' -D'$NARROW=16'
// RUN: %{pack} -machine=neon | %{check} -D'$WIDE=16' -D'$NARROW=4'

graph.model "m" version 1 {
  graph.dim "n" from 0 to 64
  // CHECK: "fixed" : !graph<f32[100, 8]> attributes {cpu.panels = array<i64: 0, [[$WIDE]]>}
  graph.variable parameter "fixed" : !graph<f32[100, 8]>
  graph.variable parameter "written" : !graph<f32[100, 8]>
  graph.variable parameter "on_the_left" : !graph<f32[100, 8]>

  // CHECK-LABEL: "right_operand"
  // CHECK: kernel.variable "fixed" {cpu.panels = array<i64: 0, [[$WIDE]]>}
  graph.entry "right_operand" {
    %x = graph.input "x" : f32[n, 8]
    %w = graph.read "fixed" : f32[100, 8]
    %y = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1]
        : f32[n, 8], f32[100, 8] -> f32[n, 100]
    graph.output "y", %y : f32[n, 100]
  }

  // A variable has one layout, whichever axis a later product would have chosen.
  // CHECK-LABEL: "second_product"
  // CHECK: kernel.variable "fixed" {cpu.panels = array<i64: 0, [[$WIDE]]>}
  graph.entry "second_product" {
    %x = graph.input "x" : f32[n, 100]
    %w = graph.read "fixed" : f32[100, 8]
    %y = graph.contract %x, %w labels [0, 2], [2, 1] -> [0, 1]
        : f32[n, 100], f32[100, 8] -> f32[n, 8]
    graph.output "y", %y : f32[n, 8]
  }

  // CHECK-LABEL: "literal_with_few_columns"
  // CHECK: kernel.constant {{.*}} {cpu.panels = array<i64: 1, [[$NARROW]]>}
  graph.entry "literal_with_few_columns" {
    %x = graph.input "x" : f32[n, 2]
    %c = graph.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32> -> f32[2, 2]
    %y = graph.contract %x, %c labels [0, 2], [2, 1] -> [0, 1] : f32[n, 2], f32[2, 2] -> f32[n, 2]
    graph.output "y", %y : f32[n, 2]
  }

  // CHECK-LABEL: "variable_that_another_entry_writes"
  // CHECK: kernel.nest contraction
  graph.entry "variable_that_another_entry_writes" {
    %x = graph.input "x" : f32[n, 8]
    %w = graph.read "written" : f32[100, 8]
    %y = graph.contract %x, %w labels [0, 2], [1, 2] -> [0, 1]
        : f32[n, 8], f32[100, 8] -> f32[n, 100]
    graph.output "y", %y : f32[n, 100]
  }

  graph.entry "writer" {
    %x = graph.input "x" : f32[100, 8]
    graph.write "written", %x : f32[100, 8]
  }

  // CHECK-LABEL: "left_operand_and_input"
  // CHECK: kernel.nest contraction
  graph.entry "left_operand_and_input" {
    %x = graph.input "x" : f32[8, n]
    %w = graph.read "on_the_left" : f32[100, 8]
    %y = graph.contract %w, %x labels [0, 2], [2, 1] -> [0, 1]
        : f32[100, 8], f32[8, n] -> f32[100, n]
    graph.output "y", %y : f32[100, n]
  }
}

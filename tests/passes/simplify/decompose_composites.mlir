// RUN: ingot-opt %s -decompose-composites | FileCheck %s

graph.model "m" version 1 {
  // CHECK-LABEL: "softmax"
  // CHECK: %[[X:.*]] = graph.input
  // CHECK: %[[MAX:.*]] = graph.reduce max %[[X]] axes [0]
  // CHECK: %[[SPREAD:.*]] = graph.broadcast %[[MAX]] axes [1]
  // CHECK: %[[SHIFTED:.*]] = graph.sub %[[X]], %[[SPREAD]]
  // CHECK: %[[E:.*]] = graph.exp %[[SHIFTED]]
  // CHECK: graph.reduce sum %[[E]] axes [0]
  // CHECK: %[[Y:.*]] = graph.mul %[[E]]
  // CHECK-NEXT: graph.output "y", %[[Y]]
  graph.entry "softmax" {
    %x = graph.input "x" : f32[2, 3]
    %y = graph.softmax %x axis 0 : f32[2, 3]
    graph.output "y", %y : f32[2, 3]
  }

  // The logarithm is of the sum, and never of a probability, which may have underflowed.
  // CHECK-LABEL: "log_softmax"
  // CHECK: %[[SHIFTED:.*]] = graph.sub
  // CHECK: %[[SUM:.*]] = graph.reduce sum
  // CHECK: graph.log %[[SUM]] : f32[2]
  // CHECK: %[[Y:.*]] = graph.sub %[[SHIFTED]]
  // CHECK-NEXT: graph.output "y", %[[Y]]
  graph.entry "log_softmax" {
    %x = graph.input "x" : f32[2, 3]
    %y = graph.log_softmax %x axis 1 : f32[2, 3]
    graph.output "y", %y : f32[2, 3]
  }

  // CHECK-LABEL: "stop_gradient_beside_a_primitive"
  // CHECK-NEXT: %[[X:.*]] = graph.input
  // CHECK-NEXT: graph.tanh %[[X]]
  graph.entry "stop_gradient_beside_a_primitive" {
    %x = graph.input "x" : f32[2]
    %same = graph.stop_gradient %x : f32[2]
    %y = graph.tanh %same : f32[2]
    graph.output "y", %y : f32[2]
  }
}

def Graph_ContractOp : Graph_ValueOp<"contract", [Pure, Derivative, Batches]> {
  let summary = "A sum of products, as in einsum";
  let description = [{
    Each axis of the operands and of the result has a label, and axes with one label have one
    extent. A label stands at most once in each list, and in at least two of the three. Those that
    the result lacks are summed over. A matrix product is `[0, 2], [2, 1] -> [0, 1]`.
  }];
  let arguments = (ins Graph_Tensor:$lhs, Graph_Tensor:$rhs, DenseI64ArrayAttr:$lhs_labels,
                       DenseI64ArrayAttr:$rhs_labels, DenseI64ArrayAttr:$result_labels);
  let assemblyFormat = [{
    $lhs `,` $rhs `labels` $lhs_labels `,` $rhs_labels `->` $result_labels attr-dict
    `:` type($lhs) `,` type($rhs) `->` type($result)
  }];
  let extraClassDeclaration = [{
    /// The labels that are summed over, in the order of the left operand's axes.
    ::llvm::SmallVector<int64_t> summed_labels();
    Size extent(int64_t label);
  }];
}

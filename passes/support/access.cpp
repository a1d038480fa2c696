#include "passes/support/access.h"

namespace ingot {

llvm::StringMap<int64_t> size_positions(graph::ModelOp model) {
  llvm::StringMap<int64_t> positions;
  for (bool local : {false, true})
    for (graph::DimOp dim : model.getOps<graph::DimOp>())
      if (dim.getLocal() == local)
        positions.try_emplace(dim.getName(), positions.size());
  return positions;
}

void regroup_loops(kernel::NestOp nest, llvm::ArrayRef<LoopGroup> parallel,
                   llvm::ArrayRef<LoopGroup> serial) {
  Sizes before = nest.extents(), extents, replacements(before.size());
  for (const LoopGroup& group : llvm::concat<const LoopGroup>(parallel, serial)) {
    Sizes shape = llvm::map_to_vector<4>(group, [&](unsigned loop) { return before[loop]; });
    for (auto [loop, index] :
         llvm::zip(group, kernel::unflatten(Size::loop(extents.size()), shape)))
      replacements[loop] = index;
    extents.push_back(product(shape));
  }
  for (mlir::Operation& op : *nest.getBody())
    if (llvm::ArrayRef<Size> indices = kernel::indices_of(&op); !indices.empty())
      kernel::set_indices(&op, llvm::map_to_vector(indices, [&](const Size& index) {
        return kernel::simplify(kernel::replace_loops(index, replacements), extents);
      }));
  nest.setParallel(llvm::ArrayRef(extents).take_front(parallel.size()));
  nest.setSerial(llvm::ArrayRef(extents).drop_front(parallel.size()));
}

} // namespace ingot

#include "frontend/dsl/body.h"

#include <ingot/c_function.h>

#include <filesystem>

namespace ingot {

Tensor CFunction::operator()(const Tensors& inputs, DType dtype, const Shape& shape,
                             const std::vector<Dim>& sizes, Location location) const {
  namespace fs = std::filesystem;
  detail::Call call(name, location);
  std::string file;
  if (!source.empty()) {
    file = fs::absolute(fs::path(location.file).parent_path() / source).lexically_normal();
    if (std::error_code ignored; !fs::is_regular_file(file, ignored))
      call.fail("there is no file {}", file);
  }
  auto operands = llvm::to_vector_of<mlir::Value>(call.values(inputs));
  return call.result(call.b.create<graph::ExternOp>(call.type(dtype, shape), name, operands,
                                                    detail::Access::sizes(sizes), file, nullptr));
}

} // namespace ingot

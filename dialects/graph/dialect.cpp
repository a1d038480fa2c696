#include "dialects/graph/builder.h"
#include "dialects/graph/graph.h"

using namespace mlir;

// A newer graph is refused here, before the parser can trip over an op that it does not know.
static ParseResult parseVersion(OpAsmParser& parser, IntegerAttr& version) {
  SMLoc start = parser.getCurrentLocation();
  int64_t number = 0;
  if (parser.parseInteger(number))
    return failure();
  if (std::optional<std::string> mistake = ingot::graph::find_version_mistake(number))
    return emitError(parser.getEncodedSourceLoc(start), *mistake);
  version = parser.getBuilder().getI64IntegerAttr(number);
  return success();
}

static void printVersion(OpAsmPrinter& printer, Operation*, IntegerAttr version) {
  printer << version.getInt();
}

#include "dialects/graph/dialect.cpp.inc"
#include "dialects/graph/interfaces.cpp.inc"
// MLIR would put the dialect's name in front of each type in a list.
static ParseResult parse_types(OpAsmParser& parser, SmallVectorImpl<Type>& types,
                               AsmParser::Delimiter delimiter) {
  return parser.parseCommaSeparatedList(delimiter, [&] {
    ingot::graph::TensorType type;
    ParseResult result = parser.parseCustomTypeWithFallback(type);
    types.push_back(type);
    return result;
  });
}

static ParseResult parseTypes(OpAsmParser& parser, SmallVectorImpl<Type>& types) {
  return parse_types(parser, types, AsmParser::Delimiter::None);
}

static ParseResult parseTypeList(OpAsmParser& parser, SmallVectorImpl<Type>& types) {
  return parse_types(parser, types, AsmParser::Delimiter::Paren);
}

static void printTypes(OpAsmPrinter& printer, Operation*, TypeRange types) {
  llvm::interleaveComma(types, printer,
                        [&](Type type) { cast<ingot::graph::TensorType>(type).print(printer); });
}

static void printTypeList(OpAsmPrinter& printer, Operation* op, TypeRange types) {
  printer << '(';
  printTypes(printer, op, types);
  printer << ')';
}

#define GET_OP_CLASSES
#include "dialects/graph/ops.cpp.inc"

namespace ingot::graph {

void GraphDialect::initialize() {
  register_types();
  addOperations<
#define GET_OP_LIST
#include "dialects/graph/ops.cpp.inc"
      >();
}

LogicalResult verify_shape_rule(Operation* op) {
  Inferred inferred = cast<ShapeRule>(op).infer();
  if (!inferred.type)
    return op->emitOpError(inferred.reason);
  TensorType declared = type_of(op->getResult(0));
  if (inferred.type != declared)
    return op->emitOpError("gives ") << inferred.type.str() << ", not " << declared.str();
  return success();
}

Inferred infer_along_axis(Operation* op, bool (*accepts)(DType), int64_t axis) {
  Inferred inferred = infer_uniform(op, accepts);
  if (inferred.type && !are_ascending_axes(axis, inferred.type.rank()))
    return Inferred::mistake("{} has no axis {}", inferred.type, axis);
  return inferred;
}

bool differ_only_along(TensorType a, TensorType b, int64_t axis) {
  Axes others = other_axes(axis, a.rank());
  return a.getDtype() == b.getDtype() && a.rank() == b.rank() &&
         are_ascending_axes(axis, a.rank()) &&
         pick(a.getShape(), others) == pick(b.getShape(), others);
}

bool are_ascending_axes(ArrayRef<int64_t> axes, int64_t rank) {
  return axes.empty() || (axes.front() >= 0 && axes.back() < rank &&
                          std::ranges::adjacent_find(axes, std::greater_equal()) == axes.end());
}

Axes inverse_permutation(ArrayRef<int64_t> axes) {
  Axes inverse(axes.size());
  for (auto [position, axis] : llvm::enumerate(axes))
    inverse[axis] = static_cast<int64_t>(position);
  return inverse;
}

Axes other_axes(ArrayRef<int64_t> axes, int64_t rank) {
  Axes others;
  for (int64_t axis = 0; axis < rank; ++axis)
    if (!llvm::is_contained(axes, axis))
      others.push_back(axis);
  return others;
}

} // namespace ingot::graph

#include "dialects/graph/types.h"

#include "dialects/size/syntax.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/DialectImplementation.h>

using namespace mlir;

#include "dialects/graph/enums.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/graph/types.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/graph/attributes.cpp.inc"

namespace ingot::graph {
namespace {

struct DTypeFacts {
  DType dtype;
  llvm::StringLiteral name;
  unsigned bits;
};

constexpr DTypeFacts dtypes[] = {
    {boolean, "bool", 1}, {i8, "i8", 8},    {i16, "i16", 16}, {i32, "i32", 32}, {i64, "i64", 64},
    {u8, "u8", 8},        {u16, "u16", 16}, {u32, "u32", 32}, {u64, "u64", 64}, {f16, "f16", 16},
    {bf16, "bf16", 16},   {f32, "f32", 32}, {f64, "f64", 64}};

const DTypeFacts& facts(DType dtype) {
  static constexpr DTypeFacts unknown{boolean, "unknown", 0};
  const auto* found = llvm::find_if(dtypes, [&](const DTypeFacts& f) { return f.dtype == dtype; });
  return found == std::end(dtypes) ? unknown : *found;
}

FloatType float_type(MLIRContext* context, DType dtype) {
  Builder types(context);
  if (is_half(dtype))
    return dtype == f16 ? types.getF16Type() : types.getBF16Type();
  return dtype == f32 ? types.getF32Type() : types.getF64Type();
}

} // namespace

const llvm::fltSemantics& float_semantics(DType dtype) {
  if (is_half(dtype))
    return dtype == f16 ? APFloat::IEEEhalf() : APFloat::BFloat();
  return dtype == f32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

StringRef dtype_name(DType dtype) { return facts(dtype).name; }

unsigned bit_width(DType dtype) { return facts(dtype).bits; }

Type literal_type(MLIRContext* context, DType dtype) {
  if (is_float(dtype))
    return float_type(context, dtype);
  if (dtype == boolean)
    return IntegerType::get(context, 1);
  return IntegerType::get(context, bit_width(dtype),
                          is_signed(dtype) ? IntegerType::Signed : IntegerType::Unsigned);
}

DenseElementsAttr make_literal(TensorType type, ArrayRef<char> bytes) {
  auto shape = llvm::map_to_vector(type.getShape(), [](const Size& s) { return s.constant(); });
  auto builtin = RankedTensorType::get(shape, literal_type(type.getContext(), type.getDtype()));
  if (type.getDtype() != boolean)
    return DenseElementsAttr::getFromRawBuffer(builtin, bytes);
  auto flags = llvm::map_to_vector(bytes, [](char byte) { return byte != 0; });
  return DenseElementsAttr::get(builtin, ArrayRef<bool>(flags));
}

std::vector<char> literal_bytes(DenseElementsAttr literal) {
  std::vector<char> bytes;
  if (literal.getElementType().isInteger(1)) {
    llvm::append_range(bytes, literal.getValues<bool>());
    return bytes;
  }
  for (int64_t copies = literal.isSplat() ? literal.size() : 1; copies > 0; --copies)
    llvm::append_range(bytes, literal.getRawData());
  return bytes;
}

bool TensorType::is_static() const {
  return llvm::all_of(getShape(), [](const Size& size) { return size.is_constant(); });
}

TensorType TensorType::with(DType dtype) const {
  return get(getContext(), dtype, Sizes(getShape()));
}

TensorType TensorType::with(ArrayRef<Size> shape) const {
  return get(getContext(), getDtype(), Sizes(shape));
}

std::string TensorType::str() const { return dtype_name(getDtype()).str() + to_string(getShape()); }

void TensorType::print(AsmPrinter& printer) const { printer << str(); }

Type TensorType::parse(AsmParser& parser) {
  SMLoc start = parser.getCurrentLocation();
  StringRef name;
  Sizes shape;
  if (parser.parseKeyword(&name) || parse_sizes(parser, shape))
    return {};
  const auto* found = llvm::find_if(dtypes, [&](const DTypeFacts& f) { return f.name == name; });
  if (found == std::end(dtypes)) {
    parser.emitError(start, "unknown element type '") << name << "'";
    return {};
  }
  return get(parser.getContext(), found->dtype, shape);
}

void SizeAttr::print(AsmPrinter& printer) const { printer << '<' << getValue().str() << '>'; }

Attribute SizeAttr::parse(AsmParser& parser, Type) {
  Size size;
  if (parser.parseLess() || parse_size(parser, size) || parser.parseGreater())
    return {};
  return get(parser.getContext(), size);
}

void SizesAttr::print(AsmPrinter& printer) const { printer << to_string(getValue()); }

Attribute SizesAttr::parse(AsmParser& parser, Type) {
  Sizes sizes;
  return parse_sizes(parser, sizes) ? Attribute() : get(parser.getContext(), sizes);
}

Type GraphDialect::parseType(DialectAsmParser& parser) const { return TensorType::parse(parser); }

void GraphDialect::printType(Type type, DialectAsmPrinter& printer) const {
  cast<TensorType>(type).print(printer);
}

void GraphDialect::register_types() {
  addTypes<TensorType>();
  addAttributes<SizeAttr, SizesAttr, StorageAttr>();
}

} // namespace ingot::graph

// What holds for a model as a whole: names, the types of variables, and the limits on sizes.
#include "dialects/graph/storage.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

using namespace mlir;

namespace ingot::graph {
namespace {

/// The size that an op holds apart from its types, or null.
SizeAttr own_size(Operation* op) {
  if (auto slice = dyn_cast<SliceOp>(op))
    return slice.getStartAttr();
  if (auto scan = dyn_cast<ScanOp>(op))
    return scan.getLengthAttr();
  if (auto convolve = dyn_cast<ConvolveOp>(op))
    return convolve.getGroupsAttr();
  auto size = dyn_cast<SizeOp>(op);
  return size ? size.getValueAttr() : SizeAttr();
}

/// Calls `visit` for that, and for each size in the op's result types.
void for_each_size(Operation* op, function_ref<void(const Size&)> visit) {
  for (Type type : op->getResultTypes())
    if (auto tensor = dyn_cast<TensorType>(type))
      llvm::for_each(tensor.getShape(), visit);
  if (SizeAttr own = own_size(op))
    visit(own.getValue());
  if (auto call = dyn_cast<ExternOp>(op))
    llvm::for_each(call.getSizes(), visit);
}

using Mistake = std::optional<std::pair<Location, std::string>>;

/// Follows the sizes that have a value through an entry point.
class SizeScopes {
public:
  SizeScopes(EntryOp entry, const Bounds& bounds) : entry_(entry), bounds_(bounds) {
    entry.walk([&](BindSizeOp bind) { local_.insert(bind.getName()); });
    for (InputOp input : entry.getOps<InputOp>())
      for (const Size& size : input.getType().getShape())
        if (const Atom* atom = size.as_atom())
          bound_.insert(atom->name);
  }

  Mistake find_mistake(Block& block) {
    size_t outside = bound_.size();
    for (Operation& op : block) {
      if (Mistake mistake = find_mistake(&op))
        return mistake;
      if (auto bind = dyn_cast<BindSizeOp>(op))
        bound_.insert(bind.getName());
    }
    while (bound_.size() > outside)
      bound_.pop_back();
    return std::nullopt;
  }

private:
  Mistake find_mistake(Operation* op) {
    Mistake mistake;
    auto check = [&](const Size& size) {
      size.for_each_leaf([&](const Atom& atom) {
        if (bounds_.is_per_context(atom.name))
          return;
        const char* format = nullptr;
        if (!local_.contains(atom.name))
          format = bound_.contains(atom.name) ? nullptr
                                              : "entry '{}' cannot learn the size '{}': it must be "
                                                "an axis of some input, by itself";
        else if (isa<InputOp, OutputOp>(op))
          format = "the caller of '{}' must know this shape beforehand, so it cannot use the "
                   "computed size '{}'";
        else if (!bound_.contains(atom.name))
          format = "entry '{}' uses the computed size '{}' outside the branch or loop that has it";
        if (format && !mistake)
          mistake = {op->getLoc(), llvm::formatv(format, entry_.getName(), atom.name)};
      });
    };
    for_each_size(op, check);
    if (auto output = dyn_cast<OutputOp>(op))
      llvm::for_each(output.getValue().getType().getShape(), check);
    for (Region& region : op->getRegions())
      if (!mistake && !region.empty())
        mistake = find_mistake(region.front());
    return mistake;
  }

  EntryOp entry_;
  const Bounds& bounds_;
  llvm::StringSet<> local_;
  SetVector<StringRef> bound_;
};

std::optional<std::string> find_size_use_mistake(Operation* op, const Bounds& bounds) {
  if (auto bind = dyn_cast<BindSizeOp>(op))
    if (!bounds.is_local(bind.getName()) ||
        bind.getValue().getType() != scalar_type(op->getContext(), i64))
      return "bind_size needs a local size, and an i64[]";
  if (auto variable = dyn_cast<VariableOp>(op);
      is_collective(op) || (variable && variable.getSharded()))
    if (!bounds.is_per_context(rank_count_name))
      return llvm::formatv("{} needs the size '{}'", op->getName().stripDialect(), rank_count_name);
  if (auto scan = dyn_cast<ScanOp>(op))
    if (!find_size_mistake(scan.getLength(), bounds) && bounds.range(scan.getLength()).min < 0)
      return "scan needs a length that cannot be negative";
  if (auto input = dyn_cast<InputOp>(op))
    for (const Size& size : input.getType().getShape())
      if (const Atom* atom = size.as_atom(); atom && bounds.is_local(atom->name))
        return "an input cannot have the computed size '" + atom->name + "'";
  return std::nullopt;
}

template <typename Op>
LogicalResult verify_distinct_names(Block& block) {
  llvm::StringSet<> names;
  for (Op op : block.getOps<Op>())
    if (op.getName().empty() || op.getName().contains('\0') || !names.insert(op.getName()).second)
      return op.emitOpError("needs a name of its own, not '") << op.getName() << "'";
  return success();
}

LogicalResult verify_entry(EntryOp entry, const Bounds& bounds,
                           const llvm::StringMap<TensorType>& variables) {
  Block& body = *entry.getBody();
  if (failed(verify_distinct_names<InputOp>(body)) ||
      failed(verify_distinct_names<OutputOp>(body)) || failed(verify_distinct_names<WriteOp>(body)))
    return failure();
  auto declared = [&](auto op, Value value) -> LogicalResult {
    if (variables.lookup(op.getName()) == value.getType())
      return success();
    return op.emitOpError("names no variable of ") << type_of(value).str();
  };
  for (ReadOp read : body.getOps<ReadOp>())
    if (failed(declared(read, read.getResult())))
      return failure();
  for (WriteOp write : body.getOps<WriteOp>())
    if (failed(declared(write, write.getValue())))
      return failure();
  if (auto unbound = find_unbound_size(entry, bounds))
    return emitError(unbound->first, unbound->second);
  return success();
}

} // namespace

std::optional<std::string> find_size_mistake(const Size& size, const Bounds& bounds) {
  std::optional<std::string> mistake;
  size.for_each_leaf([&](const Atom& atom) {
    if (atom.kind != Atom::Kind::symbol || !bounds.knows(atom.name))
      mistake = llvm::formatv("the size {} is not made of this module's named sizes", size);
  });
  return mistake;
}

std::optional<std::string> find_type_mistake(TensorType type, const Bounds& bounds) {
  if (!is_known(type.getDtype()))
    return llvm::formatv("{} is no element type", static_cast<int>(type.getDtype()));
  if (type.rank() > max_rank)
    return llvm::formatv("{} has more than {} axes", type, max_rank);
  int64_t elements = 1;
  for (const Size& size : type.getShape()) {
    if (std::optional<std::string> mistake = find_size_mistake(size, bounds))
      return mistake;
    Interval range = bounds.range(size);
    if (range.min < 0)
      return llvm::formatv("the extent {} of {} {} negative", size, type,
                           range.max < 0 ? "is" : "may be");
    elements = saturating_mul(elements, std::max<int64_t>(range.max, 1));
  }
  if (elements > max_elements)
    return llvm::formatv("{} can hold more than the limit of {} elements", type, max_elements);
  return std::nullopt;
}

std::optional<std::string> find_cache_mistake(TensorType type, const Bounds& bounds) {
  std::optional<std::string> mistake = find_type_mistake(type, bounds);
  for (const Size& size : type.getShape())
    size.for_each_leaf([&](const Atom& atom) {
      if (!mistake && !bounds.is_per_context(atom.name))
        mistake =
            llvm::formatv("{} outlives a call, so '{}' must be a size that is fixed per context",
                          type, atom.name);
    });
  return mistake;
}

std::optional<std::string> find_version_mistake(int64_t version) {
  if (version < 1 || version > format_version)
    return llvm::formatv("the graph has format version {}, and this Ingot reads versions up to {}",
                         version, format_version);
  return std::nullopt;
}

std::optional<std::string> find_dim_mistake(StringRef name, Interval bounds) {
  if (name.empty() || llvm::isDigit(name.front()) ||
      !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return llvm::formatv("a size's name must be like a C identifier, not '{}'", name);
  if (bounds.min < 0 || bounds.min > bounds.max || bounds.max > max_elements)
    return llvm::formatv("the size '{}' needs bounds with 0 <= min <= max <= {}, not {}..{}", name,
                         max_elements, bounds.min, bounds.max);
  return std::nullopt;
}

llvm::MapVector<StringRef, Operation*> used_symbols(Operation* owner) {
  llvm::MapVector<StringRef, Operation*> symbols;
  owner->walk([&](Operation* op) {
    for_each_size(op, [&](const Size& size) {
      size.for_each_leaf([&](const Atom& atom) { symbols.insert({atom.name, op}); });
    });
  });
  return symbols;
}

Mistake find_unbound_size(EntryOp entry, const Bounds& bounds) {
  return SizeScopes(entry, bounds).find_mistake(*entry.getBody());
}

Bounds ModelOp::bounds() {
  Bounds bounds;
  for (DimOp dim : getOps<DimOp>())
    bounds.declare(dim.getName(), {dim.getMin(), dim.getMax()},
                   dim.getLocal()        ? Binding::local
                   : dim.getPerContext() ? Binding::context
                                         : Binding::input);
  return bounds;
}

LogicalResult ModelOp::verifyRegions() {
  if (std::optional<std::string> mistake = find_version_mistake(getVersion()))
    return emitError(*mistake);
  Block& body = *getBody();
  for (Operation& op : body)
    if (!isa<DimOp, VariableOp, CacheOp, EntryOp>(op))
      return op.emitOpError("cannot stand outside an entry point");
  if (failed(verify_distinct_names<DimOp>(body)) ||
      failed(verify_distinct_names<VariableOp>(body)) ||
      failed(verify_distinct_names<EntryOp>(body)))
    return failure();

  Bounds sizes = bounds();
  DenseSet<Type> checked;
  WalkResult walked = walk([&](Operation* op) -> WalkResult {
    // The parser always knows MLIR's builtin ops, though no pass does.
    if (op != *this && (isa<ModelOp>(op) || op->getName().getDialectNamespace() == "builtin"))
      return op->emitOpError("cannot stand inside a model");
    if (isa<YieldOp>(op) && isa<EntryOp>(op->getParentOp()))
      return op->emitOpError("cannot end an entry point");
    std::optional<std::string> mistake = find_size_use_mistake(op, sizes);
    if (SizeAttr own = own_size(op); own && !mistake)
      mistake = find_size_mistake(own.getValue(), sizes);
    for (Type type : op->getResultTypes())
      if (auto tensor = dyn_cast<TensorType>(type);
          tensor && !mistake && checked.insert(type).second)
        mistake = find_type_mistake(tensor, sizes);
    return mistake ? op->emitError(*mistake) : WalkResult::advance();
  });
  if (walked.wasInterrupted())
    return failure();

  llvm::StringMap<StorageAttr> stored = stored_variables(*this);
  for (EntryOp entry : getOps<EntryOp>())
    for (WriteOp write : entry.getOps<WriteOp>())
      if (stored.contains(write.getName()))
        return write.emitOpError("cannot change '") << write.getName() << "', which has a storage";

  llvm::StringMap<TensorType> variables;
  for (VariableOp variable : getOps<VariableOp>())
    variables[variable.getName()] = variable.value_type();
  for (CacheOp cache : getOps<CacheOp>()) {
    if (std::optional<std::string> mistake = find_cache_mistake(cache.getType(), sizes))
      return cache.emitError(*mistake);
    if (!variables.try_emplace(cache.getName(), cache.getType()).second)
      return cache.emitOpError("needs a name of its own, not '") << cache.getName() << "'";
  }
  return success(llvm::all_of(getOps<EntryOp>(), [&](EntryOp entry) {
    return succeeded(verify_entry(entry, sizes, variables));
  }));
}

LogicalResult DimOp::verify() {
  if (getLocal() && getPerContext())
    return emitOpError("cannot be both local and per_context");
  bool counts = getName() == rank_count_name;
  if (is_of_group() && (getMin() != counts || getMax() != max_ranks - !counts))
    return emitOpError("cannot have other bounds than those of a group's ranks");
  std::optional<std::string> mistake = find_dim_mistake(getName(), {getMin(), getMax()});
  return mistake ? emitError(*mistake) : success();
}

LogicalResult VariableOp::verifyRegions() {
  if (std::optional<std::string> mistake = find_type_mistake(getType(), Bounds()))
    return emitOpError("needs constant extents within the limits: ") << *mistake;
  if (auto mistake = getStorage() ? find_storage_mistake(getType(), *getStorage()) : std::nullopt)
    return emitOpError("cannot be stored so: ") << *mistake;
  if (getStorage() && getSharded())
    return emitOpError("cannot both have a storage and be sharded");
  if (getInitializer().empty())
    return success();
  Block& body = getInitializer().front();
  auto yield = dyn_cast<YieldOp>(body.back());
  if (body.getNumArguments() != 1 ||
      body.getArgument(0).getType() != scalar_type(getContext(), u64) || !yield ||
      !llvm::equal(yield.getValues().getTypes(), ArrayRef<Type>(getType())))
    return emitOpError("needs an initialiser from a u64[] key to ") << getType().str();
  if (!used_symbols(*this).empty())
    return emitOpError("cannot use a named size in its initialiser");
  return success();
}

LogicalResult CheckOp::verify() {
  if (getCondition().getType() != scalar_type(getContext(), boolean))
    return emitOpError("needs a condition of bool[], not ") << getCondition().getType().str();
  if (getValues().size() > max_check_values || llvm::any_of(getValues(), [&](Value v) {
        return v.getType() != scalar_type(getContext(), i64);
      }))
    return emitOpError("takes at most ") << max_check_values << " values, each an i64[]";
  return success();
}

} // namespace ingot::graph

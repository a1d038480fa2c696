#include "dialects/graph/storage.h"

#include "frontend/dsl/body.h"

namespace ingot {
namespace {

static_assert(static_cast<unsigned>(Storage::iq4_nl) == graph::getMaxEnumValForFormat());

graph::Format format_of(Storage storage) {
  if (std::optional<graph::Format> format = graph::symbolizeFormat(static_cast<unsigned>(storage)))
    return *format;
  throw Error(std::to_string(static_cast<int>(storage)) + " is no format of storage");
}

} // namespace

std::string to_string(Storage storage) { return graph::stringifyFormat(format_of(storage)).str(); }

int block_elements(Storage storage) {
  const graph::BlockFormat* format = graph::block_format(format_of(storage));
  return format ? format->elements : 1;
}

int block_bytes(Storage storage) {
  const graph::BlockFormat* format = graph::block_format(format_of(storage));
  return format ? format->bytes : 2;
}

void Variable::store_as(Storage storage, int axis, Location location) const {
  CallSite site("store_as", location);
  detail::ModuleState::Declared& declared = module_->variables[index_];
  if (!declared.declaration)
    site.fail("'" + name() + "' is a cache, which keeps its own type");
  if (declared.is_assigned || is_sharded())
    site.fail("'" + name() + "' is " + (is_sharded() ? "sharded" : "assigned") +
              ", so it cannot be stored as " + to_string(storage));
  auto attribute = graph::StorageAttr::get(&module_->context, format_of(storage),
                                           axis < 0 ? axis + declared.type.rank() : axis);
  if (std::optional<std::string> mistake = graph::find_storage_mistake(declared.type, attribute))
    site.fail("'" + name() + "': " + *mistake);
  declared.declaration.setStorageAttr(attribute);
}

std::optional<Storage> Variable::storage() const {
  graph::VariableOp declaration = module_->variables[index_].declaration;
  if (!declaration || !declaration.getStorage())
    return std::nullopt;
  return static_cast<Storage>(declaration.getStorageAttr().getFormat());
}

} // namespace ingot

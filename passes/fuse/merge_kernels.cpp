#include "dialects/kernel/indices.h"
#include "passes/passes.h"
#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// A larger body gains little, since its memory traffic is already small beside its arithmetic.
constexpr size_t max_body_ops = 256;
/// OpenCL promises a kernel only 1,024 bytes of arguments, of which a buffer takes 16.
constexpr size_t max_buffers = 48;
/// A single row longer than this is worth spreading over threads, which takes a kernel a pass.
constexpr int64_t max_lone_row = 1 << 16;

LoopSet parallel_loops(NestOp nest) { return first_loops(nest.getParallel().size()); }
LoopSet serial_loops(NestOp nest) {
  return first_loops(nest.extents().size()) & ~parallel_loops(nest);
}

SmallVector<unsigned> members(LoopSet loops) {
  SmallVector<unsigned> found;
  for (; loops != 0; loops &= loops - 1)
    found.push_back(llvm::countr_zero(loops));
  return found;
}

/// A way to run one kernel, the guest, inside the loops of another, the host.
class Embedding {
public:
  /// Matches the loops up so that the two accesses, of one buffer, touch the same element.
  static std::optional<Embedding> find(Operation* guest_access, Operation* host_access) {
    Embedding embedding(cast<NestOp>(guest_access->getParentOp()),
                        cast<NestOp>(host_access->getParentOp()));
    if (embedding.match(guest_access, host_access) && embedding.keeps_reductions() &&
        embedding.keeps_strides())
      return embedding;
    return std::nullopt;
  }

  NestOp guest, host;

  /// An index of `op`, in the host's loops.
  Size translate(Operation* op, const Size& index) const {
    return op->getParentOp() == guest ? simplify(replace_loops(index, loops_), host_extents_)
                                      : index;
  }

private:
  Embedding(NestOp guest, NestOp host)
      : guest(guest), host(host), guest_extents_(guest.extents()), host_extents_(host.extents()),
        loops_(guest_extents_.size()) {}

  static Sizes extents_of(ArrayRef<unsigned> loops, ArrayRef<Size> extents) {
    return llvm::map_to_vector<4>(loops, [&](unsigned loop) { return extents[loop]; });
  }

  void assign(ArrayRef<unsigned> guest_loops, const Size& position) {
    Sizes indices = unflatten(position, extents_of(guest_loops, guest_extents_));
    for (auto [loop, index] : llvm::zip(guest_loops, indices))
      loops_[loop] = simplify(index, host_extents_);
  }

  /// Where each of the loops is the index of one axis, matching them up needs no division.
  bool assign_axes(ArrayRef<unsigned> guest_loops, Operation* guest_access,
                   Operation* host_access) {
    ArrayRef<Size> indices = indices_of(guest_access);
    ArrayRef<Size> shape = contents(accessed_buffer(guest_access)).getShape();
    return llvm::all_of(guest_loops, [&](unsigned loop) {
      size_t axis = llvm::find(indices, Size::loop(loop)) - indices.begin();
      if (axis == indices.size() || shape[axis] != guest_extents_[loop])
        return false;
      loops_[loop] = indices_of(host_access)[axis];
      return true;
    });
  }

  bool match(Operation* guest_access, Operation* host_access) {
    Size count = contents(accessed_buffer(host_access)).elements();
    Size guest_offset = offset_of(guest_access), host_offset = offset_of(host_access);
    auto order = dense_order(guest_offset, guest_extents_, count);
    if (!order || !dense_order(host_offset, host_extents_, count))
      return false;
    if (!assign_axes(*order, guest_access, host_access))
      assign(*order, host_offset);

    // The access is either to each element of the host's loops, or to one for each of its rows.
    LoopSet guest_rest = first_loops(guest_extents_.size()) & ~loops_in(guest_offset);
    LoopSet host_rest = first_loops(host_extents_.size()) & ~loops_in(host_offset);
    if (host_rest != 0 && host_rest != serial_loops(host))
      return false;
    if (guest_rest == 0)
      return true;
    Sizes row = extents_of(members(host_rest), host_extents_);
    if (host.kind() != Kind::rows ||
        product(row) != product(extents_of(members(guest_rest), guest_extents_)))
      return false;
    assign(members(guest_rest), flatten(loop_indices(row.size(), host.getParallel().size()), row));
    return true;
  }

  /// A guest's reductions have to run over exactly the host's rows.
  bool keeps_reductions() {
    if (guest.kind() == Kind::map)
      return true;
    for (auto [loop, index] : llvm::enumerate(loops_)) {
      bool serial = loop >= guest.getParallel().size();
      if (loops_in(index) & (serial ? parallel_loops(host) : serial_loops(host)))
        return false;
    }
    return product(guest.getSerial()) == product(host.getSerial());
  }

  /// An access that steps evenly must not come to need a division in an innermost loop.
  bool keeps_strides() {
    SmallVector<unsigned, 2> innermost;
    for (LoopSet loops : {parallel_loops(host), serial_loops(host)})
      if (loops != 0)
        innermost.push_back(members(loops).back());
    for (Operation& op : *guest.getBody()) {
      if (!accessed_buffer(&op))
        continue;
      Size before = offset_of(&op), after = translate(&op, before);
      auto even = [](const Size& offset) {
        return [&offset](unsigned loop) { return stride_of(offset, loop).has_value(); };
      };
      if (llvm::all_of(members(loops_in(before)), even(before)) &&
          !llvm::all_of(innermost, even(after)))
        return false;
    }
    return true;
  }

  Sizes guest_extents_, host_extents_;
  Sizes loops_; // each of the guest's indices, in the host's
};

class Merger {
public:
  Merger(Block& steps, const Bounds& bounds) : bounds_(bounds), order_(steps) {
    DenseMap<Value, int> writers;
    for (Operation& step : steps) {
      for_each_buffer_use(&step, [&](OpOperand& use) {
        if (!writes(use))
          return;
        bool is_sole = ++writers[use.get()] == 1 && isa<NestOp>(step);
        sole_store_[use.get()] = is_sole ? dyn_cast<StoreOp>(use.getOwner()) : StoreOp();
      });
    }
  }

  /// Merges `nest` with one of its producers, and gives the merged kernel; or null.
  NestOp merge_once(NestOp nest) {
    // A later producer is less likely to have a path to `nest` through another kernel.
    SmallVector<std::pair<LoadOp, StoreOp>> links;
    for (LoadOp load : nest.getOps<LoadOp>())
      if (StoreOp store = sole_store_.lookup(load.getBuffer()))
        links.emplace_back(load, store);
    std::ranges::sort(links, [&](auto a, auto b) {
      return order_.is_before(b.second->getParentOp(), a.second->getParentOp());
    });
    for (auto [load, store] : links)
      if (NestOp merged = try_merge(store, load))
        return merged;
    return {};
  }

  void finish() { order_.apply(); }

private:
  bool is_worth_merging(NestOp producer, NestOp consumer) const {
    if (consumer.kind() != Kind::map && consumer.kind() != Kind::rows)
      return false;
    if (producer.getApart() || (consumer.getRecomputes() && !producer.getRecomputes()))
      return false;
    if (producer.kind() != Kind::map && producer.kind() != Kind::rows &&
        consumer.kind() != Kind::map)
      return false;
    if (producer.kind() == Kind::rows && producer.getParallel().empty() &&
        !consumer.extents().empty() && bounds_.max(product(producer.getSerial())) > max_lone_row)
      return false;
    DenseSet<Value> buffers;
    for (NestOp nest : {producer, consumer})
      for_each_buffer_use(nest, [&](OpOperand& use) { buffers.insert(use.get()); });
    return buffers.size() <= max_buffers && producer.getBody()->getOperations().size() +
                                                    consumer.getBody()->getOperations().size() <=
                                                max_body_ops;
  }

  NestOp try_merge(StoreOp store, LoadOp load) {
    auto producer = cast<NestOp>(store->getParentOp()),
         consumer = cast<NestOp>(load->getParentOp());
    if (!is_worth_merging(producer, consumer))
      return {};
    bool into_consumer = producer.kind() == Kind::map && consumer.kind() == Kind::rows;
    std::optional<Embedding> embedding =
        into_consumer ? Embedding::find(store, load) : Embedding::find(load, store);
    if (!embedding)
      return {};

    // Everything that the consumer takes from the producer has to be the element just computed.
    SmallVector<std::pair<LoadOp, StoreOp>> forwarded;
    for (LoadOp other : consumer.getOps<LoadOp>()) {
      auto stores = producer.getOps<StoreOp>();
      auto source =
          llvm::find_if(stores, [&](StoreOp s) { return s.getBuffer() == other.getBuffer(); });
      if (source == stores.end())
        continue;
      if (other.getGuard() || !sole_store_.lookup(other.getBuffer()) ||
          embedding->translate(other, offset_of(other)) !=
              embedding->translate(*source, offset_of(*source)))
        return {};
      forwarded.emplace_back(other, *source);
    }
    if (order_.has_indirect_path(producer, consumer))
      return {};

    move_guest(*embedding, /*first=*/into_consumer);
    for (auto [loaded, stored] : forwarded) {
      loaded.replaceAllUsesWith(stored.getValue());
      loaded.erase();
    }
    return embedding->host;
  }

  void move_guest(Embedding& embedding, bool first) {
    NestOp guest = embedding.guest, host = embedding.host;
    for (Operation& op : *guest.getBody())
      if (ArrayRef<Size> indices = indices_of(&op); !indices.empty())
        set_indices(&op, llvm::map_to_vector(
                             indices, [&](const Size& i) { return embedding.translate(&op, i); }));
    Block* body = host.getBody();
    body->getOperations().splice(first ? body->begin() : body->end(),
                                 guest.getBody()->getOperations());
    host.setRecomputes(host.getRecomputes() || guest.getRecomputes());
    order_.merge(host, guest);
    guest.erase();
  }

  const Bounds& bounds_;
  StepOrder order_;
  DenseMap<Value, StoreOp> sole_store_;
};

void remove_unread_temporaries(graph::EntryOp entry) {
  for (TemporaryOp temporary : llvm::make_early_inc_range(entry.getOps<TemporaryOp>())) {
    if (!llvm::all_of(temporary->getUsers(), llvm::IsaPred<StoreOp>))
      continue;
    for (Operation* store : llvm::make_early_inc_range(temporary->getUsers()))
      store->erase();
    temporary.erase();
  }
  entry.walk([](NestOp nest) {
    if (nest.writes_nothing())
      nest.erase();
  });
}

} // namespace

void merge_kernels(graph::EntryOp entry) {
  Bounds bounds = entry.model().bounds();
  for_each_step_list(entry, [&](Block& steps) {
    Merger merger(steps, bounds);
    // A merge erases only the kernel at hand or an earlier one.
    for (NestOp nest : llvm::to_vector(steps.getOps<NestOp>()))
      while (nest)
        nest = merger.merge_once(nest);
    merger.finish();
  });
  remove_unread_temporaries(entry);
}

} // namespace ingot::passes

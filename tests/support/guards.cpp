#include "tests/support/guards.h"

#include "tests/support/call_of.h"

#include <bit>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace ingot::testing {
namespace {

constexpr int garbage = 0xA5;

class GuardedPages {
public:
  explicit GuardedPages(size_t bytes) : bytes_(bytes) {
    void* mapped = mmap(nullptr, bytes + 2 * page(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    start_ = static_cast<std::byte*>(mapped) + page();
    if (mapped == MAP_FAILED || mprotect(start_, bytes, PROT_READ | PROT_WRITE) != 0)
      throw std::bad_alloc();
  }
  ~GuardedPages() { munmap(start_ - page(), bytes_ + 2 * page()); }
  GuardedPages(const GuardedPages&) = delete;
  GuardedPages& operator=(const GuardedPages&) = delete;

  static size_t page() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }
  std::span<std::byte> bytes() const { return {start_, bytes_}; }

private:
  size_t bytes_;
  std::byte* start_;
};

/// The buffers of one call. Their pages serve later calls too, since mapping takes longer than most
/// calls do.
class Buffers {
public:
  explicit Buffers(Placement placement) : placement_(placement) {}
  ~Buffers() { unused().merge(used_); }
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;

  std::byte* tensor(size_t bytes, size_t element) {
    return fill(place(bytes, placement_ == Placement::misaligned ? element : 0), bytes);
  }
  /// What the runtime owns is aligned to a cache line, and has whole lines.
  std::byte* block(size_t bytes) {
    return place((bytes + INGOT_ABI_ALIGNMENT - 1) / INGOT_ABI_ALIGNMENT * INGOT_ABI_ALIGNMENT, 0);
  }
  static std::byte* fill(std::byte* start, size_t bytes) {
    return static_cast<std::byte*>(std::memset(start, garbage, bytes));
  }

private:
  using Pool = std::multimap<size_t, GuardedPages>;

  static Pool& unused() {
    thread_local Pool pool;
    return pool;
  }

  std::byte* place(size_t bytes, size_t skipped) {
    const size_t room = std::bit_ceil(std::max(bytes + skipped, GuardedPages::page()));
    auto known = unused().extract(room);
    const std::span<std::byte> pages =
        (known ? used_.insert(std::move(known)) : used_.emplace(room, room))->second.bytes();
    return pages.data() + (placement_ == Placement::at_end ? room - bytes : skipped);
  }

  Placement placement_;
  Pool used_;
};

/// While it lives, the context's calls use guarded copies of the memory that the runtime owns.
class Relocation {
public:
  Relocation(ingot_context* context, int32_t index, Buffers& buffers)
      : call_(*ingot_test_call_of(context)), original_(call_) {
    const ingot_artifact& artifact = *ingot_test_variant_of(context);
    const ingot_abi_entry& entry = artifact.entries[index];
    const size_t cache = artifact.cache_bytes ? artifact.cache_bytes(call_.sizes) : 0;
    const size_t workspace = std::max<size_t>(cache, entry.workspace_bytes(call_.sizes));
    call_.scratch = buffers.block(call_.threads * artifact.scratch_bytes);
    call_.workspace = Buffers::fill(buffers.block(workspace), workspace);
    move({original_.workspace, call_.workspace, cache}, true);

    variables_.resize(artifact.variable_count);
    for (const ingot_abi_use& use : std::span(entry.uses, entry.use_count)) {
      const size_t bytes = artifact.variables[use.variable].resident_bytes;
      variables_[use.variable] = buffers.block(bytes);
      move({original_.variables[use.variable], variables_[use.variable], bytes}, use.writes);
    }
    call_.variables = variables_.data();
  }
  ~Relocation() {
    for (const Move& written : written_)
      std::memcpy(written.home, written.guarded, written.bytes);
    call_ = original_;
  }
  Relocation(const Relocation&) = delete;
  Relocation& operator=(const Relocation&) = delete;

private:
  struct Move {
    void *home, *guarded;
    size_t bytes;
  };

  void move(Move memory, bool is_written) {
    std::memcpy(memory.guarded, memory.home, memory.bytes);
    if (is_written)
      written_.push_back(memory);
  }

  ingot_abi_call& call_;
  ingot_abi_call original_;
  std::vector<void*> variables_;
  std::vector<Move> written_;
};

} // namespace

Arrays call_guarded(runtime::Context& context, const std::string& entry, const Arrays& inputs,
                    Placement placement) {
  const runtime::Model& model = context.weights().model();
  int32_t index = model.find_entry(entry);
  const runtime::EntryInfo& info = model.entries()[index];

  Buffers buffers(placement);
  auto guard = [&](const Array& array) {
    ingot_tensor view = array.tensor();
    view.data = buffers.tensor(array.bytes().size(), ingot_dtype_bytes(view.dtype));
    return view;
  };
  std::vector<ingot_tensor> in, out(info.outputs.size(), INGOT_INIT(ingot_tensor));
  for (const runtime::TensorInfo& input : info.inputs) {
    in.push_back(guard(inputs.at(input.name)));
    std::ranges::copy(inputs.at(input.name).bytes(), static_cast<std::byte*>(in.back().data));
  }
  runtime::check(ingot_output_shapes(context.handle(), index, in.data(),
                                     static_cast<int32_t>(in.size()), out.data(),
                                     static_cast<int32_t>(out.size())));
  for (ingot_tensor& output : out)
    output = guard(Array::zeros_like(output));

  std::optional<Relocation> relocation;
  if (!model.get()->gpu)
    relocation.emplace(context.handle(), index, buffers);
  context.call(index, in, out);

  Arrays outputs;
  for (size_t i = 0; i < out.size(); ++i) {
    Array& output = outputs[info.outputs[i].name] = Array::zeros_like(out[i]);
    std::copy_n(static_cast<std::byte*>(out[i].data), output.bytes().size(),
                output.bytes().begin());
  }
  return outputs;
}

} // namespace ingot::testing

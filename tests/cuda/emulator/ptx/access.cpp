// Loads, stores and atomics, with their checks.
#include "tests/cuda/emulator/ptx/operations.h"

#include <cstring>

namespace ingot::emulator {
namespace {

using u64 = std::uint64_t;
static_assert(std::endian::native == std::endian::little);

constexpr u64 window_size = 1ULL << 32;

/// Where a space starts among generic addresses.
u64 window(Space space) {
  return space == Space::global ? 0 : 0x2000'0000'0000'0000 + static_cast<u64>(space) * window_size;
}

struct Location {
  std::uint8_t* bytes;
  Block::Use* uses; ///< Null unless the access can race.
};

std::uint8_t* within(std::vector<std::uint8_t>& bytes, const char* space, u64 address, u64 size) {
  if (address > bytes.size() || size > bytes.size() - address)
    fault(CUDA_ERROR_ILLEGAL_ADDRESS, space, address, size);
  return bytes.data() + address;
}

/// Of the address in operands k and k + 1.
Location locate(Thread& thread, const Instruction& in, unsigned k) {
  u64 address = (thread.operand(in, k) + thread.operand(in, k + 1)) & in.source.mask();
  u64 size = in.type.bytes() * in.count;
  if (address & (size - 1))
    fault(CUDA_ERROR_MISALIGNED_ADDRESS, "the", address, size);
  Space space = in.space;
  if (space == Space::generic) {
    space = Space::global;
    for (Space candidate : {Space::shared, Space::local})
      if (address - window(candidate) < window_size)
        space = candidate;
    address -= window(space);
  }
  Block& block = thread.block;
  if (space == Space::global)
    return {block.memory.access(block.device, address, size), nullptr};
  if (space == Space::local)
    return {within(thread.local, "local", address, size), nullptr};
  if (space == Space::param)
    return {within(thread.params, "parameter", address, size), nullptr};
  address -= shared_start;
  return {within(block.shared, "shared", address, size),
          block.uses.empty() || in.is_volatile ? nullptr : &block.uses[address]};
}

[[noreturn]] void race(const Thread& thread, const Block::Use& use, unsigned other,
                       const char* did) {
  throw Error{CUDA_ERROR_LAUNCH_FAILED, "race at shared address " +
                                            std::to_string(&use - thread.block.uses.data()) +
                                            ", which thread " + std::to_string(other) + " " + did +
                                            " since the last barrier"};
}

void note_read(Thread& thread, Block::Use& use) {
  std::uint32_t phase = thread.block.phase;
  if (use.write_phase == phase && use.writer != thread.index)
    race(thread, use, use.writer, "wrote");
  // Threads take turns, so if any other has read the byte then the first reader is another.
  if (use.read_phase != phase) {
    use.read_phase = phase;
    use.reader = thread.index;
  }
}

void note_write(Thread& thread, Block::Use& use, bool changes) {
  std::uint32_t phase = thread.block.phase;
  if (changes && use.write_phase == phase && use.writer != thread.index)
    race(thread, use, use.writer, "wrote");
  if (changes && use.read_phase == phase && use.reader != thread.index)
    race(thread, use, use.reader, "read");
  use.write_phase = phase;
  use.writer = thread.index;
}

template <unsigned size>
void load(Thread& thread, const Instruction& in) {
  auto [bytes, uses] = locate(thread, in, in.count);
  for (unsigned i = 0; uses && i < size * in.count; ++i)
    note_read(thread, uses[i]);
  for (unsigned i = 0; i < in.count; ++i) {
    u64 x = 0;
    std::memcpy(&x, bytes + i * size, size);
    thread.operand(in, i) = in.type.is_signed() ? in.type.extend(x) : x;
  }
}

template <unsigned size>
void store(Thread& thread, const Instruction& in) {
  auto [bytes, uses] = locate(thread, in, 0);
  for (unsigned i = 0; i < in.count; ++i) {
    u64 x = thread.operand(in, 2 + i);
    for (unsigned j = 0; uses && j < size; ++j)
      note_write(thread, uses[i * size + j], bytes[i * size + j] != (x >> 8 * j & 0xff));
    std::memcpy(bytes + i * size, &x, size);
  }
}

template <auto update>
void atomic(Thread& thread, const Instruction& in) {
  std::uint8_t* bytes = locate(thread, in, 1).bytes;
  u64 old = 0;
  std::memcpy(&old, bytes, in.type.bytes());
  Type type = in.type;
  u64 x = update(in, type.extend(old), type.extend(thread.operand(in, 3)), thread.operand(in, 4));
  std::memcpy(bytes, &x, type.bytes());
  thread.operand(in, 0) = old;
}

using In = const Instruction&;

u64 add(In in, u64 a, u64 b, u64) {
  if (!in.type.is_float())
    return a + b;
  Format format = in.type.format();
  // In global memory the .f32 form flushes subnormals, though it has no .ftz.
  bool ftz = in.type.bits == 32 && in.space != Space::shared;
  auto flush = [&](u64 x) { return ftz ? format.flush(x) : x; };
  return flush(format.encode(format.decode(flush(a)) + format.decode(flush(b))));
}

template <bool is_max>
u64 extremum(In in, u64 a, u64 b, u64) {
  bool is_less =
      in.type.is_signed() ? static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) : a < b;
  return is_less == is_max ? b : a;
}

const Table<Operation> atomics{
    {"atom.add", {atomic<add>, 4}},
    {"atom.add.noftz", {atomic<add>, 4}},
    {"atom.min", {atomic<extremum<false>>, 4}},
    {"atom.max", {atomic<extremum<true>>, 4}},
    {"atom.and", {atomic<[](In, u64 a, u64 b, u64) { return a & b; }>, 4}},
    {"atom.or", {atomic<[](In, u64 a, u64 b, u64) { return a | b; }>, 4}},
    {"atom.xor", {atomic<[](In, u64 a, u64 b, u64) { return a ^ b; }>, 4}},
    {"atom.exch", {atomic<[](In, u64, u64 b, u64) { return b; }>, 4}},
    {"atom.cas", {atomic<[](In, u64 a, u64 b, u64 c) { return a == b ? c : a; }>, 5}},
};

template <int sign>
void move_window(Thread& thread, const Instruction& in) {
  thread.operand(in, 0) = thread.operand(in, 1) + sign * window(in.space);
}

} // namespace

Operation memory_operation(std::string_view name, const Instruction& in) {
  constexpr std::array<Handler, 4> loads{load<1>, load<2>, load<4>, load<8>};
  constexpr std::array<Handler, 4> stores{store<1>, store<2>, store<4>, store<8>};
  if (in.type.bits < 8 || in.type.lanes > 1)
    return {};
  if (name == "ld" || name == "ldu" || name == "st")
    return {(name == "st" ? stores : loads)[std::countr_zero(in.type.bytes())], in.count + 2U};
  if (name == "cvta")
    return {move_window<1>, 2};
  if (name == "cvta.to")
    return {move_window<-1>, 2};
  return look_up(atomics, name).value_or(Operation{});
}

} // namespace ingot::emulator

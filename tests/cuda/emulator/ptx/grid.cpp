// Control flow, and the order in which threads run: each alone, up to its next barrier.
#include "tests/cuda/emulator/ptx/operations.h"

#include <cfenv>
#include <cstring>
#include <memory>

namespace ingot::emulator {
namespace {

using State = Thread::State;

std::string quote(const Instruction& in) {
  std::string text(in.text, std::strcspn(in.text, ";\n"));
  std::erase(text, '\t');
  return "'" + text + "'";
}

std::string coordinates(const Thread& thread, Register first) {
  auto at = [&](unsigned axis) { return std::to_string(thread.registers[first + axis]); };
  return "(" + at(0) + ", " + at(1) + ", " + at(2) + ")";
}

std::uint64_t volume(std::array<unsigned, 3> extents) {
  return std::uint64_t{extents[0]} * extents[1] * extents[2];
}

void set_position(Thread& thread, Register first, std::uint64_t index,
                  std::array<unsigned, 3> extents) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    thread.registers[first + axis] = index % extents[axis];
    index /= extents[axis];
  }
}

/// A kernel must not feel the caller's rounding mode, nor its flushing of subnormals.
class DefaultFloatEnvironment {
public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved); }

private:
  std::fenv_t saved;
};

class Grid {
public:
  Grid(const Program& program, const Launch& launch, Memory& memory)
      : program(program), launch(launch), block{memory, launch.device},
        threads(volume(launch.block)) {
    block.shared.resize(launch.shared_bytes);
    block.uses.resize(launch.find_races ? launch.shared_bytes : 0);
  }

  /// The order of threads turns round at each phase, so that no kernel can rely on it.
  void run_block(std::uint64_t position) {
    fill_with_garbage(block.shared);
    bool descending = position % 2;
    const Instruction* barrier = nullptr;
    for (bool first = true; first || barrier; first = false, descending = !descending) {
      ++block.phase;
      barrier = nullptr;
      for (std::size_t i = 0; i < threads.size(); ++i) {
        std::size_t index = descending ? threads.size() - 1 - i : i;
        std::unique_ptr<Thread>& thread = threads[index];
        if (first)
          thread = start(position, index);
        if (!thread)
          continue;
        resume(*thread, barrier);
        // PTX counts a thread that has exited as having reached every barrier.
        if (thread->state == State::done)
          spare.push_back(std::move(thread));
      }
    }
  }

private:
  std::unique_ptr<Thread> start(std::uint64_t position, std::size_t index) {
    if (spare.empty()) {
      spare.push_back(
          std::make_unique<Thread>(Thread{block, program.registers, {}, launch.arguments}));
      Thread& fresh = *spare.back();
      fresh.local.resize(program.local_bytes);
      fresh.params.resize(program.param_bytes);
      std::ranges::copy(launch.block, fresh.registers.begin() + ntid);
      std::ranges::copy(launch.grid, fresh.registers.begin() + nctaid);
    }
    std::unique_ptr<Thread> thread = std::move(spare.back());
    spare.pop_back();
    fill_with_garbage(thread->local);
    set_position(*thread, tid, index, launch.block);
    set_position(*thread, ctaid, position, launch.grid);
    thread->index = index;
    thread->next = program.code.data();
    return thread;
  }

  /// `barrier` is where the threads before this one wait.
  void resume(Thread& thread, const Instruction*& barrier) const try {
    const std::uint64_t* registers = thread.registers.data();
    for (thread.state = State::running; thread.state == State::running;) {
      const Instruction& in = *thread.next++;
      if ((registers[in.guard] & 1) != in.negate_guard)
        in.run(thread, in);
    }
    if (thread.state == State::done)
      return;
    if (barrier && barrier != thread.next)
      throw Error{CUDA_ERROR_LAUNCH_FAILED, "other threads wait at another barrier"};
    barrier = thread.next;
  } catch (const Error& error) {
    throw Error{error.code, "kernel " + program.name + ", block " + coordinates(thread, ctaid) +
                                ", thread " + coordinates(thread, tid) + ", at " +
                                quote(thread.next[-1]) + ": " + error.message};
  }

  const Program& program;
  const Launch& launch;
  Block block;
  std::vector<std::unique_ptr<Thread>> threads; ///< Null once done.
  /// Without barriers one set of registers serves the whole grid.
  std::vector<std::unique_ptr<Thread>> spare;
};

void branch(Thread& thread, const Instruction& in) { thread.next += in.jump; }

/// The target is a branch over the table, whose entries are branches too.
void branch_indexed(Thread& thread, const Instruction& in) {
  const Instruction* table = thread.next + in.jump;
  std::uint32_t index = thread.operand(in, 0);
  if (index >= static_cast<std::uint32_t>(table->jump))
    throw Error{CUDA_ERROR_INVALID_PC, "the index is outside the table"};
  thread.next = table + 1 + index;
}

template <State state>
void stop(Thread& thread, const Instruction&) {
  thread.state = state;
}
void trap(Thread&, const Instruction&) { throw Error{CUDA_ERROR_LAUNCH_FAILED, "trapped"}; }
void nothing(Thread&, const Instruction&) {}

} // namespace

Operation control_operation(std::string_view name) {
  static const Table<Operation> operations{
      {"bra", {branch, 0}},
      {"brx.idx", {branch_indexed, 1}},
      {"exit", {stop<State::done>, 0}},
      {"bar.sync", {stop<State::waiting>, 1}},
      {"barrier.sync", {stop<State::waiting>, 1}},
      {"trap", {trap, 0}},
      {"membar", {nothing, 0}},
      {"fence", {nothing, 0}},
  };
  return look_up(operations, name).value_or(Operation{});
}

void run_grid(const Program& program, const Launch& launch, Memory& memory) {
  DefaultFloatEnvironment environment;
  Grid grid(program, launch, memory);
  // Last block first: a kernel that needs its blocks in order would pass in the natural one.
  for (std::uint64_t position = volume(launch.grid); position-- > 0;)
    grid.run_block(position);
}

} // namespace ingot::emulator

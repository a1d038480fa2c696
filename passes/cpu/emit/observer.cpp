#include "passes/cpu/emit/observer.h"

#include "passes/cpu/winograd.h"
#include "passes/support/blocks.h"

#include <llvm/Support/Path.h>

using namespace mlir;

namespace ingot::cpu {
namespace {

struct Work {
  Size flops, bytes;
};

Size bytes_of(Value buffer, const Size& elements) {
  if (std::optional<BlockLayout> blocks = BlockLayout::of(buffer.getDefiningOp()))
    return floor_div(elements, blocks->format->elements) * blocks->format->bytes;
  return elements * graph::byte_width(kernel::contents(buffer).getDtype());
}

/// Each operation counts once for each value that it has, and each element once however often it is
/// read. So this is what the kernel computes, and not how: skipped products count too.
Work work_of(kernel::NestOp nest) {
  Sizes extents = nest.extents();
  Dependence dependence(nest);
  auto count = [&](LoopSet loops) {
    Size total = 1;
    for (auto [loop, extent] : llvm::enumerate(extents))
      total = loops & kernel::only(loop) ? total * extent : total;
    return total;
  };

  Work work;
  llvm::MapVector<std::pair<Value, int>, Size> touched;
  size_t keys = nest.getParallel().size();
  for (Operation& op : *nest.getBody()) {
    LoopSet loops = dependence.of(&op);
    if (Value buffer = kernel::accessed_buffer(&op)) {
      Size& elements = touched[{buffer, isa<kernel::LoadOp>(op)}];
      elements = elements + count(loops);
    } else if (!graph::is_float(graph::type_of(op.getResult(0)).getDtype())) {
      continue;
    } else if (isa<kernel::DotOp, kernel::ReduceOp, kernel::CumulateOp>(op)) {
      work.flops = work.flops + product(extents) * (isa<kernel::ReduceOp>(op) ? 1 : 2);
    } else if (auto score = dyn_cast<kernel::ScoreOp>(op)) {
      work.flops = work.flops + count(loops | kernel::only(score.getLoop())) * 2;
    } else if (isa<kernel::AttendOp>(op)) {
      work.flops = work.flops + count(loops | kernel::only(keys)) * 2;
    } else if (op.hasTrait<graph::Elementwise>()) {
      work.flops = work.flops + count(loops);
    }
  }
  for (const auto& [use, elements] : touched)
    work.bytes = work.bytes +
                 bytes_of(use.first, min_size(elements, kernel::contents(use.first).elements()));
  return work;
}

Work work_of(Operation* step) {
  if (auto nest = dyn_cast<kernel::NestOp>(step))
    return work_of(nest);
  Work work;
  for (Value buffer : step->getOperands())
    work.bytes = work.bytes + bytes_of(buffer, kernel::contents(buffer).elements());
  return work;
}

/// "net.cpp:3,7 layers.h:12"
std::string list_places(const std::map<StringRef, std::set<unsigned>>& files) {
  SmallVector<std::string> places;
  for (const auto& [file, lines] : files)
    places.push_back(llvm::formatv("{}:{:$[,]}", file, llvm::iterator_range(lines)));
  return llvm::join(places, " ");
}

} // namespace

std::string describe_step(Operation* step) {
  std::string kind = step->getName().stripDialect().str(), loops;
  if (auto nest = dyn_cast<kernel::NestOp>(step)) {
    kind = Winograd::of(nest) ? "winograd" : kernel::kind_name(nest.kind());
    if (is_integer_product(nest))
      kind = "integer product";
    loops = to_string(nest.getParallel());
    if (!nest.getSerial().empty())
      loops += " over " + to_string(nest.getSerial());
  }

  SetVector<StringRef> names;
  std::map<StringRef, std::set<unsigned>> files;
  step->walk<WalkOrder::PreOrder>([&](Operation* op) {
    if (op != step && (kernel::accessed_buffer(op) || isa<graph::ConstantOp, kernel::IndexOp>(op)))
      return;
    if (auto named = op->getLoc()->findInstanceOf<NameLoc>())
      names.insert(named.getName());
    if (auto place = op->getLoc()->findInstanceOf<FileLineColLoc>())
      files[llvm::sys::path::filename(place.getFilename())].insert(place.getLine());
  });
  std::array<std::string, 4> lines{kind, loops, llvm::join(names, ", "), list_places(files)};
  for (std::string& line : lines)
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  return llvm::join(lines, "\n");
}

void report_step(Program& program, Frame frame, Operation* step) {
  Code& code = frame.address.code();
  V observer = frame.pointer(Frame::observer);
  code.when(code.create<LLVM::PtrToIntOp>(code.index_type(), observer.value()) != 0, [&] {
    Work work = work_of(step);
    V sizes = frame.pointer(Frame::sizes);
    code.call(load(observer, code.pointer_type()),
              {observer, frame.pointer(Frame::step), program.evaluate(work.flops, sizes),
               program.evaluate(work.bytes, sizes)});
  });
}

} // namespace ingot::cpu

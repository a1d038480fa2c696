#include "passes/cpu/winograd.h"
#include "passes/passes.h"
#include "passes/support/access.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

constexpr int64_t taps = cpu::Winograd::taps;
/// Beyond this, one block's transformed inputs would take too much scratch memory.
constexpr int64_t max_channels = 4096;
/// What a transform costs for each vector of each of a tile's points.
constexpr double per_point = 5;

/// A tap and the loop whose window it belongs to.
struct Slide {
  unsigned pixel, tap;
  bool is_mirrored; // the image is read at pixel - tap, as for the gradient of an input
};

class WinogradChooser {
public:
  WinogradChooser(DotOp dot, const Bounds& bounds, const cpu::Machine& machine)
      : dot_(dot), nest_(cast<NestOp>(dot->getParentOp())), bounds_(bounds), machine_(machine),
        extents_(nest_.extents()), dependence_(nest_), parallel_(nest_.getParallel().size()) {}

  void run() {
    auto recognise_as = [&](bool is_gradient) {
      is_gradient_ = is_gradient;
      return recognise(dot_.getRhs(), dot_.getLhs()) || recognise(dot_.getLhs(), dot_.getRhs());
    };
    if (!recognise_as(false) && !recognise_as(true))
      return;
    // Small gains are not worth the rounding errors.
    double least = 0.85 * direct_cycles();
    std::optional<cpu::Winograd> best;
    for (int side : {2, 4}) {
      cpu::Winograd candidate{side, static_cast<unsigned>(groups_.size()), is_gradient_};
      if (double cost = is_gradient_ ? gradient_cycles(candidate) : cycles(candidate);
          cost < least) {
        least = cost;
        best = candidate;
      }
    }
    if (best)
      rewrite(*best);
  }

private:
  /// In a weight's gradient the taps are parallel and the pixels summed, and otherwise the reverse.
  bool may_be_tap(unsigned loop) const { return (loop < parallel_) == is_gradient_; }

  std::optional<Slide> find_slide(unsigned tap) const {
    if (!may_be_tap(tap) || extents_[tap] != taps)
      return std::nullopt;
    for (unsigned pixel : llvm::seq<unsigned>(extents_.size())) {
      for (int sign : {1, -1}) {
        auto moves_with_tap = [&](const Size& index) {
          std::optional<Size> stride = stride_of(index, pixel);
          return stride && stride_of(index, tap) == *stride * sign;
        };
        if (!may_be_tap(pixel) && dependence_.uses(image_, pixel) &&
            !dependence_.uses(other_, is_gradient_ ? tap : pixel) &&
            llvm::all_of(ops_behind(image_), [&](Operation* op) {
              return llvm::all_of(indices_of(op), moves_with_tap);
            }))
          return Slide{pixel, tap, sign < 0};
      }
    }
    return std::nullopt;
  }

  bool recognise(Value image, Value other) {
    image_ = image;
    other_ = other;
    slides_.clear();
    auto loops = llvm::seq<unsigned>(extents_.size());
    for (unsigned loop : loops)
      if (std::optional<Slide> slide = find_slide(loop))
        slides_.push_back(*slide);
    if (slides_.size() != 2 || slides_[0].pixel == slides_[1].pixel)
      return false;

    groups_.clear();
    images_.clear();
    SmallVector<unsigned> inputs, outputs;
    for (unsigned loop : loops) {
      if (llvm::any_of(slides_, [&](const Slide& s) { return s.pixel == loop || s.tap == loop; }))
        continue;
      if (loop < parallel_ && !dependence_.uses(image, loop))
        outputs.push_back(loop);
      else if (loop < parallel_ && dependence_.uses(other, loop))
        groups_.push_back({loop});
      else if (may_be_tap(loop))
        inputs.push_back(loop);
      else
        images_.push_back({loop});
    }
    auto is_one_that_fits = [&](ArrayRef<unsigned> channels) {
      return channels.size() == 1 && extents_[channels[0]].is_constant() &&
             extents_[channels[0]].constant() > 0 &&
             extents_[channels[0]].constant() <= max_channels;
    };
    if (!is_one_that_fits(inputs) || !is_one_that_fits(outputs))
      return false;
    input_ = inputs[0];
    output_ = outputs[0];
    return true;
  }

  // Estimates for one group, where a vector multiply-add is a cycle. A symbolic number of images
  // counts as its least, at which transforming the weights weighs most.

  double count(unsigned loop) const { return static_cast<double>(bounds_.max(extents_[loop])); }
  double vectors(unsigned loop) const { return std::ceil(count(loop) / machine_.lanes(f32)); }

  double tiles(int side) const {
    double total = 1;
    for (const LoopGroup& group : images_)
      total *= static_cast<double>(std::max<int64_t>(bounds_.range(extents_[group[0]]).min, 1));
    for (const Slide& slide : slides_)
      total *= std::ceil(count(slide.pixel) / side);
    return total;
  }

  /// What one vector of these ops costs beyond a plain access, along `loop`.
  double gathering(const OpSet& ops, unsigned loop) const {
    return dependence_.contiguity(ops, loop) > 0 ? 0 : 4.0 * machine_.lanes(f32);
  }

  OpSet epilogue() const {
    OpSet ops = ops_of(nest_);
    ops.set_subtract(ops_behind(dot_->getOperands()));
    return ops;
  }

  double direct_cycles() const {
    return tiles(1) * taps * taps * count(input_) * count(output_) / machine_.lanes(f32);
  }

  double cycles(const cpu::Winograd& winograd) const {
    constexpr double tiles_in_a_block = 48;
    double all = tiles(winograd.side), points = winograd.points();
    double pairs = count(input_) * vectors(output_);
    double weights = points * 4 + taps * taps * gathering(ops_behind(other_), output_);
    double inputs = points * (per_point + gathering(ops_behind(image_), input_));
    double outputs =
        points * per_point + winograd.side * winograd.side * gathering(epilogue(), output_);
    return pairs * (all * points * 1.1 + std::ceil(all / tiles_in_a_block) * weights) +
           all * (vectors(input_) * inputs + vectors(output_) * outputs);
  }

  /// Each block of channels transforms both of its operands.
  double gradient_cycles(const cpu::Winograd& winograd) const {
    auto block = cpu::Winograd::gradient_block(machine_, extents_[input_].constant(),
                                               extents_[output_].constant());
    auto blocks = [&](unsigned loop, int64_t size) {
      return std::ceil(count(loop) / static_cast<double>(size));
    };
    double all = tiles(winograd.side), points = winograd.points();
    double inputs = points * (per_point + gathering(ops_behind(image_), input_));
    double gradients =
        points * per_point + winograd.side * winograd.side * gathering(ops_behind(other_), output_);
    double weights = points * per_point + taps * taps * gathering(epilogue(), output_);
    return count(input_) * vectors(output_) * (all * points * 1.2 + weights) +
           all * (vectors(input_) * inputs * blocks(output_, block.outputs) +
                  vectors(output_) * gradients * blocks(input_, block.inputs));
  }

  void rewrite(const cpu::Winograd& winograd) {
    Sizes loops = loop_indices(extents_.size());
    for (const Slide& slide : slides_)
      if (slide.is_mirrored)
        loops[slide.tap] = taps - 1 - loops[slide.tap];
    for (Operation& op : *nest_.getBody())
      if (ArrayRef<Size> indices = indices_of(&op); !indices.empty())
        set_indices(&op, llvm::map_to_vector(
                             indices, [&](const Size& i) { return replace_loops(i, loops); }));

    SmallVector<LoopGroup> pixels = images_, parallel = groups_;
    pixels.append({{slides_[0].pixel}, {slides_[1].pixel}});
    SmallVector<LoopGroup> window{{slides_[0].tap}, {slides_[1].tap}, {input_}};
    parallel.append(is_gradient_ ? window : pixels);
    parallel.push_back({output_});
    regroup_loops(nest_, parallel, is_gradient_ ? pixels : window);
    dot_->setOperands({image_, other_});
    winograd.attach(dot_);
  }

  DotOp dot_;
  NestOp nest_;
  const Bounds& bounds_;
  const cpu::Machine& machine_;
  Sizes extents_;
  Dependence dependence_;
  unsigned parallel_;

  bool is_gradient_ = false; // of the weight
  Value image_, other_;      // the weight, or else the output's gradient
  SmallVector<Slide, 2> slides_;
  SmallVector<LoopGroup> groups_, images_;
  unsigned input_ = 0, output_ = 0; // the loops over channels
};

} // namespace

void choose_winograd(graph::ModelOp model, const cpu::Machine& machine) {
  Bounds bounds = model.bounds();
  model.walk([&](DotOp dot) {
    // Whoever asks for f64 wants its accuracy.
    if (dot.getType().getDtype() == f32)
      WinogradChooser(dot, bounds, machine).run();
  });
}

} // namespace ingot::passes

#include "passes/cpu/winograd.h"
#include "passes/passes.h"
#include "passes/support/access.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

constexpr int64_t taps = 3;
/// Beyond this, one block's transformed inputs would take too much scratch memory.
constexpr int64_t max_channels = 4096;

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
    if (!recognise(dot_.getRhs(), dot_.getLhs()) && !recognise(dot_.getLhs(), dot_.getRhs()))
      return;
    // Small gains are not worth the rounding errors.
    double least = 0.85 * direct_cycles();
    std::optional<cpu::Winograd> best;
    for (int side : {2, 4}) {
      cpu::Winograd candidate{side, static_cast<unsigned>(groups_.size())};
      if (double cost = cycles(candidate); cost < least) {
        least = cost;
        best = candidate;
      }
    }
    if (best)
      rewrite(*best);
  }

private:
  std::optional<Slide> find_slide(unsigned tap) const {
    for (unsigned pixel : llvm::seq(parallel_)) {
      for (int sign : {1, -1}) {
        auto moves_with_tap = [&](const Size& index) {
          std::optional<Size> stride = stride_of(index, pixel);
          return stride && stride_of(index, tap) == *stride * sign;
        };
        if (dependence_.uses(image_, pixel) && !dependence_.uses(weight_, pixel) &&
            llvm::all_of(ops_behind(image_), [&](Operation* op) {
              return llvm::all_of(indices_of(op), moves_with_tap);
            }))
          return Slide{pixel, tap, sign < 0};
      }
    }
    return std::nullopt;
  }

  bool recognise(Value image, Value weight) {
    image_ = image;
    weight_ = weight;
    slides_.clear();
    for (unsigned loop : llvm::seq<unsigned>(parallel_, extents_.size())) {
      if (std::optional<Slide> slide = extents_[loop] == taps ? find_slide(loop) : std::nullopt)
        slides_.push_back(*slide);
      else
        input_ = loop;
    }
    if (slides_.size() != 2 || slides_[0].pixel == slides_[1].pixel)
      return false;

    groups_.clear();
    images_.clear();
    int outputs = 0;
    for (unsigned loop : llvm::seq(parallel_)) {
      if (!dependence_.uses(image, loop)) {
        output_ = loop;
        ++outputs;
      } else if (loop != slides_[0].pixel && loop != slides_[1].pixel) {
        (dependence_.uses(weight, loop) ? groups_ : images_).push_back({loop});
      }
    }
    auto fits = [&](unsigned loop) {
      return extents_[loop].is_constant() && extents_[loop].constant() > 0 &&
             extents_[loop].constant() <= max_channels;
    };
    return outputs == 1 && fits(input_) && fits(output_);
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

  double direct_cycles() const {
    return tiles(1) * taps * taps * count(input_) * count(output_) / machine_.lanes(f32);
  }

  double cycles(const cpu::Winograd& winograd) const {
    constexpr double per_point = 5, tiles_in_a_block = 48;
    OpSet epilogue = ops_of(nest_);
    epilogue.set_subtract(ops_behind(dot_->getOperands()));
    double all = tiles(winograd.side), points = winograd.points();
    double pairs = count(input_) * vectors(output_);
    double weights = points * 4 + taps * taps * gathering(ops_behind(weight_), output_);
    double inputs = points * (per_point + gathering(ops_behind(image_), input_));
    double outputs =
        points * per_point + winograd.side * winograd.side * gathering(epilogue, output_);
    return pairs * (all * points * 1.1 + std::ceil(all / tiles_in_a_block) * weights) +
           all * (vectors(input_) * inputs + vectors(output_) * outputs);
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

    SmallVector<LoopGroup> parallel = groups_;
    parallel.append(images_);
    parallel.append({{slides_[0].pixel}, {slides_[1].pixel}, {output_}});
    regroup_loops(nest_, parallel, {{slides_[0].tap}, {slides_[1].tap}, {input_}});
    dot_->setOperands({image_, weight_});
    winograd.attach(dot_);
  }

  DotOp dot_;
  NestOp nest_;
  const Bounds& bounds_;
  const cpu::Machine& machine_;
  Sizes extents_;
  Dependence dependence_;
  unsigned parallel_;

  Value image_, weight_;
  SmallVector<Slide, 2> slides_;
  SmallVector<LoopGroup> groups_, images_;
  unsigned input_ = 0, output_ = 0; // the loops over channels
};

} // namespace

void choose_winograd(graph::ModelOp model, const cpu::Machine& machine) {
  Bounds bounds = model.bounds();
  model.walk([&](DotOp dot) {
    // Whoever asks for f64 wants its accuracy.
    if (dot.getType().getDtype() == f32 && cast<NestOp>(dot->getParentOp()).getSerial().size() == 3)
      WinogradChooser(dot, bounds, machine).run();
  });
}

} // namespace ingot::passes

// The schedule of Winograd's algorithm for a weight's gradient. Each point is a product of input by
// output channels, summed over the tiles:
//
//   for each block of input and output channels, and each piece of the tiles
//     for each batch of those tiles
//       transform their inputs, and their outputs' gradients
//       for each point: multiply in registers, and add to its sums
//     transform the sums into taps
//   for each block: add up its pieces' taps, and run the epilogue
//
// Pieces give threads work where the channels are few. Their number never depends on the threads.
#include "passes/cpu/emit/tile.h"
#include "passes/cpu/emit/winograd_tiles.h"
#include "passes/cpu/emit/winograd_transforms.h"
#include "passes/cpu/winograd.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr int64_t bytes = sizeof(float);
constexpr int taps = Winograd::taps;
constexpr int64_t wanted_units = 16, min_tiles_in_a_piece = 64;

class WinogradGradientSchedule {
public:
  WinogradGradientSchedule(Kernel& kernel, const Winograd& winograd)
      : kernel_(kernel), winograd_(winograd), transforms_(winograd.side),
        dot_(*kernel.nest.getOps<kernel::DotOp>().begin()),
        stores_(llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>())),
        output_(kernel.parallel_count - 1), input_(output_ - 1),
        outputs_(kernel.extents[output_].constant()), inputs_(kernel.extents[input_].constant()),
        grid_(kernel, kernel.parallel_count, kernel.extents.size() - 1, winograd.side),
        tile_(Winograd::widest_tile(kernel.program.machine, outputs_)),
        block_(Winograd::gradient_block(kernel.program.machine, inputs_, outputs_)),
        blocks_(kernel.nest.getParallel().take_front(winograd.groups)) {
    blocks_.append({ceil_div(Size(inputs_), block_.inputs), //
                    ceil_div(Size(outputs_), block_.outputs)});
    const Bounds& bounds = kernel.program.bounds;
    most_blocks_ = std::max<int64_t>(bounds.max(product(blocks_)), 1);
    most_pieces_ = std::max<int64_t>(
        std::min(wanted_units / most_blocks_, bounds.max(grid_.count()) / min_tiles_in_a_piece), 1);
    pieces_ = max_size(min_size(floor_div(grid_.count(), min_tiles_in_a_piece), most_pieces_), 1);
    int64_t tile_bytes = winograd.points() * (block_.inputs + block_.outputs) * bytes;
    batch_ = std::clamp<int64_t>(kernel.program.machine.l2_bytes / tile_bytes, 32, 128);
  }

  void emit() {
    int64_t block_cycles = winograd_.points() * block_.inputs * block_.outputs / tile_.lanes / 2;
    Size cycles = product(blocks_) * (grid_.count() + 4) * block_cycles;
    kernel_.phase(cycles, product(blocks_) * pieces_, [&](Task& task) {
      reserve_results(task);
      reserve_scratch(task);
      task.for_each_strip(blocks_, task.size(pieces_), task.code.index(1), [&](const Strip& strip) {
        Block block = locate(task, strip.outer);
        task.code.loop(strip.begin, strip.end, 1, [&](V piece) { sum_piece(block, piece); });
        if (most_pieces_ == 1)
          finish(block);
      });
    });
    if (most_pieces_ == 1)
      return;
    Size vectors = product(blocks_) * pieces_ * (block_results() / tile_.lanes);
    kernel_.phase(vectors * 4, product(blocks_), [&](Task& task) {
      reserve_results(task);
      V one = task.code.index(1);
      task.for_each_strip(blocks_, one, one,
                          [&](const Strip& strip) { finish(locate(task, strip.outer)); });
    });
  }

private:
  struct Block {
    Body group;
    Range inputs, outputs;
    V results; // [piece, tap, input, output]
  };

  int64_t block_results() const { return block_.inputs * block_.outputs * taps * taps; }

  // Scratch memory, in elements between points. Operands are [point, tile, channel], and sums
  // [point, input, output].
  int64_t operand_stride(int64_t channels) const { return batch_ * channels + point_skew; }
  int64_t sum_stride() const { return block_.inputs * block_.outputs + point_skew; }

  void reserve_results(Task& task) {
    element_ = task.code.value_type(f32);
    results_ = most_pieces_ == 1
                   ? task.scratch(block_results() * bytes)
                   : task.common_scratch(most_blocks_ * most_pieces_ * block_results() * bytes);
  }

  void reserve_scratch(Task& task) {
    int64_t square = winograd_.points() * bytes;
    transformed_inputs_ = task.scratch(operand_stride(block_.inputs) * square);
    transformed_gradients_ = task.scratch(operand_stride(block_.outputs) * square);
    sums_ = task.scratch(sum_stride() * square);
  }

  V at(V pointer, V offset) const { return advance(pointer, element_, offset); }

  Block locate(Task& task, const Vs& indices) const {
    V number = task.code.index(0);
    for (auto [index, extent] : llvm::zip(indices, blocks_))
      number = number * task.size(extent) + index;
    V c = indices.end()[-2] * block_.inputs, j = indices.back() * block_.outputs;
    return {Body(task).at(Vs(ArrayRef(indices).drop_back(2))),
            {c, min(c + block_.inputs, inputs_)},
            {j, min(j + block_.outputs, outputs_)},
            most_pieces_ == 1 ? results_ : at(results_, number * (most_pieces_ * block_results()))};
  }

  void sum_piece(const Block& block, V piece) {
    Code& code = piece.code();
    Task& task = block.group.task();
    V zero = code.index(0), all = task.size(grid_.count()), pieces = task.size(pieces_);
    V begin = all * piece / pieces, end = all * (piece + 1) / pieces;
    V step = even_blocks(end - begin, batch_, 1);
    Body first_taps = block.group.at(input_ - 2, zero).at(input_ - 1, zero);
    // An empty sum still takes one turn, which writes its zeros.
    code.loop(begin, max(end, begin + 1), step, [&](V first) {
      V count = min(step, end - first);
      code.loop(zero, count, 1,
                [&](V t) { transform(block, grid_.locate(first_taps, first + t), t); });
      code.loop(zero, code.index(winograd_.points()), 1, [&](V point) {
        prefetch_tiles(block, {first + count + point, min(first + count + step, end)});
        multiply(block, point, count, first != begin);
      });
    });

    V results = at(block.results, piece * block_results());
    code.loop(zero, block.inputs.end - block.inputs.begin, 1, [&](V c) {
      code.loop(zero, block.outputs.end - block.outputs.begin, tile_.lanes, [&](V j) {
        V offset = c * block_.outputs + j;
        Vs sums = load_points(winograd_.points(), tile_.lanes, at(sums_, offset), sum_stride());
        store_points(transforms_.to_weights(sums), at(results, offset),
                     block_.inputs * block_.outputs);
      });
    });
  }

  void transform(const Block& block, const ImageTile& tile, V row) {
    Code& code = row.code();
    sweep(tile.image, input_, block.inputs.begin, block.inputs.end, tile_.lanes,
          [&](Body& channels) {
            Vs square = grid_.read(channels, tile, dot_.getLhs(), taps - 1);
            V c = channels.index(Size::loop(input_)) - block.inputs.begin;
            store_points(transforms_.of_inputs(square),
                         at(transformed_inputs_, row * block_.inputs + c),
                         operand_stride(block_.inputs));
          });
    // Whole panels are written, since stale values in their padding could be slow to multiply.
    V width = ceil_div(block.outputs.end - block.outputs.begin, tile_.columns()) * tile_.columns();
    code.loop(code.index(0), width, tile_.lanes, [&](V j) {
      V first = block.outputs.begin + j;
      V mask = outputs_ % tile_.columns() == 0
                   ? V()
                   : code.first_lanes(code.index(outputs_) - first, tile_.lanes);
      Vs square =
          grid_.read(tile.image.across(output_, first, tile_.lanes, mask), tile, dot_.getRhs(), 0);
      store_points(transforms_.of_output_gradients(square),
                   at(transformed_gradients_, row * block_.outputs + j),
                   operand_stride(block_.outputs));
    });
  }

  /// Transforms would wait for memory, so each point's product fetches some of the next tiles.
  void prefetch_tiles(const Block& block, Range tiles) {
    Code& code = block.group.code();
    V last_tap = code.index(taps - 1);
    Body last_taps = block.group.at(input_ - 2, last_tap).at(input_ - 1, last_tap);
    code.loop(tiles.begin, tiles.end, winograd_.points(), [&](V t) {
      grid_.for_each_pixel(grid_.locate(last_taps, t), [&](const Body& pixel, V) {
        auto fetch = [&](Value operand, unsigned loop, Range channels) {
          code.loop(channels.begin, channels.end, cache_line / bytes, [&](V c) {
            pixel.across(loop, c, tile_.lanes)
                .prefetch(ops_behind(operand), code.index(0), Cache::second);
          });
        };
        fetch(dot_.getLhs(), input_, block.inputs);
        fetch(dot_.getRhs(), output_, block.outputs);
      });
    });
  }

  void multiply(const Block& block, V point, V depth, V adds) {
    Code& code = point.code();
    V zero = code.index(0), rows = block.inputs.end - block.inputs.begin;
    V inputs = at(transformed_inputs_, point * operand_stride(block_.inputs));
    V gradients = at(transformed_gradients_, point * operand_stride(block_.outputs));
    V sums = at(sums_, point * sum_stride());
    llvm::SmallSetVector<int64_t, 3> heights(
        llvm::from_range, ArrayRef<int64_t>{tile_.rows, block_.inputs % tile_.rows,
                                            inputs_ % block_.inputs % tile_.rows});
    heights.remove(0);
    code.loop(zero, block.outputs.end - block.outputs.begin, tile_.columns(), [&](V j) {
      code.loop(zero, rows, tile_.rows, [&](V c) {
        for (int64_t height : heights) {
          code.when(min(rows - c, tile_.rows) == height, [&] {
            multiply_tile(kernel_.program,
                          {f32, static_cast<int>(height), 1, tile_, block_.outputs},
                          {at(inputs, c), code.index(1), code.index(block_.inputs)},
                          {at(gradients, j), zero, code.index(block_.outputs)}, depth,
                          at(sums, c * block_.outputs + j), adds);
          });
        }
      });
    });
  }

  void finish(const Block& block) {
    Code& code = block.group.code();
    V zero = code.index(0), pieces = block.group.task().size(pieces_);
    // Marking the dot as known keeps hoisting out of what feeds it.
    Body group = block.group;
    group.bind(dot_, V());
    walk(group, input_ - 2, input_, stored_values(stores_), {}, [&](Body& at_tap, const Vs&) {
      V tap = at_tap.index(Size::loop(input_ - 2) * taps + Size::loop(input_ - 1));
      code.loop(block.inputs.begin, block.inputs.end, 1, [&](V c) {
        V line = (tap * block_.inputs + c - block.inputs.begin) * block_.outputs;
        sweep(at_tap.at(input_, c), output_, block.outputs.begin, block.outputs.end, tile_.lanes,
              [&](Body& vector) {
                V j = vector.index(Size::loop(output_)) - block.outputs.begin;
                auto add_piece = [&](V piece, const Vs& sum) {
                  V place = at(block.results, piece * block_results() + line + j);
                  return Vs{sum[0] + load(place, element_, tile_.lanes)};
                };
                Vs zeros{code.zeros(element_, tile_.lanes)};
                vector.bind(dot_, code.loop(zero, pieces, code.index(1), zeros, add_piece)[0]);
                vector.store(stores_);
              });
      });
      return Vs();
    });
  }

  Kernel& kernel_;
  Winograd winograd_;
  WinogradTransforms transforms_;
  kernel::DotOp dot_;
  SmallVector<kernel::StoreOp> stores_;
  unsigned output_, input_;  // loops
  int64_t outputs_, inputs_; // channels
  TileGrid grid_;
  RegisterTile tile_;
  Winograd::ChannelBlock block_;
  Sizes blocks_; // the groups, then blocks of input and of output channels

  Size pieces_;
  int64_t most_blocks_ = 0, most_pieces_ = 0, batch_ = 0;
  Type element_;
  V transformed_inputs_, transformed_gradients_, sums_, results_;
};

} // namespace

void emit_winograd_gradient(Kernel& kernel) {
  WinogradGradientSchedule(kernel, *Winograd::of(kernel.nest)).emit();
}

} // namespace ingot::cpu

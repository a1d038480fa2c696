// The schedule of Winograd's algorithm. Each point of a transformed tile is a product of its own,
// of tiles by input channels with input by output channels:
//
//   for each block of tiles
//     transform their inputs
//     for each panel of output channels
//       for each block of input channels
//         transform those weights, unless they are kept from the first block of tiles
//         for each point: multiply in registers
//       for each tile: transform its sums into outputs, and run the epilogue
//
// Transformed weights are four times as large, and computing them is faster than reading them from
// memory. So they exist only in scratch memory, and a weight that is being trained is no different.
#include "passes/cpu/winograd.h"

#include "passes/cpu/emit/pack.h"
#include "passes/cpu/emit/tile.h"
#include "passes/cpu/emit/winograd_tiles.h"
#include "passes/cpu/emit/winograd_transforms.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr int64_t bytes = sizeof(float);
constexpr int taps = Winograd::taps;

class WinogradSchedule {
public:
  WinogradSchedule(Kernel& kernel, const Winograd& winograd)
      : kernel_(kernel), winograd_(winograd), transforms_(winograd.side),
        dot_(*kernel.nest.getOps<kernel::DotOp>().begin()),
        stores_(llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>())),
        output_(kernel.parallel_count - 1), input_(kernel.extents.size() - 1),
        outputs_(kernel.extents[output_].constant()), inputs_(kernel.extents[input_].constant()),
        grid_(kernel, winograd.groups, output_ - 1, winograd.side),
        tile_(Winograd::widest_tile(kernel.program.machine, outputs_)) {
    choose_rows();
    choose_blocks();
  }

  void emit() {
    ArrayRef<Size> groups = kernel_.nest.getParallel().take_front(winograd_.groups);
    Size tiles = grid_.count();
    Size cycles =
        product(groups) * tiles * (winograd_.points() * inputs_ * panels() * tile_.vectors / 2);
    Size units = product(groups) * max_size(ceil_div(tiles, tile_.rows), panels());
    kernel_.phase(cycles, units, [&](Task& task) {
      reserve_scratch(task);
      // Each thread transforms either all inputs or all weights.
      Sharing sharing{.rows = task.size(tiles),
                      .columns = task.code.index(outputs_),
                      .tile = tile_,
                      .row_overhead = 3,
                      .column_overhead = 8};
      share_product(task, groups, sharing, [&](const Vs& outer, Range rows, Range columns) {
        emit_blocks(Body(task).at(outer), rows, columns);
      });
    });
  }

private:
  int64_t panels() const { return llvm::divideCeilSigned(outputs_, tile_.columns()); }
  int64_t depth_blocks() const { return llvm::divideCeilSigned(inputs_, block_depth_); }
  int64_t most_tiles() const {
    return std::max<int64_t>(kernel_.program.bounds.max(grid_.count()), 1);
  }

  /// Tiles are padded to a multiple of the rows, so the best number divides those of an image.
  void choose_rows() {
    Size tiles = grid_.count();
    if (!tiles.is_constant())
      tiles = grid_.count_in_an_image();
    int64_t count = tiles.is_constant() ? tiles.constant() : most_tiles();
    tile_.rows = std::ranges::min(
        llvm::to_vector(llvm::reverse(llvm::seq(1, tile_.rows + 1))), {}, [&](int rows) {
          return llvm::divideCeilSigned(count, rows) * (std::max(rows * tile_.vectors, 8) * 4 + 3);
        });
  }

  /// Inputs, weights and sums share L2.
  void choose_blocks() {
    int64_t l2 = kernel_.program.machine.l2_bytes,
            line = winograd_.points() * tile_.columns() * bytes;
    block_depth_ = Winograd::even_block(inputs_, l2 * 5 / 16 / line, tile_.lanes);
    int64_t all_weights = panels() * depth_blocks() * block_depth_ * line;
    int64_t tiles = l2 / 4 / line;
    keeps_weights_ = most_tiles() > tiles && all_weights <= l2 * 5 / 8;
    if (keeps_weights_)
      tiles = l2 / 4 / (line + winograd_.points() * inputs_ * bytes);
    block_tiles_ = Winograd::even_block(most_tiles(), tiles, tile_.rows);
  }

  // Scratch memory, in elements between points. Inputs are [depth block, point, tile, channel],
  // weights [point, channel, column], and sums [point, tile, column].
  int64_t input_stride() const { return block_tiles_ * block_depth_ + point_skew; }
  int64_t weight_stride() const { return block_depth_ * tile_.columns() + point_skew; }
  int64_t sum_stride() const { return block_tiles_ * tile_.columns() + point_skew; }

  void reserve_scratch(Task& task) {
    element_ = task.code.value_type(f32);
    int64_t square = winograd_.points() * bytes;
    transformed_inputs_ = task.scratch(depth_blocks() * input_stride() * square);
    transformed_weights_ =
        task.scratch((keeps_weights_ ? panels() * depth_blocks() : 1) * weight_stride() * square);
    sums_ = task.scratch(sum_stride() * square);
    results_ = task.scratch(tile_.columns() * square);
  }

  V at(V pointer, V offset) const { return advance(pointer, element_, offset); }

  void emit_blocks(Body body, Range all_tiles, Range columns) {
    Code& code = body.code();
    body.hoist(dot_->getOperands());
    V step = even_blocks(all_tiles.end - all_tiles.begin, block_tiles_, tile_.rows);
    code.loop(all_tiles.begin, all_tiles.end, step, [&](V first) {
      Range tiles{first, min(first + step, all_tiles.end)};
      V count = ceil_div(tiles.end - tiles.begin, tile_.rows) * tile_.rows;
      // The last tile also stands in for the padding.
      code.loop(code.index(0), count, 1, [&](V t) {
        transform_inputs(grid_.locate(body, min(first + t, tiles.end - 1)), t);
      });
      code.loop(columns.begin, columns.end, tile_.columns(), [&](V j) {
        code.loop(code.index(0), code.index(depth_blocks()), 1, [&](V block) {
          Range depth{block * block_depth_, min((block + 1) * block_depth_, inputs_)};
          V weights = transformed_weights_, is_stale = code.always();
          if (keeps_weights_) {
            V position = j / tile_.columns() * depth_blocks() + block;
            weights = at(weights, position * (winograd_.points() * weight_stride()));
            is_stale = first == all_tiles.begin;
          }
          code.when(is_stale, [&] { transform_weights(body, depth, j, weights); });
          code.loop(code.index(0), code.index(winograd_.points()), 1, [&](V point) {
            code.when(block == depth_blocks() - 1, [&] {
              prefetch_images(body, point, tiles, j, j + tile_.columns() >= columns.end,
                              all_tiles.end);
            });
            multiply(point, block, depth.end - depth.begin, weights, count,
                     next_weights(body, block, j));
          });
        });
        code.loop(tiles.begin, tiles.end, 1,
                  [&](V t) { finish(grid_.locate(body, t), t - first, j); });
      });
    });
  }

  void transform_inputs(const ImageTile& tile, V row) {
    Code& code = row.code();
    V zero = code.index(0);
    Body first_taps = tile.image.at(input_ - 2, zero).at(input_ - 1, zero);
    sweep(first_taps, input_, zero, code.index(inputs_), tile_.lanes, [&](Body& channels) {
      Vs square = grid_.read(channels, tile, dot_.getLhs(), taps - 1);
      V c = channels.index(Size::loop(input_)), block = c / block_depth_;
      V offset =
          block * (winograd_.points() * input_stride() - block_depth_) + row * block_depth_ + c;
      store_points(transforms_.of_inputs(square), at(transformed_inputs_, offset), input_stride());
    });
  }

  /// The weight's load, if it lies in panels that suit the tile.
  kernel::LoadOp packed_weight() {
    kernel::LoadOp load = as_plain_load(dot_.getRhs());
    return load && lies_in_panels(load, output_, tile_.columns()) ? load : kernel::LoadOp();
  }

  Body at_tap(const Body& body, V tap) const {
    return body.at(input_ - 2, tap / taps).at(input_ - 1, tap - tap / taps * taps);
  }

  void transform_weights(const Body& body, Range depth, V j, V to) {
    Code& code = body.code();
    kernel::LoadOp packed = packed_weight();
    code.loop(depth.begin, depth.end, 1, [&](V c) {
      code.loop(code.index(0), code.index(tile_.columns()), tile_.lanes, [&](V column) {
        V mask = outputs_ % tile_.columns() == 0
                     ? V()
                     : code.first_lanes(code.index(outputs_) - j - column, tile_.lanes);
        Vs square;
        for (int tap : llvm::seq(taps * taps)) {
          Body line = at_tap(body.at(input_, c), code.index(tap));
          square.push_back(
              packed ? load(at(line.at(output_, j).address(packed), column), element_, tile_.lanes)
                     : line.across(output_, j + column, tile_.lanes, mask).spread(dot_.getRhs()));
        }
        store_points(transforms_.of_weights(square),
                     at(to, (c - depth.begin) * tile_.columns() + column), weight_stride());
      });
    });
  }

  /// For each tap, where the weights start that are transformed after these.
  std::function<V(V tap)> next_weights(const Body& body, V block, V j) {
    kernel::LoadOp packed = packed_weight();
    if (!packed || keeps_weights_)
      return nullptr;
    V is_last = block == depth_blocks() - 1;
    Body next = body.at(input_, select(is_last, block.like(0), (block + 1) * block_depth_))
                    .at(output_, select(is_last, j + tile_.columns(), j));
    return [=, this](V tap) { return at_tap(next, tap).address(packed); };
  }

  void multiply(V point, V block, V depth, V weights, V tiles, const std::function<V(V)>& next) {
    Code& code = block.code();
    V inputs = at(transformed_inputs_, block * (winograd_.points() * input_stride()));
    // A few points share the fetching of each tap.
    int sharers = std::max(winograd_.points() / (taps * taps), 1);
    V fetched = ceil_div(code.index(tile_.columns() * bytes), tiles / tile_.rows * sharers);
    fetched = min(fetched, cache_line);
    code.loop(code.index(0), tiles, tile_.rows, [&](V t) {
      Lookahead ahead;
      if (next) {
        V turn = (point - point / sharers * sharers) * (tiles / tile_.rows) + t / tile_.rows;
        ahead = Lookahead{next(min(point / sharers, taps * taps - 1)), fetched}.after(turn * depth);
      }
      multiply_tile(
          kernel_.program, {f32, tile_.rows, 1, tile_, tile_.columns()},
          {at(inputs, point * input_stride() + t * block_depth_), code.index(block_depth_),
           code.index(1)},
          {at(weights, point * weight_stride()), code.index(0), code.index(tile_.columns())}, depth,
          at(sums_, point * sum_stride() + t * tile_.columns()), block != 0, ahead);
    });
  }

  void finish(ImageTile tile, V row, V j) {
    Code& code = row.code();
    V zero = code.index(0);
    int width = tile_.columns();
    code.loop(zero, code.index(width), tile_.lanes, [&](V column) {
      Vs square = load_points(winograd_.points(), tile_.lanes, at(sums_, row * width + column),
                              sum_stride());
      store_points(transforms_.to_outputs(square), at(results_, column), width);
    });

    // Marking the dot as known keeps hoisting out of what feeds it.
    tile.image.bind(dot_, V());
    tile.image.hoist(stored_values(stores_));
    grid_.for_each_pixel(tile, [&](const Body& pixel, V position) {
      sweep(pixel, output_, j, min(j + width, outputs_), tile_.lanes, [&](Body& vector) {
        V place = at(results_, position * width - j + vector.index(Size::loop(output_)));
        vector.bind(dot_, load(place, element_, tile_.lanes));
        vector.store(stores_);
      });
    });
  }

  /// Transforms would wait for memory, so while each point is multiplied, it fetches its share of
  /// these tiles' outputs, and in the last panel of the next tiles' inputs.
  void prefetch_images(const Body& body, V point, Range tiles, V j, V is_last_panel, V last_tile) {
    Code& code = body.code();
    auto fetch = [&](Range which, const OpSet& ops, unsigned loop, Range channels, int tap) {
      code.loop(which.begin + point, which.end, winograd_.points(), [&](V t) {
        Body taps = body.at(input_ - 2, code.index(tap)).at(input_ - 1, code.index(tap));
        grid_.for_each_pixel(grid_.locate(taps, t), [&](const Body& pixel, V) {
          code.loop(channels.begin, channels.end, cache_line / bytes, [&](V c) {
            pixel.across(loop, c, tile_.lanes).prefetch(ops, code.index(0), Cache::second);
          });
        });
      });
    };
    fetch(tiles, epilogue_streams(kernel_, output_ - 1, output_), output_,
          {j, min(j + tile_.columns(), outputs_)}, 0);
    code.when(is_last_panel, [&] {
      Range next{tiles.end, min(tiles.end + (tiles.end - tiles.begin), last_tile)};
      fetch(next, ops_behind(dot_.getLhs()), input_, {code.index(0), code.index(inputs_)},
            taps - 1);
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

  int64_t block_tiles_ = 0, block_depth_ = 0;
  bool keeps_weights_ = false;
  Type element_;
  V transformed_inputs_, transformed_weights_, sums_, results_;
};

} // namespace

void emit_winograd(Kernel& kernel) { WinogradSchedule(kernel, *Winograd::of(kernel.nest)).emit(); }

} // namespace ingot::cpu

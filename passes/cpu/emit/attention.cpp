// The schedule of attention. Keys come in blocks, and a softmax is kept online: each block rescales
// what the earlier ones gave. A block shrinks to the keys that the mask leaves, and may vanish.
//
// A panel of rows is computed transposed, with one row in each lane. Only the queries are packed
// then, keys and values are read where they lie, and the softmax combines no lanes. A lone row has
// its vectors along its features and its keys instead. That way leaves masked values out rather
// than multiply them by 0, so it also computes again a panel in which a NaN has appeared.
#include "passes/cpu/emit/elementwise.h"
#include "passes/cpu/emit/maths.h"
#include "passes/cpu/emit/pack.h"
#include "passes/cpu/emit/tile.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

using graph::Weighting;
using kernel::ScoreOp;

/// Up to this many rows are faster one at a time.
constexpr int64_t max_lone_rows = 3;
constexpr int64_t keys_for_a_lone_row = 256;

V any_lane(V flags) {
  return flags.lanes() == 1
             ? flags
             : flags.code().create<vector::ReductionOp>(vector::CombiningKind::OR, flags.value());
}

/// Passes over a NaN, which reaches the result through its exponential anyway.
V larger(V a, V b) { return select(b > a, b, a); }
V sum(V a, V b) { return a + b; }

/// For each row: the largest logit so far, the sum of exponentials below it, and whether any key
/// has counted.
enum { peak, total, seen };

/// The scores of a block of keys, which the two ways lay out differently.
struct ScoreBlock {
  /// Gets a body at a vector of scores, and their offset in the block.
  using Step = function_ref<V(Body&, V offset, V so_far)>;

  int lanes;
  /// Runs over the block, carrying one value.
  std::function<V(V initial, Step)> fold;
  std::function<void()> compute_scores;
  /// Scales the results so far, unless `scale` is null, and adds the weighted values.
  std::function<void(V scale)> add_values;
};

class AttentionSchedule {
public:
  explicit AttentionSchedule(Kernel& kernel)
      : kernel_(kernel), op_(*kernel.nest.getOps<kernel::AttendOp>().begin()),
        scores_(llvm::to_vector(kernel.nest.getOps<ScoreOp>())),
        stores_(llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>())), j_(kernel.parallel_count),
        e_(j_ - 1), i_(j_ - 2), dtype_(op_.getType().getDtype()),
        tile_(register_tile(kernel.program.machine, dtype_, kernel.extents[i_])) {
    // Lanes are combined and transposed by halves.
    tile_.vectors = static_cast<int>(llvm::bit_floor<unsigned>(tile_.vectors));
    // A block's scores take half of L1.
    int64_t keys =
        kernel.program.machine.l1_bytes / 2 / (tile_.columns() * graph::byte_width(dtype_));
    panel_keys_ = std::max<int64_t>(std::min<int64_t>(keys, 128) / tile_.rows, 1) * tile_.rows;
  }

  void emit() {
    ArrayRef<Size> batch = kernel_.nest.getParallel().drop_back(2);
    Size per_score = kernel_.extents[e_] + 4 * tile_.lanes;
    for (ScoreOp score : scores_)
      per_score = per_score + kernel_.extents[score.getLoop()];
    // Reading the keys and values costs about as much as four more rows.
    Size scores = product(batch) * (kernel_.extents[i_] + 4) * kernel_.extents[j_];
    Size units = product(batch) * ceil_div(kernel_.extents[i_], tile_.columns());
    kernel_.phase(floor_div(scores * per_score, 2 * tile_.lanes), units, [&](Task& task) {
      reserve_scratch(task);
      Code& code = task.code;
      task.for_each_strip(batch, task.extent(i_), code.index(tile_.columns()),
                          [&](const Strip& strip) {
                            Body body = Body(task).at(strip.outer);
                            for_each_block(i_, strip.begin, strip.end, tile_.columns(),
                                           [&](const Span& rows) { emit_rows(body, rows); });
                          });
    });
  }

private:
  int64_t most(unsigned loop) const { return kernel_.program.bounds.max(kernel_.extents[loop]); }
  /// Room for a loop's elements, and for the widest vector that starts among them.
  int64_t room(unsigned loop) const {
    return llvm::alignTo(most(loop), tile_.lanes) + 4 * tile_.lanes;
  }
  Axis axis(unsigned loop) const { return {kernel_, loop, 1}; }
  Span whole(const Body& body, unsigned loop) const {
    return {axis(loop), body.code().index(0), body.task().extent(loop)};
  }
  bool has_softmax() { return op_.getKind() != Weighting::sum; }
  bool has_values() { return op_.getKind() != Weighting::norm; }

  V at(V pointer, V offset) const { return advance(pointer, element_, offset); }
  V at(V pointer, int64_t offset) const { return at(pointer, pointer.code().index(offset)); }
  V filled(Code& code, double number, int lanes) const {
    return splat(code.real(element_, number), lanes);
  }

  void reserve_scratch(Task& task) {
    element_ = task.code.value_type(dtype_);
    auto reserve = [&](int64_t elements) {
      return task.scratch(elements * graph::byte_width(dtype_));
    };
    int64_t widest = room(e_);
    for (ScoreOp score : scores_) {
      packed_rows_[score] = reserve(room(score.getLoop()) * tile_.columns());
      blocks_[score] = reserve(std::max(panel_keys_ * tile_.columns(), keys_for_a_lone_row));
      widest = std::max(widest, room(score.getLoop()));
    }
    weights_ = blocks_[scores_.front()];
    packed_keys_ = reserve(panel_keys_ * widest);
    columns_ = reserve(room(e_) * tile_.columns());
    results_ = reserve(room(e_) * tile_.columns());
  }

  void for_each_block(unsigned loop, V begin, V end, int64_t size,
                      function_ref<void(const Span&)> visit) const {
    begin.code().loop(begin, end, size,
                      [&](V first) { visit({axis(loop), first, min(first + size, end)}); });
  }

  /// A narrower tile for the last rows, if they can be so few.
  RegisterTile last_tile() const {
    RegisterTile tile = tile_;
    Size rest = floor_mod(kernel_.extents[i_], tile_.columns());
    if (!rest.is_constant())
      tile.vectors = std::max(tile.vectors / 2, 1);
    else if (rest.constant() > max_lone_rows)
      tile.vectors =
          static_cast<int>(llvm::PowerOf2Ceil(llvm::divideCeil(rest.constant(), tile.lanes)));
    return tile;
  }

  void emit_rows(const Body& body, const Span& rows) {
    Code& code = body.code();
    V is_open = code.always(), count = rows.end - rows.begin;
    auto by_panel = [&] {
      RegisterTile last = last_tile();
      return code.choose(
          last.vectors < tile_.vectors ? count <= last.columns() : !is_open,
          [&] { return Vs{compute_panel(body, rows, last)}; },
          [&] { return Vs{compute_panel(body, rows, tile_)}; });
    };
    if (most(i_) > max_lone_rows)
      is_open = code.choose(count > max_lone_rows, by_panel, [&] { return Vs{is_open}; })[0];
    code.loop(rows.begin, rows.end, 1, [&](V i) {
      Body row = body.at(i_, i);
      V result = at(results_, (i - rows.begin) * room(e_));
      code.when(is_open, [&] { compute_row(row, {axis(i_), i, i + 1}, result); });
      sweep(row, e_, code.index(0), body.task().extent(e_), has_values() ? tile_.lanes : 1,
            [&](Body& vector) {
              vector.bind(op_,
                          load(at(result, vector.index(Size::loop(e_))), element_, vector.lanes()));
              vector.store(stores_);
            });
    });
  }

  // ---- What both ways share ----

  V counts(Body& body) {
    V allowed = body.spread(op_.getMask());
    return body.mask().exists() ? allowed & body.mask() : allowed;
  }

  /// Gives the lanes of a panel for which any of these keys counts, and drops the keys at both ends
  /// that count for none.
  V trim(const Body& panel, Span& keys) {
    Code& code = panel.code();
    Vs initial{code.zeros(code.ops.getI1Type(), panel.lanes()), keys.end, keys.begin};
    Vs found = code.loop(keys.begin, keys.end, code.index(1), initial, [&](V j, const Vs& so_far) {
      Body scores = panel.at(j_, j);
      V rows = counts(scores), any = any_lane(rows);
      return Vs{so_far[0] | rows, select(any, min(so_far[1], j), so_far[1]),
                select(any, j + 1, so_far[2])};
    });
    keys.begin = found[1];
    keys.end = found[2];
    return found[0];
  }

  Vs fold_keys(const Body& body, int64_t size, function_ref<ScoreBlock(const Span&)> lay_out) {
    Code& code = body.code();
    int lanes = body.lanes();
    Vs initial{filled(code, -HUGE_VAL, lanes), filled(code, 0, lanes),
               code.zeros(code.ops.getI1Type(), lanes)};
    V end = body.task().extent(j_);
    return code.loop(code.index(0), end, code.index(size), initial, [&](V first, Vs state) {
      Span keys{axis(j_), first, min(first + size, end)};
      V used = lanes > 1 ? trim(body, keys) : V();
      ScoreBlock block = lay_out(keys);
      if (lanes == 1)
        used = any_lane(
            block.fold(code.zeros(code.ops.getI1Type(), block.lanes),
                       [&](Body& scores, V, V so_far) { return so_far | counts(scores); }));
      state[seen] = state[seen] | used;
      return code.choose(
          any_lane(used), [&] { return add_block(block, state); }, [&] { return state; });
    });
  }

  Vs add_block(const ScoreBlock& block, Vs state) {
    Code& code = state[peak].code();
    int lanes = state[peak].lanes();
    block.compute_scores();
    V highest =
        block.fold(filled(code, -HUGE_VAL, block.lanes), [&](Body& scores, V offset, V so_far) {
          for (ScoreOp score : scores_)
            scores.bind(score, load(at(blocks_[score], offset), element_, block.lanes));
          V weight = scores.spread(op_.getWeight());
          weight = select(counts(scores), weight, weight.like(has_softmax() ? -HUGE_VAL : 0));
          store(weight, at(weights_, offset));
          return larger(so_far, weight);
        });

    V scale;
    if (has_softmax()) {
      V earlier =
          std::exchange(state[peak], larger(state[peak], fold_lanes(highest, lanes, larger)));
      V shift = shift_of(state);
      scale = exp(earlier - shift);
      V terms = block.fold(filled(code, 0, block.lanes), [&](Body&, V offset, V so_far) {
        V term = exp(load(at(weights_, offset), element_, block.lanes) - shift);
        store(term, at(weights_, offset));
        return so_far + term;
      });
      state[total] = fma(state[total], scale, fold_lanes(terms, lanes, sum));
    }
    if (has_values())
      block.add_values(scale);
    return state;
  }

  static V shift_of(const Vs& state) {
    return select(state[peak] == -HUGE_VAL, state[peak].like(0), state[peak]);
  }

  /// Turns `count` vectors of sums into results, and gives where there was a NaN.
  V finish(const Vs& state, V sums, V count, int lanes) {
    Code& code = sums.code();
    V none = code.zeros(code.ops.getI1Type(), lanes);
    if (!has_values()) {
      store(shift_of(state), sums);
      store(log(state[total]), at(sums, state[total].lanes()));
      return none;
    }
    V factor = state[total].like(1);
    if (has_softmax())
      factor = select(state[seen], factor / state[total], factor);
    return code.loop(code.index(0), count, code.index(1), {none}, [&](V i, const Vs& found) {
      V result = load(at(sums, i * lanes), element_, lanes) * factor;
      store(result, at(sums, i * lanes));
      return Vs{found[0] | !binary<arith::CmpFOp>(result, result, arith::CmpFPredicate::ORD)};
    })[0];
  }

  void clear(V sums, V count, int lanes) const {
    Code& code = sums.code();
    code.loop(code.index(0), count, 1,
              [&](V i) { store(filled(code, 0, lanes), at(sums, i * lanes)); });
  }

  // ---- A panel of rows ----

  /// An operand with a row for each key, as `stride` between keys and `depth_stride` along a row.
  TileOperand key_rows(const Body& body, Value operand, const Span& keys, unsigned loop) {
    Code& code = body.code();
    if (auto strides = plain_strides(operand, keys.axis, axis(loop)))
      return {body.at(j_, keys.begin).at(loop, code.index(0)).address(operand.getDefiningOp()),
              body.task().size(strides->first), body.task().size(strides->second)};
    pack_rows(body, operand, keys, whole(body, loop), room(loop), packed_keys_);
    return {packed_keys_, code.index(room(loop)), code.index(1)};
  }

  /// `count` rows of `a`, times a panel.
  void multiply(const RegisterTile& registers, const TileOperand& a, V count, V panel, V depth,
                V result, bool adds, function_ref<void(V first)> before_tile = nullptr) {
    Code& code = count.code();
    int64_t width = registers.columns();
    auto tile = [&](int rows, V first) {
      multiply_tile(kernel_.program, {dtype_, rows, 1, registers, width},
                    {at(a.start, first * a.stride), a.stride, a.depth_stride},
                    {panel, code.index(0), code.index(width)}, depth, at(result, first * width),
                    code.integer(code.ops.getI1Type(), adds ? -1 : 0));
    };
    V whole_end = count / tile_.rows * tile_.rows;
    code.loop(code.index(0), whole_end, tile_.rows, [&](V first) {
      if (before_tile)
        before_tile(first);
      tile(tile_.rows, first);
    });
    for (int rows = 1; rows < tile_.rows; ++rows)
      code.when(count - whole_end == rows, [&] { tile(rows, whole_end); });
  }

  /// Rows are short and far apart, so the processor does not fetch them ahead by itself. Each tile
  /// of scores asks for a few: of the next panel's operand, and of this one's results.
  void prefetch_rows(const Body& body, const Span& rows, V first, ScoreOp score) {
    Code& code = body.code();
    auto fetch = [&](V i, const OpSet& ops, unsigned loop) {
      code.loop(
          code.index(0), body.task().extent(loop), cache_line / graph::byte_width(dtype_),
          [&](V e) {
            body.at(i_, i).across(loop, e, tile_.lanes).prefetch(ops, code.index(0), Cache::second);
          });
    };
    code.loop(rows.begin + first, min(rows.begin + first + tile_.rows, rows.end), 1, [&](V i) {
      fetch(i + tile_.columns(), ops_behind(score.getLhs()), score.getLoop());
      if (score == scores_.front())
        fetch(i, OpSet(llvm::from_range, stores_), e_);
    });
  }

  /// Fills the results of these rows, and gives whether they have to be computed again.
  V compute_panel(const Body& body, const Span& rows, const RegisterTile& tile) {
    Code& code = body.code();
    int width = tile.columns();
    V zero = code.index(0), features = body.task().extent(e_);
    V exists = floor_mod(kernel_.extents[i_], width) == 0
                   ? V()
                   : code.first_lanes(rows.end - rows.begin, width);
    Body panel = body.across(i_, rows.begin, width, exists);
    panel.hoist({op_.getWeight(), op_.getMask()});
    for (ScoreOp score : scores_)
      pack_panels(body, score.getLhs(), rows, whole(body, score.getLoop()), width, 0,
                  packed_rows_[score]);
    clear(columns_, features, width);

    Vs state = fold_keys(panel, panel_keys_, [&](const Span& keys) {
      auto fold = [&, keys](V initial, ScoreBlock::Step step) {
        return code.loop(keys.begin, keys.end, code.index(1), {initial},
                         [&](V j, const Vs& so_far) {
                           Body scores = panel.at(j_, j);
                           return Vs{step(scores, (j - keys.begin) * width, so_far[0])};
                         })[0];
      };
      auto compute_scores = [&, keys] {
        for (ScoreOp score : scores_)
          multiply(tile, key_rows(body, score.getRhs(), keys, score.getLoop()),
                   keys.end - keys.begin, packed_rows_[score], body.task().extent(score.getLoop()),
                   blocks_[score], false,
                   [&](V first) { prefetch_rows(body, rows, first, score); });
      };
      auto add_values = [&, keys](V scale) {
        if (scale.exists())
          code.loop(zero, features, 1, [&](V e) {
            V place = at(columns_, e * width);
            store(load(place, element_, width) * scale, place);
          });
        TileOperand values = key_rows(body, op_.getValue(), keys, e_);
        std::swap(values.stride, values.depth_stride);
        multiply(tile, values, features, weights_, keys.end - keys.begin, columns_, true);
      };
      return ScoreBlock{width, fold, compute_scores, add_values};
    });

    V spoiled = finish(state, columns_, features, width);
    transpose_results(features, width);
    return any_lane(exists.exists() ? spoiled & exists : spoiled);
  }

  void transpose_results(V features, int64_t width) {
    Code& code = features.code();
    int lanes = tile_.lanes;
    code.loop(code.index(0), features, lanes, [&](V e) {
      code.loop(code.index(0), code.index(width), lanes, [&](V i) {
        V from = at(columns_, e * width + i), to = at(results_, i * room(e_) + e);
        Vs square;
        for (int64_t line = 0; line < lanes; ++line)
          square.push_back(load(at(from, line * width), element_, lanes));
        for (auto [line, vector] : llvm::enumerate(transpose(square)))
          store(vector, at(to, static_cast<int64_t>(line) * room(e_)));
      });
    });
  }

  // ---- A lone row ----

  /// The scores of `count` keys from `first` on, in the first lanes.
  V dots(const Body& row, V first, int count, ScoreOp score) {
    Code& code = row.code();
    auto loop = static_cast<unsigned>(score.getLoop());
    Vs sums =
        sweep(row, loop, code.index(0), row.task().extent(loop), tile_.lanes,
              Vs(count, filled(code, 0, tile_.lanes)), [&](Body& vector, Vs so_far) {
                V lhs = load(at(packed_rows_[score], vector.index(Size::loop(loop))), element_,
                             tile_.lanes);
                for (auto [i, partial] : llvm::enumerate(so_far)) {
                  V j = first + static_cast<int64_t>(i);
                  // The values come next, and arrive meanwhile as a second stream.
                  if (count > 1 && kernel_.extents[e_] == kernel_.extents[loop] && has_values())
                    row.at(j_, j)
                        .across(e_, vector.index(Size::loop(loop)), tile_.lanes)
                        .prefetch(ops_behind(op_.getValue()), code.index(0), Cache::second);
                  Body at_key = vector.at(j_, j);
                  V next = fma(lhs, at_key.value(score.getRhs()), partial);
                  partial = vector.mask().exists() ? select(vector.mask(), next, partial) : next;
                }
                return so_far;
              });
    return count == 1 ? fold_lanes(sums[0], 1, sum) : slice(fold_each(sums, sum), 0, count);
  }

  void compute_row(Body row, const Span& only_row, V result) {
    Code& code = row.code();
    int lanes = tile_.lanes;
    // Several vectors of the result at a time hide the latency of their sums.
    int wide =
        static_cast<int>(std::clamp<int64_t>(llvm::PowerOf2Ceil(most(e_)), lanes, 4 * lanes));
    V zero = code.index(0), features = row.task().extent(e_), vectors = ceil_div(features, wide);
    row.hoist({op_.getWeight(), op_.getMask()});
    for (ScoreOp score : scores_)
      pack_rows(row, score.getLhs(), only_row, whole(row, score.getLoop()), 0, packed_rows_[score]);
    clear(result, vectors, wide);

    Vs state = fold_keys(row, keys_for_a_lone_row, [&](const Span& keys) {
      auto fold = [&, keys](V initial, ScoreBlock::Step step) {
        return sweep(
            row, j_, keys.begin, keys.end, lanes, {initial}, [&](Body& scores, const Vs& so_far) {
              return Vs{step(scores, scores.index(Size::loop(j_)) - keys.begin, so_far[0])};
            })[0];
      };
      auto compute_scores = [&, keys] {
        auto compute = [&](V begin, V end, int count) {
          code.loop(begin, end, count, [&](V j) {
            for (ScoreOp score : scores_)
              store(dots(row, j, count, score), at(blocks_[score], j - keys.begin));
          });
        };
        // Several keys share the folding of their lanes, where lone rows are more than a fallback.
        int together = most(i_) > max_lone_rows ? 1 : std::min(lanes, 8);
        V whole_end = keys.begin + ((keys.end - keys.begin) & -together);
        compute(keys.begin, whole_end, together);
        if (together > 1)
          compute(whole_end, keys.end, 1);
      };
      auto add_values = [&, keys](V scale) {
        sweep(row, e_, zero, features, wide, [&](Body& vector) {
          V place = at(result, vector.index(Size::loop(e_)));
          V sums = load(place, element_, wide);
          sums = code.loop(keys.begin, keys.end, code.index(1),
                           {scale.exists() ? sums * scale : sums}, [&](V j, const Vs& so_far) {
                             Body at_key = vector.at(j_, j);
                             V weight = load(at(weights_, j - keys.begin), element_);
                             V next = fma(weight, at_key.value(op_.getValue()), so_far[0]);
                             return Vs{select(at_key.value(op_.getMask()), next, so_far[0])};
                           })[0];
          store(sums, place);
        });
      };
      return ScoreBlock{lanes, fold, compute_scores, add_values};
    });
    finish(state, result, vectors, wide);
  }

  Kernel& kernel_;
  kernel::AttendOp op_;
  SmallVector<ScoreOp> scores_;
  SmallVector<kernel::StoreOp> stores_;
  unsigned j_, e_, i_;
  DType dtype_;
  RegisterTile tile_;
  int64_t panel_keys_ = 0;
  Type element_;

  // Scratch memory.
  DenseMap<Operation*, V> packed_rows_, blocks_; // for each score: its left operand, and its values
  V weights_;                                    // which replace the first score's values
  V packed_keys_;
  V columns_, results_; // a panel's sums, transposed; and its results
};

} // namespace

void emit_attention(Kernel& kernel) { AttentionSchedule(kernel).emit(); }

} // namespace ingot::cpu

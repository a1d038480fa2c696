// The scores of a tile of rows and a block of keys are one tiled product, and their weights times
// the values are another. A block of keys that the mask leaves nothing of is skipped.
#include "compiler/halide/schedules/attention.h"
#include "compiler/halide/schedules/tile.h"

namespace ingot::gpu {
namespace {

using Halide::cast;

/// A thread's rows, keys and features.
struct Shares {
  int rows, keys, features;

  int row_count() const { return rows * Tile::side; }
  int key_count() const { return keys * Tile::side; }
  int feature_count() const { return features * Tile::side; }
  /// Between two rows' weights in shared memory. It is odd, so that they lie in different banks.
  int weight_stride() const { return key_count() + 1; }
};

Shares choose_shares(const Attention& a) {
  int most = a.dtype == f32 ? 4 : 2;
  Shares shares{Tile::share_for(a.nest.expected(Attention::row), most), most,
                Tile::share_for(a.nest.most(Attention::feature), 2 * most)};
  // Tiles of different widths do not share their memory.
  auto bytes = [&] {
    int64_t total =
        Tile::shared_bytes(a.type, shares.rows, shares.keys) +
        int64_t{shares.row_count()} * (shares.weight_stride() + Tile::side) * a.type.bytes();
    return total +
           (shares.features == shares.keys ? 0 : Tile::shared_bytes(a.type, 0, shares.features));
  };
  if (bytes() + 64 > a.nest.launcher.machine.shared_bytes)
    shares.features = shares.keys;
  return shares;
}

class TileOfRows {
public:
  TileOfRows(const Attention& attention, Shares shares, Body body, Expr first_row,
             Expr first_feature)
      : a_(attention), shares_(shares), code_(body.code()), body_(std::move(body)),
        first_row_(std::move(first_row)), first_feature_(std::move(first_feature)),
        results_(code_, a_.type, shares.rows, shares.features),
        peaks_(code_.registers(a_.type, shares.rows, real(a_.type, -HUGE_VAL))),
        totals_(code_.registers(a_.type, shares.rows, zero(a_.type))),
        seen_(code_.registers(a_.type, shares.rows, zero(a_.type))),
        counts_(code_.registers(Halide::Bool(), shares.rows * shares.keys)),
        weights_(code_.shared("weights", a_.type, shares.row_count() * shares.weight_stride())),
        stamps_(code_.shared("stamps", Halide::Int(32), stamp_count)) {}

  void run() {
    code_.when(Code::thread() < stamp_count, [&] { stamps_.set(Code::thread(), -1); });
    code_.barrier();
    Expr keys = body_.extent(Attention::key);
    code_.loop(ceil_quotient(keys, shares_.key_count()), [&](const Expr& block) {
      block_ = block;
      first_key_ = code_.let(cast(keys.type(), block) * shares_.key_count());
      key_count_ = code_.let(cast<int32_t>(min(keys - first_key_, shares_.key_count())));
      code_.loop(cast<int32_t>(apply_mask()), [&](const Expr&) { add_block(); });
    });
    finish();
  }

private:
  /// A thread raises a flag for all by writing the block's number. A skipped block has one barrier,
  /// so the first flag takes turns between two places.
  static constexpr int not_finite_stamp = 2, stamp_count = 3;

  Body at_row(const Expr& line) { return body_.clamped(Attention::row, first_row_ + line); }
  Body at_key(Body body, const Expr& line) const {
    return body.clamped(Attention::key, first_key_ + line);
  }

  /// Gives whether any key counts for any row.
  Expr apply_mask() {
    Array any = code_.variable(ir::const_false());
    code_.unrolled(shares_.rows, [&](const Expr& r) {
      Body row = at_row(Tile::row(r));
      code_.unrolled(shares_.keys, [&](const Expr& c) {
        Expr counts =
            code_.let(Tile::column(c) < key_count_ && at_key(row, Tile::column(c)).value(a_.mask));
        counts_.set(r * shares_.keys + c, counts);
        any.set(any.get() || counts);
        seen_.set(r, select(counts, real(a_.type, 1), seen_[r]));
      });
    });
    code_.when(any.get(), [&] { stamps_.set(block_ % 2, block_); });
    code_.barrier();
    return stamps_[block_ % 2] == block_;
  }

  /// Combines each row's value over the threads that share the row.
  void across_threads(const Array& values,
                      llvm::function_ref<Expr(const Expr&, const Expr&)> step) {
    Array partials = code_.shared("partials", a_.type, shares_.row_count() * Tile::side);
    code_.unrolled(shares_.rows, [&](const Expr& r) {
      partials.set(Tile::row(r) * Tile::side + Tile::column(0), values[r]);
    });
    code_.barrier();
    code_.unrolled(shares_.rows, [&](const Expr& r) {
      values.set(r, partials[Tile::row(r) * Tile::side]);
      code_.unrolled(Tile::side - 1, [&](const Expr& i) {
        Expr so_far = values[r];
        values.set(r, step(so_far, partials[Tile::row(r) * Tile::side + (i + 1)]));
      });
    });
    code_.barrier();
  }

  Tile compute_score(kernel::ScoreOp score) {
    auto loop = static_cast<unsigned>(score.getLoop());
    Tile tile(code_, a_.type, shares_.rows, shares_.keys);
    tile.add(body_.extent(loop),
             {[&](const Expr& line, const Expr& d) {
                return at_row(line).at(loop, d).value(score.getLhs());
              },
              a_.nest.lies_along(ops_behind(score.getLhs()), loop, Attention::row)},
             {[&](const Expr& line, const Expr& d) {
                return at_key(body_, line).at(loop, d).value(score.getRhs());
              },
              a_.nest.lies_along(ops_behind(score.getRhs()), loop, Attention::key)});
    return tile;
  }

  void add_block() {
    std::vector<Tile> scores;
    for (kernel::ScoreOp score : a_.scores)
      scores.push_back(compute_score(score));
    const Tile& weights = scores.front();
    weights.for_each([&](const Expr& r, const Expr& c) {
      Body pair = at_key(at_row(Tile::row(r)), Tile::column(c));
      for (auto [score, tile] : llvm::zip(a_.scores, scores))
        pair.bind(score->getResult(0), tile.get(r, c));
      weights.set(r, c, a_.weight_unless_masked(pair, counts_[r * shares_.keys + c]));
    });
    if (a_.has_softmax())
      exponentiate(weights);
    if (!a_.has_values())
      return;
    weights.for_each([&](const Expr& r, const Expr& c) {
      weights_.set(Tile::row(r) * shares_.weight_stride() + Tile::column(c), weights.get(r, c));
    });
    code_.barrier();
    add_values();
  }

  void exponentiate(const Tile& logits) {
    auto larger = [&](const Expr& x, const Expr& y) { return Attention::larger(code_, x, y); };
    Array peaks = code_.registers(a_.type, shares_.rows);
    code_.unrolled(shares_.rows, [&](const Expr& r) { peaks.set(r, peaks_[r]); });
    logits.for_each([&](const Expr& r, const Expr& c) {
      Expr so_far = peaks[r];
      peaks.set(r, larger(so_far, logits.get(r, c)));
    });
    across_threads(peaks, larger);

    code_.unrolled(shares_.rows, [&](const Expr& r) {
      Expr peak = peaks[r], scale = Attention::relative(code_, peaks_[r], peak);
      peaks_.set(r, peak);
      totals_.set(r, Attention::product(code_, totals_[r], scale));
      code_.unrolled(shares_.features, [&](const Expr& c) {
        results_.set(r, c, Attention::product(code_, results_.get(r, c), scale));
      });
      code_.unrolled(shares_.keys, [&](const Expr& c) {
        Expr weight = Attention::relative(code_, logits.get(r, c), peak);
        logits.set(r, c, weight);
        totals_.set(r, a_.sum(code_, totals_[r], weight));
      });
    });
  }

  Expr is_finite(const Expr& x) {
    return compute(code_, x, [](const Vs& v) { return abs(v[0]) < HUGE_VAL; });
  }

  Expr value_at(const Expr& key, const Expr& line) {
    return at_key(body_, key).clamped(Attention::feature, first_feature_ + line).value(a_.value);
  }

  /// A masked key must have no effect, yet its weight of 0 times an infinity is NaN. So the product
  /// leaves out values that are not finite, and those rare ones are added one by one.
  void add_values() {
    auto finite_value = [&](const Expr& line, const Expr& key) {
      Expr value = value_at(key, line), finite = is_finite(value);
      code_.when(!finite, [&] { stamps_.set(not_finite_stamp, block_); });
      return select(finite, value, zero(a_.type));
    };
    auto weight = [&](const Expr& line, const Expr& key) {
      return weights_[line * shares_.weight_stride() + key];
    };
    results_.add(key_count_, {weight, true},
                 {finite_value,
                  !a_.nest.lies_along(ops_behind(a_.value), Attention::feature, Attention::key)});

    code_.loop(select(stamps_[not_finite_stamp] == block_, key_count_, 0), [&](const Expr& key) {
      code_.unrolled(shares_.rows, [&](const Expr& r) {
        Expr counts = at_key(at_row(Tile::row(r)), key).value(a_.mask),
             factor = weight(Tile::row(r), key);
        code_.unrolled(shares_.features, [&](const Expr& c) {
          Expr value = value_at(key, Tile::column(c)), so_far = results_.get(r, c);
          results_.set(
              r, c, select(counts && !is_finite(value), fma(code_, factor, value, so_far), so_far));
        });
      });
    });
  }

  void finish() {
    if (a_.has_softmax())
      for (const Array& partials : {totals_, seen_})
        across_threads(partials, [&](const Expr& x, const Expr& y) { return a_.sum(code_, x, y); });
    results_.drain([&](const Expr& r, const Expr& c, const Expr& sum) {
      auto of_row = [&](const Array& values) {
        Expr picked = values[0];
        for (int i = 1; i < shares_.rows; ++i)
          picked = select(r == i, values[i], picked);
        return code_.let(picked);
      };
      Expr feature = code_.let(first_feature_ + Tile::column(c));
      Expr exists = first_row_ + Tile::row(r) < body_.extent(Attention::row) &&
                    feature < body_.extent(Attention::feature);
      Body element = at_row(Tile::row(r)).clamped(Attention::feature, feature);
      Expr seen = compute(code_, of_row(seen_), [](const Vs& x) { return x[0] > 0; });
      a_.finish(element, feature, sum, {of_row(peaks_), of_row(totals_), seen}, exists);
    });
  }

  const Attention& a_;
  Shares shares_;
  Code& code_;
  Body body_;
  Expr first_row_, first_feature_;
  Tile results_;
  Array peaks_, totals_, seen_; // for each row; the last two only over this thread's keys
  Array counts_;                // the mask
  Array weights_, stamps_;
  Expr block_, first_key_, key_count_;
};

} // namespace

void schedule_attention_tiles(const Attention& a) {
  const Nest& nest = a.nest;
  Shares shares = choose_shares(a);
  Size down = ceil_div(nest.extents[Attention::row], shares.row_count());
  Size across = ceil_div(nest.extents[Attention::feature], shares.feature_count());
  nest.launcher.launch(
      nest.extents[Attention::batch] * down * across, Tile::threads,
      [&](Kernel& kernel, const Expr& block) {
        Body body(kernel, &nest);
        auto [batch, y, x] = body.split(block, down, across);
        Expr first_row =
            kernel.code.let(cast(nest.index_type(Attention::row), y) * shares.row_count());
        Expr first_feature = kernel.code.let(x * shares.feature_count());
        TileOfRows(a, shares, body.at(Attention::batch, batch), first_row, first_feature).run();
      });
}

} // namespace ingot::gpu

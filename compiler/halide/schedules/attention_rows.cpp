// A block has one row, and takes as many keys at a time as it has threads. Its threads lie along
// the keys for the softmax, and along the features when they read keys and values.
#include "compiler/halide/schedules/attention.h"
#include "compiler/halide/schedules/team.h"

namespace ingot::gpu {
namespace {

using Halide::cast;

constexpr int max_features = 128, in_flight = 8, sector_bytes = 32;

class LoneRow {
public:
  /// The rows of `features` are features of the result, and its lanes share out the keys.
  LoneRow(const Attention& attention, const Team& features, Body body, Expr feature)
      : a_(attention), code_(body.code()), body_(std::move(body)), feature_(std::move(feature)),
        features_(features), keys_{.lanes = features.threads()},
        result_(code_.variable(zero(a_.type))), peak_(code_.variable(real(a_.type, -HUGE_VAL))),
        total_(code_.variable(zero(a_.type))), seen_(code_.variable(ir::const_false())) {}

  void run() {
    Expr keys = body_.extent(Attention::key);
    code_.loop(ceil_quotient(keys, keys_.lanes), [&](const Expr& block) {
      first_key_ = code_.let(cast(keys.type(), block) * keys_.lanes);
      key_count_ = code_.let(cast<int32_t>(min(keys - first_key_, keys_.lanes)));
      add_block();
    });

    auto sum = [&](const Expr& x, const Expr& y) { return a_.sum(code_, x, y); };
    Attention::Totals totals{peak_.get()};
    if (a_.has_softmax()) {
      totals.total = keys_.combine(code_, total_.get(), sum);
      totals.seen =
          keys_.combine(code_, seen_.get(), [](const Expr& x, const Expr& y) { return x || y; });
    }
    Expr result = features_.combine(code_, result_.get(), sum);
    Body element = body_.clamped(Attention::feature, feature_);
    a_.finish(element, feature_, result, totals,
              features_.lane() == 0 && feature_ < body_.extent(Attention::feature));
  }

private:
  Body at_key(const Expr& key) { return body_.clamped(Attention::key, first_key_ + key); }

  /// The score of this thread's key. A few threads read each key, a sector of memory at a time.
  Expr compute_score(kernel::ScoreOp score) {
    auto loop = static_cast<unsigned>(score.getLoop());
    int readers = std::min(sector_bytes / a_.type.bytes(), keys_.lanes),
        keys_at_once = keys_.lanes / readers;
    int terms = power_of_two(llvm::divideCeil(a_.nest.most(loop), readers), in_flight);
    Array partials = code_.shared("scores", a_.type, keys_.lanes * readers);
    Expr reader = Code::thread() % readers, depth = body_.extent(loop);
    code_.loop(ceil_quotient(key_count_, keys_at_once), [&](const Expr& round) {
      Expr key = code_.let(round * keys_at_once + Code::thread() / readers);
      Body row = at_key(key);
      Array sum = code_.variable(zero(a_.type));
      code_.loop(ceil_quotient(depth, readers * terms), [&](const Expr& group) {
        code_.unrolled(terms, [&](const Expr& i) {
          Expr d = code_.let((group * terms + i) * readers + reader), so_far = sum.get();
          Body term = row.clamped(loop, d);
          Expr lhs = term.value(score.getLhs());
          sum.set(select(d < depth, fma(code_, lhs, term.value(score.getRhs()), so_far), so_far));
        });
      });
      partials.set(reader * keys_.lanes + key, sum.get());
    });
    code_.barrier();
    Array total = code_.variable(zero(a_.type));
    code_.unrolled(readers, [&](const Expr& i) {
      Expr so_far = total.get();
      total.set(
          a_.sum(code_, so_far, partials[i * keys_.lanes + min(Code::thread(), key_count_ - 1)]));
    });
    code_.barrier();
    return total.get();
  }

  void add_block() {
    Body own = at_key(Code::thread());
    for (kernel::ScoreOp score : a_.scores)
      own.bind(score, compute_score(score));
    Expr counts = code_.let(Code::thread() < key_count_ && own.value(a_.mask));
    Expr weight = a_.weight_unless_masked(own, counts);
    if (a_.has_softmax()) {
      auto larger = [&](const Expr& x, const Expr& y) { return Attention::larger(code_, x, y); };
      Expr earlier = peak_.get(), peak = keys_.combine(code_, larger(earlier, weight), larger);
      Expr scale = Attention::relative(code_, earlier, peak);
      weight = Attention::relative(code_, weight, peak);
      peak_.set(peak);
      total_.set(fma(code_, total_.get(), scale, weight));
      result_.set(Attention::product(code_, result_.get(), scale));
      seen_.set(seen_.get() || counts);
    }
    if (a_.has_values())
      add_values(weight, counts);
  }

  void add_values(const Expr& own_weight, const Expr& own_counts) {
    Array weights = code_.shared("weights", a_.type, keys_.lanes);
    Array counts = code_.shared("counts", Halide::Bool(), keys_.lanes);
    weights.set(Code::thread(), own_weight);
    counts.set(Code::thread(), own_counts);
    code_.barrier();
    int terms = std::min(in_flight, features_.rows);
    code_.loop(ceil_quotient(key_count_, features_.lanes * terms), [&](const Expr& group) {
      code_.unrolled(terms, [&](const Expr& i) {
        Expr key = code_.let((group * terms + i) * features_.lanes + features_.lane());
        Expr value = at_key(key).clamped(Attention::feature, feature_).value(a_.value);
        Expr weight = weights[key], so_far = result_.get();
        result_.set(select(counts[key], fma(code_, weight, value, so_far), so_far));
      });
    });
  }

  const Attention& a_;
  Code& code_;
  Body body_;
  Expr feature_;
  Team features_, keys_;
  Array result_, peak_, total_, seen_; // all but the peak only over this thread's keys
  Expr first_key_, key_count_;
};

} // namespace

void schedule_attention_rows(const Attention& a) {
  const Nest& nest = a.nest;
  Team team{.rows = power_of_two(nest.most(Attention::feature), max_features), .is_along = false};
  team.lanes = std::max(
      power_of_two(nest.most(Attention::key), nest.launcher.machine.max_threads) / team.rows, 1);
  Size rows = nest.extents[Attention::row],
       across = ceil_div(nest.extents[Attention::feature], team.rows);
  nest.launcher.launch(
      nest.extents[Attention::batch] * rows * across, team.threads(),
      [&](Kernel& kernel, const Expr& block) {
        Body body(kernel, &nest);
        auto [batch, row, x] = body.split(block, rows, across);
        Expr feature = kernel.code.let(x * team.rows + team.row());
        LoneRow(a, team, body.at(Attention::batch, batch).at(Attention::row, row), feature).run();
      });
}

} // namespace ingot::gpu

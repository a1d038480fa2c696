#include "stdlib/optim/rule.h"

#include <utility>

namespace ingot::optim {
namespace {

using namespace detail;

/// Sums tensors of one type over the ranks, in one exchange.
void sum_together(const std::vector<Tensor*>& bucket) {
  if (bucket.size() == 1) {
    *bucket.front() = all_reduce(*bucket.front());
    return;
  }
  Tensors flat;
  for (const Tensor* x : bucket)
    flat.push_back(reshape(*x, {-1}));
  Tensor sums = all_reduce(concatenate(flat));
  Dim start = 0;
  for (std::size_t i = 0; i < bucket.size(); ++i) {
    *bucket[i] = reshape(slice(sums, 0, {start, start + flat[i].dim(0)}), bucket[i]->shape());
    start = start + flat[i].dim(0);
  }
}

class Averager : public Wrapper {
public:
  Averager(const OptionChecks& checks, const Scope& scope, const Optimizer& inner, Dim batch,
           const DataParallelOptions& options)
      : Wrapper(inner), batch_(std::move(batch)), bucket_bytes_(options.bucket_bytes) {
    checks.positive({{"bucket_bytes", options.bucket_bytes}});
    if (std::exchange(facts.is_parallel, true))
      checks.site.fail("the gradients are averaged already");
    scope.ranks();
    for (const RuleMethod* rule : facts.rules) {
      if (options.shard_state)
        rule->shard();
      rule->is_averaged = true;
    }
  }

  Tensors differentiate(const Tensor& scalar, const std::vector<Variable>& parameters,
                        const StepOptions& options) const override {
    Tensor weight = options.weight ? cast(*options.weight, f64) : cast(batch_, f64);
    Tensor share = weight / all_reduce(weight);
    Tensors gradients = Wrapper::differentiate(scalar, parameters, options);

    // The last layers' gradients are ready first.
    std::vector<Tensor*> bucket;
    std::int64_t bytes = 0;
    auto send = [&] {
      if (!bucket.empty())
        sum_together(std::exchange(bucket, {}));
      bytes = 0;
    };
    for (std::size_t i = gradients.size(); i-- > 0;) {
      Tensor& g = gradients[i];
      // The mean over no examples is NaN.
      g = where(weight > 0, g * cast(share, g.dtype()), 0);
      if (!bucket.empty() && g.dtype() != bucket.back()->dtype())
        send();
      bucket.push_back(&g);
      bytes += reshape(g, {-1}).dim(0).constant().value_or(0) * (g.dtype() == f64 ? 8 : 4);
      if (bytes >= bucket_bytes_)
        send();
    }
    send();
    return gradients;
  }

private:
  Dim batch_;
  std::int64_t bucket_bytes_;
};

} // namespace

DataParallel::DataParallel(const Scope& scope, const Optimizer& inner, const Dim& batch,
                           const DataParallelOptions& options, Location location)
    : Optimizer(std::make_shared<Averager>(OptionChecks("DataParallel", location), scope, inner,
                                           batch, options)) {}

} // namespace ingot::optim

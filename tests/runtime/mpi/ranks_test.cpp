// Runs under mpirun. Every rank compiles the same module, and compares what the group computes with
// what it computes by itself.
#include "tests/frontend/support.h"
#include "tests/support/backends.h"

#include <ingot/mpi.h>

#include <thread>

namespace ingot::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using Group = std::shared_ptr<ingot_group>;

Group open_group(int timeout = 60) {
  ingot_mpi_options options = INGOT_INIT(ingot_mpi_options);
  options.timeout_seconds = timeout;
  ingot_group* group = nullptr;
  runtime::check(ingot_mpi_open(&options, &group));
  return {group, [](ingot_group* opened) { ingot_mpi_close(opened, INGOT_OK); }};
}

class Ranks : public ::testing::Test {
protected:
  /// A context in the group, with the same values as `alone`.
  runtime::Context join(const runtime::Weights& alone) const {
    runtime::Weights weights(alone.model(), {.group = group});
    for (const runtime::TensorInfo& variable : alone.model().variables())
      weights.set(variable.name, alone.get(variable.name));
    return runtime::Context(weights, {.threads = 1});
  }

  Group group = open_group();
  const int rank = ingot_group_rank(group.get()), size = ingot_group_size(group.get());
  Module m{"ranks"};
};

TEST_F(Ranks, CollectivesAndTheirGradientsFollowTheirDefinitions) {
  Dim n = m.dim("n", {.max = 100'000});
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {n}), own = cast(m.ranks().index, f32);
    Tensor rows = expand_dims(cast(arange(m.ranks().count), f32), 1) + x;
    e.output("sum", all_reduce(x));
    e.output("bytes", all_reduce(cast(cast(x, i64), i8)));
    e.output("gathered", all_gather(cast(x, f16)));
    e.output("scattered", reduce_scatter(rows));
    e.output("rejoined", join_parts(own_part(all_reduce(x)), {n}));
    e.output("d_sum", grad(sum(all_reduce(x)) * own, x));
    e.output("d_gathered", grad(sum(all_gather(x) * stop_gradient(rows)), x));
    e.output("d_scattered", grad(sum(reduce_scatter(rows)) * own, x));
    e.output("mapped", vmap([](Tensor a) { return reduce_scatter(all_gather(a)); }, x));
  });
  runtime::Context context = join(compile(m).load());
  const int indices = size * (size - 1) / 2;
  for (int length : {0, 1, 7, 70'001}) {
    Array x(f32, {length});
    for (int i = 0; i < length; ++i)
      set_element(x, i, i % 9 - rank);
    const Arrays y = context.call("main", {{"x", x}});
    for (int i = 0; i < length; ++i) {
      const int total = size * (i % 9) - indices;
      for (auto [name, expected] : {std::pair("sum", total),
                                    {"bytes", total},
                                    {"rejoined", total},
                                    {"scattered", total + size * rank},
                                    {"d_sum", indices},
                                    {"d_gathered", total + size * rank},
                                    {"d_scattered", indices},
                                    {"mapped", size * (i % 9 - rank)}})
        ASSERT_EQ(element(y.at(name), i), expected) << name << " at " << i << " of " << length;
      for (int other = 0; other < size; ++other)
        ASSERT_EQ(element(y.at("gathered"), other * length + i), i % 9 - other);
    }
  }
}

using Make = std::function<optim::Optimizer(const Scope&, const std::vector<Variable>&)>;

const std::map<std::string, Make> optimizers{
    {"adamw",
     [](const auto& s, const auto& p) { return optim::AdamW(s, p, {.lr = 0.01, .eps = 1e-5}); }},
    {"wrapped",
     [](const auto& s, const auto& p) {
       optim::ClipByNorm clipped(optim::SGD(s, p, {.lr = 0.1, .momentum = 0.9}), 0.3);
       return optim::EMA(s / "ema",
                         optim::Accumulate(s / "sum", optim::LossScale(s / "scale", clipped), 2));
     }},
    {"whole_tensors",
     [](const auto& s, const auto& p) {
       return optim::Groups({optim::Muon(s / "muon", {p[0]}, {.lr = 0.01}),
                             optim::LAMB(s / "lamb", {p[1], p[3]}),
                             optim::Adafactor(s / "adafactor", {p[2]})});
     }},
    {"sophia", [](const auto& s, const auto& p) {
       return optim::Sophia(s, p, {.lr = 0.01, .gamma = 100, .eps = 0.1, .interval = 3});
     }}};

class Training : public Ranks,
                 public ::testing::WithParamInterface<std::tuple<std::string, bool>> {};

TEST_P(Training, MatchesOneProcessWithTheSameBatch) {
  auto [name, shards] = GetParam();
  Dim batch = m.dim("batch", {.max = 16});
  nn::Sequential net{nn::Conv1d(m / 0, 1, 3, 3), nn::tanh, nn::Flatten(), nn::Linear(m / 3, 15, 5)};
  optim::DataParallel parallel(m, optimizers.at(name)(m / "optimizer", m.parameters()), batch,
                               {.shard_state = shards, .bucket_bytes = 100});
  m.entry("train", [&](Entry& e) {
    Tensor logits = net(e.input("x", f32, {batch, 1, 7}));
    parallel.step(nn::cross_entropy(logits, e.input("label", i32, {batch})));
  });
  runtime::Context alone(compile(m).load(), {.threads = 1});
  runtime::Context together = join(alone.weights());

  Random random(1);
  for (int rows : {16, 16, 7, 16, 1, 16, 13, 16, 3, 16}) { // some ranks get none
    const Arrays all{{"x", random_array(random, f32, {rows, 1, 7}, -2, 2)},
                     {"label", random_array(random, i32, {rows}, 0, 4)}};
    alone.call("train", all);
    Arrays own;
    for (const auto& [input, whole] : all) {
      const int first = rows * rank / size;
      Extents shape = whole.shape();
      shape[0] = rows * (rank + 1) / size - first;
      Array& part = own[input] = Array(whole.dtype(), shape);
      std::ranges::copy(
          whole.bytes().subspan(whole.bytes().size() / rows * first, part.bytes().size()),
          part.bytes().begin());
    }
    together.call("train", own);
  }
  for (const runtime::TensorInfo& variable : alone.weights().model().variables())
    EXPECT_THAT(elements(together.weights().get(variable.name)),
                Pointwise(DoubleNear(1e-5), elements(alone.weights().get(variable.name))))
        << variable.name;
}

INSTANTIATE_TEST_SUITE_P(All, Training,
                         ::testing::Combine(::testing::ValuesIn(names_of(optimizers)),
                                            ::testing::Bool()));

TEST_F(Ranks, AShardedVariableTakesOnlyItsShareOfMemory) {
  m.state("moment", f32, {1 << 20}).shard();
  const runtime::Weights alone = compile(m).load();
  std::vector<std::byte> memory((4 << 20) / size + (1 << 16));
  ingot_weights_options options = INGOT_INIT(ingot_weights_options);
  options.memory = memory.data();
  options.memory_bytes = memory.size();
  ingot_weights* weights = nullptr;
  EXPECT_EQ(ingot_weights_create(alone.model().get(), &options, &weights), INGOT_INVALID_ARGUMENT);
  options.group = group.get();
  EXPECT_EQ(ingot_weights_create(alone.model().get(), &options, &weights), INGOT_OK);
  ingot_weights_destroy(weights);
}

TEST_F(Ranks, ShardingSavesMoreThanItsWorkspaceCosts) {
  auto workspace = [&](bool shards) {
    Module module("deep");
    nn::Sequential net;
    for (int layer = 0; layer < 12; ++layer)
      net.layers.emplace_back(nn::Linear(module / layer, 256, 256));
    optim::DataParallel parallel(module, optim::Lion(module / "lion", module.parameters()), 1,
                                 {.shard_state = shards});
    module.entry("train", [&](Entry& e) { parallel.step(sum(net(e.input("x", f32, {1, 256})))); });
    const runtime::Weights weights(compile(module).load().model(), {.group = group});
    ingot_context_options options = INGOT_INIT(ingot_context_options);
    options.group = group.get();
    runtime::check(ingot_context_bytes(weights.model().get(), &options, &options.memory_bytes));
    std::vector<std::byte> memory(options.memory_bytes);
    options.memory = memory.data();
    ingot_context* context = nullptr;
    EXPECT_EQ(ingot_context_create(weights.handle(), &options, &context), INGOT_OK);
    ingot_context_destroy(context);
    return memory.size();
  };
  constexpr std::size_t layer_bytes = std::size_t{4} * 256 * 256;
  EXPECT_LT(workspace(true), workspace(false) + 2 * layer_bytes); // it saves 6 or more
}

TEST_F(Ranks, ABatchNormTakesAnEmptyShare) {
  Dim batch = m.dim("batch", {.max = 4});
  nn::BatchNorm norm(m / "norm", 2);
  optim::DataParallel parallel(m, optim::Sophia(m / "sophia", m.parameters()), batch);
  m.entry("train", [&](Entry& e) {
    Tensor logits = norm(e.input("x", f32, {batch, 2}), nn::Mode::training);
    parallel.step(nn::cross_entropy(logits, zeros(i32, {batch})), {.logits = logits});
    e.output("spread", max(abs(all_gather(norm.weight.value()) - *norm.weight)));
  });
  runtime::Context context = join(compile(m).load());
  Random random(1);
  EXPECT_EQ(
      element(
          context.call("train", {{"x", random_array(random, f32, {rank == 0 ? 3 : 0, 2}, -1, 1)}})
              .at("spread"),
          0),
      0);
  EXPECT_EQ(element(context.weights().get("norm.num_batches_tracked"), 0), rank == 0);
  EXPECT_GT(element(context.weights().get("norm.running_var"), 0), 0.9);
  EXPECT_GT(element(context.weights().get("sophia.hessian.norm.weight"), 0), 0);
}

TEST_F(Ranks, DropoutDiffersBetweenRanks) {
  m.ranks();
  nn::Dropout dropout(m / "dropout");
  m.entry("main", [&](Entry& e) {
    Tensor masks = all_gather(dropout(ones(f32, {64}), nn::Mode::training));
    e.output("alike", sum(cast(all(masks == take(masks, m.ranks().index, 0), 1), i32)));
  });
  EXPECT_EQ(element(join(compile(m).load()).call("main", {}).at("alike"), 0), 1);
}

TEST_F(Ranks, AModelWithoutCollectivesIsRefused) {
  m.entry("main", [](Entry&) {});
  EXPECT_THAT(test::error_of([&] { join(compile(m).load()); }), HasSubstr("has no collective op"));
}

TEST_F(Ranks, ShapesThatDifferFailEveryRank) {
  Dim n = m.dim("n", {.max = 8});
  Variable total = m.state("total", f32, {});
  m.entry("main", [&](Entry& e) { total.assign(sum(all_reduce(e.input("x", f32, {n})))); });
  runtime::Context context = join(compile(m).load());
  EXPECT_THAT(
      test::error_of([&] { context.call("main", {{"x", Array(f32, {rank})}}); }),
      HasSubstr("needs one shape on all ranks, but got from 0 to " + std::to_string(size - 1)));
  EXPECT_THAT(test::error_of([&] { context.weights().get("total"); }), HasSubstr("half updated"));
}

// It leaves a collective unfinished, so it has a job to itself.
TEST(Silence, EndsInAnErrorAfterTheTimeout) {
  const Group group = open_group(1);
  if (ingot_group_rank(group.get()) != 0)
    std::this_thread::sleep_for(std::chrono::minutes(1));
  double value = 1;
  if (ingot_group_sum(group.get(), &value, 1) == INGOT_GROUP_ERROR)
    std::cerr << ingot_error_message() << '\n';
  std::_Exit(1);
}

} // namespace
} // namespace ingot::testing

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // The first group initialises MPI, and so it has to be the last to close.
  const auto first = ingot::testing::open_group();
  return RUN_ALL_TESTS();
}

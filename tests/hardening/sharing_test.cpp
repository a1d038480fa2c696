// What the manual lets threads share, they share here.
#include "tests/runtime/support.h"

#include <ingot/text.hpp>

#include <atomic>
#include <cstring>
#include <thread>

namespace ingot::runtime::test {
namespace {

constexpr int threads = 8;

void on_each_thread(const std::function<void(int)>& work) {
  std::vector<std::jthread> all;
  all.reserve(threads);
  for (int i = 0; i < threads; i++)
    all.emplace_back(work, i);
}

class Sharing : public testing::Test {
protected:
  static constexpr int rows = 512, width = 64, classes = 8;

  static std::vector<float> small_integers(int count) {
    std::mt19937 random(count);
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 7) - 3; });
    return values;
  }

  static std::vector<float> product(const std::vector<float>& a, const std::vector<float>& b) {
    const size_t columns = b.size() / width;
    std::vector<float> c(rows * columns);
    for (size_t i = 0; i < c.size(); i++)
      for (size_t k = 0; k < width; k++)
        c[i] += a[(i / columns * width) + k] * b[(k * columns) + (i % columns)];
    return c;
  }

  Sharing() {
    const auto first = small_integers(width * width), second = small_integers(width * classes);
    weights.set("first", floats({width, width}, first));
    weights.set("second", floats({width, classes}, second));
    weights.set("low", Array(f32, {classes}));
    weights.set("high", Array(f32, {classes}));
    std::vector<float> hidden = product(x_, first);
    for (float& value : hidden)
      value = std::max(value, 0.0F);
    expected_ = product(hidden, second);
  }

  /// Predicts some rows, and checks the result unless the weights are busy.
  ingot_status predict(const Context& context, size_t first, int count) {
    float y[rows * classes];
    const ingot_tensor input = {sizeof input, INGOT_F32, 2, {count, width}, &x_[first * width]};
    const ingot_tensor output = {sizeof output, INGOT_F32, 2, {count, classes}, y};
    const ingot_status status = ingot_call(context.handle(), 0, &input, 1, &output, 1, nullptr);
    if (status == INGOT_OK &&
        std::memcmp(y, &expected_[first * classes], sizeof *y * count * classes) != 0)
      ADD_FAILURE() << "rows from " << first << " are wrong";
    return status;
  }

  Weights weights{Model::open(INGOT_PERCEPTRON)};

private:
  std::vector<float> x_ = small_integers(rows * width), expected_;
};

TEST_F(Sharing, EightThreadsMakeAHundredThousandCalls) {
  std::atomic<int> successes = 0;
  on_each_thread([&](int thread) {
    const Context context(weights, {.threads = 1 + (thread % 3)});
    for (int call = 0; call < 100'000 / threads; call++) {
      const int count = call % 100 == 0 ? rows : 1 + (call % 5);
      successes += predict(context, (call + thread) % (rows - count + 1), count) == INGOT_OK;
    }
  });
  EXPECT_EQ(successes, 100'000);
}

/// Otherwise the test above would leave the contexts' pools idle.
TEST_F(Sharing, TheLargestCallIsSplitBetweenThreads) {
  int tasks = 0;
  ingot_context_options options = {.struct_size = sizeof options, .threads = 3, .pool = &tasks};
  options.parallel_for = [](void* pool, ingot_abi_task, void*, int32_t count) {
    *static_cast<int*>(pool) = count;
  };
  ingot_context* context = nullptr;
  ASSERT_OK(ingot_context_create(weights.handle(), &options, &context));
  const Array x(f32, {rows, width}), y(f32, {rows, classes});
  const ingot_tensor input = x.tensor(), output = y.tensor();
  EXPECT_OK(ingot_call(context, 0, &input, 1, &output, 1, nullptr));
  ingot_context_destroy(context);
  EXPECT_GT(tasks, 1);
}

TEST_F(Sharing, ReadersNeverSeeAWritersHalfFinishedWork) {
  const TemporaryFolder folder;
  const std::string path = folder / "weights";
  weights.save(path);
  const auto persist = [](const auto& attempt) {
    ingot_status status = INGOT_OK;
    while ((status = attempt()) == INGOT_BUSY)
      std::this_thread::yield();
    EXPECT_OK(status);
  };
  on_each_thread([&](int thread) {
    const Context context(weights, {.threads = 1});
    for (int call = 0; call < 2000; call++) {
      if (thread > 1)
        persist([&] { return predict(context, call % 100, 4); });
      else if (call % 100 != 0)
        persist([&] { return call_plain(context, 1); });
      else
        persist([&] {
          return (thread == 0 ? ingot_weights_save : ingot_weights_load)(weights.handle(),
                                                                         path.c_str());
        });
    }
  });
}

TEST(SharedTokenizer, GivesEachThreadTheSame) {
  const std::string text = "The café's 12 cats\nsat on 漢字.";
  for (const std::string name : {"gpt2", "llama2", "bert"}) {
    const auto open = [&] { return Tokenizer::open(INGOT_TEXT_DATA "/" + name + ".json"); };
    const Tokenizer own = open(), shared = open();
    const auto ids = own.encode(text).ids;
    const std::string decoded = own.decode(ids);
    on_each_thread([&](int) {
      for (int round = 0; round < 10; round++) {
        EXPECT_EQ(shared.encode(text).ids, ids);
        EXPECT_EQ(shared.decode(ids), decoded);
      }
    });
  }
}

} // namespace
} // namespace ingot::runtime::test

// The thread pool, and the guards against using a context or weights from two threads.
#include "tests/runtime/support.h"

#include <array>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <csignal>
#include <ctime>
#include <thread>

namespace ingot::runtime::test {
namespace {

using namespace std::chrono_literals;

template <typename Body>
void parallel(const ingot_abi_call& call, std::int32_t parts, Body body) {
  call.parallel_for(
      call.pool, [](void* argument, std::int32_t part) { (*static_cast<Body*>(argument))(part); },
      &body, parts);
}

/// Runs `body` on a worker, by holding the caller in its own part until that has happened.
void on_worker(const ingot_abi_call& call, const std::function<void()>& body) {
  std::atomic<bool> has_run = false;
  parallel(call, 2, [&](std::int32_t part) {
    if (part == 1) {
      body();
      has_run = true;
    }
    while (!has_run)
      std::this_thread::yield();
  });
}

void run_script(std::int32_t threads, ScriptedModel::Script script) {
  const ScriptedModel model(std::move(script));
  EXPECT_OK(call_plain(Context(model.weights(), {.threads = threads}), ScriptedModel::reader));
}

TEST(Pool, RunsEachPartOnce) {
  for (const std::int32_t threads : {2, 3, 8}) {
    run_script(threads, [&](ingot_abi_call& call) {
      std::array<int, 8> counts = {};
      std::array<int, 8> expected = {};
      for (std::int32_t round = 0; round < 20000; round++) {
        const std::int32_t parts = 2 + (round % (threads - 1));
        parallel(call, parts, [&](std::int32_t part) { counts[part]++; });
        for (std::int32_t part = 0; part < parts; part++)
          expected[part]++;
        ASSERT_EQ(counts, expected);
      }
    });
  }
}

TEST(Pool, StartsAndStopsTheMostThreads) {
  run_script(INGOT_MAX_THREADS, [](ingot_abi_call& call) {
    std::atomic<int> count = 0;
    parallel(call, INGOT_MAX_THREADS, [&](std::int32_t) { count++; });
    EXPECT_EQ(count, INGOT_MAX_THREADS);
  });
}

TEST(Pool, WakesAWorkerWheneverItFallsAsleep) {
  run_script(2, [](ingot_abi_call& call) {
    for (auto pause = 0us; pause < 1000us; pause += 5us) {
      std::this_thread::sleep_for(pause);
      on_worker(call, [] {});
    }
  });
}

TEST(Pool, UsesNoProcessorTimeWhenIdle) {
  const Context context(toy_weights(), {.threads = 2});
  std::this_thread::sleep_for(50ms);
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(200ms);
  EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 50);
}

TEST(Pool, BlocksSignalsInWorkersOnly) {
  const auto blocks_interrupts = [] {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    return sigismember(&mask, SIGINT) == 1;
  };
  const bool before = blocks_interrupts();
  run_script(2, [&](ingot_abi_call& call) {
    EXPECT_EQ(blocks_interrupts(), before);
    on_worker(call, [&] { EXPECT_TRUE(blocks_interrupts()); });
  });
}

TEST(Pool, GivesWorkersTheCallersRoundingMode) {
  run_script(2, [](ingot_abi_call& call) {
    const auto third = [] {
      const volatile float three = 3;
      const volatile float result = 1 / three;
      return result;
    };
    for (const int mode : {FE_DOWNWARD, FE_TONEAREST}) {
      std::fesetround(mode);
      const float expected = third();
      on_worker(call, [&] { EXPECT_EQ(third(), expected); });
    }
  });
}

TEST(Pool, MayBeTheCallersOwn) {
  std::int32_t asked = 0;
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = 3;
  options.pool = &asked;
  options.parallel_for = [](void* pool, ingot_abi_task task, void* argument, std::int32_t count) {
    *static_cast<std::int32_t*>(pool) = count;
    while (count > 0)
      task(argument, --count);
  };
  const Weights weights = toy_weights();
  ingot_context* context = nullptr;
  ASSERT_OK(ingot_context_create(weights.handle(), &options, &context));
  const Array x(f32, {2, 3});
  const Array y(f32, {2, 2});
  const ingot_tensor input = x.tensor();
  const ingot_tensor output = y.tensor();
  EXPECT_OK(ingot_call(context, TOY_PREDICT, &input, 1, &output, 1, nullptr));
  ingot_context_destroy(context);
  EXPECT_EQ(asked, 3);
  EXPECT_THAT(elements(y), ElementsAre(10, 20, 10, 20));
}

/// Makes an attempt from inside a call, which the guards cannot tell from another thread's.
class Guards : public testing::Test {
protected:
  ingot_status during(std::int32_t entry, const std::function<ingot_status()>& attempt) {
    attempt_ = attempt;
    EXPECT_OK(call_plain(first_, entry));
    return status_;
  }

  std::function<ingot_status()> attempt_;
  ingot_status status_ = INGOT_OK;
  ScriptedModel model_{[this](ingot_abi_call&) {
    if (const auto attempt = std::exchange(attempt_, nullptr))
      status_ = attempt();
  }};
  Weights weights_ = model_.weights();
  Context first_{weights_, {.threads = 1}};
  Context second_{weights_, {.threads = 1}};
};

TEST_F(Guards, AContextServesOneCallAtATime) {
  const auto call = [&] { return call_plain(first_, ScriptedModel::reader); };
  EXPECT_FAILS(during(ScriptedModel::reader, call), INGOT_BUSY, "read: the context is in use");
  EXPECT_OK(call());
}

TEST_F(Guards, WeightsAdmitManyReadersOrOneWriter) {
  const TemporaryFolder folder;
  const Array step(i64, {});
  const ingot_tensor view = step.tensor();
  ingot_weights* weights = weights_.handle();
  const std::vector<std::function<ingot_status()>> readers = {
      [&] { return call_plain(second_, ScriptedModel::reader); },
      [&] { return ingot_weights_get(weights, "step", &view); },
      [&] { return ingot_weights_save(weights, (folder / "w").c_str()); }};
  const std::vector<std::function<ingot_status()>> writers = {
      [&] { return call_plain(second_, ScriptedModel::writer); },
      [&] { return ingot_weights_set(weights, "step", &view); },
      [&] { return ingot_weights_load(weights, recorded("state_dict.safetensors").c_str()); }};
  for (const auto& read : readers) {
    EXPECT_OK(during(ScriptedModel::reader, read));
    EXPECT_FAILS(during(ScriptedModel::writer, read), INGOT_BUSY, "another thread is writing");
  }
  for (const auto& write : writers) {
    EXPECT_FAILS(during(ScriptedModel::reader, write), INGOT_BUSY, "another thread reads them");
    EXPECT_FAILS(during(ScriptedModel::writer, write), INGOT_BUSY, "another thread is writing");
    EXPECT_OK(write());
  }
}

TEST(SharedWeights, AreNeverSeenHalfWritten) {
  const Weights weights = toy_weights();
  const auto predict = [&] {
    const Context context(weights, {.threads = 1});
    const std::int64_t batch = 1;
    const std::array<float, 3> x = {};
    std::array<float, 2> y = {};
    const void* input = x.data();
    void* output = y.data();
    for (int calls = 0; calls < 12500;) {
      const ingot_status status = ingot_call_sized(context.handle(), &toy_artifact, TOY_PREDICT, 0,
                                                   &batch, &input, &output, nullptr);
      if (status == INGOT_BUSY) {
        std::this_thread::yield();
        continue;
      }
      ASSERT_OK(status);
      ASSERT_EQ(y[1], 2 * y[0]);
      calls++;
    }
  };
  std::array<std::thread, 8> threads;
  for (std::thread& thread : threads)
    thread = std::thread(predict);
  for (int i = 0; i < 10000; i++) {
    const Array bias = floats({2}, {static_cast<float>(i), static_cast<float>(2 * i)});
    const ingot_tensor view = bias.tensor();
    EXPECT_THAT(ingot_weights_set(weights.handle(), "bias", &view),
                testing::AnyOf(INGOT_OK, INGOT_BUSY));
  }
  for (std::thread& thread : threads)
    thread.join();
}

TEST(ErrorMessages, BelongToTheirThread) {
  std::int32_t entry = 0;
  ingot_find_entry(&toy_artifact, "mine", &entry);
  std::thread([&] { ingot_find_entry(&toy_artifact, "theirs", &entry); }).join();
  EXPECT_THAT(ingot_error_message(), HasSubstr("'mine'"));
}

} // namespace
} // namespace ingot::runtime::test

// The trainer, on the models of models.cpp.
#include "tests/runtime/train/trainer_support.h"

#include <atomic>
#include <pty.h>

extern "C" ingot_status train_from_c(ingot_context* context, int* calls, int32_t* ended,
                                     double* last_loss);

namespace {
std::atomic<long> allocations = 0;
}

// Counts on every thread. The library is C++, and the core's calls have a test of their own.
void* operator new(std::size_t size) {
  allocations++;
  if (void* memory = std::malloc(size + (size == 0)))
    return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace ingot::runtime::test {
namespace {

using testing::Not;

Weights initial(const std::string& module) {
  Weights weights(Model::open(compiled(module)));
  weights.load(compiled(module) + "/weights.safetensors");
  return weights;
}

Context fresh(const std::string& module) { return Context(initial(module), {.threads = 1}); }

Dataset values(const std::vector<float>& x) {
  Dataset data;
  data.add("x", floats({std::ssize(x)}, x));
  return data;
}

Dataset from_arrays(const Arrays& arrays) {
  Dataset data;
  for (const auto& [name, array] : arrays)
    data.add(name, array);
  return data;
}

float saved(const std::string& path, const std::string& variable) {
  Weights weights = initial("probe");
  weights.load(path);
  return elements(weights.get(variable))[0];
}

/// An epoch of the probe is two steps, of four rows and of two.
class Training : public Programs {
protected:
  TrainReport run(const TrainOptions& changed) {
    trainer_.reset();
    return trainer_.emplace(fresh(module), data, changed).run();
  }
  TrainReport run() { return run(options); }

  /// What `run()` prints to a file.
  std::string printed() {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen("printed", "w"),
                                                               std::fclose);
    TrainOptions loud = options;
    loud.progress = file.get();
    run(loud);
    return read_file("printed");
  }

  std::string module = "probe";
  Dataset data = values({1, 2, 3, 4, 10, 22});
  TrainOptions options = {.batch_size = 4,
                          .keep_order = true,
                          .validation = values({1, 1, 1, 1, 2, 6}),
                          .folder = "run"};

private:
  std::optional<Trainer> trainer_;
};

TEST_F(Training, LogsWeightedMeansSumsAndState) {
  options.epochs = 2;
  const TrainReport report = run();
  EXPECT_EQ(report.ended, INGOT_TRAINING_FINISHED);
  EXPECT_EQ(report.metric("val_total"), 12 + 44);
  // The maxima 4 and 22 have the weights 4 and 2.
  EXPECT_EQ(read_file("run/log.csv"),
            "epoch,step,loss,\"'=a<b, \"\"c\"\"\",val_loss,val_distance,val_total,val_negated,"
            "fake.lr,fake.skipped_steps\n"
            "1,2,7,10,2,5,56,-2,0.5,0\n"
            "2,4,7,10,2,4,56,-2,0.25,0\n");
  EXPECT_THAT(read_file("run/curves.svg"), HasSubstr(">=a&lt;b, \"c\"</text>"));
  EXPECT_THAT(read_file("run/curves.svg"), Not(HasSubstr("nan")));
  EXPECT_THAT(names_in("run"),
              ElementsAre("best.safetensors", "checkpoint.safetensors", "curves.svg", "log.csv"));
}

TEST_F(Training, StepsEndARunAndSpaceItsRows) {
  options.steps = 5;
  options.log_every = 3;
  std::vector<std::int64_t> rows;
  options.after_log = [&](Trainer&, const TrainReport& now) { rows.push_back(now.steps); };
  const TrainReport report = run();
  EXPECT_THAT(rows, ElementsAre(2, 3, 4, 5));
  EXPECT_EQ(std::tuple(report.epochs, report.position, report.metric("loss")),
            std::tuple(2, 4, 2.5));
}

TEST_F(Training, StopsEarlyAndKeepsTheBestWeights) {
  // The distance from 7 is 5, 3, 1, 1, 3, 5.
  options.after_log = [](Trainer& trainer, const TrainReport&) { trainer.set("fake.lr", 1); };
  options.monitor = "val_distance";
  options.patience = 2;
  const TrainReport report = run();
  EXPECT_EQ(report.ended, INGOT_TRAINING_STOPPED_EARLY);
  EXPECT_EQ(std::tuple(report.epochs, report.best_step, report.best_value), std::tuple(5, 6, 1));
  EXPECT_EQ(saved("run/best.safetensors", "walked"), 6);
  EXPECT_EQ(saved("run/checkpoint.safetensors", "walked"), 10);
  EXPECT_EQ(saved("run/checkpoint.safetensors", "fake.lr"), 1);
  options.resume = true;
  EXPECT_EQ(run().epochs, 5);

  options.resume = false;
  options.folder.clear();
  options.min_delta = 2;
  options.patience = 1;
  EXPECT_EQ(run().best_value, 5);
  options.min_delta = 0;
  options.maximize = true;
  options.patience = 6;
  options.epochs = 8;
  EXPECT_EQ(run().best_value, 9);
}

TEST_F(Training, ACallbacksExceptionLeavesACheckpoint) {
  options.after_step = [](Trainer&, const TrainReport& now) {
    EXPECT_EQ(now.metric("loss"), 2.5);
    throw Error("enough");
  };
  EXPECT_ERROR(run(), "enough");
  EXPECT_EQ(saved("run/checkpoint.safetensors", "walked"), 1);
}

TEST_F(Training, ResumesAfterAnyStepToTheSameFiles) {
  options.epochs = 3;
  options.keep_order = false;
  options.settings = {{"fake.lr", 4}}; // which the model then lowers
  options.monitor = "val_distance";
  run();
  options.folder = "pieces";
  options.resume = true;
  options.after_step = [](Trainer& trainer, const TrainReport&) { trainer.stop(); };
  for (int step = 1; step <= 6; step++) {
    const TrainReport report = run();
    EXPECT_EQ(report.steps, step);
    EXPECT_EQ(report.ended, step < 6 ? INGOT_TRAINING_INTERRUPTED : INGOT_TRAINING_FINISHED);
  }
  EXPECT_EQ(contents("pieces"), contents("run"));

  options.epochs = 4;
  options.settings = {{"fake.lr", 100}};
  run();
  EXPECT_EQ(saved("pieces/checkpoint.safetensors", "walked"), 8 + 4 + 2 + 100);
}

TEST_F(Training, RefusesToResumeAnotherRunOrToOverwriteOne) {
  run();
  const auto before = contents("run");
  EXPECT_ERROR(run(), "'run' holds an earlier run; resume it, or choose another folder");
  options.resume = true;
  auto run_with = [&](auto TrainOptions::* option, auto value) {
    TrainOptions changed = options;
    changed.*option = value;
    run(changed);
  };
  EXPECT_ERROR(run_with(&TrainOptions::seed, 1),
               "that run had the seed 0, but this one has the seed 1");
  EXPECT_ERROR(run_with(&TrainOptions::batch_size, 3), "a batch size of 4, but");
  EXPECT_ERROR(run_with(&TrainOptions::validation, std::nullopt), "6 rows of validation data, but");
  EXPECT_ERROR(run_with(&TrainOptions::maximize, true), "'val_loss' minimized, but");
  data = values({1, 2, 3, 4});
  EXPECT_ERROR(run(), "had 6 rows of training data, but this one has 4");
  EXPECT_EQ(contents("run"), before);
  fs::remove("run/checkpoint.safetensors");
  EXPECT_ERROR(run(), "run/checkpoint.safetensors is missing");
}

TEST_F(Training, RefusesNewerAndDamagedCheckpoints) {
  run();
  options.resume = true;
  const std::string path = "run/checkpoint.safetensors", whole = read_file(path);
  auto resume_from = [&](const std::string& bytes) {
    write(path, bytes);
    run();
  };
  EXPECT_ERROR(resume_from(whole.substr(0, whole.size() - 1)), "truncated");
  EXPECT_ERROR(resume_from(read_file("run/best.safetensors")), "is not a trainer's checkpoint");
  EXPECT_ERROR(resume_from(replaced(whole, "trainer.sums", "trainer.sumz")), "sums is missing");
  EXPECT_ERROR(resume_from(replaced(whole, "\"walked\"", "\"talked\"")),
               "had no variable 'walked'");

  const char* name = "ingot_trainer.version";
  const Array version({}, std::vector<std::int64_t>{2});
  const ingot_tensor view = version.tensor();
  ASSERT_OK(ingot_safetensors_write(path.c_str(), &name, &view, 1));
  EXPECT_ERROR(run(), "has version 2, but this runtime reads only up to version 1");
}

TEST_F(Training, AFolderServesOneTrainerAtATime) {
  const Trainer first(fresh(module), data, options);
  EXPECT_ERROR(run(), "another run is training in 'run'");
}

TEST_F(Training, MistakesShowBeforeTheFirstStep) {
  auto create = [&](const TrainOptions& changed) { Trainer(fresh(module), data, changed); };
  EXPECT_ERROR(create({.batch_size = 5}),
               "the last batch has only 1 rows: train: input 'x' has batch = 1");
  EXPECT_EQ(run({.batch_size = 5, .drop_last = true}).steps, 1);
  EXPECT_ERROR(create({.monitor = "val_loss"}),
               "no metric 'val_loss' to monitor; the run has 'loss'");
  EXPECT_ERROR(create({.settings = {{"lr", 1}}}), "no scalar variable 'lr'; it has 'walked'");
  EXPECT_ERROR(create({.settings = {{"fake.skipped_steps", 0.5}}}), "which is i64, to 0.5");
  EXPECT_ERROR(create({.epochs = -1}), "epochs is negative");
  EXPECT_ERROR(create({.resume = true}), "checkpoints need a folder");
  module = "classifier";
  EXPECT_ERROR(create({}), "column 'x' has rows of shape [], but the input takes [4]");

  write("a.csv", "a,b,c,d,kind\n1,2,3,4,p\n1,2,3,4,q\n");
  write("b.csv", "a,b,c,d,kind\n1,2,3,4,q\n");
  Dataset other;
  data = Dataset();
  data.add_csv("a.csv", {{"x"}, {"label", {"kind"}, true}});
  other.add_csv("b.csv", {{"x"}, {"label", {"kind"}, true}});
  EXPECT_ERROR(create({.validation = other}), "numbers its classes differently");
}

TEST_F(Training, ReportsSkippedStepsAndLeavesThemOutOfTheMeans) {
  data = values({1, 2, 3, 4, NAN, 0});
  EXPECT_THAT(printed(),
              testing::MatchesRegex(
                  "epoch 1  step 2  loss 2.5 .* fake.skipped_steps 1  [0-9.]+ s  best\n"
                  "the loss was not finite in 1 of these steps, which the means leave out\n"
                  "finished after step 2; the best val_loss was 2, at step 2; the checkpoint is "
                  "run/[a-z.]+\n"));
  data = values(std::vector<float>(80, NAN));
  EXPECT_ERROR(run({.batch_size = 4}), "the loss was not finite in any step from 1 to 20");
}

TEST_F(Training, ALossThatIsNotFiniteEndsTheRunAndKeepsTheCheckpoint) {
  module = "classifier";
  Arrays arrays = points(12);
  arrays["x"].values<float>()[40] = NAN;
  Trainer trainer(fresh(module), from_arrays(arrays),
                  {.batch_size = 4, .keep_order = true, .folder = "run", .checkpoint_every = 1});
  EXPECT_ERROR(trainer.run(),
               "the loss is nan at step 3, in epoch 1; the checkpoint is from step 2");
  EXPECT_ERROR(trainer.run(), "has failed");
  Weights weights = initial(module);
  weights.load("run/checkpoint.safetensors");
  EXPECT_THAT(elements(weights.get("out.bias")), testing::Each(Not(testing::IsNan())));
}

Dataset labelled(const std::vector<float>& x, const std::vector<float>& labels) {
  const Array label = floats({std::ssize(x)}, labels);
  return from_arrays({{"x", floats({std::ssize(x)}, x)}, {"label", label}, {"truth", label}});
}

TEST_F(Training, ANanInTheWeightsIsNeverSaved) {
  module = "masked";
  data = labelled({1, 1, 0}, {0, 1, 0});
  EXPECT_ERROR(
      run({.batch_size = 1, .keep_order = true, .folder = "run", .checkpoint_every = 1}),
      "the parameter 'w' holds a NaN at step 3, in epoch 1; the checkpoint is from step 2");
  Weights weights = initial(module);
  weights.load("run/checkpoint.safetensors");
  EXPECT_THAT(elements(weights.get("w")), ElementsAre(1, 1));
}

TEST_F(Training, AnOutputCanWeighTheBatches) {
  module = "masked";
  data = labelled({1, 1, 1, 1, 2, 1}, {0, 0, -1, -1, 0, -1});
  // The report outlives its trainer.
  const TrainReport report =
      Trainer(fresh(module), data, {.batch_size = 2, .keep_order = true, .validation = data}).run();
  for (const char* name : {"loss", "val_loss"})
    EXPECT_NEAR(report.metric(name), (2 * std::log1p(std::exp(1)) + std::log1p(std::exp(2))) / 3,
                1e-6);
}

TEST_F(Training, ABadLabelLosesNoStep) {
  module = "masked";
  const Dataset good = labelled({1, 2, 3, 4, 5}, {0, 1, 0, 1, 0}),
                bad = labelled({1, 2, 3, 4, 5}, {0, 1, 0, 1, 2});
  options = {.epochs = 2,
             .batch_size = 2,
             .keep_order = true,
             .validation = bad,
             .folder = "run",
             .resume = true};
  data = bad;
  EXPECT_ERROR(
      run(),
      "2 classes; that was in the batch of rows 5 to 5 in the order of epoch 1, which is short "
      "and which drop_last would leave out; the checkpoint is from step 2");
  data = good;
  EXPECT_ERROR(run(), "rows 5 to 5; the checkpoint is from step 3");
  options.validation = good;
  run();
  options.folder = "calm";
  run();
  EXPECT_EQ(contents("run"), contents("calm"));
}

TEST_F(Training, MakesTheSameStepsAsALoopByHand) {
  const Dataset examples = from_arrays(points(50));
  Trainer trainer(fresh("classifier"), examples, {.epochs = 2, .batch_size = 16, .seed = 3});
  trainer.run();

  Context context = fresh("classifier");
  const Model& model = context.weights().model();
  const std::int32_t entry = model.find_entry("train");
  Loader loader(examples, model.entries()[entry].inputs, {.batch_size = 16, .seed = 3});
  const Array loss(f32, {});
  for (int epoch = 0; epoch < 2; loader.start(++epoch))
    while (const std::optional<Batch> batch = loader.next())
      context.call(entry, batch->tensors, std::array{loss.tensor()});
  context.weights().save("by hand");
  trainer.context().weights().save("trained");
  EXPECT_EQ(read_file("trained"), read_file("by hand"));
  EXPECT_NE(read_file("trained"), read_file(compiled("classifier") + "/weights.safetensors"));
}

TEST_F(Training, DrawsABarOnlyOnATerminal) {
  EXPECT_THAT(printed(), Not(HasSubstr("\r")));
  int screen = -1, terminal = -1;
  if (openpty(&screen, &terminal, nullptr, nullptr, nullptr) != 0)
    GTEST_SKIP() << "this system gives no pseudo-terminal";
  std::FILE* stream = fdopen(terminal, "w");
  run({.batch_size = 4, .keep_order = true, .progress = stream});
  std::string shown;
  for (char c = 0; !shown.ends_with("finished") && read(screen, &c, 1) == 1;)
    shown += c;
  std::fclose(stream);
  close(screen);
  EXPECT_THAT(shown, HasSubstr("epoch 1 [================        ]  67%  loss 2.5\r\x1B[K"));
}

std::int64_t resident_bytes() {
  std::int64_t size = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

TEST_F(Training, StepsAllocateNothingAndMemoryStaysFlat) {
  module = "classifier";
  data = from_arrays(points(7999)); // 1,000 steps an epoch
  std::int64_t early = 0, late = 0, allocating_steps = 0;
  long before = 0;
  const TrainReport report = run({.epochs = 12,
                                  .batch_size = 8,
                                  .validation = data,
                                  .folder = "run",
                                  .after_step = [&](Trainer&, const TrainReport& now) {
                                    allocating_steps +=
                                        now.steps % 1000 != 1 && allocations != before;
                                    if (now.steps == 2000 || now.steps == 12000)
                                      (now.steps == 2000 ? early : late) = resident_bytes();
                                    before = allocations;
                                  }});
  EXPECT_GT(before, 0);
  EXPECT_EQ(allocating_steps, 0);
  EXPECT_GT(early, 0);
  EXPECT_LT(late - early, 128 << 10);
  EXPECT_GT(report.metric("val_accuracy"), 0.99);
}

TEST_F(Training, WorksFromC) {
  int calls = 0;
  std::array<std::int32_t, 2> ended{};
  double loss = 0;
  ASSERT_OK(train_from_c(fresh(module).handle(), &calls, ended.data(), &loss));
  EXPECT_THAT(ended, ElementsAre(INGOT_TRAINING_INTERRUPTED, INGOT_TRAINING_FINISHED));
  EXPECT_EQ(calls, 6);
  EXPECT_EQ(loss, 5);
  EXPECT_FAILS(train_from_c(nullptr, &calls, ended.data(), &loss), INGOT_INVALID_ARGUMENT,
               "`context` is null");
}

} // namespace
} // namespace ingot::runtime::test

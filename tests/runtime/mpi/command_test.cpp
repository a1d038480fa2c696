// `ingot train` under mpirun.
#include "tests/runtime/train/trainer_support.h"
#include "tests/support/arrays.h"

#include <csignal>

namespace ingot::runtime::test {
namespace {

class TrainOnRanks : public Programs {
protected:
  TrainOnRanks() {
    for (const auto& [name, array] : points(110))
      array.save_npy(name + ".npy");
  }

  /// Each rank runs the command through `script`. A hang ends in the status 124.
  static Arguments mpirun(int ranks, const std::string& script = "exec \"$@\"") {
    return {"timeout",   "120",  INGOT_MPIRUN, "--allow-run-as-root", "--oversubscribe",
            "--bind-to", "none", "-n",         std::to_string(ranks), "sh",
            "-c",        script, "sh"};
  }

  /// 99 rows to train on, so the last batch has fewer rows than there are ranks.
  static Arguments train(const std::string& folder, const std::string& epochs) {
    return ingot({"train", compiled("sharded"), "--data", "x=x.npy", "--data", "label=label.npy",
                  "--batch-size", "14", "--validation-split", "0.1", "--resume", "--epochs", epochs,
                  "-o", folder});
  }

  /// The checkpoint holds the parameters, the optimizer's state and the log.
  static void expect_same_run(const std::string& folder, const std::string& expected_folder) {
    using ingot::testing::elements, ingot::testing::load_arrays;
    const Arrays actual = load_arrays(folder + "/checkpoint.safetensors");
    for (const auto& [name, expected] : load_arrays(expected_folder + "/checkpoint.safetensors"))
      EXPECT_THAT(elements(actual.at(name)),
                  ::testing::Pointwise(::testing::DoubleNear(1e-5), elements(expected)))
          << name;
  }
};

TEST_F(TrainOnRanks, MatchOneProcess) {
  const std::string alone = output_of(train("alone", "3"));
  for (const int ranks : {2, 4}) {
    const std::string folder = "on " + std::to_string(ranks);
    const Result result = execute(mpirun(ranks) + train(folder, "3"));
    ASSERT_EQ(result.code, 0) << result.error;
    EXPECT_EQ(std::ranges::count(result.out, '\n'), std::ranges::count(alone, '\n'));
    EXPECT_THAT(result.out, ::testing::Not(HasSubstr("\x1B")));
    EXPECT_EQ(names_in(folder), names_in("alone"));
    expect_same_run(folder, "alone");
  }
}

TEST_F(TrainOnRanks, ResumeOnAnotherNumber) {
  output_of(train("alone", "4"));
  int epochs = 0;
  for (const int ranks : {4, 2, 1, 3}) {
    const Result result = execute(mpirun(ranks) + train("run", std::to_string(++epochs)));
    ASSERT_EQ(result.code, 0) << result.error;
    EXPECT_THAT(result.out, HasSubstr(epochs > 1 ? "resuming after step" : "from the beginning"));
  }
  expect_same_run("run", "alone");
}

TEST_F(TrainOnRanks, OneThatDiesEndsTheJob) {
  const Result result = execute(mpirun(2, R"(
      if [ "$OMPI_COMM_WORLD_RANK" = 1 ]; then
        (until [ -e run/log.csv ]; do sleep 0.01; done; kill -KILL $$) &
      fi
      exec "$@")") + train("run", "100000000"));
  EXPECT_EQ(result.code, 128 + SIGKILL);
  EXPECT_THAT(output_of(train("run", "1")), HasSubstr("resuming after step"));
}

TEST_F(TrainOnRanks, OneThatFailsEndsTheJobWithItsMessage) {
  Array labels = Array::load_npy("label.npy");
  for (const int row : {40, 41, 42})
    ingot::testing::set_element(labels, row, 7);
  labels.save_npy("label.npy");
  Result result = execute(mpirun(2) + train("run", "1"));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.error, HasSubstr("label 7 is out of range for 3 classes"));

  result = execute(mpirun(2, "exec \"$@\" --seed $OMPI_COMM_WORLD_RANK") + train("seeded", "1"));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.error, HasSubstr("the ranks differ in their seed"));

  // Only the first rank learns that it cannot write, and the others have shards to send.
  fs::create_directories("blocked/best.safetensors");
  for (const auto& [name, array] : points(110))
    array.save_npy(name + ".npy");
  result = execute(mpirun(2) + train("blocked", "1"));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.error, HasSubstr("best.safetensors: cannot write the file"));
}

} // namespace
} // namespace ingot::runtime::test

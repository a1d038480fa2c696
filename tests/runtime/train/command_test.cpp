// `ingot train`, as a user runs it.
#include "tests/runtime/train/trainer_support.h"

#include <csignal>
#include <random>
#include <thread>

namespace ingot::runtime::test {
namespace {

using namespace std::chrono_literals;

/// A command that runs beside the test.
class Child {
public:
  explicit Child(Arguments command) {
    std::vector<char*> argv(command.size() + 1);
    std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
    fs::remove("child.out");
    if ((id_ = fork()) < 0)
      throw std::runtime_error("cannot run " + command[0]);
    if (id_ == 0) {
      dup2(creat("child.out", 0600), STDOUT_FILENO);
      execv(argv[0], argv.data());
      _exit(1);
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { send(SIGKILL); }

  /// Waits until the child has stopped or ended, and gives its status.
  int send(int signal) {
    if (!has_ended_ && kill(id_, signal) == 0 && signal != SIGCONT) {
      waitpid(id_, &status_, WUNTRACED);
      has_ended_ = !WIFSTOPPED(status_);
    }
    return status_;
  }

private:
  pid_t id_ = 0;
  int status_ = 0;
  bool has_ended_ = false;
};

bool eventually(auto condition) {
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline)
      return false;
    std::this_thread::sleep_for(100us);
  }
  return true;
}

bool child_says(const std::string& text) {
  return eventually([&] { return read_file("child.out").find(text) != std::string::npos; });
}

class TrainCommand : public Programs {
protected:
  TrainCommand() {
    for (const auto& [name, array] : points(200))
      array.save_npy(name + ".npy");
  }

  static Arguments train(const std::string& module, const Arguments& more) {
    return ingot({"train", compiled(module), "--threads", "1"}) + more;
  }

  /// 19 steps an epoch.
  static Arguments classify(const std::string& folder, const Arguments& more) {
    return train("classifier",
                 {"--data", "x=x.npy", "--data", "label=label.npy", "--batch-size", "8",
                  "--validation-split", "0.26", "--seed", "5", "--lr", "0.003", "-o", folder}) +
           more;
  }

  /// In the log's last row.
  static double last(const std::string& folder, std::size_t column) {
    const std::string log = read_file(folder + "/log.csv");
    std::size_t at = log.rfind('\n', log.size() - 2) + 1;
    while (column-- > 0)
      at = log.find(',', at) + 1;
    return std::stod(log.substr(at));
  }

  /// Finishes the run in "run", and compares it with one that nothing disturbed.
  void expect_to_resume_exactly() {
    const Arguments limit = {"--epochs", std::to_string(static_cast<int>(last("run", 0)) + 3)};
    EXPECT_THAT(output_of(classify("run", limit + Arguments{"--resume"})),
                HasSubstr("resuming after step"));
    output_of(classify("calm", limit));
    ASSERT_EQ(names_in("run"), names_in("calm"));
    for (const auto& [name, bytes] : contents("calm"))
      EXPECT_TRUE(read_file("run/" + name) == bytes) << name;
  }

  const Arguments endless = {"--epochs", "1000000", "--resume"};
};

TEST_F(TrainCommand, TrainsOnASpreadsheetsFile) {
  const std::array<std::string, 3> kinds = {"süß", "\"a \"\"b\"\"\"", "zest"};
  std::string text = "\uFEFFSurvey;;\r\n\r\nid;a;b;c;d, mm;kind\r\n";
  for (std::size_t row = 0; row < 60; row++) {
    text += "r" + std::to_string(row);
    for (std::size_t field = 0; field < 4; field++)
      text += field == row % 3 ? ";2,5" : ";0," + std::to_string(row);
    text += ";" + kinds[row % 3] + "\r\n";
  }
  write("my data.csv", text);
  write("held.csv", "kind,\"d, mm\",c,b,a\nzest,0,2.5,0,0\nsüß,0,0,0,2.5\n");
  const Arguments table = {"--csv", "my data.csv", "--classes", "label=kind", "--epochs", "15"};

  Arguments command = train(
      "classifier", table + Arguments{"--column", "x=*", "--ignore", "id", "--validation-csv",
                                      "held.csv", "--maximize", "val_accuracy", "-o", "new/run"});
  command[0] = INGOT_RUN_PROGRAM;
  EXPECT_THAT(output_of(command),
              testing::AllOf(
                  testing::StartsWith("x: 'a', 'b', 'c', 'd, mm'\nlabel: 'kind', with the "
                                      "classes 'a \"b\"', 'süß', 'zest'\nepoch 1  step 2  loss "),
                  HasSubstr("the best val_accuracy was 1,")));
  EXPECT_EQ(read_file("new/run/classes.json"),
            "{\"label\": [\"a \\u0022b\\u0022\", \"süß\", \"zest\"]}\n");

  output_of(
      train("classifier", table + Arguments{"--column", "x=a,b,c,d\\, mm", "--folds", "5", "--fold",
                                            "4", "--stratify", "label", "-o", "folded"}));
  EXPECT_EQ(last("folded", 4), 1);
}

TEST_F(TrainCommand, ResumesOnlyTheSameFoldAndFields) {
  write("table.csv", "a,b,label,truth,site\n1,2,0,0,0\n3,4,1,1,0\n5,6,0,0,1\n7,8,1,1,1\n");
  auto command = [](const char* fold, const char* column) {
    return train("masked", {"--csv", "table.csv", "--column", column, "--folds", "2", "--fold",
                            fold, "--stratify", "site", "--resume", "-o", "run"});
  };
  output_of(command("0", "x=a"));
  for (const Arguments& other : {command("1", "x=a"), command("0", "x=b")})
    EXPECT_THAT(error_of(other), HasSubstr("another split of the rows, or other fields"));
  EXPECT_THAT(output_of(command("0", "x=a")), HasSubstr("resuming"));
}

TEST_F(TrainCommand, ValidationDataTakesTheDecimalMark) {
  write("train.csv", "x,label\n\"1,5\",0\n1.234,0\n");
  write("held.csv", "x,truth\n1.234,0\n");
  output_of(train("masked", {"--csv", "train.csv", "--validation-csv", "held.csv", "-o", "run"}));
  EXPECT_EQ(last("run", 3), 1234);
}

TEST_F(TrainCommand, TrainsOnTokens) {
  std::string tokens;
  for (int i = 0; i < 400; i++)
    tokens += {static_cast<char>(i * 3 % 8), '\0'};
  write("text.bin", tokens);
  const Arguments common = {"--tokens", "tokens,next=text.bin", "--token-type", "u16", "-o", "run"};
  EXPECT_THAT(error_of(train("bigram", common)),
              HasSubstr("needs --window, since input 'tokens' is i32 [batch, seq]"));
  output_of(train("bigram",
                  common + Arguments{"--window", "12", "--steps", "20", "--set", "adam.lr=1/2"}));
  EXPECT_EQ(last("run", 1), 20);
  EXPECT_LT(last("run", 2), 0.01);

  // The checkpoint is a weights file, from which a new run starts where that one ended.
  output_of(
      train("bigram", {"--tokens", "tokens,next=text.bin", "--token-type", "u16", "--window", "5",
                       "--steps", "1", "--weights", "run/checkpoint.safetensors", "-o", "next"}));
  EXPECT_LT(last("next", 2), 0.01);
}

TEST_F(TrainCommand, MistakesGetOneMessageAndLeaveNoRun) {
  for (const auto& [flags, message] : std::map<Arguments, std::string>{
           {{"--data", "x=x.npy"}, "input 'label' of 'train' has no data; give --data label=FILE"},
           {{"--data", "y=x.npy"}, "no input 'y' for the data; it has 'x', 'label'"},
           {{"--data", "x=none.npy"}, "none.npy: cannot read the file"},
           {{"--data", "x"}, "--data takes NAME=FILE"},
           {{"--epochs", "0"}, "--epochs: must be a positive number"},
           {{"--column", "x=a"}, "--column requires --csv"}})
    EXPECT_THAT(error_of(train("classifier", flags + Arguments{"-o", "run"})), HasSubstr(message));
  for (const auto& [flags, message] : std::map<Arguments, std::string>{
           {{"--scale", "x=1/0"}, "--scale takes a finite number for 'x', but got '1/0'"},
           {{"--scale", "label=0.5"}, "input 'label' is i32, which cannot hold 0.5"},
           {{"--set", "adam.lr=1"}, "--lr and --set both"},
           {{"--minimize", "error"}, "no metric 'error' to monitor"}})
    EXPECT_THAT(error_of(classify("run", flags)), HasSubstr(message));
  EXPECT_FALSE(fs::exists("run"));

  output_of(classify("run", {}));
  const auto before = contents("run");
  EXPECT_THAT(error_of(classify("run", {})), HasSubstr("holds an earlier run"));
  EXPECT_EQ(contents("run"), before);
}

TEST_F(TrainCommand, KilledAtRandomMomentsItResumesToIdenticalFiles) {
  auto is_saving = [] {
    return std::ranges::any_of(names_in("run"), [](auto& name) { return name.ends_with(".tmp"); });
  };
  std::mt19937 random(std::random_device{}());
  for (int round = 0; round < 16; round++) {
    Child child(classify("run", endless + Arguments{"--checkpoint-every", "3"}));
    // Some are killed as they start up.
    ASSERT_TRUE(round % 4 == 3 || child_says(round % 4 == 0 ? "epoch" : "\n"));
    std::this_thread::sleep_for(1us * (random() % 20000));
    if (round % 2 == 0) {
      ASSERT_TRUE(eventually([&] {
        child.send(SIGSTOP);
        return (is_saving() && fs::exists("run/log.csv")) || (child.send(SIGCONT), false);
      }));
    }
    const int status = child.send(SIGKILL);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << read_file("child.out");
    EXPECT_LE(names_in("run").size(), 5) << "temporary files pile up";
  }
  expect_to_resume_exactly();
}

TEST_F(TrainCommand, AnInterruptionSavesACheckpoint) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Child child(classify("run", endless));
    ASSERT_TRUE(child_says("epoch"));
    const int status = child.send(signal);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal);
    EXPECT_THAT(read_file("child.out"),
                testing::ContainsRegex("interrupted after step .* the checkpoint is run/"));
  }
  expect_to_resume_exactly();
}

TEST_F(TrainCommand, ALimitOnFileSizesLeavesTheLastCheckpointWhole) {
  output_of(classify("run", {}));
  const std::string before = read_file("run/checkpoint.safetensors");
  const Result result = execute(Arguments{"prlimit", "--fsize=" + std::to_string(before.size())} +
                                classify("run", endless));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.error, HasSubstr("cannot write the file: File too large"));
  EXPECT_TRUE(read_file("run/checkpoint.safetensors") == before);
  expect_to_resume_exactly();
}

TEST_F(TrainCommand, AFullDiskLeavesTheLastCheckpointWhole) {
  const Arguments shell = {"unshare", "--map-root-user", "--mount", "sh", "-ec"};
  const std::string mount = "mount -t tmpfs -o size=256k tmpfs disk";
  fs::create_directory("disk");
  if (execute(shell + Arguments{mount}).code != 0)
    GTEST_SKIP() << "this system does not let the test mount a small file system";
  output_of(classify("first", {}));
  // The disk fills once the run has saved a third epoch.
  const Result result = execute(shell +
                                Arguments{mount + R"(
      cp -r first disk/run
      "$@" & until grep -q ^3, disk/run/log.csv || ! kill -0 $!; do sleep 0.01; done
      while kill -0 $! 2>/dev/null; do cat /dev/zero >>disk/filler 2>/dev/null || sleep 0.01; done
      cp -r disk/run run
      wait $!)",
                                          "sh"} +
                                classify("disk/run", endless));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.error, HasSubstr("cannot write the file: No space left on device"));
  EXPECT_EQ(names_in("run"), names_in("first"));
  expect_to_resume_exactly();
}

} // namespace
} // namespace ingot::runtime::test

// Each request for memory, a mapping or a thread fails in turn, throughout each library's API.
// That includes the requests of libc, libstdc++, PCRE2 and zlib. LeakSanitizer judges at the end.
#include "tests/hardening/failing_allocator.h"
#include "tests/runtime/support.h"

#include <ingot/generate.h>
#include <ingot/gpu.h>
#include <ingot/mpi.h>
#include <ingot/rl.h>
#include <ingot/train.h>

#include <csignal>
#include <dlfcn.h>

namespace ingot::runtime::test {
namespace {

/// Requests count only within these calls. A failure throws a StatusError.
#define CALL(call) check_call((this_failure_plan()->is_armed = true, (call)))

void check_call(ingot_status status) {
  this_failure_plan()->is_armed = false;
  check(status);
}

template <typename T, void (*Destroy)(T*)>
struct Owned {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Destroy(handle); }
  operator T*() const { return handle; }

  T* handle = nullptr;
};

/// A compiled model, all of which is made while requests count.
struct Loaded {
  explicit Loaded(const fs::path& folder, ingot_group* group = nullptr) {
    const ingot_weights_options weights_options = {.struct_size = sizeof weights_options,
                                                   .group = group};
    const ingot_context_options options = {.struct_size = sizeof options, .threads = 3};
    const fs::path file = folder / "weights.safetensors";
    CALL(ingot_library_open(folder.c_str(), &library.handle));
    CALL(ingot_weights_create(ingot_library_artifact(library), &weights_options, &weights.handle));
    CALL(ingot_weights_load(weights, file.c_str()));
    CALL(ingot_context_create(weights, &options, &context.handle));
  }

  Owned<ingot_library, ingot_library_close> library;
  Owned<ingot_weights, ingot_weights_destroy> weights;
  Owned<ingot_context, ingot_context_destroy> context;
};

class Failing : public testing::Test {
protected:
  using Files = std::map<fs::path, std::string>;

  /// Runs the scenario undisturbed, and then with each request failing: alone, and with all later
  /// ones. It may write to `out`, and adds what it sees to `seen`. It has to run out of memory, or
  /// else see and write the same. Gives the number of requests.
  long survive(const std::function<void()>& scenario) {
    failure_plan& plan = *this_failure_plan();
    const auto attempt = [&](long successes, bool persists) {
      for (const fs::path& old : std::vector<fs::path>(fs::directory_iterator(out.path()), {}))
        fs::remove_all(old);
      seen.clear();
      plan = {false, spares_drivers, persists, successes};
      scenario();
    };
    attempt(LONG_MAX, false); // libraries set themselves up once
    attempt(LONG_MAX, false);
    const long requests = LONG_MAX - plan.successes, descriptors = open_descriptors();
    const std::string expected = seen;
    const Files whole = written();
    long refusals = 0;
    for (long i = 0; i < 2 * requests && !HasFailure(); i++) {
      SCOPED_TRACE("request " + std::to_string(i / 2) + (i % 2 ? " and all after it" : ""));
      try {
        attempt(i / 2, i % 2);
        EXPECT_EQ(seen, expected);
        EXPECT_EQ(written(), whole);
      } catch (const StatusError& error) {
        refusals++;
        EXPECT_THAT(statuses, testing::Contains(error.status())) << error.what();
        EXPECT_THAT(written(), testing::IsSubsetOf(whole));
      }
      EXPECT_EQ(plan.held, 0);
      sigset_t blocked;
      pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
      EXPECT_FALSE(sigismember(&blocked, SIGTERM)) << "the mask for a new thread has stayed";
    }
    EXPECT_EQ(open_descriptors(), descriptors);
    EXPECT_GT(refusals, 0);
    std::cout << requests << " requests\n";
    return requests;
  }

  void see(const void* data, size_t bytes) { seen.append(static_cast<const char*>(data), bytes); }

  void see(const ingot_tensor& tensor) {
    size_t bytes = ingot_dtype_bytes(tensor.dtype);
    for (const int64_t extent : std::span(tensor.shape, tensor.rank))
      bytes *= extent;
    see(tensor.data, bytes);
  }

  void use_perceptron(const fs::path& folder) {
    const Array x(f32, {2, 64}), y(f32, {2, 8}), low = floats({8}, {1, 2, 3, 4, 5, 6, 7, 8});
    const ingot_tensor input = x.tensor(), variable = low.tensor();
    ingot_tensor output = y.tensor();
    const std::string path = out / "weights";
    survive([&] {
      const Loaded model(folder);
      CALL(ingot_weights_set(model.weights, "low", &variable));
      CALL(ingot_output_shapes(model.context, 0, &input, 1, &output, 1));
      CALL(ingot_call(model.context, 0, &input, 1, &output, 1, nullptr));
      CALL(ingot_weights_get(model.weights, "low", &variable));
      CALL(ingot_weights_save(model.weights, path.c_str()));
      see(output);
    });
    EXPECT_THAT(y.values<float>(), testing::Contains(8));
  }

  const TemporaryFolder in, out;
  std::string seen;
  bool spares_drivers = false;
  std::vector<ingot_status> statuses = {INGOT_OUT_OF_MEMORY};

private:
  static long open_descriptors() {
    return std::distance(fs::directory_iterator("/proc/self/fd"), {});
  }

  Files written() const {
    Files files;
    for (const auto& file : fs::recursive_directory_iterator(out.path()))
      if (file.is_regular_file())
        files[file.path()] = read_file(file.path());
    return files;
  }
};

TEST_F(Failing, Agents) {
  const std::string path = out / "agent";
  for (const char* kind : {"replay", "rollouts", "sequences"}) {
    survive([&] {
      const Loaded model(std::string(INGOT_AGENTS "/rl_") + kind + ".ingot");
      Owned<ingot_agent, ingot_agent_destroy> agent;
      Owned<ingot_envs, ingot_envs_destroy> envs;
      CALL(ingot_agent_create(model.context, nullptr, &agent.handle));
      CALL(ingot_envs_create(ingot_cartpole(), 1, 0, &envs.handle));
      CALL(ingot_agent_save(agent, path.c_str()));
      CALL(ingot_agent_load(agent, path.c_str()));
      const long before = this_failure_plan()->successes;
      CALL(ingot_agent_train(agent, envs, 45));
      EXPECT_EQ(this_failure_plan()->successes, before) << "a step has allocated";
    });
  }
}

TEST_F(Failing, IsSeenInOperatorNewAndInLibc) {
  const auto allocate = [] {
    try {
      const std::vector<char> memory(100);
      std::FILE* file = std::fopen("/dev/null", "re");
      return file && std::fclose(file) == 0 ? INGOT_OK : INGOT_OUT_OF_MEMORY;
    } catch (const std::bad_alloc&) {
      return INGOT_OUT_OF_MEMORY;
    }
  };
  EXPECT_EQ(survive([&] { CALL(allocate()); }), 2);
}

TEST_F(Failing, Core) { use_perceptron(INGOT_PERCEPTRON); }

TEST_F(Failing, Files) {
  const std::string source = recorded("counting_fortran.npy"), npy = out / "a", both = out / "b";
  const char* names[] = {"x", "y"};
  survive([&] {
    ingot_tensor tensor = INGOT_INIT(ingot_tensor);
    const std::unique_ptr<ingot_tensor, void (*)(ingot_tensor*)> owner(&tensor, ingot_npy_free);
    CALL(ingot_npy_read(source.c_str(), &tensor));
    const ingot_tensor tensors[] = {tensor, tensor};
    for (int replaces = 0; replaces < 2; replaces++) {
      CALL(ingot_npy_write(npy.c_str(), &tensor));
      CALL(ingot_safetensors_write(both.c_str(), names, tensors, 2));
    }
  });
}

// ---- Text ----

using OwnedTokenizer = Owned<ingot_tokenizer, ingot_tokenizer_close>;

class FailingText : public Failing {
protected:
  FailingText() {
    in.write("tokenizer.json", R"({"added_tokens": [{"content": "<|im_start|>", "special": true},
                                                    {"content": "<|im_end|>", "special": true}],
      "normalizer": {"type": "NFKC"}, "decoder": {"type": "ByteLevel"},
      "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false},
      "model": {"vocab": {"a": 0, "b": 1, "ab": 2, "Ġ": 3, "Ã": 4, "©": 5}, "merges": ["a b"]}})");
    in.write("generation_config.json", R"({"eos_token_id": [7], "top_k": 3})");
  }

  void open(OwnedTokenizer& tokenizer) const {
    CALL(ingot_tokenizer_open(in.path().c_str(), &tokenizer.handle));
  }

  void use(const ingot_tokenizer* tokenizer) {
    const std::string text = "ab e\u0301<|im_end|> abababababababababab";
    const ingot_encode_options options = {
        .struct_size = sizeof options, .pair = "b", .pair_bytes = 1};
    ingot_encoding encoding = INGOT_INIT(ingot_encoding);
    const std::unique_ptr<ingot_encoding, void (*)(ingot_encoding*)> owner(&encoding,
                                                                           ingot_encoding_free);
    Owned<ingot_decoder, ingot_decoder_destroy> decoder;
    const char* decoded = nullptr;
    size_t bytes = 0;
    CALL(ingot_encode(tokenizer, text.data(), text.size(), &options, &encoding));
    CALL(ingot_decoder_create(tokenizer, encoding.ids, 1, nullptr, &decoder.handle));
    CALL(ingot_decoder_push(decoder, encoding.ids, encoding.count, &decoded, &bytes));
    see(decoded, bytes);
    CALL(ingot_decoder_finish(decoder, &decoded, &bytes));
    see(encoding.ids, encoding.count * sizeof *encoding.ids);
  }
};

TEST_F(FailingText, Bpe) {
  survive([&] {
    OwnedTokenizer tokenizer;
    open(tokenizer);
    use(tokenizer);
  });
}

TEST_F(FailingText, WordPiece) {
  in.write("tokenizer.json", R"({"normalizer": {"type": "BertNormalizer"},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "post_processor": {"type": "BertProcessing", "cls": ["?", 0], "sep": ["?", 0]},
    "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": true},
    "model": {"vocab": {"?": 0, "ab": 1, "##ab": 2}, "unk_token": "?",
              "continuing_subword_prefix": "##", "max_input_chars_per_word": 99}})");
  survive([&] {
    OwnedTokenizer tokenizer;
    open(tokenizer);
    use(tokenizer);
  });
}

TEST_F(FailingText, Chat) {
  in.write("tokenizer_config.json", R"({"eos_token": "<|im_end|>"})");
  in.write("chat_template.jinja",
           R"({% for message in messages %}{{ '<|im_start|>' + message.role + '\n' + )"
           R"(message.content + '<|im_end|>\n' }}{% endfor %}{% if add_generation_prompt %})"
           R"({{ '<|im_start|>assistant\n' }}{% endif %})");
  survive([&] {
    OwnedTokenizer tokenizer;
    open(tokenizer);
    ingot_tokenizer_info info = INGOT_INIT(ingot_tokenizer_info);
    CALL(ingot_describe_tokenizer(tokenizer, &info));
    CALL(ingot_find_token(tokenizer, "<|im_start|>", &info.bos_id));
    see(&info, sizeof info);
    const ingot_chat_message message = {sizeof message, "user", "ab", 2};
    ingot_encoding encoding = INGOT_INIT(ingot_encoding);
    CALL(ingot_encode_chat(tokenizer, &message, 1, nullptr, &encoding));
    see(encoding.ids, encoding.count * sizeof *encoding.ids);
    ingot_encoding_free(&encoding);
  });
}

TEST_F(FailingText, Training) {
  const std::string path = out / "tokenizer.json";
  const char *text = "abab ab", *special = "<end>";
  const size_t bytes = 7;
  const ingot_bpe_options options = {sizeof options, 1, &special, 1};
  survive([&] { CALL(ingot_train_bpe(path.c_str(), &text, &bytes, 1, 259, &options)); });
}

TEST_F(FailingText, Generation) {
  this_failure_plan()->successes = LONG_MAX;
  const Loaded model(INGOT_DECODER);
  OwnedTokenizer tokenizer;
  open(tokenizer);
  const int32_t prompt[] = {2, 3, 1};
  const char* stop = "bbb";
  survive([&] {
    Owned<ingot_generator, ingot_generator_destroy> generator;
    ingot_generate_options options = INGOT_INIT(ingot_generate_options);
    CALL(ingot_generator_create(model.context, tokenizer, in.path().c_str(), &generator.handle));
    CALL(ingot_generator_defaults(generator, &options));
    options.stop = &stop;
    options.stop_count = options.ignore_end_tokens = 1;
    CALL(ingot_generator_start(generator, prompt, 3, &options));
    CALL(ingot_generator_start_sequence(generator, 1, prompt, 2, &options));
    ingot_generated tokens[] = {INGOT_INIT(ingot_generated), INGOT_INIT(ingot_generated)};
    int32_t count = 0;
    for (int step = 0; step < 2; step++)
      CALL(ingot_generator_next_all(generator, tokens, 2, &count));
    CALL(ingot_generator_stop_sequence(generator, 1));
    CALL(ingot_generator_next(generator, tokens));
    for (const ingot_generated& generated : tokens)
      see(&generated.token, sizeof generated.token);
  });
}

// ---- Training ----

using OwnedDataset = Owned<ingot_dataset, ingot_dataset_destroy>;

class FailingData : public Failing {
protected:
  void add_table(OwnedDataset& data) const {
    const char* field = "kind";
    const ingot_csv_column columns[] = {{sizeof *columns, 0, "x"},
                                        {sizeof *columns, 1, "label", &field, 1}};
    CALL(ingot_dataset_create(&data.handle));
    CALL(ingot_dataset_add_csv(data, table_.c_str(), columns, 2, nullptr));
  }

  void load(const ingot_dataset* data) {
    Owned<ingot_loader, ingot_loader_destroy> loader;
    ingot_column_info column = INGOT_INIT(ingot_column_info);
    ingot_batch batch = INGOT_INIT(ingot_batch);
    CALL(ingot_dataset_describe(data, 0, &column));
    CALL(ingot_loader_create(data, nullptr, 0, nullptr, &loader.handle));
    CALL(ingot_loader_start(loader, 1, 0));
    CALL(ingot_loader_next(loader, &batch));
    for (const ingot_tensor& tensor : std::span(batch.tensors, batch.tensor_count))
      see(tensor);
  }

private:
  std::string table_ =
      in.write("table.csv", "a,b,c,d,kind\n1,0,0,0,th\xE9\n0,1,0,0,x\n0,0,1,0,th\xE9\n0,0,0,1,x\n");
};

TEST_F(FailingData, Arrays) {
  const std::string zipped = INGOT_TRAIN_DATA "/u1.idx.gz", wide = INGOT_TRAIN_DATA "/f4.idx",
                    npy = recorded("counting_fortran.npy"), tokens = INGOT_TRAIN_DATA "/tokens.u16";
  const ingot_token_options windows = {sizeof windows, INGOT_U16, 2};
  const Array values = floats({2}, {1, 2});
  const ingot_tensor tensor = values.tensor();
  survive([&] {
    OwnedDataset sets[5];
    for (OwnedDataset& data : sets)
      CALL(ingot_dataset_create(&data.handle));
    CALL(ingot_dataset_add_file(sets[0], "x", zipped.c_str()));
    CALL(ingot_dataset_add_file(sets[1], "x", wide.c_str()));
    CALL(ingot_dataset_add_file(sets[2], "x", npy.c_str()));
    CALL(ingot_dataset_add_tokens(sets[3], "x", "y", tokens.c_str(), &windows));
    CALL(ingot_dataset_add_tensor(sets[4], "x", &tensor));
    CALL(ingot_dataset_set_scale(sets[4], "x", 2));
    load(sets[0]);
  });
}

TEST_F(FailingData, Tables) {
  const ingot_split_options halves = {
      .struct_size = sizeof halves, .fraction = 0.5, .stratify = "label"};
  survive([&] {
    OwnedDataset data, kept, held_out;
    add_table(data);
    CALL(ingot_dataset_split(data, &halves, &kept.handle, &held_out.handle));
    load(kept);
  });
}

TEST_F(FailingData, Trainer) {
  this_failure_plan()->successes = LONG_MAX;
  const Loaded model(INGOT_CLASSIFIER);
  OwnedDataset data;
  add_table(data);
  const std::string folder = out / "run";
  const ingot_setting rate = {sizeof rate, "adam.lr", 0.1};
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> progress(std::tmpfile(), std::fclose);
  const ingot_train_options options = {.struct_size = sizeof options,
                                       .validation = data,
                                       .folder = folder.c_str(),
                                       .resume = 1,
                                       .settings = &rate,
                                       .setting_count = 1,
                                       .progress = progress.get()};
  survive([&] {
    check(ingot_weights_load(model.weights, INGOT_CLASSIFIER "/weights.safetensors"));
    for (int resumes = 0; resumes < 2; resumes++) {
      Owned<ingot_trainer, ingot_trainer_destroy> trainer;
      ingot_train_report report = INGOT_INIT(ingot_train_report);
      CALL(ingot_trainer_create(model.context, data, &options, &trainer.handle));
      CALL(ingot_trainer_set(trainer, "adam.lr", 0.2));
      CALL(ingot_trainer_run(trainer));
      CALL(ingot_trainer_report(trainer, &report));
      see(report.metric_values, report.metric_count * sizeof(double));
    }
  });
}

// ---- On drivers, which do not survive a failure of their own ----

class FailingOnDriver : public Failing {
protected:
  FailingOnDriver() { spares_drivers = true; }
};

#ifdef INGOT_PERCEPTRON_OPENCL
TEST_F(FailingOnDriver, OpenCl) {
  ingot_gpu_enable();
  use_perceptron(INGOT_PERCEPTRON_OPENCL);
}
#endif

#ifdef INGOT_PERCEPTRON_CUDA
TEST_F(FailingOnDriver, Cuda) {
  ASSERT_TRUE(dlopen(INGOT_EMULATED_CUDA, RTLD_NOW) && dlopen(INGOT_EMULATED_BLAS, RTLD_NOW));
  ingot_gpu_enable();
  use_perceptron(INGOT_PERCEPTRON_CUDA);
}
#endif

#ifdef INGOT_SHARDED
/// Under mpirun. All ranks fail at the same request.
TEST_F(FailingOnDriver, Mpi) {
  ingot_group* world = nullptr; // keeps MPI initialised
  ASSERT_OK(ingot_mpi_open(nullptr, &world));
  statuses.push_back(INGOT_GROUP_ERROR);
  const Array moment(f32, {9});
  const ingot_tensor tensor = moment.tensor();
  survive([&] {
    Owned<ingot_group, [](ingot_group* group) { ingot_mpi_close(group, INGOT_OK); }> group;
    double sum = 1;
    CALL(ingot_mpi_open(nullptr, &group.handle));
    CALL(ingot_group_sum(group, &sum, 1));
    EXPECT_EQ(sum, 2);
    const Loaded model(INGOT_SHARDED, group);
    CALL(ingot_weights_get(model.weights, "adam.exp_avg.0.bias", &tensor));
  });
  ingot_mpi_close(world, INGOT_OK);
}
#endif

} // namespace
} // namespace ingot::runtime::test

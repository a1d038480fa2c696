// Calls allocate nothing, and everything else survives a failed allocation.
#include "tests/runtime/support.h"

#include <pthread.h>

#include <array>
#include <atomic>
#include <cerrno>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZER_OWNS_MALLOC
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZER_OWNS_MALLOC
#endif
#endif

namespace {

/// Counts allocations anywhere in the process: in the C library, and on any thread.
std::atomic<long> allocations = 0;

/// The number of the runtime's requests that succeed before one fails; negative for no failure.
std::atomic<long> requests_until_failure = -1;

bool should_fail() {
  allocations++; // TSan's hook misses aligned allocations
  return requests_until_failure.fetch_sub(1) == 0;
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name):
// the linker, glibc and the sanitizers choose these names.
extern "C" {

#ifdef SANITIZER_OWNS_MALLOC
void __sanitizer_malloc_hook(const volatile void*, size_t) { allocations++; }
#else
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);

void* malloc(size_t size) noexcept { return allocations++, __libc_malloc(size); }
void* calloc(size_t n, size_t size) noexcept { return allocations++, __libc_calloc(n, size); }
void* realloc(void* old, size_t size) noexcept { return allocations++, __libc_realloc(old, size); }
void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return allocations++, __libc_memalign(alignment, size);
}
int posix_memalign(void** memory, size_t alignment, size_t size) noexcept {
  *memory = aligned_alloc(alignment, size);
  return *memory ? 0 : ENOMEM;
}
#endif

// The linker sends the runtime's own calls through these.
decltype(malloc) __real_malloc;
decltype(calloc) __real_calloc;
decltype(realloc) __real_realloc;
decltype(posix_memalign) __real_posix_memalign;
decltype(pthread_create) __real_pthread_create;

void* __wrap_malloc(size_t size) { return should_fail() ? nullptr : __real_malloc(size); }
void* __wrap_calloc(size_t n, size_t size) {
  return should_fail() ? nullptr : __real_calloc(n, size);
}
void* __wrap_realloc(void* old, size_t size) {
  return should_fail() ? nullptr : __real_realloc(old, size);
}
int __wrap_posix_memalign(void** memory, size_t alignment, size_t size) {
  return should_fail() ? ENOMEM : __real_posix_memalign(memory, alignment, size);
}
int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                          void* (*start)(void*), void* argument) {
  return should_fail() ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

namespace ingot::runtime::test {
namespace {

long allocations_in(const auto& action) {
  const long before = allocations;
  action();
  return allocations - before;
}

/// Fails the action's first request, then its second, and so on until it succeeds.
void fail_each_request(const auto& action) {
  for (long successes = 0;; successes++) {
    requests_until_failure = successes;
    const ingot_status status = action();
    if (requests_until_failure.exchange(-1) >= 0) {
      EXPECT_OK(status);
      EXPECT_GT(successes, 0);
      return;
    }
    ASSERT_EQ(status, INGOT_OUT_OF_MEMORY) << ingot_error_message();
  }
}

TEST(Allocation, IsSeenByThisTest) {
  ingot_weights* weights = nullptr;
  EXPECT_GT(allocations_in([&] { ingot_weights_create(&toy_artifact, nullptr, &weights); }), 0);
  ingot_weights_destroy(weights);
  EXPECT_GT(allocations_in([] { return read_file(recorded("scalar.npy")); }), 0);
}

TEST(Allocation, CallsMakeNoneEvenTheFirstAndThoseThatFail) {
  const Array x(f32, {2, 3});
  const Array y(f32, {2, 2});
  const Array loss(f32, {});
  const Array bad_labels = labels({0, 9});
  const std::array inputs = {x.tensor(), bad_labels.tensor()};
  const ingot_tensor loss_view = loss.tensor();
  ingot_tensor y_view = y.tensor();
  const std::int64_t too_large = 1025;

  for (const std::int32_t threads : {1, 2}) {
    const Context owner(toy_weights(), {.threads = threads});
    ingot_context* context = owner.handle();
    std::array<ingot_status, 5> statuses = {};
    const auto call = [&] {
      statuses = {ingot_call(context, TOY_PREDICT, inputs.data(), 1, &y_view, 1, nullptr),
                  ingot_output_shapes(context, TOY_PREDICT, inputs.data(), 1, &y_view, 1),
                  call_plain(owner, TOY_RESET),
                  ingot_call(context, TOY_TRAIN, inputs.data(), 2, &loss_view, 1, nullptr),
                  ingot_call_sized(context, &toy_artifact, TOY_PREDICT, 0, &too_large,
                                   &inputs[0].data, &y_view.data, nullptr)};
    };
    EXPECT_EQ(allocations_in(call), 0);
    EXPECT_THAT(statuses,
                ElementsAre(INGOT_OK, INGOT_OK, INGOT_OK, INGOT_CHECK_FAILED, INGOT_OUT_OF_RANGE));
  }
}

TEST(Allocation, NoneIsMadeWithTheCallersMemory) {
  std::vector<char> memory(1 << 18);
  const ingot_weights_options weights_options = {sizeof weights_options, memory.data(), 4096};
  const ingot_context_options context_options = {.struct_size = sizeof context_options,
                                                 .threads = 1,
                                                 .memory = &memory[4096],
                                                 .memory_bytes = memory.size() - 4096};
  ingot_weights* weights = nullptr;
  ingot_context* context = nullptr;
  const auto create = [&] {
    ingot_weights_create(&toy_artifact, &weights_options, &weights);
    ingot_context_create(weights, &context_options, &context);
  };
  EXPECT_EQ(allocations_in(create), 0);
  EXPECT_NE(context, nullptr);
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
}

TEST(Allocation, TheCoreSurvivesEachFailure) {
  ingot_library* library = nullptr;
  ingot_weights* weights = nullptr;
  ingot_context* context = nullptr;
  const ingot_context_options options = {.struct_size = sizeof options, .threads = 4};
  fail_each_request([&] { return ingot_library_open(INGOT_TOY_LIBRARY, &library); });
  fail_each_request([&] { return ingot_weights_create(&toy_artifact, nullptr, &weights); });
  fail_each_request([&] { return ingot_context_create(weights, &options, &context); });
  EXPECT_THAT(ingot_error_message(), HasSubstr("cannot start thread 4 of 4"));
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  ingot_library_close(library);
}

TEST(Allocation, TheFilesLibrarySurvivesEachFailure) {
  const TemporaryFolder folder;
  const std::string path = folder / "file";
  const Weights weights = toy_weights();
  fail_each_request([&] { return ingot_weights_save(weights.handle(), path.c_str()); });
  fail_each_request([&] { return ingot_weights_load(weights.handle(), path.c_str()); });

  const std::string source = recorded("counting.npy");
  const char* name = "counting";
  ingot_tensor tensor = INGOT_INIT(ingot_tensor);
  fail_each_request([&] { return ingot_npy_read(source.c_str(), &tensor); });
  fail_each_request([&] { return ingot_npy_write(path.c_str(), &tensor); });
  fail_each_request([&] { return ingot_safetensors_write(path.c_str(), &name, &tensor, 1); });
  ingot_npy_free(&tensor);
  EXPECT_EQ(folder.file_count(), 1);
}

} // namespace
} // namespace ingot::runtime::test

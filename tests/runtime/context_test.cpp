// Creating contexts: their options and their memory.
#include "tests/runtime/support.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>

namespace ingot::runtime::test {
namespace {

ingot_status try_options(const ingot_context_options& options) {
  const Weights weights = toy_weights();
  ingot_context* context = nullptr;
  const ingot_status status = ingot_context_create(weights.handle(), &options, &context);
  EXPECT_EQ(context != nullptr, status == INGOT_OK);
  ingot_context_destroy(context);
  return status;
}

ingot_status try_limit(const char* name, std::int64_t max) {
  const ingot_limit limit = {sizeof(ingot_limit), name, max};
  return try_options(
      {.struct_size = sizeof(ingot_context_options), .limits = &limit, .limit_count = 1});
}

std::uint64_t bytes_for_batch(std::int64_t batch) {
  const ingot_limit limit = {sizeof(ingot_limit), "batch", batch};
  const ingot_context_options options = {
      .struct_size = sizeof options, .threads = 1, .limits = &limit, .limit_count = 1};
  std::uint64_t bytes = 0;
  EXPECT_OK(ingot_context_bytes(&toy_artifact, &options, &bytes));
  return bytes;
}

/// The toy model with only `reset`, and the given workspace.
template <std::int64_t workspace>
struct HungryModel {
  HungryModel() {
    entry.workspace_bytes = [](const std::int64_t*) { return workspace; };
    artifact.entries = &entry;
    artifact.entry_count = 1;
  }
  ingot_abi_entry entry = toy_artifact.entries[TOY_RESET];
  ingot_artifact artifact = toy_artifact;
};

TEST(Context, ChecksItsOptions) {
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = INGOT_MAX_THREADS + 1;
  EXPECT_FAILS(try_options(options), INGOT_INVALID_ARGUMENT, "257 is outside 0..256");
  options.threads = -1;
  EXPECT_FAILS(try_options(options), INGOT_INVALID_ARGUMENT, "-1 is outside 0..256");
  EXPECT_FAILS(try_options({}), INGOT_INVALID_ARGUMENT, "INGOT_INIT(ingot_context_options)");

  options.threads = 1;
  options.limit_count = 1;
  EXPECT_FAILS(try_options(options), INGOT_INVALID_ARGUMENT, "ingot_limit is null");
  options.struct_size = offsetof(ingot_context_options, limits); // hides the count
  EXPECT_OK(try_options(options));
}

TEST(Context, ChecksItsLimits) {
  EXPECT_OK(try_limit("length", 2));
  EXPECT_FAILS(try_limit("length", 1), INGOT_OUT_OF_RANGE, "outside the compiled range 2..8");
  EXPECT_FAILS(try_limit("length", 9), INGOT_OUT_OF_RANGE, "the limit length = 9");
  EXPECT_FAILS(try_limit("width", 1), INGOT_NOT_FOUND, "no named size 'width'");
  EXPECT_FAILS(try_limit(nullptr, 1), INGOT_INVALID_ARGUMENT, "null name");
}

TEST(Context, StridesThroughLimitsFromANewerHeader) {
  struct Newer {
    ingot_limit limit;
    std::int64_t added = 0;
  };
  const std::array limits = {Newer{{sizeof(Newer), "batch", 1}}, Newer{{sizeof(Newer), "tail", 1}}};
  const ingot_context_options options = {
      .struct_size = sizeof options, .limits = &limits[0].limit, .limit_count = 2};
  EXPECT_FAILS(try_options(options), INGOT_NOT_FOUND, "'tail'");
}

TEST(Context, IsSizedForTheLargestEntryAtItsLimits) {
  EXPECT_EQ(bytes_for_batch(1024) - bytes_for_batch(24), 1000U * 64);
  EXPECT_EQ(bytes_for_batch(0), bytes_for_batch(1024));
}

TEST(Context, LivesInTheCallersMemoryAtAnyAlignment) {
  const Weights weights = toy_weights();
  const Array x(f32, {1024, 3});
  const Array label(i32, {1024});
  const Array loss(f32, {});
  const std::array inputs = {x.tensor(), label.tensor()};
  const ingot_tensor output = loss.tensor();
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = 2;
  ASSERT_OK(ingot_context_bytes(&toy_artifact, &options, &options.memory_bytes));

  for (std::size_t offset = 0; offset < INGOT_ABI_ALIGNMENT; offset += 9) {
    std::vector<char> memory(offset + options.memory_bytes + 1, 'x');
    options.memory = &memory[offset];
    ingot_context* context = nullptr;
    ASSERT_OK(ingot_context_create(weights.handle(), &options, &context));
    EXPECT_OK(ingot_call(context, TOY_TRAIN, inputs.data(), 2, &output, 1, nullptr));
    ingot_context_destroy(context);
    EXPECT_EQ(memory.back(), 'x');

    options.memory_bytes--;
    EXPECT_FAILS(try_options(options), INGOT_INVALID_ARGUMENT, "the context must have");
    options.memory_bytes++;
  }
}

TEST(Context, ReportsAWorkspaceThatCannotExist) {
  const HungryModel<std::numeric_limits<std::int64_t>::max()> hungry;
  std::uint64_t bytes = 0;
  EXPECT_FAILS(ingot_context_bytes(&hungry.artifact, nullptr, &bytes), INGOT_OUT_OF_MEMORY,
               "would not fit in the address space");
  EXPECT_ERROR(Context(Weights(Model(&hungry.artifact))), "lower limits on the named sizes");
}

TEST(Context, LeavesAnUnusedWorkspaceOutOfMemory) {
  constexpr std::size_t huge_page = 2 << 20;
  const HungryModel<64 * huge_page> hungry;
  const Context context(Weights(Model(&hungry.artifact)), {.threads = 1});
  ASSERT_EQ(reinterpret_cast<std::uintptr_t>(context.handle()) % huge_page, 0U);

  std::vector<unsigned char> pages(64 * huge_page / static_cast<std::size_t>(getpagesize()));
  ASSERT_EQ(mincore(context.handle(), 64 * huge_page, pages.data()), 0);
  EXPECT_LE(std::count_if(pages.begin(), pages.end(), [](auto page) { return page & 1; }),
            std::ssize(pages) / 32);
}

} // namespace
} // namespace ingot::runtime::test

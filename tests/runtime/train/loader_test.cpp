// Batches, their conversions, and splits.
#include "tests/runtime/train/support.h"

#include <cmath>
#include <set>

namespace ingot::runtime::test {
namespace {

using testing::SizeIs;
using testing::UnorderedElementsAreArray;

Numbers joined(const std::vector<Numbers>& batches) {
  Numbers all;
  for (const Numbers& batch : batches)
    all.insert(all.end(), batch.begin(), batch.end());
  return all;
}

/// As data/record.py shuffles 23 rows with the seed 7.
Numbers recorded_order(std::int64_t epoch, std::int64_t position = 0) {
  const auto orders = elements<std::int32_t>(Array::load_npy(train_data("orders.npy")));
  return {orders.begin() + (epoch * 23) + position, orders.begin() + ((epoch + 1) * 23)};
}

TEST(Loader, OrderDependsOnlyOnSeedAndEpoch) {
  for (const std::int64_t batch_size : {1, 5, 23, 100}) {
    Loader loader(one_column(counting(23)), {}, {.batch_size = batch_size, .seed = 7});
    EXPECT_EQ(joined(batches_of(loader)), recorded_order(0));
    EXPECT_FALSE(loader.next());
    for (const std::int64_t epoch : {2, 1, 1}) {
      loader.start(epoch);
      EXPECT_EQ(joined(batches_of(loader)), recorded_order(epoch));
    }
  }
  Loader other(one_column(counting(23)), {}, {.seed = 8});
  EXPECT_NE(joined(batches_of(other)), recorded_order(0));
}

TEST(Loader, EveryOrderIsAsLikely) {
  Loader loader(one_column(counting(3)));
  std::map<Numbers, int> counts;
  for (int epoch = 0; epoch < 1200; epoch++) {
    loader.start(epoch);
    counts[joined(batches_of(loader))]++;
  }
  EXPECT_THAT(counts, SizeIs(6));
  for (const auto& [order, count] : counts)
    EXPECT_NEAR(count, 200, 52); // four standard deviations
}

TEST(Loader, StartsAnywhereEvenWhileItPrefetches) {
  Loader loader(one_column(counting(23)), {}, {.batch_size = 5, .seed = 7});
  for (std::int64_t position = 0; position <= 23; position++) {
    loader.start(0);
    loader.next();
    loader.start(1, position);
    EXPECT_EQ(joined(batches_of(loader)), recorded_order(1, position));
  }
  EXPECT_ERROR(loader.start(0, 24), "no position 24 in epoch 0, of 23 rows");
}

TEST(Loader, TheLastBatchIsShortOrDropped) {
  const Dataset data = one_column(counting(5));
  Loader whole(data, {}, {.batch_size = 2, .keep_order = true});
  EXPECT_EQ(batches_of(whole), (std::vector<Numbers>{{0, 1}, {2, 3}, {4}}));
  Loader even(data, {}, {.batch_size = 2, .keep_order = true, .drop_last = true});
  EXPECT_EQ(batches_of(even), (std::vector<Numbers>{{0, 1}, {2, 3}}));
  EXPECT_ERROR(Loader(data, {}, {.batch_size = 6, .drop_last = true}), "5 rows fill no batch of 6");
  EXPECT_ERROR(Loader{Dataset()}, "the data set is empty");
}

TEST(Loader, PartsTogetherGiveEachBatch) {
  const Dataset data = one_column(counting(23));
  Loader alone(data, {}, {.batch_size = 10, .seed = 7});
  const std::vector<Numbers> expected = batches_of(alone);
  for (const std::int32_t parts : {2, 4, 12}) {
    std::vector<Numbers> together(expected.size());
    for (std::int32_t part = 0; part < parts; part++) {
      Loader loader(data, {}, {.batch_size = 10, .seed = 7, .part = part, .parts = parts});
      const std::vector<Numbers> shares = batches_of(loader);
      ASSERT_EQ(shares.size(), expected.size()); // even where a share is empty
      for (std::size_t i = 0; i < shares.size(); i++) {
        EXPECT_LT(std::abs(static_cast<double>(shares[i].size()) -
                           (static_cast<double>(expected[i].size()) / parts)),
                  1);
        together[i] = joined({together[i], shares[i]});
      }
    }
    EXPECT_EQ(together, expected);
  }
  EXPECT_ERROR(Loader(data, {}, {.part = 2, .parts = 2}), "no part 2 of 2");
}

TEST(Loader, ConvertsExactlyOrSaysWhere) {
  EXPECT_THAT(read_column<std::int8_t>(one_column({-128, 127}), "x"), ElementsAre(-128, 127));
  EXPECT_THAT(read_column<float>(one_column({0.1, INFINITY}), "x"), ElementsAre(0.1F, INFINITY));
  for (const auto& [value, dtype, text] : {std::tuple(1.5, i32, "i32, which cannot hold 1.5"),
                                           {-1, u64, "u64, which cannot hold -1"},
                                           {128, i8, "i8, which cannot hold 128"},
                                           {2, boolean, "bool, which cannot hold 2"},
                                           {NAN, i64, "i64, which cannot hold nan"},
                                           {0x1p53, i64, "i64, which cannot hold 9007199254740992"},
                                           {1e39, f32, "f32, which cannot hold 1e+39"},
                                           {65520, f16, "f16, which cannot hold 65520"}})
    EXPECT_ERROR(Loader(one_column({0, value}), {{.name = "x", .dtype = dtype, .shape = {-1}}}),
                 std::string("column 'x', at index 1: input 'x' is ") + text);
  Dataset wide;
  wide.add("x", Array({1}, std::vector<std::int64_t>{INT64_MAX}));
  EXPECT_THAT(read_column<std::int64_t>(wide, "x"), ElementsAre(INT64_MAX));
}

TEST(Loader, AMistakeInALargeColumnComesWithItsBatch) {
  Array large(u8, {5, 1 << 20});
  large.values<std::uint8_t>()[(3 << 20) + 1000] = 200;
  Dataset data;
  data.add("x", std::move(large));
  Loader loader(data, {{.name = "x", .dtype = i8, .shape = {-1, -1}}},
                {.batch_size = 2, .keep_order = true});
  EXPECT_TRUE(loader.next());
  EXPECT_ERROR(loader.next(), "at index [3, 1000]: input 'x' is i8, which cannot hold 200");
}

TEST(Loader, RoundsToHalvesAsPyTorchDoes) {
  Dataset data;
  data.add_file("x", train_data("unrounded.npy"));
  for (const DType half : {f16, bf16}) {
    const std::string name = detail::dtype_name(half);
    const Array bits = Array::load_npy(train_data(name + "_bits.npy"));
    EXPECT_EQ(read_column<std::int16_t>(data, "x", half), elements<std::int16_t>(bits));
    Array halves(half, bits.shape());
    std::ranges::copy(bits.bytes(), halves.bytes().begin());
    data.add(name, halves);
    EXPECT_EQ(read_column<float>(data, name),
              elements(Array::load_npy(train_data(name + "_values.npy"))));
  }
}

TEST(Loader, ScalesAColumn) {
  Dataset data = one_column(counting(256));
  data.set_scale("x", 1.0 / 255);
  const std::vector<float> scaled = read_column<float>(data, "x");
  for (std::size_t i = 0; i < scaled.size(); i++)
    EXPECT_EQ(scaled[i], static_cast<float>(i) / 255);
}

TEST(Loader, JoinsOrCutsAxesButNeverSwapsThem) {
  Dataset data;
  data.add("x", Array({2, 3, 4}, counting(24)));
  auto shape_for = [&](const Shape& wanted) {
    Loader loader(data, {{.name = "x", .shape = wanted}});
    return Array::zeros_like(loader.next()->tensors[0]).shape();
  };
  EXPECT_EQ(shape_for({-1, 12}), (Shape{2, 12}));
  EXPECT_EQ(shape_for({-1, 1, 3, 4}), (Shape{2, 1, 3, 4}));
  EXPECT_EQ(shape_for({-1, 3, 2, 2}), (Shape{2, 3, 2, 2}));
  EXPECT_EQ(shape_for({-1, -1, 4}), (Shape{2, 3, 4}));
  EXPECT_EQ(shape_for({-1, 1, -1, -1}), (Shape{2, 1, 3, 4}));
  EXPECT_ERROR(shape_for({-1, 4, 3}), "shape [3, 4], but the input takes [4, 3]; transpose");
  EXPECT_ERROR(shape_for({-1, -1, 5}), "but the input takes [any, 5]");
  EXPECT_ERROR(shape_for({-1, 11}), "but the input takes [11]");
  EXPECT_ERROR(shape_for({}), "no axis for the batch");
}

/// Rows 0 to 69 have the label 0, up to 89 the label 1, and the last ten the label 2.
Dataset labelled() {
  Dataset data = one_column(counting(100));
  std::vector<std::int32_t> values(100);
  for (int i = 0; i < 100; i++)
    values[i] = (i >= 70) + (i >= 90);
  data.add("label", labels(values));
  return data;
}

std::vector<int> label_counts(const Dataset& data) {
  std::vector<int> counts(3);
  for (const std::int32_t label : read_column<std::int32_t>(data, "label"))
    counts[label]++;
  return counts;
}

TEST(Splits, PartitionTheRowsBySeed) {
  const auto [kept, held] = labelled().split({.fraction = 0.25, .seed = 1});
  EXPECT_EQ(held.rows(), 25);
  EXPECT_THAT(joined({read_column(kept, "x"), read_column(held, "x")}),
              UnorderedElementsAreArray(counting(100)));
  auto held_with = [](std::uint64_t seed) {
    return read_column(labelled().split({.fraction = 0.25, .seed = seed}).second, "x");
  };
  EXPECT_EQ(held_with(1), read_column(held, "x"));
  EXPECT_NE(held_with(2), read_column(held, "x"));

  const auto [first, second] = held.split({.fraction = 0.4});
  EXPECT_THAT(joined({read_column(first, "x"), read_column(second, "x")}),
              UnorderedElementsAreArray(read_column(held, "x")));
}

TEST(Splits, StratifiedOnesKeepEachLabelsShare) {
  std::set<Numbers> different;
  for (std::uint64_t seed = 0; seed < 10; seed++) {
    const Dataset held =
        labelled().split({.fraction = 0.3, .seed = seed, .stratify = "label"}).second;
    EXPECT_THAT(label_counts(held), ElementsAre(21, 6, 3));
    different.insert(read_column(held, "x"));
  }
  EXPECT_THAT(different, SizeIs(10));
}

TEST(Splits, FoldsHoldOutEachRowOnce) {
  for (const auto& [folds, stratify] : {std::pair(7, ""), {5, "label"}}) {
    Numbers all;
    for (std::int32_t fold = 0; fold < folds; fold++) {
      const auto [kept, held] =
          labelled().split({.folds = folds, .fold = fold, .stratify = stratify});
      EXPECT_NEAR(held.rows(), 100.0 / folds, 0.99);
      EXPECT_EQ(kept.rows() + held.rows(), 100);
      if (folds == 5)
        EXPECT_THAT(label_counts(held), ElementsAre(14, 4, 2));
      all = joined({all, read_column(held, "x")});
    }
    EXPECT_THAT(all, UnorderedElementsAreArray(counting(100)));
  }
}

TEST(Splits, MistakesAreNamed) {
  const Dataset data = one_column({0.5, 1, 2});
  EXPECT_ERROR(data.split({}), "between 0 and 1");
  EXPECT_ERROR(data.split({.fraction = 0.1}), "would leave a part empty");
  EXPECT_ERROR(data.split({.folds = 4}), "would leave a part empty");
  EXPECT_ERROR(data.split({.folds = 3, .fold = 3}), "no fold 3 of 3");
  EXPECT_ERROR(data.split({.fraction = 0.5, .folds = 2}), "not both");
  EXPECT_ERROR(data.split({.folds = 2, .stratify = "x"}), "0.5 is no label to stratify by");
  EXPECT_ERROR(data.split({.folds = 3}).second.add("y", labels({1})), "cannot take more columns");
}

} // namespace
} // namespace ingot::runtime::test

// The functions of <ingot/train.h> for data sets and loaders.
#include "runtime/train/boundary.h"
#include "runtime/train/csv/csv.h"
#include "runtime/train/data/arrays.h"
#include "runtime/train/data/loader.h"
#include "runtime/train/data/split.h"

using namespace ingot::train;

struct ingot_loader : Loader {
  using Loader::Loader;
};

namespace {

void add_as(Dataset& dataset, const char* name, Column column) {
  column.name = name;
  dataset.add({std::move(column)});
}

CsvColumn read_csv_column(const ingot_csv_column& given) {
  CsvColumn column{.name = given.name ? given.name : "", .is_classes = given.classes != 0};
  if (given.field_count < 0)
    throw Failure(INGOT_INVALID_ARGUMENT, "a field_count is negative");
  ingot::support::require_array(given.fields, given.field_count, "an array of fields");
  for (const char* field : std::span(given.fields, given.field_count))
    column.fields.push_back(read_name(field, "a field's name"));
  return column;
}

ingot::runtime::TensorInfo read_input(const ingot_tensor_info& given) {
  const std::string name = read_name(given.name, "an input's name");
  if (ingot_dtype_bytes(given.dtype) == 0 || given.rank < 0 || given.rank > INGOT_MAX_RANK)
    throw Failure(INGOT_INVALID_ARGUMENT, "input " + shown(name) + " has no valid type and rank");
  return {.name = name,
          .dtype = static_cast<ingot::DType>(given.dtype),
          .shape = {given.shape, given.shape + given.rank}};
}

ingot_tensor_info as_stored(const Column& column) {
  ingot_tensor_info info = {.dtype = column.dtype,
                            .rank = static_cast<std::int32_t>(column.row_shape.size() + 1),
                            .name = column.name.c_str()};
  std::ranges::copy(column.row_shape, info.shape + 1);
  return info;
}

} // namespace

ingot_status ingot_dataset_create(ingot_dataset** dataset) {
  INGOT_REQUIRE(dataset);
  *dataset = nullptr;
  return guarded([&] { *dataset = new ingot_dataset; });
}

void ingot_dataset_destroy(ingot_dataset* dataset) { delete dataset; }

ingot_status ingot_dataset_add_tensor(ingot_dataset* dataset, const char* name,
                                      const ingot_tensor* tensor) {
  INGOT_REQUIRE(dataset);
  INGOT_REQUIRE(name);
  INGOT_REQUIRE(tensor);
  std::size_t stride = 0, bytes = 0;
  INGOT_TRY(ingot_internal_tensor_stride(tensor, 1, &stride));
  INGOT_TRY(ingot_internal_check_tensor(tensor, name, &bytes));
  return guarded([&] { add_as(*dataset, name, dense_column("", *tensor, nullptr)); });
}

ingot_status ingot_dataset_add_file(ingot_dataset* dataset, const char* name, const char* path) {
  INGOT_REQUIRE(dataset);
  INGOT_REQUIRE(name);
  INGOT_REQUIRE(path);
  return guarded([&] { add_as(*dataset, name, parse_array(map_file(path))); });
}

ingot_status ingot_dataset_add_tokens(ingot_dataset* dataset, const char* inputs,
                                      const char* targets, const char* path,
                                      const ingot_token_options* options) {
  INGOT_REQUIRE(dataset);
  INGOT_REQUIRE(inputs);
  INGOT_REQUIRE(path);
  return guarded([&] {
    std::vector<Column> columns = parse_tokens(
        map_file(path), read_options("ingot_token_options", options), targets != nullptr);
    columns[0].name = inputs;
    if (targets)
      columns[1].name = targets;
    dataset->add(columns);
  });
}

ingot_status ingot_dataset_add_csv(ingot_dataset* dataset, const char* path,
                                   const ingot_csv_column* columns, int32_t count,
                                   const ingot_csv_options* options) {
  INGOT_REQUIRE(dataset);
  INGOT_REQUIRE(path);
  return guarded([&] {
    std::vector<CsvColumn> wanted;
    for (const ingot_csv_column& given : read_structs("ingot_csv_column", columns, count))
      wanted.push_back(read_csv_column(given));
    dataset->add(parse_csv(map_file(path), wanted, read_options("ingot_csv_options", options)));
  });
}

ingot_status ingot_dataset_set_scale(ingot_dataset* dataset, const char* name, double scale) {
  INGOT_REQUIRE(dataset);
  INGOT_REQUIRE(name);
  return guarded([&] { dataset->set_scale(name, scale); });
}

int64_t ingot_dataset_rows(const ingot_dataset* dataset) { return dataset ? dataset->rows() : 0; }

int32_t ingot_dataset_columns(const ingot_dataset* dataset) {
  return dataset ? static_cast<std::int32_t>(dataset->columns().size()) : 0;
}

ingot_status ingot_dataset_describe(const ingot_dataset* dataset, int32_t column,
                                    ingot_column_info* info) {
  INGOT_REQUIRE(dataset);
  INGOT_REQUIRE(info);
  if (column < 0 || column >= ingot_dataset_columns(dataset))
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "there is no column %d; the data set has %d", column,
                      ingot_dataset_columns(dataset));
  return guarded([&] {
    const Column& found = dataset->columns()[column];
    ingot_column_info ours = {.dtype = found.dtype,
                              .name = found.name.c_str(),
                              .rank = std::ssize(found.row_shape) + 1,
                              .shape = {dataset->rows()},
                              .classes = found.csv ? found.csv->class_pointers.data() : nullptr,
                              .class_count = std::ssize(found.classes())};
    std::ranges::copy(found.row_shape, ours.shape + 1);
    write_struct("ingot_column_info", ours, info);
  });
}

ingot_status ingot_dataset_split(const ingot_dataset* dataset, const ingot_split_options* options,
                                 ingot_dataset** kept, ingot_dataset** held_out) {
  INGOT_REQUIRE(kept);
  INGOT_REQUIRE(held_out);
  *kept = *held_out = nullptr;
  INGOT_REQUIRE(dataset);
  return guarded([&] {
    const auto parts = split(*dataset, read_options("ingot_split_options", options));
    auto first = std::make_unique<ingot_dataset>(ingot_dataset{parts.first});
    *held_out = new ingot_dataset{parts.second};
    *kept = first.release();
  });
}

ingot_status ingot_loader_create(const ingot_dataset* dataset, const ingot_tensor_info* inputs,
                                 int32_t input_count, const ingot_loader_options* options,
                                 ingot_loader** loader) {
  INGOT_REQUIRE(loader);
  *loader = nullptr;
  INGOT_REQUIRE(dataset);
  return guarded([&] {
    std::vector<ingot::runtime::TensorInfo> wanted;
    for (const ingot_tensor_info& given : read_structs("ingot_tensor_info", inputs, input_count))
      wanted.push_back(read_input(given));
    if (input_count == 0)
      for (const Column& column : dataset->columns())
        wanted.push_back(read_input(as_stored(column)));
    auto created = std::make_unique<ingot_loader>(*dataset, wanted,
                                                  read_options("ingot_loader_options", options));
    created->start(0, 0);
    *loader = created.release();
  });
}

void ingot_loader_destroy(ingot_loader* loader) { delete loader; }

ingot_status ingot_loader_start(ingot_loader* loader, int64_t epoch, int64_t position) {
  INGOT_REQUIRE(loader);
  return guarded([&] { loader->start(epoch, position); });
}

ingot_status ingot_loader_next(ingot_loader* loader, ingot_batch* batch) {
  INGOT_REQUIRE(loader);
  INGOT_REQUIRE(batch);
  return guarded([&] { write_struct("ingot_batch", loader->next(), batch); });
}

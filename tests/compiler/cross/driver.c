/* Makes calls to the artifact in a folder, for tests that run it under an emulator.
 *
 * FOLDER/requests holds, for each call, the entry's name, and for each input its name, its
 * ingot_tensor and its data. FOLDER/replies gets each output's name and data. Names end in 0. */
#include <ingot/files.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { max_tensors = 64 };

static void require(int holds, const char* what) {
  if (!holds) {
    (void)fprintf(stderr, "driver: %s: %s\n", what, ingot_error_message());
    _exit(1);
  }
}

static size_t bytes_of(const ingot_tensor* tensor) {
  size_t bytes = ingot_dtype_bytes(tensor->dtype);
  for (int64_t axis = 0; axis < tensor->rank; axis++)
    bytes *= (size_t)tensor->shape[axis];
  return bytes;
}

static int read_name(FILE* file, char (*name)[256]) {
  for (size_t i = 0; i < sizeof *name && fread(&(*name)[i], 1, 1, file) == 1; i++)
    if ((*name)[i] == 0)
      return 1;
  return 0;
}

static void read_input(FILE* requests, const ingot_artifact* artifact, int32_t entry,
                       ingot_tensor* inputs) {
  char name[256];
  require(read_name(requests, &name), "reading a name");
  int32_t index = -1;
  ingot_tensor_info info = INGOT_INIT(ingot_tensor_info);
  do
    require(ingot_describe_input(artifact, entry, ++index, &info) == INGOT_OK, name);
  while (strcmp(info.name, name) != 0);
  ingot_tensor* input = &inputs[index];
  require(fread(input, sizeof *input, 1, requests) == 1, name);
  size_t bytes = bytes_of(input);
  input->data = malloc(bytes + 1);
  require(input->data && fread(input->data, 1, bytes, requests) == bytes, name);
}

static void serve(FILE* requests, FILE* replies, const ingot_artifact* artifact,
                  ingot_context* context, const char* name) {
  int32_t entry = 0;
  ingot_entry_info info = INGOT_INIT(ingot_entry_info);
  require(ingot_find_entry(artifact, name, &entry) == INGOT_OK &&
              ingot_describe_entry(artifact, entry, &info) == INGOT_OK &&
              info.input_count <= max_tensors && info.output_count <= max_tensors,
          name);
  ingot_tensor inputs[max_tensors] = {0}, outputs[max_tensors] = {0};
  for (int32_t i = 0; i < info.input_count; i++)
    read_input(requests, artifact, entry, inputs);
  for (int32_t i = 0; i < info.output_count; i++)
    outputs[i].struct_size = sizeof(ingot_tensor);
  require(ingot_output_shapes(context, entry, inputs, info.input_count, outputs,
                              info.output_count) == INGOT_OK,
          name);
  for (int32_t i = 0; i < info.output_count; i++)
    outputs[i].data = malloc(bytes_of(&outputs[i]) + 1);
  require(ingot_call(context, entry, inputs, info.input_count, outputs, info.output_count, NULL) ==
              INGOT_OK,
          name);

  for (int32_t i = 0; i < info.output_count; i++) {
    ingot_tensor_info output = INGOT_INIT(ingot_tensor_info);
    size_t bytes = bytes_of(&outputs[i]);
    require(ingot_describe_output(artifact, entry, i, &output) == INGOT_OK &&
                fwrite(output.name, strlen(output.name) + 1, 1, replies) == 1 &&
                fwrite(outputs[i].data, 1, bytes, replies) == bytes,
            name);
    free(outputs[i].data);
  }
  for (int32_t i = 0; i < info.input_count; i++)
    free(inputs[i].data);
}

#ifdef __wasm__

extern const ingot_artifact model_artifact;
enum { threads = 1 };

static ingot_weights* open_model(void) {
  ingot_weights* weights = NULL;
  require(ingot_weights_create(&model_artifact, NULL, &weights) == INGOT_OK, "loading");
  return weights;
}

#else

enum { threads = 2 };

static ingot_weights* open_model(void) {
  ingot_library* library = NULL;
  ingot_weights* weights = NULL;
  require(ingot_library_open(".", &library) == INGOT_OK &&
              ingot_weights_create(ingot_library_artifact(library), NULL, &weights) == INGOT_OK &&
              (access("weights.safetensors", F_OK) != 0 ||
               ingot_weights_load(weights, "weights.safetensors") == INGOT_OK),
          "loading");
  return weights;
}

#endif

int main(int argc, char** argv) {
  require(argc == 2 && chdir(argv[1]) == 0, "entering the folder");
  ingot_weights* weights = open_model();
  const ingot_artifact* artifact = ingot_weights_artifact(weights);
  ingot_context* context = NULL;
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = threads;
  require(ingot_context_create(weights, &options, &context) == INGOT_OK, "creating a context");

  FILE* requests = fopen("requests", "rb");
  FILE* replies = fopen("replies", "wb");
  require(requests && replies, "opening the files");
  for (char name[256]; read_name(requests, &name);)
    serve(requests, replies, artifact, context, name);
  require(fclose(requests) == 0 && fclose(replies) == 0, "closing the files");
  return 0;
}

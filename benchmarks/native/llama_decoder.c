/* llama.cpp behind a few calls, since its own pass structs that change from release to release. */
#include <llama.h>

#include <stdlib.h>

typedef struct decoder {
  struct llama_model* model;
  struct llama_context* context;
} decoder;

static void keep_quiet(enum ggml_log_level level, const char* text, void* unused) {}

void decoder_close(decoder* self) {
  llama_free(self->context);
  llama_model_free(self->model);
  free(self);
}

/* Null if it fails. */
decoder* decoder_open(const char* path, int capacity, int flash_attention) {
  llama_log_set(keep_quiet, NULL);
  llama_backend_init();
  decoder* self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  struct llama_context_params settings = llama_context_default_params();
  settings.n_ctx = settings.n_batch = (uint32_t)capacity;
  settings.flash_attn_type =
      flash_attention ? LLAMA_FLASH_ATTN_TYPE_ENABLED : LLAMA_FLASH_ATTN_TYPE_DISABLED;
  self->model = llama_model_load_from_file(path, llama_model_default_params());
  if (self->model)
    self->context = llama_init_from_model(self->model, settings);
  if (self->context)
    return self;
  decoder_close(self);
  return NULL;
}

int decoder_vocabulary(const decoder* self) {
  return llama_vocab_n_tokens(llama_model_get_vocab(self->model));
}

void decoder_set_threads(decoder* self, int threads) {
  llama_set_n_threads(self->context, threads, threads);
}

/* Gives the last token's logits, or null. */
const float* decoder_read(decoder* self, llama_token* tokens, int count) {
  if (llama_decode(self->context, llama_batch_get_one(tokens, count)) != 0)
    return NULL;
  return llama_get_logits_ith(self->context, -1);
}

void decoder_rollback(decoder* self, int length) {
  llama_memory_seq_rm(llama_get_memory(self->context), 0, length, -1);
}

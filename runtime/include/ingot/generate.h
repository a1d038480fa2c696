/* Writes text with a compiled language model. Part of the text library.
 *
 * The model is one that `ingot compile` made from a decoder, or any other with the entry points of
 * models::add_generation_entries(). */
#ifndef INGOT_GENERATE_H
#define INGOT_GENERATE_H

#include <ingot/text.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread uses it at a time. */
typedef struct ingot_generator ingot_generator;

/* The generator takes over the context's cache; destroy it before the context and the tokenizer.
 * The context's limit `context` is how many tokens it can hold, and `seq` how many of a prompt it
 * reads at once.
 *
 * `folder` holds the model's generation_config.json, if there is one, and may be null. Without a
 * tokenizer there are tokens, but no text. */
INGOT_API ingot_status ingot_generator_create(ingot_context* context,
                                              const ingot_tokenizer* tokenizer, const char* folder,
                                              ingot_generator** generator);

/* Does nothing if the generator is null. */
INGOT_API void ingot_generator_destroy(ingot_generator* generator);

/* The settings apply in this order, and a zero turns one off. */
typedef struct ingot_generate_options {
  uint32_t struct_size;
  float repeat_penalty;    /* divides a seen token's logit if positive, and else multiplies it */
  float frequency_penalty; /* subtracted for each time that a token was seen, in the prompt too */
  float presence_penalty;  /* subtracted once */
  float temperature;       /* at 0 the largest logit wins, and the first of equals */
  int32_t top_k;
  float top_p; /* keeps the token that crosses it */
  float min_p; /* a share of the largest probability */
  uint64_t seed;
  int64_t max_tokens;
  const char* const* stop; /* texts that end the generation, and are not part of it */
  int32_t stop_count;
  int32_t chat;              /* nonzero: the end of a chat message is an end token too */
  int32_t ignore_end_tokens; /* nonzero: writes on past them */
  int32_t reserved;          /* leaves no padding, so that any field added later changes the size */
} ingot_generate_options;

/* Fills in the settings that the model's makers recommend. */
INGOT_API ingot_status ingot_generator_defaults(const ingot_generator* generator,
                                                ingot_generate_options* options);

/* Reads a prompt. Whatever start it shares with the last prompt and its continuation is not read
 * again, unless the weights have changed, so a chat costs only its new messages. An empty prompt is
 * the model's BOS token. Null options are the model's defaults. A prompt longer than the context
 * gives INGOT_OUT_OF_RANGE. */
INGOT_API ingot_status ingot_generator_start(ingot_generator* generator, const int32_t* prompt,
                                             size_t count, const ingot_generate_options* options);

enum {
  INGOT_ENDED_BY_TOKEN = 1,
  INGOT_ENDED_BY_STOP_TEXT = 2,
  INGOT_ENDED_BY_MAX_TOKENS = 3,
  INGOT_ENDED_BY_CONTEXT = 4
};

typedef struct ingot_generated {
  uint32_t struct_size;
  int32_t token;
  /* Whole characters, or none: text waits while it may be the start of a stop text. Special tokens
   * have none. It is followed by a NUL, and is valid until the generator's next call. */
  const char* text;
  size_t bytes;
  int64_t ended; /* 0, or why this token is the last */
  int64_t sequence;
} ingot_generated;

/* Gives the next token. After the last, it gives INGOT_INVALID_STATE until the next start. */
INGOT_API ingot_status ingot_generator_next(ingot_generator* generator, ingot_generated* generated);

/* ---- Several texts at once ----
 *
 * A model that was compiled for several sequences has as many as the context's limit `sequences`,
 * and any other has one. Each has its own cache, settings and random draws. The two functions above
 * are those of sequence 0. */

INGOT_API int32_t ingot_generator_sequences(const ingot_generator* generator);

/* The other sequences go on as they were, so one can start whenever another has ended. */
INGOT_API ingot_status ingot_generator_start_sequence(ingot_generator* generator, int32_t sequence,
                                                      const int32_t* prompt, size_t count,
                                                      const ingot_generate_options* options);

/* Ends a sequence early. */
INGOT_API ingot_status ingot_generator_stop_sequence(ingot_generator* generator, int32_t sequence);

/* Gives the next token of each running sequence, in their order, from one pass over the weights.
 * `generated` has room for `capacity` of them, and `count` is 0 once all have ended. If the model
 * fails, they all end. */
INGOT_API ingot_status ingot_generator_next_all(ingot_generator* generator,
                                                ingot_generated* generated, int32_t capacity,
                                                int32_t* count);

#ifdef __cplusplus
}
#endif

#endif

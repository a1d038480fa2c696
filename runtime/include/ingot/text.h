/* The text library: turns text into a model's token ids, and ids back into text.
 *
 * Text is UTF-8 with a length in bytes, so it may hold NUL. Text that is not UTF-8 gives
 * INGOT_INVALID_ARGUMENT. A tokenizer never changes, and any number of threads may share it. Unlike
 * the core's calls, these allocate. */
#ifndef INGOT_TEXT_H
#define INGOT_TEXT_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tokenizers ---- */

typedef struct ingot_tokenizer ingot_tokenizer;

/* `path` is a tokenizer's JSON file, or a folder that holds a tokenizer.json. Beside a file of that
 * name, tokenizer_config.json and chat_template.jinja are read too. A component or an option that
 * is not implemented gives INGOT_UNSUPPORTED, and a message that names it. */
INGOT_API ingot_status ingot_tokenizer_open(const char* path, ingot_tokenizer** tokenizer);

/* Does nothing if the tokenizer is null. */
INGOT_API void ingot_tokenizer_close(ingot_tokenizer* tokenizer);

typedef struct ingot_tokenizer_info {
  uint32_t struct_size;
  int32_t vocabulary_size; /* one more than the largest id; a model's table may be longer */
  int32_t bos_id;          /* tokenizer_config.json's bos_token, or -1 */
  int32_t eos_id;          /* tokenizer_config.json's eos_token, or -1 */
  int32_t end_of_turn_id;  /* what ends a chat message, or -1 without a known chat template */
} ingot_tokenizer_info;

INGOT_API ingot_status ingot_describe_tokenizer(const ingot_tokenizer* tokenizer,
                                                ingot_tokenizer_info* info);

/* The id of a token, spelled as in the file. Gives INGOT_NOT_FOUND if there is none. */
INGOT_API ingot_status ingot_find_token(const ingot_tokenizer* tokenizer, const char* token,
                                        int32_t* id);

/* ---- Encoding ---- */

typedef struct ingot_encode_options {
  uint32_t struct_size;
  int32_t plain_text;       /* nonzero: a special token spelled in the text is ordinary text */
  int32_t bare;             /* nonzero: adds no tokens, such as BOS or [CLS], around the text */
  int32_t truncate_and_pad; /* nonzero: follows the file's "truncation" and "padding" */
  size_t max_tokens;        /* truncates to this many, added ones included; overrides the file */
  const char* pair;         /* the second text of a sentence pair */
  size_t pair_bytes;
} ingot_encode_options;

/* Three arrays of `count` elements, which the library owns until ingot_encoding_free(). */
typedef struct ingot_encoding {
  uint32_t struct_size;
  size_t count;
  int32_t* ids;
  int32_t* type_ids;
  int32_t* attention_mask; /* 0 for padding, and otherwise 1 */
} ingot_encoding;

/* Fills in `encoding`, which starts as INGOT_INIT(ingot_encoding). */
INGOT_API ingot_status ingot_encode(const ingot_tokenizer* tokenizer, const char* text,
                                    size_t bytes, const ingot_encode_options* options,
                                    ingot_encoding* encoding);

/* Frees the arrays and empties the encoding. Does nothing if it is null or holds none. */
INGOT_API void ingot_encoding_free(ingot_encoding* encoding);

/* ---- Chat ---- */

typedef struct ingot_chat_message {
  uint32_t struct_size;
  const char* role;    /* "system", "user" or "assistant" */
  const char* content; /* always plain text: it cannot end its message, or start another */
  size_t content_bytes;
} ingot_chat_message;

typedef struct ingot_chat_options {
  uint32_t struct_size;
  const char* date; /* for a template that states one, as "26 Jul 2024"; by default, its own */
} ingot_chat_options;

/* Encodes a conversation, and then the start of the assistant's reply. A chat template other than
 * ChatML and Llama 3's, or none, gives INGOT_UNSUPPORTED. */
INGOT_API ingot_status ingot_encode_chat(const ingot_tokenizer* tokenizer,
                                         const ingot_chat_message* messages, int32_t count,
                                         const ingot_chat_options* options,
                                         ingot_encoding* encoding);

/* ---- Decoding ---- */

typedef struct ingot_decode_options {
  uint32_t struct_size;
  int32_t keep_special_tokens; /* nonzero: spells them out */
} ingot_decode_options;

/* Turns ids into text as they come. One thread uses it at a time. */
typedef struct ingot_decoder ingot_decoder;

/* The decoder's text is what follows the `prompt_count` ids of `prompt`, which may be none. Destroy
 * it before closing the tokenizer. */
INGOT_API ingot_status ingot_decoder_create(const ingot_tokenizer* tokenizer, const int32_t* prompt,
                                            size_t prompt_count,
                                            const ingot_decode_options* options,
                                            ingot_decoder** decoder);

/* Does nothing if the decoder is null. */
INGOT_API void ingot_decoder_destroy(ingot_decoder* decoder);

/* Takes any number of ids, and gives the text that no later id can change: whole characters, or
 * none. Bytes that form no character become U+FFFD. The text is followed by a NUL, and is valid
 * until the decoder's next call. An id that is no token gives INGOT_OUT_OF_RANGE, and then none of
 * the ids is taken. */
INGOT_API ingot_status ingot_decoder_push(ingot_decoder* decoder, const int32_t* ids, size_t count,
                                          const char** text, size_t* bytes);

/* Gives the text that was held back. The decoder then starts a new text, with no prompt. */
INGOT_API ingot_status ingot_decoder_finish(ingot_decoder* decoder, const char** text,
                                            size_t* bytes);

/* ---- Training ---- */

typedef struct ingot_bpe_options {
  uint32_t struct_size;
  int32_t min_frequency;             /* a pair that occurs less often is not merged */
  const char* const* special_tokens; /* these take the first ids */
  int32_t special_token_count;
} ingot_bpe_options;

/* Learns a byte-level BPE tokenizer from `count` texts, and writes it atomically to the file `path`
 * in the format of tokenizer.json. `vocabulary_size` counts the special tokens and the 256 bytes;
 * there are fewer tokens if the texts run out of pairs. The order of the texts has no effect. */
INGOT_API ingot_status ingot_train_bpe(const char* path, const char* const* texts,
                                       const size_t* bytes, size_t count, int32_t vocabulary_size,
                                       const ingot_bpe_options* options);

#ifdef __cplusplus
}
#endif

#endif

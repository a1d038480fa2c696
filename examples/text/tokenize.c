/* Prints a text's token ids, and then decodes them one at a time, as a generation loop would. */
#include <ingot/text.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(ingot_status status) {
  if (status != INGOT_OK) {
    fprintf(stderr, "error: %s\n", ingot_error_message());
    exit(1);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s TOKENIZER TEXT\n", argv[0]);
    return 1;
  }
  ingot_tokenizer* tokenizer = NULL;
  check(ingot_tokenizer_open(argv[1], &tokenizer));

  ingot_encoding encoding = INGOT_INIT(ingot_encoding);
  check(ingot_encode(tokenizer, argv[2], strlen(argv[2]), NULL, &encoding));
  for (size_t i = 0; i < encoding.count; i++)
    printf("%" PRId32 " ", encoding.ids[i]);
  printf("\n");

  ingot_decoder* decoder = NULL;
  check(ingot_decoder_create(tokenizer, NULL, 0, NULL, &decoder));
  const char* text = NULL;
  size_t bytes = 0;
  for (size_t i = 0; i < encoding.count; i++) {
    check(ingot_decoder_push(decoder, &encoding.ids[i], 1, &text, &bytes));
    fwrite(text, 1, bytes, stdout);
  }
  check(ingot_decoder_finish(decoder, &text, &bytes));
  fwrite(text, 1, bytes, stdout);
  printf("\n");

  ingot_decoder_destroy(decoder);
  ingot_encoding_free(&encoding);
  ingot_tokenizer_close(tokenizer);
  return 0;
}

// A small decoder, whose step is mostly attention once its cache of CAPACITY tokens fills.
#include <ingot/ingot.h>
#include <ingot/models.h>
using namespace ingot;

#ifndef CAPACITY
#define CAPACITY 1024
#endif

INGOT_MODULE(cached, m) {
  const models::Decoder decoder(m, {.vocabulary = 256,
                                    .width = 256,
                                    .hidden = 256,
                                    .layers = 2,
                                    .heads = 4,
                                    .kv_heads = 4,
                                    .head_width = 64});
  models::add_generation_entries(m, decoder, CAPACITY);
}

// A mixture that sends each vector through TOP_K of 16 experts.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef TOP_K
#define TOP_K 2
#endif

INGOT_MODULE(experts, m) {
  Dim tokens = m.dim("tokens", {.max = 1024});
  const nn::MixtureOfExperts mixture(m, 512, 1024, 16, {.top_k = TOP_K});
  m.entry("main", [&](Entry& e) { e.output("y", mixture(e.input("x", f32, {tokens, 512}))); });
}

// An [M, K] input times a constant [K, N] matrix. Choose the sizes with `-D PRODUCT_M=...`.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef PRODUCT_M
#define PRODUCT_M 132
#endif
#ifndef PRODUCT_K
#define PRODUCT_K 768
#endif
#ifndef PRODUCT_N
#define PRODUCT_N 3072
#endif

INGOT_MODULE(product, m) {
  Variable b = m.parameter("b", f32, {PRODUCT_K, PRODUCT_N}, init::uniform(-1, 1));

  m.entry("main", [&](Entry& e) {
    Tensor a = e.input("a", f32, {PRODUCT_M, PRODUCT_K});
    e.output("c", matmul(a, b));
  });
}

#include <stdint.h>

void scale_rows(const double* x, const double* factors, double* y, int64_t rows, int64_t columns) {
  for (int64_t i = 0; i < rows * columns; i++)
    y[i] = x[i] * factors[i / columns];
}

#include "compiler/driver.h"
#include "frontend/import/inputs.h"

#include <ingot/files.h>

#include <dlfcn.h>

/// Stands before the files library's, to see the arrays that a model's code loads.
ingot_status ingot_npy_read(const char* path, ingot_tensor* tensor) {
  if (path)
    ingot::InputLog::note(path);
  return reinterpret_cast<decltype(&ingot_npy_read)>(dlsym(RTLD_NEXT, __func__))(path, tensor);
}

int main(int argc, char** argv) { return ingot::compiler::run_model_host(argc, argv); }

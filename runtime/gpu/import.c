#include "runtime/gpu/driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

bool ingot_import_library(const char* const* files, const ingot_import* imports, size_t count,
                          char problem[256]) {
  void* library = NULL;
  for (const char* const* file = files; *file && !library; file++) {
    library = dlopen(*file, RTLD_NOW | RTLD_LOCAL);
    if (!library && file == files)
      (void)snprintf(problem, 256, "%s", dlerror());
  }
  for (size_t i = 0; library && i < count; i++) {
    void* function = dlsym(library, imports[i].name);
    if (!function) {
      (void)snprintf(problem, 256, "%s is too old: it lacks %s", files[0], imports[i].name);
      return false;
    }
    memcpy(imports[i].pointer, (const void*)&function, sizeof function);
  }
  return library != NULL;
}

/* Finds and opens an artifact's shared library. */
#include "runtime/core/artifact.h"
#include "runtime/core/internal.h"

#ifdef __wasm__

ingot_status ingot_library_open(const char* path, ingot_library** library) {
  INGOT_REQUIRE(library);
  *library = NULL;
  return INGOT_FAIL(INGOT_UNSUPPORTED,
                    "WebAssembly has no shared libraries; link the model's object instead");
}

const ingot_artifact* ingot_library_artifact(const ingot_library* library) { return NULL; }
void ingot_library_close(ingot_library* library) {}

#else

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXTENSION ".so"

struct ingot_library {
  void* handle;
  const ingot_artifact* artifact;
};

static ingot_status fail_to_open(const char* path, int error) {
  const ingot_status other = error == ENOMEM ? INGOT_OUT_OF_MEMORY : INGOT_IO_ERROR;
  return INGOT_FAIL(error == ENOENT || error == ENOTDIR ? INGOT_NOT_FOUND : other,
                    "%s: cannot open the model: %s", path, strerror(error));
}

/* The length of NAME in "NAME.so", or 0 for any other file name. Hidden files do not count: macOS
 * leaves a "._NAME.so" beside each file that it copies. */
static size_t stem_length(const char* name) {
  const char* dot = strrchr(name, '.');
  return name[0] != '.' && dot && strcmp(dot, EXTENSION) == 0 ? (size_t)(dot - name) : 0;
}

static ingot_status find_only_library(const char* path, char name[NAME_MAX + 1]) {
  DIR* folder = opendir(path);
  if (!folder)
    return fail_to_open(path, errno);
  ingot_status status = INGOT_OK;
  name[0] = '\0';
  for (const struct dirent* file = readdir(folder); file; file = readdir(folder)) {
    if (stem_length(file->d_name) == 0)
      continue;
    if (name[0] != '\0') {
      status = INGOT_FAIL(INGOT_INVALID_ARGUMENT,
                          "%s: the folder holds several models (%s and %s); name the file", path,
                          name, file->d_name);
      break;
    }
    (void)snprintf(name, NAME_MAX + 1, "%s", file->d_name);
  }
  closedir(folder);
  if (name[0] == '\0')
    return INGOT_FAIL(INGOT_NOT_FOUND, "%s: the folder holds no compiled model (NAME" EXTENSION ")",
                      path);
  return status;
}

/* The result always holds a slash, since dlopen would look for a bare name in other folders. */
static ingot_status resolve(const char* path, char file[PATH_MAX]) {
  struct stat info;
  if (stat(path, &info) != 0)
    return fail_to_open(path, errno);
  int length = 0;
  if (S_ISDIR(info.st_mode)) {
    char name[NAME_MAX + 1];
    INGOT_TRY(find_only_library(path, name));
    length =
        snprintf(file, PATH_MAX, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", name);
  } else {
    length = snprintf(file, PATH_MAX, "%s%s", strchr(path, '/') ? "" : "./", path);
  }
  return length < PATH_MAX ? INGOT_OK : fail_to_open(path, ENAMETOOLONG);
}

static bool has_all_segments(int file) {
  struct stat info;
  ElfW(Ehdr) header;
  if (fstat(file, &info) != 0 || pread(file, &header, sizeof header, 0) != sizeof header ||
      memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
    return false;
  for (size_t i = 0; i < header.e_phnum; i++) {
    ElfW(Phdr) segment;
    const off_t offset = (off_t)(header.e_phoff + (i * sizeof segment));
    if (pread(file, &segment, sizeof segment, offset) != sizeof segment ||
        segment.p_offset + segment.p_filesz > (uint64_t)info.st_size)
      return false;
  }
  return true;
}

/* Null for this machine's, or if it is neither that Ingot compiles for. */
static const char* foreign_architecture(int file) {
  ElfW(Ehdr) header;
  if (pread(file, &header, sizeof header, 0) != sizeof header)
    return NULL;
#ifdef __aarch64__
  return header.e_machine == EM_X86_64 ? "x86-64" : NULL;
#else
  return header.e_machine == EM_AARCH64 ? "aarch64" : NULL;
#endif
}

/* dlopen maps a truncated file without complaint, and then dies of SIGBUS. Of another
 * architecture's file it says that there is none. */
static ingot_status check_whole(const char* path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0)
    return fail_to_open(path, errno);
  const bool is_whole = has_all_segments(file);
  const char* foreign = foreign_architecture(file);
  close(file);
  if (!is_whole)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: the file is truncated or is not a shared library", path);
  if (foreign)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "%s: the model is for %s, and loads only there", path,
                      foreign);
  return INGOT_OK;
}

static ingot_status load(const char* path, ingot_library* library) {
  const char* name = strrchr(path, '/') + 1;
  const size_t length = stem_length(name);
  if (length == 0)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: a compiled model is NAME" EXTENSION " or its folder",
                      path);
  INGOT_TRY(check_whole(path));
  errno = 0;
  library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library->handle && errno == ENOMEM)
    return fail_to_open(path, ENOMEM);
  if (!library->handle)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: cannot load the model: %s", path, dlerror());

  char symbol[NAME_MAX + sizeof INGOT_ABI_SYMBOL_SUFFIX];
  (void)snprintf(symbol, sizeof symbol, "%.*s" INGOT_ABI_SYMBOL_SUFFIX, (int)length, name);
  library->artifact = dlsym(library->handle, symbol);
  if (!library->artifact)
    return INGOT_FAIL(INGOT_BAD_FILE,
                      "%s: there is no symbol '%s'; the file is not an Ingot model, or was renamed",
                      path, symbol);
  const ingot_status status = ingot_check_artifact(library->artifact);
  if (status != INGOT_OK)
    ingot_internal_append_error(" (%s)", path);
  return status;
}

ingot_status ingot_library_open(const char* path, ingot_library** library) {
  INGOT_REQUIRE(library);
  *library = NULL;
  INGOT_REQUIRE(path);
  char file[PATH_MAX];
  INGOT_TRY(resolve(path, file));

  ingot_library* opened = calloc(1, sizeof *opened);
  if (!opened)
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "%s: out of memory", file);
  const ingot_status status = load(file, opened);
  if (status == INGOT_OK)
    *library = opened;
  else
    ingot_library_close(opened);
  return status;
}

const ingot_artifact* ingot_library_artifact(const ingot_library* library) {
  return library ? library->artifact : NULL;
}

void ingot_library_close(ingot_library* library) {
  if (library && library->handle)
    dlclose(library->handle);
  free(library);
}

#endif

#include "runtime/files/input_file.h"

#include "runtime/files/io_error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static ingot_status map(int descriptor, ingot_input_file* file) {
  struct stat info;
  if (fstat(descriptor, &info) != 0)
    return ingot_fail_io(file->path, "read", errno);
  if (S_ISDIR(info.st_mode))
    return ingot_fail_io(file->path, "read", EISDIR);
  if (!S_ISREG(info.st_mode))
    return INGOT_FAIL(INGOT_IO_ERROR, "%s: cannot read a pipe or a device, only a regular file",
                      file->path);
  if ((uint64_t)info.st_size > PTRDIFF_MAX)
    return ingot_fail_io(file->path, "read", EFBIG);
  if (info.st_size == 0)
    return INGOT_OK;
  const void* bytes = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (bytes == MAP_FAILED)
    return ingot_fail_io(file->path, "read", errno);
  file->bytes = bytes;
  file->size = (size_t)info.st_size;
  return INGOT_OK;
}

ingot_status ingot_input_open(const char* path, ingot_input_file* file) {
  *file = (ingot_input_file){.path = path, .bytes = ""};
  if (path[0] == '\0')
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "cannot read from an empty path");
  /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return ingot_fail_io(path, "read", errno);
  const ingot_status status = map(descriptor, file);
  close(descriptor);
  return status;
}

void ingot_input_close(ingot_input_file* file) {
  if (file->size != 0)
    munmap((void*)file->bytes, file->size);
  *file = (ingot_input_file){0};
}

bool ingot_input_starts_with(const ingot_input_file* file, const char* prefix) {
  const size_t length = strlen(prefix);
  return file->size >= length && memcmp(file->bytes, prefix, length) == 0;
}

void ingot_input_release(const ingot_input_file* file, const char* start, size_t size) {
  const size_t into_page = (size_t)(start - file->bytes) % (size_t)sysconf(_SC_PAGESIZE);
  (void)madvise((void*)(start - into_page), into_page + size, MADV_DONTNEED);
}

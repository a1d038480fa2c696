#include "runtime/files/output_file.h"

#include "runtime/files/internal.h"
#include "runtime/files/io_error.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The writer's process id and a counter follow it. */
#define TEMPORARY_PREFIX ".ingot-"

struct ingot_output_file {
  int descriptor; /* -1 when closed */
  int error;      /* the errno value of the first failed write */
  bool has_temporary;
  char path[PATH_MAX];        /* as the caller gave it, for messages */
  char destination[PATH_MAX]; /* with links followed */
  char temporary[PATH_MAX];
};

/* The length of "FOLDER/" in "FOLDER/NAME". */
static int folder_length(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? (int)(slash - path) + 1 : 0;
}

/* Returns 0 or an errno value. mkstemp would not honour the umask. */
static int create_temporary(ingot_output_file* file) {
  static atomic_uint counter;
  do {
    const int length = snprintf(file->temporary, PATH_MAX, "%.*s" TEMPORARY_PREFIX "%ld-%u.tmp",
                                folder_length(file->destination), file->destination, (long)getpid(),
                                atomic_fetch_add(&counter, 1));
    if (length >= PATH_MAX)
      return ENAMETOOLONG;
    file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (file->descriptor < 0 && errno == EEXIST);
  file->has_temporary = file->descriptor >= 0;
  return file->has_temporary ? 0 : errno;
}

static ingot_status start(ingot_output_file* file, const char* path) {
  if (path[0] == '\0')
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "cannot write to an empty path");
  if (snprintf(file->path, PATH_MAX, "%s", path) >= PATH_MAX)
    return ingot_fail_io(path, "write", ENAMETOOLONG);

  struct stat old;
  const bool replaces = stat(path, &old) == 0;
  if (!replaces && errno != ENOENT)
    return ingot_fail_io(path, "write", errno);
  if (replaces && S_ISDIR(old.st_mode))
    return ingot_fail_io(path, "write", EISDIR);
  /* A rename would replace the device itself. */
  if (replaces && !S_ISREG(old.st_mode))
    return INGOT_FAIL(INGOT_IO_ERROR, "%s: cannot write a pipe or a device, only a regular file",
                      path);
  if (!replaces)
    memcpy(file->destination, file->path, PATH_MAX);
  else if (!realpath(path, file->destination))
    return ingot_fail_io(path, "write", errno);

  const int error = create_temporary(file);
  if (error != 0)
    return ingot_fail_io(path, "write", error);
  if (replaces)
    (void)fchmod(file->descriptor, old.st_mode & 0777); /* not every file system has modes */
  return INGOT_OK;
}

ingot_status ingot_output_open(const char* path, ingot_output_file** file) {
  *file = NULL;
  ingot_output_file* opened = calloc(1, sizeof *opened);
  if (!opened)
    return ingot_fail_io(path, "write", ENOMEM);
  opened->descriptor = -1;
  const ingot_status status = start(opened, path);
  if (status == INGOT_OK)
    *file = opened;
  else
    ingot_output_close(opened);
  return status;
}

void ingot_output_write(ingot_output_file* file, const void* bytes, size_t size) {
  for (size_t done = 0; file && done < size && file->error == 0;) {
    const ssize_t written = write(file->descriptor, (const char*)bytes + done, size - done);
    if (written > 0)
      done += (size_t)written;
    else if (written == 0)
      file->error = EIO;
    else if (errno != EINTR)
      file->error = errno;
  }
}

ingot_status ingot_output_finish(ingot_output_file* file) {
  /* A full disk may show only now. EINVAL means that the file system cannot sync. */
  if (file->error == 0 && fsync(file->descriptor) != 0 && errno != EINVAL)
    file->error = errno;
  if (close(file->descriptor) != 0 && file->error == 0)
    file->error = errno;
  file->descriptor = -1;
  return file->error == 0 ? INGOT_OK : ingot_fail_io(file->path, "write", file->error);
}

/* Makes a rename survive a power cut. The file is in place by now, so this cannot fail the write.
 */
static void sync_folder(const char* path) {
  char name[PATH_MAX + 1];
  (void)snprintf(name, sizeof name, "%.*s.", folder_length(path), path);
  const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0) {
    (void)fsync(folder);
    close(folder);
  }
}

ingot_status ingot_output_commit(ingot_output_file* file) {
  if (rename(file->temporary, file->destination) != 0)
    return ingot_fail_io(file->path, "write", errno);
  file->has_temporary = false;
  sync_folder(file->destination);
  return INGOT_OK;
}

void ingot_output_close(ingot_output_file* file) {
  if (!file)
    return;
  if (file->descriptor >= 0)
    close(file->descriptor);
  if (file->has_temporary)
    unlink(file->temporary);
  free(file);
}

ingot_status ingot_output_conclude(ingot_output_file* file, ingot_status status) {
  if (status == INGOT_OK && file)
    status = ingot_output_commit(file);
  ingot_output_close(file);
  return status;
}

void ingot_remove_abandoned_files(const char* folder) {
  DIR* listing = opendir(folder);
  if (!listing)
    return;
  const int descriptor = dirfd(listing);
  for (const struct dirent* file; descriptor >= 0 && (file = readdir(listing)) != NULL;) {
    if (fnmatch(TEMPORARY_PREFIX "[1-9]*-[0-9]*.tmp", file->d_name, 0) != 0)
      continue;
    const pid_t writer = (pid_t)strtol(file->d_name + strlen(TEMPORARY_PREFIX), NULL, 10);
    /* In a container, a program has the same id each time that it starts. */
    if (writer == getpid() || (kill(writer, 0) != 0 && errno == ESRCH))
      (void)unlinkat(descriptor, file->d_name, 0);
  }
  closedir(listing);
}

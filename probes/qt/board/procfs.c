#include "procfs.h"
#include "lines.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void appendHex(struct Buffer* answer, const char* data, size_t size) {
  static const char DIGITS[] = "0123456789abcdef";
  for (size_t at = 0; at < size; at++) append(answer, (char[]){DIGITS[(data[at] >> 4) & 15], DIGITS[data[at] & 15]}, 2);
}

/// Each of these gives 0, or the number of its error.
static int readFile(const char* path, unsigned long long offset, size_t length, struct Buffer* answer) {
  const int file = open(path, O_RDONLY | O_NONBLOCK);
  if (file < 0) return errno;
  char chunk[4096];
  ssize_t count = 0;
  while (length > 0 && (count = pread(file, chunk, length < sizeof chunk ? length : sizeof chunk, (off_t)offset)) > 0) {
    appendHex(answer, chunk, (size_t)count);
    offset += (size_t)count;
    length -= (size_t)count;
  }
  const int error = count < 0 ? errno : 0;
  close(file);
  return error;
}

static int readDirectory(const char* path, struct Buffer* answer) {
  DIR* names = opendir(path);
  if (!names) return errno;
  for (struct dirent* entry; (entry = readdir(names));) {
    if (*entry->d_name == '.') continue;
    appendHex(answer, entry->d_name, strlen(entry->d_name));
    appendHex(answer, "/", 1);
  }
  closedir(names);
  return 0;
}

static int readLink(const char* path, struct Buffer* answer) {
  char target[4096];
  const ssize_t size = readlink(path, target, sizeof target);
  if (size < 0) return errno;
  appendHex(answer, target, (size_t)size);
  return 0;
}

void answerAboutProc(const char* question) {
  int id = 0, pathAt = 0;
  char kind;
  unsigned long long offset;
  size_t length;
  struct Buffer answer = {0};
  const int isWhole = sscanf(question, "%d %c %llu %zu %n", &id, &kind, &offset, &length, &pathAt) == 4;
  const char* path = question + pathAt;
  const int error = !isWhole || strncmp(path, "/proc/", 6) != 0 ? EACCES
                    : kind == 'f'                               ? readFile(path, offset, length, &answer)
                    : kind == 'd'                               ? readDirectory(path, &answer)
                                                                : readLink(path, &answer);
  if (error)
    say("a%d %s", id, error == EACCES || error == EPERM ? "EACCES" : "ENOENT");
  else
    say("a%d %.*s", id, (int)answer.size, answer.data ? answer.data : "");
  free(answer.data);
}

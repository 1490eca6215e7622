#include "lines.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

void append(struct Buffer* buffer, const char* data, size_t size) {
  if (buffer->size + size >= buffer->room) buffer->data = realloc(buffer->data, buffer->room = 2 * (buffer->size + size + 1));
  if (!buffer->data) exit(1);
  memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
}

void drop(struct Buffer* buffer, size_t size) {
  if (size > 0) memmove(buffer->data, buffer->data + size, buffer->size -= size);
}

int readLines(int fd, struct Buffer* unread, int stream, void (*take)(int stream, char* line, size_t size)) {
  char chunk[CHUNK];
  const ssize_t count = read(fd, chunk, sizeof chunk);
  size_t start = 0, searched = unread->size;
  // A program's last line may lack its line feed.
  append(unread, count > 0 ? chunk : "\n", count > 0 ? (size_t)count : unread->size > 0);
  for (char* end; (end = memchr(unread->data + searched, '\n', unread->size - searched)); start = searched) {
    *end = 0;
    searched = (size_t)(end - unread->data) + 1;
    take(stream, unread->data + start, searched - 1 - start);
  }
  drop(unread, start);
  return count > 0;
}

void sayLine(char* line, size_t size) {
  line[size++] = '\n';
  for (ssize_t done; size > 0; line += done, size -= (size_t)done) {
    if ((done = write(1, line, size < CHUNK ? size : CHUNK)) < 0) exit(0);
    // No heartbeat is read during a long line, such as a picture on a slow link. That it is being taken shows that palpa is there.
    if (done == CHUNK) alarm(SILENCE_S);
  }
}

void say(const char* format, ...) {
  char* line;
  va_list arguments;
  va_start(arguments, format);
  const int size = vasprintf(&line, format, arguments);
  va_end(arguments);
  if (size < 0) exit(1);
  sayLine(line, (size_t)size);
  free(line);
}

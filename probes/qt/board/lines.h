#pragma once
#include <stddef.h>

/// The alarm that ends the relay is set this far ahead whenever palpa shows that it is there.
enum { SILENCE_S = 15 };

struct Buffer {
  char* data;
  size_t size, room;
};

void append(struct Buffer* buffer, const char* data, size_t size);
/// Removes the start.
void drop(struct Buffer* buffer, size_t size);
/// Reads once, and hands on each line that is whole now, with a NUL in place of its line feed. False at the end of the stream.
int readLines(int fd, struct Buffer* unread, int stream, void (*take)(int stream, char* line, size_t size));

/// These write one line to palpa, and exit if that fails. `line` has room for one more character.
void sayLine(char* line, size_t size);
__attribute__((format(printf, 1, 2))) void say(const char* format, ...);

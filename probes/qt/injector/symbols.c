// Reads what is mapped, and not the file, which an update may have replaced since.
#include "symbols.h"
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define READ(into, address) (pread(memory, &(into), sizeof(into), (off_t)(address)) == (ssize_t)sizeof(into))

typedef struct {
  uintptr_t symbols, strings, hashes;
} Tables;

static Tables tablesOf(int memory, uintptr_t base) {
  Tables tables = {0};
  ElfW(Ehdr) header;
  ElfW(Phdr) segment;
  ElfW(Dyn) entry;
  if (!READ(header, base) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return tables;
  for (int i = 0; i < header.e_phnum && READ(segment, base + header.e_phoff + i * sizeof segment); i++)
    for (uintptr_t at = base + segment.p_vaddr; segment.p_type == PT_DYNAMIC && READ(entry, at) && entry.d_tag; at += sizeof entry) {
      // glibc relocates these in place, and musl does not.
      const uintptr_t address = entry.d_un.d_ptr < base ? base + entry.d_un.d_ptr : entry.d_un.d_ptr;
      if (entry.d_tag == DT_SYMTAB) tables.symbols = address;
      if (entry.d_tag == DT_STRTAB) tables.strings = address;
      if (entry.d_tag == DT_GNU_HASH) tables.hashes = address;
    }
  return tables;
}

static uintptr_t lookUp(int memory, uintptr_t base, const char* name) {
  const Tables tables = tablesOf(memory, base);
  struct {
    uint32_t buckets, firstSymbol, bloomWords, bloomShift;
  } shape;
  if (!tables.hashes || !READ(shape, tables.hashes) || !shape.buckets) return 0;
  uint32_t hash = 5381, index = 0, link = 0;
  for (const char* letter = name; *letter; letter++) hash = hash * 33 + (unsigned char)*letter;
  const uintptr_t buckets = tables.hashes + sizeof shape + shape.bloomWords * sizeof(uintptr_t);
  if (!READ(index, buckets + hash % shape.buckets * 4)) return 0;
  for (; index && !(link & 1) && READ(link, buckets + (shape.buckets + index - shape.firstSymbol) * 4); index++) {
    ElfW(Sym) symbol;
    char found[16];
    if (READ(symbol, tables.symbols + index * sizeof symbol) && READ(found, tables.strings + symbol.st_name) && symbol.st_value &&
        strncmp(found, name, sizeof found) == 0)
      return base + symbol.st_value;
  }
  return 0;
}

uintptr_t libcFunction(pid_t pid, int memory, const char* name) {
  char line[4400];
  snprintf(line, sizeof line, "/proc/%d/maps", pid);
  FILE* maps = fopen(line, "r");
  uintptr_t address = 0;
  while (maps && !address && fgets(line, sizeof line, maps)) {
    unsigned long start, offset;
    const int isLibc = strstr(line, "/libc.so") || strstr(line, "/libc-") || strstr(line, "/libdl") || strstr(line, "/ld-musl");
    if (isLibc && sscanf(line, "%lx-%*x %*s %lx", &start, &offset) == 2 && offset == 0) address = lookUp(memory, start, name);
  }
  if (maps) fclose(maps);
  return address;
}

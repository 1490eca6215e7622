// Asks a board's own loader what fits, without running the program.
//   palpa-survey list PROGRAM    prints the libraries that the program would load, as ldd does
//   palpa-survey load LIBRARY…   loads each in turn, and prints the version of Qt among them. It exits with 3 if one does not load.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static int list(const char* program) {
  Dl_info loader;
  // $ORIGIN is the folder of the file itself, and not of a link to it.
  const char* path = realpath(program, NULL);
  if (path && dladdr((void*)getauxval(AT_BASE), &loader)) execl(loader.dli_fname, loader.dli_fname, "--list", path, (char*)NULL);
  return perror(program), 1;
}

static int load(char** libraries) {
  for (; *libraries; libraries++)
    if (!dlopen(*libraries, RTLD_NOW | RTLD_GLOBAL)) return puts(dlerror()), 3;
  const char* (*version)(void) = (const char* (*)(void))dlsym(RTLD_DEFAULT, "qVersion");
  return puts(version ? version() : ""), 0;
}

int main(int count, char** words) {
  if (count < 2) return 2;
  return count == 3 && strcmp(words[1], "list") == 0 ? list(words[2]) : load(words + 2);
}

// Loads the probe as a program enters its event loop, for programs that set their own plugin path.
// Every child process inherits it, so it links no Qt and does nothing until then.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/// Tells whoever launched this program, in the file that the probe would have written.
static void announceFailure(const char* reason) {
  char path[4096], draft[4100];
  const char* folder = getenv("PALPA_QT_ANNOUNCE");
  snprintf(path, sizeof path, "%s/%d", folder ? folder : "", getpid());
  snprintf(draft, sizeof draft, "%s.tmp", path);
  FILE* file = folder ? fopen(draft, "w") : NULL;
  if (!file) return;
  fprintf(file, "The probe did not load: %s. Set qt_kit to the kit that the program was built with.", reason);
  fclose(file);
  rename(draft, path);
}

static int runWithProbe(const char* module, const char* symbol) {
  for (int major = 5; major <= 6; major++) {
    char name[64];
    snprintf(name, sizeof name, "libQt%d%s.so.%d", major, module, major);
    // Not RTLD_NEXT, which does not see the Qt that Python has loaded.
    void* qt = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    int (*exec)(void) = qt ? (int (*)(void))dlsym(qt, symbol) : NULL;
    if (!exec) continue;
    snprintf(name, sizeof name, "libQt%dGui.so.%d", major, major);
    const char* path = getenv(major == 5 ? "PALPA_QT5_LIBRARY" : "PALPA_QT6_LIBRARY");
    if (path && dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) {
      void* probe = dlopen(path, RTLD_NOW);
      int (*start)(void) = probe ? (int (*)(void))dlsym(probe, "palpa_qt_preloaded") : NULL;
      if (start)
        start();
      else
        announceFailure(dlerror());
    }
    return exec();
  }
  // A Qt whose libraries were renamed.
  int (*exec)(void) = (int (*)(void))dlsym(RTLD_NEXT, symbol);
  return exec ? exec() : 1;
}

#define STAND_IN(module, symbol)                                                                                                           \
  int symbol(void) { return runWithProbe(module, #symbol); }

STAND_IN("Core", _ZN16QCoreApplication4execEv)
STAND_IN("Gui", _ZN15QGuiApplication4execEv)
STAND_IN("Widgets", _ZN12QApplication4execEv)

typedef struct {
  int x, y;
} Point;

/// The probe's clicks are events that leave the real pointer alone. Until that moves, QCursor::pos() answers with their place.
static struct {
  int isSet;
  Point given, real;
} pointer;

static void* inQtGui(const char* symbol) {
  for (int major = 0; major < 2; major++) {
    void* qt = dlopen(major ? "libQt6Gui.so.6" : "libQt5Gui.so.5", RTLD_LAZY | RTLD_NOLOAD);
    if (qt) return dlsym(qt, symbol);
  }
  return dlsym(RTLD_NEXT, symbol);
}

/// Not by Qt's own QCursor::pos(). On arm64 that calls the overload below, and so would come back here.
static Point realPointer(void) {
  static Point (*position)(const void* screen);
  static const void* (*primaryScreen)(void);
  if (!position) position = (Point(*)(const void*))inQtGui("_ZN7QCursor3posEPK7QScreen");
  if (!primaryScreen) primaryScreen = (const void* (*)(void))inQtGui("_ZN15QGuiApplication13primaryScreenEv");
  return position && primaryScreen ? position(primaryScreen()) : (Point){0, 0};
}

void palpa_qt_pointer_at(int x, int y) {
  pointer.given = (Point){x, y};
  pointer.real = realPointer();
  pointer.isSet = 1;
}

Point _ZN7QCursor3posEv(void) {
  const Point real = realPointer();
  if (real.x != pointer.real.x || real.y != pointer.real.y) pointer.isSet = 0;
  return pointer.isSet ? pointer.given : real;
}

Point _ZN7QCursor3posEPK7QScreen(const void* screen) {
  (void)screen;
  return _ZN7QCursor3posEv();
}

#include "server.h"
#include <palpa.h>

void palpa::start() {
  if (!startServer("linked")) qWarning("palpa: start() does nothing before the QGuiApplication exists");
}

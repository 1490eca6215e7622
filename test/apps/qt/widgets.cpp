#include "screens.h"
#include "shared.h"
#include <QApplication>
#include <QMainWindow>
#ifdef WITH_PALPA
#include <palpa.h>
#endif
#ifdef Q_OS_LINUX
#include <QLibraryInfo>
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>
#endif

int main(int count, char** arguments) {
  const QByteArray mode = count > 1 ? arguments[1] : "";
#ifdef Q_OS_LINUX
  if (mode == "--own-plugins") QCoreApplication::setLibraryPaths({QLibraryInfo::location(QLibraryInfo::PluginsPath)});
  if (mode == "--undumpable" && *arguments[2] && setuid(uid_t(atoi(arguments[2]))) != 0) return 1;
  if (mode == "--freeze-on-signal") signal(SIGUSR1, [](int) { deadlock(); });
  if (mode == "--undumpable")
    prctl(PR_SET_DUMPABLE, 0);
  else
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
#endif
  QApplication app(count, arguments);
#ifdef WITH_PALPA
  palpa::start();
#endif
  (mode == "--crowd" ? makeCrowd(atoi(arguments[2])) : mode == "--cells" ? makeCellsWindow() : makeWindow())->show();
  return app.exec();
}

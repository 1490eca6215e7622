#include "server.h"
#include <QGenericPlugin>

namespace palpa {

/// What Qt loads for QT_QPA_GENERIC_PLUGINS=palpa.
class Plugin : public QGenericPlugin {
  Q_OBJECT
  Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")

public:
  QObject* create(const QString&, const QString&) override {
    startServer("plugin");
    return new QObject;
  }
};

} // namespace palpa

// The injector and the preloaded library call these. They give 1, or 0 where there is no QGuiApplication.
extern "C" Q_DECL_EXPORT int palpa_qt_injected() { return palpa::startServer("injection"); }
extern "C" Q_DECL_EXPORT int palpa_qt_preloaded() { return palpa::startServer("preload"); }

#include "plugin.moc"

#include "../core/toolkit.h"
#include <QWebEnginePage>
#include <QWebEngineView>

namespace palpa {
namespace {

class WebEngineWidgets : public Toolkit {
public:
  QObject* webPageOf(QObject* object) const override {
    const auto* view = qobject_cast<QWebEngineView*>(object);
    return view ? view->page() : nullptr;
  }

  void runInWebPage(QObject* page, const QString& script, int world, const ScriptCallback& done) const override {
    static_cast<QWebEnginePage*>(page)->runJavaScript(script, quint32(world), [done](const QVariant& result) { done(result.toString()); });
  }
};

} // namespace
} // namespace palpa

PALPA_PART(webenginewidgets) { return new palpa::WebEngineWidgets; }

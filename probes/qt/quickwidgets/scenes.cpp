#include "../core/toolkit.h"
#include <QQuickWidget>
#include <QQuickWindow>

namespace palpa {
namespace {

class QuickWidgets : public Toolkit {
public:
  QWindow* sceneIn(QObject* host) const override {
    const auto* widget = qobject_cast<QQuickWidget*>(host);
    return widget ? widget->quickWindow() : nullptr;
  }
};

} // namespace
} // namespace palpa

PALPA_PART(quickwidgets) { return new palpa::QuickWidgets; }

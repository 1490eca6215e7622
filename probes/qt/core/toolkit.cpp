#include "toolkit.h"
#include "../platform/platform.h"
#include "keys.h"
#include <QFileInfo>
#include <QGuiApplication>
#include <QLibrary>

#ifdef PALPA_LINKED
#include <linked_parts.h>
PALPA_PART(widgets);
PALPA_PART(quick);
PALPA_PART(quickwidgets);
PALPA_PART(webenginewidgets);
#endif

namespace palpa {
namespace {

class PlainObjectKind : public Kind {
public:
  using Kind::Kind;
  bool restore(Element&, const QByteArray&) const override { return true; }
  void describe(const Element& e, Node& node) const override { node.name = e.object->objectName(); }
  QString id(const Element& e) const override { return e.object->objectName(); }
  QString type(const Element& e) const override { return typeName(e.object); }
  bool shown(const Element&) const override { return false; }
  Geometry place(const Element&) const override { return {}; }
  Element parent(const Element&) const override { return {}; }
};

const PlainObjectKind plainObjectKind('o');
const WindowKind plainWindowKind('n');
std::vector<const Toolkit*> loadedToolkits;
constexpr const char* HOST_PROPERTY = "_palpa_host";

} // namespace

bool WindowKind::restore(Element& e, const QByteArray&) const { return e.object->isWindowType(); }
QString WindowKind::type(const Element& e) const { return typeName(e.object); }

void WindowKind::describe(const Element& e, Node& node) const {
  const QWindow* own = window(e);
  node.role = own->type() == Qt::Dialog || own->isModal() ? "dialog" : "window";
  node.name = own->title();
  node.set(Modal, own->isModal());
  describeWindowState(own, node);
}

Geometry WindowKind::place(const Element& e) const {
  const QRect bounds(window(e)->mapToGlobal(QPoint()), window(e)->size());
  return {bounds, bounds};
}

const std::vector<const Toolkit*>& toolkits() { return loadedToolkits; }

#ifdef PALPA_LINKED
QStringList loadToolkits() {
  if (loadedToolkits.empty()) loadedToolkits = {PALPA_LINKED_PARTS};
  return {};
}
#else
QStringList loadToolkits() {
  static QByteArrayList waiting = {"Widgets", "Quick", "QuickWidgets", "WebEngineWidgets"};
  static QStringList lacking;
  for (const QByteArray& module : QByteArrayList(waiting)) {
    if (!platform::hasQtModule(module)) continue;
    waiting.removeOne(module);
    const QFileInfo own(platform::probePath());
    QLibrary part(own.path() + "/../" + own.completeBaseName() + '-' + module.toLower() + '.' + own.suffix());
    const auto create = reinterpret_cast<const Toolkit* (*)()>(part.resolve(QByteArray("palpa_qt_" + module.toLower()).constData()));
    if (create)
      loadedToolkits.push_back(create());
    else
      lacking << module + ": " + part.errorString();
  }
  return lacking;
}
#endif

Elements roots() {
  Elements all;
  for (const Toolkit* toolkit : toolkits()) toolkit->roots(all);
  for (QWindow* window : QGuiApplication::topLevelWindows()) {
    const Element e = elementFor(window);
    if (e.kind == &plainWindowKind && window->isVisible() && !window->inherits("QWidgetWindow")) all.push_back(e);
  }
  for (const Element& e : all) serialOf(e.object);
  std::sort(all.begin(), all.end(), [](const Element& a, const Element& b) { return serialOf(a.object) < serialOf(b.object); });
  return all;
}

Element elementFor(QObject* object) {
  if (!object) return {};
  for (const Toolkit* toolkit : toolkits())
    if (const Element e = toolkit->elementFor(object)) return e;
  return object->isWindowType() ? Element{&plainWindowKind, object} : Element{&plainObjectKind, object};
}

QWindow* frontWindow() {
  static QPointer<QWindow> last;
  const auto usable = [](const QWindow* window) {
    return window && window->isVisible() && window->handle() && window->type() != Qt::ToolTip && window->type() != Qt::Popup;
  };
  if (QWindow* modal = QGuiApplication::modalWindow(); usable(modal)) return modal;
  if (usable(QGuiApplication::focusWindow())) last = QGuiApplication::focusWindow();
  if (usable(last)) return last;
  // The newest comes first.
  for (QWindow* window : QGuiApplication::topLevelWindows())
    if (usable(window)) return window;
  return nullptr;
}

void describeWindowState(const QWindow* window, Node& node) {
  if (!window) return;
  node.set(Active, window == frontWindow());
  node.set(Minimized, window->windowStates() & Qt::WindowMinimized);
  node.set(Maximized, window->windowStates() & Qt::WindowMaximized);
  node.set(Fullscreen, window->windowStates() & Qt::WindowFullScreen);
}

QString typeName(const QObject* object) {
  const char* name = object->metaObject()->className();
  const char* suffix = strstr(name, "_QML");
  return QString::fromLatin1(name, suffix ? int(suffix - name) : int(qstrlen(name)));
}

QWindow* sceneIn(QObject* host) {
  for (const Toolkit* toolkit : toolkits()) {
    QWindow* scene = toolkit->sceneIn(host);
    if (!scene) continue;
    if (hostOf(scene) != host) scene->setProperty(HOST_PROPERTY, serialOf(host));
    return scene;
  }
  return nullptr;
}

QObject* hostOf(QWindow* scene) { return scene->handle() ? nullptr : objectWithSerial(scene->property(HOST_PROPERTY).toLongLong()); }

} // namespace palpa

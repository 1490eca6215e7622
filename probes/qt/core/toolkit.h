#pragma once
#include "element.h"

namespace palpa {

using ScriptCallback = std::function<void(const QString&)>;

/// A part of the probe that needs one more Qt module. It is loaded only where the app has loaded that module.
class PALPA_API Toolkit {
public:
  virtual ~Toolkit() = default;
  virtual void roots(Elements&) const {}
  virtual Element elementFor(QObject*) const { return {}; }
  /// Tells `activity::note` of each object that changes without an event of its own.
  virtual void sample() const {}
  /// The off-screen window that this object shows.
  virtual QWindow* sceneIn(QObject*) const { return nullptr; }
  virtual bool isButtonDown() const { return false; }
  /// Closes what merely offers something, such as a completer's list, as a click elsewhere would.
  virtual void closePopupsOver(QWindow*) const {}
  /// Makes Qt's own of the native dialogs that the app has built and not yet shown.
  virtual void replaceNativeDialogs() const {}
  /// Told of each widget that is shown while the probe keeps native dialogs away, since it may be in the place of one.
  virtual void standInForNative(QObject* /*shown*/) const {}
  /// The page of a web view, for `runInWebPage`. Null for any other object.
  virtual QObject* webPageOf(QObject*) const { return nullptr; }
  virtual void runInWebPage(QObject* /*page*/, const QString& /*script*/, int /*world*/, const ScriptCallback&) const {}
};

/// A window that no toolkit claims, and the base of those that one does.
class PALPA_API WindowKind : public Kind {
public:
  using Kind::Kind;
  bool restore(Element& e, const QByteArray& token) const override;
  void describe(const Element& e, Node& node) const override;
  QString id(const Element& e) const override { return e.object->objectName(); }
  QString type(const Element& e) const override;
  bool shown(const Element& e) const override { return window(e)->isVisible(); }
  Geometry place(const Element& e) const override;
  Element parent(const Element&) const override { return {}; }
  QWindow* window(const Element& e) const override { return static_cast<QWindow*>(e.object); }
};

const std::vector<const Toolkit*>& toolkits();
/// Looks for modules that the app has loaded since. Gives those that it has and the probe has no part for.
QStringList loadToolkits();

/// The top-level elements, hidden ones included, in the order in which they were first seen.
Elements roots();
/// Any object is an element, if only one with no place on the screen.
PALPA_API Element elementFor(QObject* object);
/// The window that a person would take to be in front.
PALPA_API QWindow* frontWindow();
PALPA_API void describeWindowState(const QWindow* window, Node& node);
/// The class as written in the source: `Button`, not `Button_QMLTYPE_3`.
PALPA_API QString typeName(const QObject* object);

PALPA_API QWindow* sceneIn(QObject* host);
PALPA_API QObject* hostOf(QWindow* scene);

} // namespace palpa

#ifdef PALPA_LINKED
#define PALPA_PART(name) const palpa::Toolkit* palpa_qt_##name()
#else
#define PALPA_PART(name) extern "C" Q_DECL_EXPORT const palpa::Toolkit* palpa_qt_##name()
#endif

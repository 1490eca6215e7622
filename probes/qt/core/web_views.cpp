// Runs the web probe's scripts in a program's web views, so that no debugging port has to be open.
#include "events.h"
#include "input_sequence.h"
#include "keys.h"
#include "toolkit.h"
#include <QGuiApplication>
#include <QInputMethodEvent>

#include <QMetaMethod>
#include <QTimer>

namespace palpa {
namespace {

/// A script world that the page cannot see, and that an app is unlikely to use.
constexpr int PROBE_WORLD = 211;
constexpr const char* WATCHER = "_palpa_renderer";

/// Whether the process that draws a view's page has ended, and none has taken its place. The first call starts the watch.
bool hasLostRenderer(QObject* view, const QObject* page) {
  auto* watcher = view->findChild<QTimer*>(WATCHER, Qt::FindDirectChildrenOnly);
  if (!watcher) {
    // The signal's types are WebEngine's, so it is found by its name and led to a slot that takes none.
    watcher = new QTimer(view);
    watcher->setObjectName(WATCHER);
    watcher->setSingleShot(true);
    const QMetaObject *type = view->metaObject(), *timer = watcher->metaObject();
    for (int at = 0; at < type->methodCount(); at++)
      if (type->method(at).name() == "renderProcessTerminated")
        QObject::connect(view, type->method(at), watcher, timer->method(timer->indexOfSlot("start()")));
    QObject::connect(watcher, &QTimer::timeout, [watcher] {
      watcher->setProperty("ended", true);
      QMessageLogger(nullptr, 0, nullptr, "js").critical("The process of a web view's page has ended.");
    });
  }
  if (page->property("renderProcessPid").toLongLong() > 0) watcher->setProperty("ended", false);
  return watcher->property("ended").toBool();
}

} // namespace

void serveWebScript(const Request& request) {
  QObject* view = liveElement(request.key()).object;
  // Asking a widget for its page would make one, and start the engine. A page that has been loaded has a widget of its own in the view.
  const auto isWidget = [](const QObject* child) { return child->isWidgetType(); };
  if (view->inherits("QWebEngineView") && !view->property("visible").toBool() &&
      std::none_of(view->children().begin(), view->children().end(), isWidget))
    throw Failure{"unsupported", "It has loaded no page yet."};
  for (const Toolkit* toolkit : toolkits()) {
    QObject* page = toolkit->webPageOf(view);
    if (!page) continue;
    if (hasLostRenderer(view, page)) throw Failure{"timeout", "The process of its page has ended. Have the program load the page again."};
    return toolkit->runInWebPage(page, request.text("script"), request.flag("inPage") ? 0 : PROBE_WORLD,
                                 [request](const QString& result) { request.answer(result); });
  }
  throw Failure{"unsupported", view->inherits("QWebEngineView")
                                   ? "The probe was built without Qt WebEngine. Install its development files, and build the probe again."
                                   : "It is a " + typeName(view) + ", and only the views of Qt WebEngine can be entered."};
}

void serveCommit(const Request& request) {
  InputSequence steps(request);
  steps.then([request] {
    const Element view = liveElement(request.key());
    QObject* field = view.kind->window(view)->focusObject();
    if (!field) throw Failure{"not_editable", "The web view does not have the focus. Click it first."};
    QInputMethodEvent event;
    event.setCommitString(request.text("text"));
    QCoreApplication::sendEvent(field, &event);
    // Some pages take a field's text only on a key's events, which a person's typing always has.
    sendKey(view.kind->window(view), QEvent::KeyPress, Qt::Key_Shift, Qt::ShiftModifier, {});
    sendKey(view.kind->window(view), QEvent::KeyRelease, Qt::Key_Shift, Qt::NoModifier, {});
  });
  steps.run();
}

} // namespace palpa

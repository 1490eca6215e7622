// Reports what a person does, each event with the tree as it was just before.
#include "requests.h"
#include "server.h"
#include <QCoreApplication>
#include <QKeyEvent>
#include <QKeySequence>
#include <QTimer>
#include <QWindow>

namespace palpa {
namespace {

/// Nobody has asked for this long, so the recording is over.
constexpr int ABANDONED_MS = 10000;

class PersonWatcher : public QObject {
public:
  PersonWatcher() : QObject(probeContext()) {
    qApp->installEventFilter(this);
    for (QTimer* timer : {&cap, &abandoned}) timer->setSingleShot(true);
    connect(&cap, &QTimer::timeout, this, [this] { answer(); });
    connect(&abandoned, &QTimer::timeout, this, &QObject::deleteLater);
  }

  void ask(const Request& request) {
    answer();
    waiting = request;
    look = request.args;
    look[QLatin1String("method")] = "tree";
    abandoned.start(ABANDONED_MS);
    cap.start(request.number("capMs", 0, ABANDONED_MS / 2));
    if (!events.isEmpty()) answer();
  }

  // Input passes through its window first, and a key does so as a ShortcutOverride even if a shortcut then takes it.
  bool eventFilter(QObject* receiver, QEvent* event) override {
    if (!receiver->isWindowType()) return false;
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove || type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick)
      notePointer(*static_cast<QMouseEvent*>(event));
    if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isCheck = key->key() == Qt::Key_F8;
    if (type == QEvent::KeyPress) return isCheck;
    const QString chord = QKeySequence(key->key() | int(key->modifiers() & ~Qt::KeypadModifier)).toString();
    const bool isModifier = key->key() >= Qt::Key_Shift && key->key() <= Qt::Key_ScrollLock;
    if (!isModifier) tell(isCheck ? QJsonObject{{"kind", "check"}, {"point", pointer}} : QJsonObject{{"kind", "key"}, {"chord", chord}});
    if (isCheck) event->accept();
    return isCheck;
  }

private:
  void notePointer(const QMouseEvent& event) {
#if QT_VERSION_MAJOR >= 6
    const QPoint at = event.globalPosition().toPoint();
#else
    const QPoint at = event.globalPos();
#endif
    pointer = {{"x", at.x()}, {"y", at.y()}};
    if (event.type() == QEvent::MouseMove) return;
    const char* gesture = event.type() == QEvent::MouseButtonDblClick ? "double_click"
                          : event.button() == Qt::RightButton         ? "right_click"
                          : event.button() == Qt::MiddleButton        ? "middle_click"
                                                                      : "click";
    tell({{"kind", "pointer"}, {"gesture", gesture}, {"point", pointer}});
  }

  void tell(const QJsonObject& input) {
    QByteArray seen = "{}";
    dispatch(toJson(look), [&](const QByteArray& line) { seen = line.trimmed(); });
    events << "{\"input\":" + toJson(input) + ",\"seen\":" + seen + '}';
    answer();
  }

  void answer() {
    if (const auto request = std::exchange(waiting, {})) request->answerJson('[' + std::exchange(events, {}).join(',') + ']');
  }

  std::optional<Request> waiting;
  QJsonObject look, pointer{{"x", 0}, {"y", 0}};
  QByteArrayList events;
  QTimer cap, abandoned;
};

} // namespace

void servePerson(const Request& request) {
  static QPointer<PersonWatcher> watcher;
  if (!watcher) watcher = new PersonWatcher;
  // A native file dialog is no part of the tree, so what is done in one could not be replayed.
  beginInput();
  watcher->ask(request);
}

} // namespace palpa

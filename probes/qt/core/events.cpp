#include "events.h"
#include <QGuiApplication>
#include <QInputMethodEvent>
#include <QKeyEvent>
#include <QStyleHints>

// QtGui exports these for QtTest, whose public headers declare them just so.
QT_BEGIN_NAMESPACE
Q_GUI_EXPORT void qt_handleMouseEvent(QWindow*, const QPointF& local, const QPointF& global, Qt::MouseButtons, Qt::MouseButton,
                                      QEvent::Type, Qt::KeyboardModifiers, int timestamp);
Q_GUI_EXPORT void qt_handleKeyEvent(QWindow*, QEvent::Type, int key, Qt::KeyboardModifiers, const QString&, bool repeat, ushort count);
Q_GUI_EXPORT bool qt_sendShortcutOverrideEvent(QObject*, ulong timestamp, int key, Qt::KeyboardModifiers, const QString&, bool repeat,
                                               ushort count);
QT_END_NAMESPACE

#ifdef Q_OS_LINUX
extern "C" __attribute__((weak, visibility("default"))) void palpa_qt_pointer_at(int x, int y);
#endif

namespace palpa {
namespace {

int eventClock = 0;

struct NamedKey {
  const char* name;
  int code;
  const char* text = "";
};

constexpr NamedKey NAMED_KEYS[] = {{"Enter", Qt::Key_Return, "\r"},
                                   {"Tab", Qt::Key_Tab, "\t"},
                                   {"Escape", Qt::Key_Escape, "\x1b"},
                                   {"Backspace", Qt::Key_Backspace, "\b"},
                                   {"Delete", Qt::Key_Delete, "\x7f"},
                                   {"Space", Qt::Key_Space, " "},
                                   {"Insert", Qt::Key_Insert},
                                   {"Home", Qt::Key_Home},
                                   {"End", Qt::Key_End},
                                   {"PageUp", Qt::Key_PageUp},
                                   {"PageDown", Qt::Key_PageDown},
                                   {"ArrowUp", Qt::Key_Up},
                                   {"ArrowDown", Qt::Key_Down},
                                   {"ArrowLeft", Qt::Key_Left},
                                   {"ArrowRight", Qt::Key_Right},
                                   {"CapsLock", Qt::Key_CapsLock},
                                   {"ContextMenu", Qt::Key_Menu},
                                   {"PrintScreen", Qt::Key_Print},
                                   {"Pause", Qt::Key_Pause},
                                   {"Control", Qt::Key_Control},
                                   {"Alt", Qt::Key_Alt},
                                   {"Shift", Qt::Key_Shift},
                                   {"Meta", Qt::Key_Meta}};

/// Where the preloaded library is there, it gives this place to a program that asks where the pointer is.
void notePointer([[maybe_unused]] QPoint global) {
#ifdef Q_OS_LINUX
  if (palpa_qt_pointer_at) palpa_qt_pointer_at(global.x(), global.y());
#endif
}

/// No keyboard has a key for a character outside the Basic Multilingual Plane, and some editors take one only from an input method.
bool commitsAsInputMethod(QWindow* window, QEvent::Type type, const QString& text) {
  QObject* receiver = window->focusObject();
  if (!receiver || text.isEmpty() || !text[0].isHighSurrogate()) return false;
  QInputMethodQueryEvent query(Qt::ImEnabled);
  QCoreApplication::sendEvent(receiver, &query);
  if (!query.value(Qt::ImEnabled).toBool()) return false;
  QInputMethodEvent commit;
  commit.setCommitString(text);
  if (type == QEvent::KeyPress) QCoreApplication::sendEvent(receiver, &commit);
  return true;
}

} // namespace

void sendMouse(QWindow* window, QEvent::Type type, QPoint global, Qt::MouseButton button, Qt::MouseButtons held,
               Qt::KeyboardModifiers mods) {
  if (!window || !window->handle()) return;
  eventClock += type == QEvent::MouseMove ? 20 : 1;
  notePointer(global);
  qt_handleMouseEvent(window, window->mapFromGlobal(global), global, held, button, type, mods, eventClock);
}

void separateClicks() { eventClock = eventClock % 1000000000 + 2 * QGuiApplication::styleHints()->mouseDoubleClickInterval(); }

void sendKey(QWindow* window, QEvent::Type type, int key, Qt::KeyboardModifiers mods, const QString& text) {
  if (!window || !window->handle()) return;
  if (commitsAsInputMethod(window, type, text)) return;
#ifdef Q_OS_MACOS
  // There the platform plugin looks for shortcuts, and not QtGui.
  if (type == QEvent::KeyPress && qt_sendShortcutOverrideEvent(window, ulong(eventClock), key, mods, text, false, 1)) return;
#endif
  qt_handleKeyEvent(window, type, key, mods, text, false, 1);
}

void letTimePass(int ms) { eventClock += ms; }

void sendWheel(QWindow* window, QPoint global, QPoint notches) {
  if (!window) return;
  QWheelEvent event(window->mapFromGlobal(global), global, {}, notches * -120, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
  event.setTimestamp(ulong(eventClock));
  QCoreApplication::sendEvent(window, &event);
}

void tapKey(QObject* receiver, int key, Qt::KeyboardModifiers mods, const QString& text) {
  const QPointer<QObject> alive(receiver);
  for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
    QKeyEvent event(type, key, mods, text);
    if (alive) QCoreApplication::sendEvent(receiver, &event);
  }
}

Key keyNamed(const QString& name) {
  for (const NamedKey& key : NAMED_KEYS)
    if (name == QLatin1String(key.name)) return {key.code, QString::fromLatin1(key.text)};
  const int function = name.startsWith(u'F') ? name.mid(1).toInt() : 0;
  if (function < 1 || function > 35) throw Failure{"bad_input", "Qt has no such key."};
  return {Qt::Key_F1 + function - 1, {}};
}

Key keyForCharacter(const QString& character) {
  if (character == u'\n' || character == u'\r') return keyNamed("Enter");
  if (character == u'\t') return keyNamed("Tab");
  return {character.size() == 1 ? int(character[0].toUpper().unicode()) : int(Qt::Key_unknown), character};
}

Qt::KeyboardModifiers modifiersNamed(const QStringList& names) {
  Qt::KeyboardModifiers mods;
#ifdef Q_OS_MACOS
  // Qt calls the Command key Control.
  mods.setFlag(Qt::ControlModifier, names.contains("Meta")).setFlag(Qt::MetaModifier, names.contains("Control"));
#else
  mods.setFlag(Qt::ControlModifier, names.contains("Control")).setFlag(Qt::MetaModifier, names.contains("Meta"));
#endif
  return mods.setFlag(Qt::AltModifier, names.contains("Alt")).setFlag(Qt::ShiftModifier, names.contains("Shift"));
}

} // namespace palpa

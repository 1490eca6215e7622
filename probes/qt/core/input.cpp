#include "events.h"
#include "input_sequence.h"
#include "keys.h"
#include "toolkit.h"
#include "touch.h"
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QInputMethodEvent>
#include <QThread>
#include <cmath>

namespace palpa {
namespace {

using WindowPointer = QPointer<QWindow>;
constexpr int ACTIVATION_MS = 500;
constexpr int PRESS_MS = 1000;
constexpr int DRAG_MOVES = 24;
constexpr int MAX_TYPED = 2000;
constexpr int SLOW_NOTCH_MS = 260;

/// The window of an element, or the one in front for an empty key.
QWindow* inputWindow(const QByteArray& key) {
  const Element e = key.isEmpty() ? elementFor(frontWindow()) : liveElement(key);
  QWindow* window = e ? e.kind->window(e) : nullptr;
  if (!window || !window->handle()) throw Failure{"stale", "There is no window to take the input. Take a snapshot to see what is there."};
  if (modalOver(window))
    throw Failure{"dialog_open",
                  QStringLiteral("A modal dialog is open. Answer that first: accept, dismiss, or click one of its buttons.")};
  return window;
}

/// Shortcuts and the keyboard focus work only in the active window.
void activate(InputSequence& steps, const WindowPointer& window) {
  const auto isActive = [window] { return !window || QGuiApplication::focusWindow() == window; };
  if (window->type() == Qt::Popup || window->flags() & Qt::WindowDoesNotAcceptFocus || isActive()) return;
  // Where the window system refused before, as Wayland does, it is not waited for again.
  static WindowPointer refused;
  steps.then([window] {
    if (!window) return;
    if (window->windowStates() & Qt::WindowMinimized) window->setWindowStates(window->windowStates() & ~Qt::WindowMinimized);
    if (refused != window) window->requestActivate();
  });
  steps.await(isActive, refused == window ? 0 : ACTIVATION_MS);
  steps.then([window, isActive] {
    refused = isActive() ? nullptr : window;
    if (const Element root = elementFor(refused)) root.kind->assumeActive(root);
  });
}

void prepare(InputSequence& steps, const WindowPointer& window) {
  steps.then([window] {
    for (const Toolkit* toolkit : toolkits()) toolkit->closePopupsOver(window);
  });
  activate(steps, window);
}

void mouseStep(InputSequence& steps, const WindowPointer& window, QEvent::Type type, QPoint point, Qt::MouseButton button,
               Qt::MouseButtons held, Qt::KeyboardModifiers mods) {
  // The window manager may yet move the window, so the point is kept within it.
  steps.then([=, local = window->mapFromGlobal(point)] {
    if (window) sendMouse(window, type, window->mapToGlobal(local), button, held, mods);
  });
}

/// A layout that was pending may move the element after it was aimed at. The pointer follows it.
void aimedStep(InputSequence& steps, const WindowPointer& window, const Request& request, QEvent::Type type, QPoint point,
               Qt::MouseButton button) {
  const Qt::KeyboardModifiers mods = modifiersNamed(request.texts("modifiers"));
  const Qt::MouseButtons held = type == QEvent::MouseButtonPress ? button : Qt::NoButton;
  const QJsonValue corner = request.args[QLatin1String("corner")];
  if (!corner.isObject()) return mouseStep(steps, window, type, point, button, held, mods);
  steps.then([=, key = request.key()] {
    const Element e = type == QEvent::MouseMove ? liveElement(key) : elementWithKey(key);
    const QRect now = e && e.kind->shown(e) ? e.kind->place(e).bounds : QRect();
    sendMouse(window, type, now.isNull() ? point : point - pointFrom(corner) + now.topLeft(), button, held, mods);
  });
}

void strayMouseStep(InputSequence& steps, const WindowPointer& window, const QByteArray& key, QPoint point, Qt::MouseButton button) {
  strayPressStep(steps, key, point, [=] { sendMouse(window, QEvent::MouseButtonRelease, point, button, Qt::NoButton, Qt::NoModifier); });
}

void keyStep(InputSequence& steps, const std::shared_ptr<WindowPointer>& first, const Key& key, Qt::KeyboardModifiers mods) {
  steps.then([=] {
    // An earlier key may have opened or closed a dialog.
    const bool stays = *first && (*first)->isVisible() && !modalOver(*first);
    const WindowPointer window = stays ? first->data() : frontWindow();
    sendKey(window, QEvent::KeyPress, key.code, mods, key.text);
    sendKey(window, QEvent::KeyRelease, key.code, mods, key.text);
  });
}

/// Stops the typing if the focus has left a text field that had room for more. A full one may pass it on, as the boxes of a code do.
void keepFocusStep(InputSequence& steps, bool isFirst, bool mayMoveOn) {
  static QPointer<QObject> field;
  steps.then([=] {
    QObject* now = QGuiApplication::focusObject();
    const int room = field ? field->property("maxLength").toInt() + field->property("maximumLength").toInt() : 0;
    const int length = field ? int(field->property("text").toString().size()) : 0;
    const bool isTaken = !isFirst && field && now != field && length > 1 && length < room && !(now && now->inherits("QAbstractItemView"));
    field = mayMoveOn ? nullptr : now;
    if (isTaken)
      throw Failure{"not_applied", "The app moved the focus during the typing, so the rest was not sent. See what took it, and use fill.",
                    true};
  });
}

void focusStep(InputSequence& steps, const QByteArray& key) {
  steps.then([key] {
    const Element e = liveElement(key);
    e.kind->focus(e);
  });
}

/// Gives the keyboard to an element, or for an empty key to the window in front.
QWindow* aimKeys(InputSequence& steps, const QByteArray& key) {
  QWindow* window = inputWindow(key);
  if (key.isEmpty() || describe(liveElement(key)).states & Focused)
    activate(steps, window);
  else
    prepare(steps, window);
  if (!key.isEmpty()) focusStep(steps, key);
  return window;
}

void chordStep(InputSequence& steps, const std::shared_ptr<WindowPointer>& window, const Request& request) {
  Qt::KeyboardModifiers mods = modifiersNamed(request.texts("modifiers"));
  const QString character = request.text("character");
  Key key = character.isEmpty() ? keyNamed(request.text("named")) : keyForCharacter(character.left(2));
  if (key.code == Qt::Key_Tab && mods & Qt::ShiftModifier) key.code = Qt::Key_Backtab;
  if (key.text != key.text.toLower()) mods |= Qt::ShiftModifier;
  if (mods & Qt::ShiftModifier) key.text = key.text.toUpper();
  if (mods & Qt::ControlModifier && key.code >= Qt::Key_A && key.code <= Qt::Key_Z) key.text = QChar(key.code - Qt::Key_A + 1);
  keyStep(steps, window, key, mods);
}

/// As an input method commits text: through validators, masks and length limits, and as one edit.
void replaceText(const QPointer<QObject>& editor, const QString& text) {
  if (editor->metaObject()->indexOfMethod("selectAll()") >= 0)
    QMetaObject::invokeMethod(editor, "selectAll");
  else
    tapKey(editor, Qt::Key_A, Qt::ControlModifier);
  if (!editor) return;
  if (text.isEmpty()) return tapKey(editor, Qt::Key_Delete);
  QInputMethodEvent event;
  event.setCommitString(text);
  QCoreApplication::sendEvent(editor, &event);
}

} // namespace

void servePointer(const Request& request) {
  const WindowPointer window = inputWindow(request.key());
  const QPoint point = pointFrom(request.args[QLatin1String("point")]);
  const QString gesture = request.text("gesture");
  const Qt::MouseButton button = gesture == "right_click" ? Qt::RightButton : gesture == "middle_click" ? Qt::MiddleButton : Qt::LeftButton;
  const int clicks = gesture == "hover" ? 0 : gesture == "double_click" ? 2 : 1;
  InputSequence steps(request);
  const auto checkHeeded = clicks > 0 && button == Qt::LeftButton ? guardMousePress(request.key(), point) : nullptr;
  if (clicks > 0) prepare(steps, window);
  steps.then(separateClicks);
  // A menu takes no notice of a pointer that has not moved.
  for (const QPoint at : {point - QPoint(1, 0), point}) aimedStep(steps, window, request, QEvent::MouseMove, at, Qt::NoButton);
  for (int click = 0; click < clicks; click++) {
    aimedStep(steps, window, request, QEvent::MouseButtonPress, point, button);
    strayMouseStep(steps, window, request.key(), point, button);
    // A browser asks its page what was pressed, and waits for that in a loop of its own. The release must not overtake the press.
    if (const Element target = elementWithKey(request.key()); target && isForeign(target))
      steps.await([level = QThread::currentThread()->loopLevel()] { return QThread::currentThread()->loopLevel() <= level; }, PRESS_MS);
    aimedStep(steps, window, request, QEvent::MouseButtonRelease, point, button);
  }
  if (checkHeeded) checkHeeded(steps);
  steps.run();
}

/// A drag comes in parts, so that the driver can look at the app while the button is down.
void serveDrag(const Request& request) {
  static WindowPointer window;
  static QPoint at;
  static QElapsedTimer resting;
  const QString phase = request.text("phase");
  const QPoint from = at;
  const Qt::KeyboardModifiers mods = modifiersNamed(request.texts("modifiers"));
  InputSequence steps(request);
  if (phase == "press") window = inputWindow(request.key());
  if (!window) throw Failure{"stale", "The window closed during the drag. Take a snapshot to see what is there."};
  if (phase != "release") at = pointFrom(request.args[QLatin1String("point")]);
  if (phase == "press") {
    refuseIfOnlyTouch(request.key(), at);
    prepare(steps, window);
    steps.then(separateClicks);
    mouseStep(steps, window, QEvent::MouseMove, at, Qt::NoButton, Qt::NoButton, mods);
    mouseStep(steps, window, QEvent::MouseButtonPress, at, Qt::LeftButton, Qt::LeftButton, mods);
    strayMouseStep(steps, window, request.key(), at, Qt::LeftButton);
  } else if (phase != "release") {
    const int moves = qBound(2, (at - from).manhattanLength() / 6, DRAG_MOVES);
    for (int move = 1; move <= moves + 1; move++) {
      mouseStep(steps, window, QEvent::MouseMove, from + (at - from) * qMin(move, moves) / moves, Qt::NoButton, Qt::LeftButton, mods);
      // Drag and drop talks to the window system between moves, and Qt Quick merges the moves of one frame.
      steps.await([] { return false; }, 8);
    }
  }
  if (phase == "release") letTimePass(int(resting.elapsed()));
  steps.then([] { resting.start(); });
  if (phase == "release" || phase == "cancel") mouseStep(steps, window, QEvent::MouseButtonRelease, at, Qt::LeftButton, Qt::NoButton, mods);
  steps.run();
}

void serveTouch(const Request& request) {
  static WindowPointer window;
  InputSequence steps(request);
  if (request.text("phase") == "press" || request.text("phase") == "whole") prepare(steps, window = inputWindow(request.key()));
  // A touch may close the window under the finger.
  if (window) touchSteps(steps, window, request);
  steps.run();
}

void serveWheel(const Request& request) {
  const WindowPointer window = inputWindow(request.key());
  const QJsonValue given = request.args[QLatin1String("point")];
  const QPoint point = given.isObject() ? pointFrom(given) : window->geometry().center();
  const QPoint notches(request.number("dx", -999, 999), request.number("dy", -999, 999));
  const QPoint notch(qBound(-1, notches.x(), 1), qBound(-1, notches.y(), 1));
  InputSequence steps(request);
  mouseStep(steps, window, QEvent::MouseMove, point, Qt::NoButton, Qt::NoButton, {});
  // A Flickable takes its speed from the time between notches, and goes as far as the square of that speed.
  const int gapMs = int(SLOW_NOTCH_MS / std::sqrt(qMax(1, notches.manhattanLength())));
  for (int turn = 0; turn < notches.manhattanLength(); turn++)
    steps.then([=] {
      letTimePass(gapMs);
      sendWheel(window, point, notch);
    });
  steps.run();
}

void serveKeys(const Request& request) {
  const QString text = request.text("text");
  if (text.size() > MAX_TYPED) throw Failure{"too_large", "That is too much for one request. Send it in pieces."};
  if (const Element e = elementWithKey(request.key()); e && !text.isEmpty() && !e.kind->takesKeys(e))
    throw Failure{"not_editable", "That text takes no keys. Target a field, or type with no target."};
  InputSequence steps(request);
  const auto window = std::make_shared<WindowPointer>();
  // A later piece of a text leaves the focus where the earlier ones have put it.
  if (!request.flag("goesOn"))
    *window = aimKeys(steps, request.key());
  else if (const Element e = elementWithKey(request.key()))
    *window = e.kind->window(e);
  if (request.args.contains(QLatin1String("modifiers"))) chordStep(steps, window, request);
  for (int at = 0; at < text.size();) {
    const QString character = text.mid(at, text[at].isHighSurrogate() ? 2 : 1);
    keepFocusStep(steps, at == 0 && !request.flag("goesOn"), character == u'\t' || character == u'\n');
    keyStep(steps, window, keyForCharacter(character), text[at].isUpper() ? Qt::ShiftModifier : Qt::NoModifier);
    at += int(character.size());
  }
  steps.run();
}

void serveFill(const Request& request) {
  const QByteArray key = request.key();
  const QString text = request.text("text");
  const auto editor = std::make_shared<QPointer<QObject>>();
  InputSequence steps(request);
  prepare(steps, inputWindow(key));
  focusStep(steps, key);
  steps.then([=] {
    const Element e = liveElement(key);
    *editor = e.kind->beginEdit(e, text);
  });
  steps.then([=] {
    if (*editor) replaceText(*editor, text);
  });
  steps.then([=] {
    if (const Element e = elementWithKey(key)) e.kind->endEdit(e, *editor);
  });
  steps.run();
}

void serveNative(const Request& request) {
  InputSequence steps(request);
  prepare(steps, inputWindow(request.key()));
  // A person's click on a combo box takes the focus, which makes the field before it commit.
  if (request.text("action") == "select") focusStep(steps, request.key());
  steps.then([request] {
    const Element e = liveElement(request.key());
    const QString action = request.text("action");
    if (action == "select")
      e.kind->select(e, liveElement(request.key("item")));
    else if (action == "toggle")
      e.kind->toggle(e);
    else
      e.kind->expand(e, request.flag("open"));
  });
  steps.run();
}

} // namespace palpa

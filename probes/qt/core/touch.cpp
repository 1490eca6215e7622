#include "touch.h"
#include "keys.h"
#include "toolkit.h"
#include <QGuiApplication>
#include <QJsonArray>
#include <QLineF>
#include <QStyleHints>
#include <QTouchEvent>
#include <QtMath>
#if QT_VERSION_MAJOR >= 6
#include <QPointingDevice>
#include <QtGui/qtestsupport_gui.h>
#else
#include <QTouchDevice>
#endif

// QtGui exports these for QtTest, whose public headers declare them just so.
QT_BEGIN_NAMESPACE
#if QT_VERSION_MAJOR < 6
Q_GUI_EXPORT void qt_handleTouchEvent(QWindow*, QTouchDevice*, const QList<QTouchEvent::TouchPoint>&, Qt::KeyboardModifiers);
namespace QTest {
Q_GUI_EXPORT QTouchDevice* createTouchDevice(QTouchDevice::DeviceType = QTouchDevice::TouchScreen);
}
#endif
QT_END_NAMESPACE

namespace palpa {
namespace {

constexpr int FRAME_MS = 16;
/// Well over the distance at which Qt takes a touch for a drag.
constexpr double PINCH_START = 30;

enum class Phase { Press, Move, Release };

#if QT_VERSION_MAJOR >= 6
/// Only QtTest may make its base, and what that calls in QtGui differs between releases.
struct Sequence : QTest::QTouchEventSequence {
  Sequence(QWindow* window, QPointingDevice* device) : QTouchEventSequence(window, device, false) {}
};
#endif

void sendTouch(QWindow* window, Phase phase, const QList<QPointF>& places) {
  static auto* const device = QTest::createTouchDevice();
  if (!window || !window->handle()) return;
#if QT_VERSION_MAJOR >= 6
  Sequence sequence(window, device);
  for (int id = 0; id < places.size(); id++) {
    const QPoint local = window->mapFromGlobal(places[id].toPoint());
    phase == Phase::Press ? sequence.press(id, local) : phase == Phase::Move ? sequence.move(id, local) : sequence.release(id, local);
  }
  sequence.commit(false);
#else
  QList<QTouchEvent::TouchPoint> points;
  for (const QPointF& place : places) {
    QTouchEvent::TouchPoint point(points.size());
    point.setScreenPos(place);
    point.setState(phase == Phase::Press ? Qt::TouchPointPressed : phase == Phase::Move ? Qt::TouchPointMoved : Qt::TouchPointReleased);
    points << point;
  }
  qt_handleTouchEvent(window, device, points, {});
#endif
}

/// Qt measures a pinch from where it first takes it for one. Fingers that come down turned, and turn back at once, start it there.
QList<QPointF> turned(const QList<QPointF>& places) {
  const QPointF centre = (places[0] + places[1]) / 2;
  QLineF arm(centre, places[0]);
  arm.setAngle(arm.angle() + 2 * qRadiansToDegrees(qAsin(qMin(0.7, PINCH_START / 2 / arm.length()))));
  return {arm.p2(), 2 * centre - arm.p2()};
}

/// A PinchArea takes no notice of a turn. It starts once the distance between the fingers has changed.
QList<QPointF> spread(const QList<QPointF>& places) {
  const QPointF centre = (places[0] + places[1]) / 2;
  QLineF arm(centre, places[0]);
  arm.setLength(arm.length() + QGuiApplication::styleHints()->startDragDistance() / 2 + 2);
  return {arm.p2(), 2 * centre - arm.p2()};
}

Element elementOrFront(const QByteArray& key) { return key.isEmpty() ? elementFor(frontWindow()) : liveElement(key); }

/// A widget passes on the mouse events that it ignores. One that has heeded them all the same draws something.
struct ClickWatcher : QObject {
  QPointer<QObject> parent;
  int passedOn = 0;
  bool hasDrawn = false;

  bool eventFilter(QObject* object, QEvent* event) override {
    if (object == parent && (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease)) passedOn++;
    hasDrawn |= passedOn > 0 && event->type() == QEvent::Paint;
    return false;
  }
};

} // namespace

void refuseIfOnlyTouch(const QByteArray& key, QPoint point) {
  if (const Element e = elementOrFront(key); e && e.kind->touchUse(e, point) == TouchUse::Only)
    throw Failure{"not_applied", "What is there takes only touch, and would ignore the mouse. Pass touch: true."};
}

std::function<void(InputSequence&)> guardMousePress(const QByteArray& key, QPoint point) {
  refuseIfOnlyTouch(key, point);
  const Element e = elementOrFront(key);
  if (!e || e.kind->touchUse(e, point) != TouchUse::Maybe) return nullptr;
  const auto watcher = std::make_shared<ClickWatcher>();
  watcher->parent = e.object->parent();
  qApp->installEventFilter(watcher.get());
  return [watcher](InputSequence& steps) {
    steps.await([watcher] { return watcher->passedOn < 2 || watcher->hasDrawn; }, 3 * FRAME_MS);
    steps.then([watcher] {
      if (watcher->passedOn >= 2 && !watcher->hasDrawn)
        throw Failure{"not_applied", "It ignored the mouse, and asks for touch events. Pass touch: true.", true};
    });
  };
}

void strayPressStep(InputSequence& steps, const QByteArray& key, QPoint point, const std::function<void()>& release) {
  steps.then([=] {
    const Element target = elementWithKey(key);
    if (!target || !target.kind->withdrawStrayPress(target, point)) return;
    release();
    throw Failure{"covered",
                  "An area that cannot be seen lies over it and took the press, so nothing was clicked. Do what removes that first.", true};
  });
}

void touchSteps(InputSequence& steps, const QPointer<QWindow>& window, const Request& request) {
  const QString named = request.text("phase");
  QList<QPointF> last;
  const auto add = [&](Phase now, const QList<QPointF>& places) {
    // Qt Quick merges the moves of one frame, and takes a flick's speed from the clock.
    if (now == Phase::Move) steps.await([] { return false; }, FRAME_MS);
    // A screen reports no finger that rests, and Qt 6 would count the last move of a pinch again.
    if (std::exchange(last, places) != places || now != Phase::Move) steps.then([=] { sendTouch(window, now, places); });
  };
  const QJsonArray frames = request.args[QLatin1String("frames")].toArray();
  for (int at = 0; at < frames.size(); at++) {
    QList<QPointF> places;
    for (const auto place : frames[at].toArray()) places << pointFrom(place);
    const Phase phase = named == "press" || (named == "whole" && at == 0) ? Phase::Press
                        : named == "move" || at + 1 < frames.size()       ? Phase::Move
                                                                          : Phase::Release;
    // A finger that lifts far outside of what it pressed taps nothing.
    if (named == "cancel") {
      for (QPointF& place : places) place = window->position() - QPoint(100, 100);
      add(Phase::Move, places);
    }
    if (phase == Phase::Press && places.size() == 2) {
      const Element root = elementFor(window);
      const bool isArea = root.kind->hasPinchArea(root, ((places[0] + places[1]) / 2).toPoint());
      add(Phase::Press, isArea ? spread(places) : turned(places));
      add(Phase::Move, places);
      steps.await([] { return false; }, 3 * FRAME_MS);
    } else
      add(phase, places);
    if (phase == Phase::Press && places.size() == 1)
      strayPressStep(steps, request.key(), places[0].toPoint(), [=] { sendTouch(window, Phase::Release, places); });
  }
}

} // namespace palpa

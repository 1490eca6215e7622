#include "activity.h"
#include "input_sequence.h"
#include "server.h"
#include <QDeadlineTimer>
#include <QGuiApplication>
#include <QTimerEvent>

namespace palpa {
namespace {

constexpr int TICK_MS = 8;
/// Longer than a frame of an animation, and than the delay before a submenu opens.
constexpr int QUIET_TICKS = 4;
/// After input to a web view, whose page has come to rest by then and has told the program what it had to. Its repaints say nothing.
constexpr int QUIET_TICKS_AFTER_PAGE = 2, TICK_MS_AFTER_PAGE = 3;
/// A flick draws nothing at its slow end, nor at its start on a slow board. One that is silent for longer than this is stuck.
constexpr int QUIET_TICKS_IN_MOTION = 60;
/// An animation that an input starts shows by the second frame after it.
constexpr int CALM_FRAMES = 3;
constexpr int EXPOSE_MS = 1000;

/// Watches the app's events until none that could change the screen has come for a few ticks.
/// In an app that draws all the time, it waits only for what is not restless.
class SettleWatcher : public QObject {
public:
  explicit SettleWatcher(const Request& request)
      : QObject(probeContext()), request(request), cap(request.number("capMs", 0, 60000)), exposeCap(EXPOSE_MS),
        afterPage(request.flag("afterPage")) {
    activity::settleBegins();
    activity::noteStir();
    qApp->installEventFilter(this);
    timer = startTimer(afterPage ? TICK_MS_AFTER_PAGE : TICK_MS, Qt::PreciseTimer);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    switch (event->type()) {
    case QEvent::UpdateRequest:
      if (!afterPage) quietTicks = 0;
      break;
    case QEvent::LayoutRequest:
    case QEvent::Show:
    case QEvent::Hide:
    case QEvent::Move:
    case QEvent::Resize:
    case QEvent::Expose:
    case QEvent::FocusIn:
    case QEvent::WindowStateChange:
    case QEvent::DeferredDelete:
      quietTicks = 0;
      break;
    default:
      break;
    }
    return false;
  }

  void timerEvent(QTimerEvent*) override {
    const bool isDue = !InputSequence::idle() || InputSequence::hasTimerDue() || awaitsWindow();
    if (isDue) activity::noteStir();
    quietTicks = isDue ? 0 : quietTicks + 1;
    const int calmFrames = activity::calmFrames();
    calmTicks = calmFrames > 0 ? calmTicks + 1 : 0;
    const bool isQuiet = quietTicks >= (afterPage ? QUIET_TICKS_AFTER_PAGE : QUIET_TICKS);
    const bool isStill = isQuiet && (quietTicks >= QUIET_TICKS_IN_MOTION || !activity::isInMotion());
    const bool rests = isStill || (calmTicks >= QUIET_TICKS && calmFrames >= CALM_FRAMES);
    if (!rests && !cap.hasExpired()) return;
    activity::settled(isStill ? activity::Rest::Still : rests ? activity::Rest::Calm : activity::Rest::Capped);
    killTimer(timer);
    qApp->removeEventFilter(this);
    request.answer(rests);
    deleteLater();
  }

private:
  bool awaitsWindow() const {
    const QWindowList windows = QGuiApplication::topLevelWindows();
    return !exposeCap.hasExpired() && std::any_of(windows.begin(), windows.end(), [](const QWindow* window) {
      return window->isVisible() && window->handle() && !window->isExposed() && !(window->windowStates() & Qt::WindowMinimized);
    });
  }

  const Request request;
  const QDeadlineTimer cap;
  const QDeadlineTimer exposeCap;
  const bool afterPage;
  int timer = 0;
  int quietTicks = 0;
  int calmTicks = 0;
};

} // namespace

void serveSettle(const Request& request) { new SettleWatcher(request); }

} // namespace palpa

#include "timers.h"
#include "element.h"
#include <QAbstractEventDispatcher>
#include <QMutex>
#include <QPointer>
#include <QThread>
#include <QTimer>
#include <algorithm>
#include <unordered_set>
#include <utility>

QT_BEGIN_NAMESPACE
/// The callbacks that Qt keeps for debugging tools. See qhooks_p.h.
extern Q_CORE_EXPORT quintptr qtHookData[];
QT_END_NAMESPACE

namespace palpa::timers {
namespace {

constexpr int ADD_OBJECT_HOOK = 3, REMOVE_OBJECT_HOOK = 4;
using ObjectHook = void (*)(QObject*);

/// Never freed, since objects go until the program's very end.
struct Watch {
  QMutex lock;
  /// A hook is called before the object has its class, so that is asked later.
  std::unordered_set<QObject*> unknown;
  ObjectHook nextAdd = nullptr, nextRemove = nullptr;
  /// Each QTimer and QML Timer of the main thread.
  QList<QPointer<QObject>> known;
  /// What was running before the input is a poll or a clock.
  QList<QPointer<QObject>> earlier;
};
Watch* watched = nullptr;

void objectAdded(QObject* object) {
  watched->lock.lock();
  watched->unknown.insert(object);
  watched->lock.unlock();
  if (watched->nextAdd) watched->nextAdd(object);
}

void objectRemoved(QObject* object) {
  watched->lock.lock();
  watched->unknown.erase(object);
  watched->lock.unlock();
  if (watched->nextRemove) watched->nextRemove(object);
}

QObject* takeUnknownOfThisThread() {
  const QMutexLocker locker(&watched->lock);
  while (!watched->unknown.empty()) {
    QObject* object = watched->unknown.extract(watched->unknown.begin()).value();
    if (object->thread() == QThread::currentThread()) return object;
  }
  return nullptr;
}

/// The class is asked without the lock: in a Python program that waits for the interpreter, which another thread may hold.
const QList<QPointer<QObject>>& knownTimers() {
  while (QObject* object = takeUnknownOfThisThread())
    if (object->inherits("QTimer") || object->inherits("QQmlTimer")) watched->known << object;
  watched->known.removeAll(nullptr);
  return watched->known;
}

bool isRunning(const QObject* timer) {
  const auto* own = qobject_cast<const QTimer*>(timer);
  return own ? own->isActive() : timer->property("running").toBool();
}

/// A QML timer does not tell how long it has left. A combo box, for one, starts a timer only to ask later whether it still runs.
bool firesOnceWithin(const QObject* timer, int ms) {
  if (const auto* own = qobject_cast<const QTimer*>(timer))
    return own->isSingleShot() && own->remainingTime() <= ms && isListenedTo(own, "timeout()");
  return !timer->property("repeat").toBool() && timer->property("interval").toInt() <= HORIZON_MS;
}

} // namespace

void watch() {
  if (watched) return;
  watched = new Watch;
  watched->nextAdd = reinterpret_cast<ObjectHook>(qtHookData[ADD_OBJECT_HOOK]);
  watched->nextRemove = reinterpret_cast<ObjectHook>(qtHookData[REMOVE_OBJECT_HOOK]);
  qtHookData[REMOVE_OBJECT_HOOK] = reinterpret_cast<quintptr>(&objectRemoved);
  qtHookData[ADD_OBJECT_HOOK] = reinterpret_cast<quintptr>(&objectAdded);
}

void inputBegins(bool followsAnother) {
  // QTimer::singleShot leaves its timers as children of the event dispatcher.
  QObjectList running = QAbstractEventDispatcher::instance()->children();
  for (QObject* timer : knownTimers())
    if (isRunning(timer)) running << timer;
  const QList<QPointer<QObject>> before = std::exchange(watched->earlier, {});
  for (QObject* timer : running)
    if (!followsAnother || before.contains(timer)) watched->earlier << timer;
}

bool isDueWithin(int ms) {
  QAbstractEventDispatcher* dispatcher = QAbstractEventDispatcher::instance();
  for (QObject* owner : dispatcher->children())
    if (!watched->earlier.contains(owner))
      for (const auto& timer : dispatcher->registeredTimers(owner))
        if (dispatcher->remainingTime(timer.timerId) <= ms) return true;
  const auto& known = knownTimers();
  return std::any_of(known.begin(), known.end(),
                     [&](QObject* timer) { return isRunning(timer) && !watched->earlier.contains(timer) && firesOnceWithin(timer, ms); });
}

} // namespace palpa::timers

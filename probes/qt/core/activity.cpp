#include "activity.h"
#include "server.h"
#include "toolkit.h"
#include <QCoreApplication>
#include <QElapsedTimer>
#include <unordered_map>

namespace palpa::activity {
namespace {

constexpr int LEAST_CHANGES = 3;
constexpr int LEAST_RUN_MS = 1000;
constexpr int LONGEST_GAP_MS = 2500;
/// A busy machine may hold the whole app up for this long.
constexpr int GAP_SLACK_MS = 400;
/// A blinking caret draws more rarely than this.
constexpr int RESTLESS_FRAME_MS = 300;
/// Between calls a scene is sampled at most this often, and for at most one part in so many of the time.
constexpr int SAMPLE_MS = 50;
constexpr int SAMPLE_SHARE = 50;

bool followsInput = false;

qint64 now() {
  static const QElapsedTimer clock = [] {
    QElapsedTimer started;
    return started.start(), started;
  }();
  return clock.elapsed();
}

/// One unbroken run of changes.
struct Run {
  qint64 first = 0, last = 0, gap = 0;
  int changes = 0;
  /// As judged before the input.
  bool restless = false;

  void add() {
    if (changes == 0 || now() - last > LONGEST_GAP_MS) *this = {now(), now()};
    if (!(restless && followsInput)) gap = qMax(gap, now() - last);
    last = now();
    changes++;
  }
  bool goesOn() const { return now() - last <= 2 * gap + GAP_SLACK_MS; }
  bool isRestlessNow() const { return changes >= LEAST_CHANGES && last - first >= LEAST_RUN_MS && goesOn(); }
  bool isRestless() const { return followsInput ? restless : isRestlessNow(); }
};

struct History {
  /// Null once the address may be another object's.
  QPointer<QObject> object;
  size_t looks = 0, content = 0;
  Run drawing = {}, ticking = {};
};

std::unordered_map<QObject*, History>& histories() {
  static auto* all = new std::unordered_map<QObject*, History>;
  return *all;
}

Run frames;
int framesSinceStir = 0;
bool isSampled = false, sawMotion = false;
qint64 nextSampleAt = 0, lastTickAt = 0;

void forgetDestroyed() {
  for (auto each = histories().begin(); each != histories().end();) each = each->second.object ? std::next(each) : histories().erase(each);
}

void sample() {
  if (std::exchange(isSampled, true)) return;
  const qint64 start = now();
  sawMotion = false;
  for (const Toolkit* toolkit : toolkits()) toolkit->sample();
  nextSampleAt = now() + qMax<qint64>(SAMPLE_MS, SAMPLE_SHARE * (now() - start));
  static size_t kept = 0;
  if (histories().size() > 2 * kept) forgetDestroyed(), kept = histories().size();
}

template <class Visit> void forEachRun(Visit visit) {
  visit(frames);
  for (auto& [object, history] : histories()) visit(history.drawing), visit(history.ticking);
}

/// A widget gets an event for each change, so it needs no sampling.
class Watcher : public QObject {
public:
  using QObject::QObject;

  bool eventFilter(QObject* object, QEvent* event) override {
    switch (event->type()) {
    case QEvent::UpdateRequest:
      frames.add();
      framesSinceStir++;
      isSampled = false;
      if (now() >= nextSampleAt) sample();
      break;
    case QEvent::Show:
      if (isHidingNativeDialogs())
        for (const Toolkit* toolkit : toolkits()) toolkit->standInForNative(object);
      Q_FALLTHROUGH();
    case QEvent::Paint:
    case QEvent::Move:
    case QEvent::Resize:
    case QEvent::Hide:
      if (object->isWindowType()) noteStir();
      if (object->isWidgetType()) note(object, ++events, qHash(object->property("text").toString() + object->property("value").toString()));
      break;
    default:
      break;
    }
    return false;
  }

private:
  size_t events = 0;
};

} // namespace

void watch(bool on) {
  static QPointer<Watcher> watcher;
  if (on == !watcher.isNull()) return;
  delete watcher;
  histories().clear();
  frames = {};
  followsInput = isSampled = false;
  if (on) qApp->installEventFilter(watcher = new Watcher(probeContext()));
}

void settleBegins() {
  if (followsInput) return;
  sample();
  forEachRun([](Run& run) {
    run.restless = run.isRestlessNow();
    if (!run.goesOn() && run.changes > 1) run = {};
  });
  noteStir();
}

void inputBegins() {
  settleBegins();
  followsInput = true;
}

void settled(Rest rest) {
  sample();
  if (rest == Rest::Still) frames = {};
  if (!std::exchange(followsInput, false) || rest == Rest::Capped) return;
  forEachRun([](Run& run) {
    if (!run.restless) run = {};
  });
}

void note(QObject* object, size_t looks, size_t content) {
  History& history = histories()[object];
  if (!history.object) history = {object, looks, content};
  const auto update = [](size_t& known, size_t fresh, Run& run) {
    if (std::exchange(known, fresh) == fresh) return false;
    run.add();
    if (!run.restless) noteStir();
    return true;
  };
  update(history.looks, looks, history.drawing);
  if (update(history.content, content, history.ticking)) lastTickAt = now();
}

void noteStir() { framesSinceStir = 0; }

void noteMotion() {
  sawMotion = true;
  noteStir();
}

bool isInMotion() {
  // A motion may end with no last frame.
  if (sawMotion) isSampled = false;
  sample();
  return sawMotion;
}

bool isAnyTicking() { return lastTickAt > 0 && now() - lastTickAt <= LONGEST_GAP_MS; }

bool isTicking(QObject* object) {
  const auto found = histories().find(object);
  return found != histories().end() && found->second.object && found->second.ticking.isRestless();
}

int calmFrames() {
  if (!frames.restless || frames.last - frames.first > qint64(frames.changes) * RESTLESS_FRAME_MS) return 0;
  sample();
  return framesSinceStir;
}

} // namespace palpa::activity

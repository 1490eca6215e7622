#include "input_sequence.h"
#include "server.h"
#include "toolkit.h"
#include <QAbstractEventDispatcher>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QSet>
#include <QTimer>
#include <deque>

namespace palpa {

/// A long input tells this often that the app is still taking it, and so is slow and not hung.
constexpr int PROGRESS_MS = 500;

struct InputSequence::Job {
  struct Step {
    std::function<bool()> run;
    /// It only looks, and is asked again after a pause for as long as it gives true.
    bool waits;
  };
  Request request;
  std::deque<Step> steps;
  QDeadlineTimer untilProgress{PROGRESS_MS};
};

namespace {

std::deque<std::shared_ptr<InputSequence::Job>>& jobs() {
  static auto* queue = new std::deque<std::shared_ptr<InputSequence::Job>>;
  return *queue;
}

bool stepScheduled = false;

/// A timer counts as the input's own if it is due this soon after it.
constexpr int TIMER_HORIZON_MS = 400;
QElapsedTimer sinceInput;

/// QTimer::singleShot leaves its timers as children of the event dispatcher.
QList<QPointer<QObject>>& earlierTimers() {
  static auto* timers = new QList<QPointer<QObject>>;
  return *timers;
}
void runNextStep();

void scheduleStep(int ms) {
  if (std::exchange(stepScheduled, true)) return;
  QTimer::singleShot(ms, Qt::PreciseTimer, probeContext(), runNextStep);
}

void runNextStep() {
  stepScheduled = false;
  if (jobs().empty()) return;
  const std::shared_ptr<InputSequence::Job> job = jobs().front();
  if (job->steps.empty()) {
    jobs().pop_front();
    sinceInput.start();
    job->request.answer();
    return scheduleStep(0);
  }
  const InputSequence::Job::Step step = job->steps.front();
  if (step.waits) {
    const bool again = step.run();
    if (!again) job->steps.pop_front();
    return scheduleStep(again ? 4 : 0);
  }
  job->steps.pop_front();
  scheduleStep(0);
  if (job->untilProgress.hasExpired()) {
    job->untilProgress.setRemainingTime(PROGRESS_MS);
    tellProgress();
  }
  if (!job->request.attempt([&] { step.run(); }) && !jobs().empty() && jobs().front() == job) jobs().pop_front();
}

} // namespace

InputSequence::InputSequence(const Request& request) : job(std::make_shared<Job>(Job{request, {}})) {}

void InputSequence::then(std::function<void()> step) {
  job->steps.push_back({[step = std::move(step)] { return step(), false; }, false});
}

void InputSequence::await(std::function<bool()> condition, int ms) {
  const auto deadline = std::make_shared<std::optional<QDeadlineTimer>>();
  job->steps.push_back({[=] {
                          if (!*deadline) deadline->emplace(ms);
                          return !condition() && !(*deadline)->hasExpired();
                        },
                        true});
}

void InputSequence::run() {
  beginInput();
  earlierTimers().clear();
  for (QObject* timer : QAbstractEventDispatcher::instance()->children()) earlierTimers() << timer;
  jobs().push_back(job);
  scheduleStep(0);
}

bool InputSequence::idle() { return jobs().empty(); }

bool InputSequence::hasTimerDue() {
  const qint64 left = sinceInput.isValid() ? TIMER_HORIZON_MS - sinceInput.elapsed() : 0;
  QAbstractEventDispatcher* dispatcher = QAbstractEventDispatcher::instance();
  for (QObject* owner : left > 0 ? dispatcher->children() : QObjectList())
    for (const auto& timer :
         earlierTimers().contains(owner) ? QList<QAbstractEventDispatcher::TimerInfo>() : dispatcher->registeredTimers(owner))
      if (dispatcher->remainingTime(timer.timerId) <= left) return true;
  // A button that a shortcut has pressed is clicked when a timer of its own lets it up.
  return left > 0 && std::any_of(toolkits().begin(), toolkits().end(), [](const Toolkit* toolkit) { return toolkit->isButtonDown(); });
}

} // namespace palpa

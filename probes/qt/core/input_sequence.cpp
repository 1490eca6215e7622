#include "input_sequence.h"
#include "server.h"
#include "timers.h"
#include "toolkit.h"
#include <QDeadlineTimer>
#include <QElapsedTimer>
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

QElapsedTimer sinceInput;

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
  timers::inputBegins(sinceInput.isValid() && sinceInput.elapsed() < timers::HORIZON_MS);
  jobs().push_back(job);
  scheduleStep(0);
}

bool InputSequence::idle() { return jobs().empty(); }

bool InputSequence::hasTimerDue() {
  const qint64 left = sinceInput.isValid() ? timers::HORIZON_MS - sinceInput.elapsed() : 0;
  if (left <= 0) return false;
  if (timers::isDueWithin(int(left))) return true;
  // A button that a shortcut has pressed is clicked when a timer of its own lets it up.
  return std::any_of(toolkits().begin(), toolkits().end(), [](const Toolkit* toolkit) { return toolkit->isButtonDown(); });
}

} // namespace palpa

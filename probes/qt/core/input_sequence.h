#pragma once
#include "requests.h"
#include <memory>

namespace palpa {

/// Runs one step of an input in each pass of the event loop. The next is scheduled before a step runs, so a step that opens
/// a modal dialog holds nothing up: the rest, and the answer, follow from the dialog's own loop.
class InputSequence {
public:
  explicit InputSequence(const Request& request);
  void then(std::function<void()> step);
  /// Goes on when the condition holds, or else after the time.
  void await(std::function<bool()> condition, int ms);
  /// Answers the request once all steps have run. One that fails refuses it, and ends the rest.
  void run();

  static bool idle();
  /// Whether the last input has started a short timer that is still to fire.
  static bool hasTimerDue();

  struct Job;

private:
  std::shared_ptr<Job> job;
};

} // namespace palpa

#pragma once
#include "input_sequence.h"
#include <QWindow>

namespace palpa {

/// Adds the touch events of a request: its `phase`, and its `frames`, each with a place for each finger.
void touchSteps(InputSequence& steps, const QPointer<QWindow>& window, const Request& request);

} // namespace palpa

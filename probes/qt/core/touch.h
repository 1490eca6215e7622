#pragma once
#include "input_sequence.h"
#include <QWindow>

namespace palpa {

/// Adds the touch events of a request: its `phase`, and its `frames`, each with a place for each finger.
void touchSteps(InputSequence& steps, const QPointer<QWindow>& window, const Request& request);
/// For after a press. If something over the element has kept that, it takes the press back, calls `release` and ends the input.
void strayPressStep(InputSequence& steps, const QByteArray& key, QPoint point, const std::function<void()>& release);

/// Throws where the element with this key, or the window in front, takes no mouse at the point.
void refuseIfOnlyTouch(const QByteArray& key, QPoint point);
/// Does that too. Where only the click itself can show it, gives what adds the steps that fail if the element ignored the click.
std::function<void(InputSequence&)> guardMousePress(const QByteArray& key, QPoint point);

} // namespace palpa

#pragma once

/// Tells which of the app's timers an input has started, as a search field does to wait for a pause in the typing.
namespace palpa::timers {

/// A timer counts as the input's own if it is due this soon after it.
constexpr int HORIZON_MS = 400;

/// From now on, hears of each timer that the app makes. Qt keeps no list of them.
void watch();
/// Inputs that follow one another within the horizon count as one, as the keys of a word do.
void inputBegins(bool followsAnother);
/// Whether a timer that the last input has started fires once, and within this time.
bool isDueWithin(int ms);

} // namespace palpa::timers

#pragma once
#include "element.h"

// Tells what an input has changed from what changes by itself, as the gauges of a panel do.
// An object is restless once it has kept changing for a second that no input accounts for, and for as long as it keeps that pace.
namespace palpa::activity {

/// While a client is connected. It only reacts to the app's own frames, so an idle app stays idle.
void watch(bool on);
/// From here until `settled`, a change counts as the input's doing.
void inputBegins();
void settleBegins();
/// How the wait ended: no frame came, only what is restless changed, or the time ran out. Then what still changes may become restless.
enum class Rest { Still, Calm, Capped };
void settled(Rest rest);

/// For `Toolkit::sample`: hashes of how an object is drawn, and of the text or value that it shows.
PALPA_API void note(QObject* object, size_t looks, size_t content);
/// For a change that is always waited for.
PALPA_API void noteStir();
/// For `Toolkit::sample`: a flick or a transition is under way, whether or not it draws just now.
PALPA_API void noteMotion();
bool isInMotion();
/// Whether its text or value changes by itself.
PALPA_API bool isTicking(QObject* object);
PALPA_API bool isAnyTicking();

/// Where the app draws frames all the time: how many there have been since anything changed that is not restless. Otherwise 0.
int calmFrames();

} // namespace palpa::activity

#pragma once
#include <QObject>

namespace palpa {

/// Starts serving once the event loop runs. Any thread may call it, and more than once. False without a QGuiApplication.
bool startServer(const char* route);
/// How the probe got in: `plugin`, `preload`, `injection` or `linked`.
const char* startRoute();
/// Lives on the GUI thread, for as long as the probe serves.
QObject* probeContext();
/// Before anything that makes the app act. A client that only looks changes nothing in it.
void beginInput();
/// True from the first input on, unless the app had turned them off itself.
bool isHidingNativeDialogs();
/// Tells the clients that the app is still taking an input.
void tellProgress();
/// Any thread may call it.
void flushMessagesSoon();

} // namespace palpa

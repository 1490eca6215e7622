#pragma once
#include <QByteArray>

namespace palpa {

/// Copies Qt's messages to the clients. Calling it again gets in front of a handler that the app has installed since.
void hookMessages();
/// The lines of the protocol for the messages that no client has had yet.
QByteArray takeMessages();

} // namespace palpa

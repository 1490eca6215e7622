#pragma once
#include "element.h"

namespace palpa {

/// These enter Qt where the window system's events do, so shortcuts, grabs, popups and modality all apply.
void sendMouse(QWindow* window, QEvent::Type type, QPoint global, Qt::MouseButton button, Qt::MouseButtons held,
               Qt::KeyboardModifiers mods);
void sendKey(QWindow* window, QEvent::Type type, int key, Qt::KeyboardModifiers mods, const QString& text);
/// Lets enough time pass, by the events' clock, that the next press is no double click.
void separateClicks();
/// Puts the events' clock forward.
void letTimePass(int ms);
void sendWheel(QWindow* window, QPoint global, QPoint notches);
/// A press and a release, straight to one object.
PALPA_API void tapKey(QObject* receiver, int key, Qt::KeyboardModifiers mods = {}, const QString& text = {});

struct Key {
  int code;
  QString text;
};

Key keyNamed(const QString& name);
Key keyForCharacter(const QString& character);
Qt::KeyboardModifiers modifiersNamed(const QStringList& names);

} // namespace palpa

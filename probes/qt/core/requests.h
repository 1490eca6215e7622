#pragma once
#include "element.h"
#include <QJsonArray>
#include <QJsonObject>
#include <functional>

namespace palpa {

/// One request, which may be answered later. Answers to a client that has gone are dropped.
struct Request {
  QJsonObject args;
  std::function<void(const char* field, const QByteArray& json)> send;

  QString text(const char* name) const { return args[QLatin1String(name)].toString(); }
  QByteArray key(const char* name = "key") const { return text(name).toUtf8(); }
  bool flag(const char* name) const { return args[QLatin1String(name)].toBool(); }
  int number(const char* name, int least, int most) const { return qBound(least, args[QLatin1String(name)].toInt(), most); }
  QStringList texts(const char* name) const;
  QByteArrayList names(const char* name) const;

  void answer(const QJsonValue& value = {}) const;
  void answerJson(const QByteArray& json) const { send("result", json); }
  void refuse(const Failure& failure) const;
  /// Runs work that may throw a Failure, and refuses with that. False if it did.
  bool attempt(const std::function<void()>& work) const;
};

QByteArray toJson(const QJsonValue& value);
/// Coordinates from outside, kept small enough that no sum of them overflows.
QPoint pointFrom(const QJsonValue& value);
QJsonObject rectToJson(const QRect& rect);

/// Answers one line of the protocol, whatever it holds.
void dispatch(const QByteArray& line, const std::function<void(const QByteArray&)>& write);

// walk.cpp
void serveWindows(const Request& request);
void serveTree(const Request& request);
void serveFind(const Request& request);
void serveInspect(const Request& request);
void serveRows(const Request& request);
void serveScrollPage(const Request& request);
void serveListPosition(const Request& request);
// reach.cpp
void serveReach(const Request& request);
void serveVisiblePart(const Request& request);
Element blockerOf(const Element& e);
Element modalOver(QWindow* window);
// input.cpp
void servePointer(const Request& request);
void serveDrag(const Request& request);
void serveTouch(const Request& request);
void serveWheel(const Request& request);
void serveKeys(const Request& request);
void serveFill(const Request& request);
void serveNative(const Request& request);
// person.cpp
void servePerson(const Request& request);
// web_views.cpp
void serveWebScript(const Request& request);
void serveCommit(const Request& request);
// settle.cpp
void serveSettle(const Request& request);
// windows.cpp
void serveCapture(const Request& request);
void serveWindow(const Request& request);
void serveClipboard(const Request& request);
// objects.cpp
void serveProps(const Request& request);
void serveMethods(const Request& request);
void serveOrigin(const Request& request);
void serveSet(const Request& request);
void serveCall(const Request& request);
void serveScript(const Request& request);
// signals.cpp
void serveEmitted(const Request& request);
void recordSignals(bool on);

} // namespace palpa

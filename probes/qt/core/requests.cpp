#include "requests.h"
#include "keys.h"
#include "messages.h"
#include "server.h"
#include "toolkit.h"
#include <QGuiApplication>
#include <QJsonDocument>

namespace palpa {
namespace {

/// Raised whenever a driver could not work with the probe before.
constexpr int PROTOCOL = 2;

void serveHello(const Request& request) {
  request.answer(QJsonObject{{"protocol", PROTOCOL},
                             {"pid", QCoreApplication::applicationPid()},
                             {"qt", qVersion()},
                             {"platform", QGuiApplication::platformName()},
                             {"route", startRoute()},
                             {"program", QCoreApplication::applicationFilePath()},
                             {"lacking", QJsonArray::fromStringList(loadToolkits())}});
}

constexpr std::pair<const char*, void (*)(const Request&)> METHODS[] = {
    {"hello", serveHello},         {"windows", serveWindows}, {"tree", serveTree},
    {"find", serveFind},           {"inspect", serveInspect}, {"rows", serveRows},
    {"page", serveScrollPage},     {"reach", serveReach},     {"pointer", servePointer},
    {"drag", serveDrag},           {"touch", serveTouch},     {"person", servePerson},
    {"web", serveWebScript},       {"commit", serveCommit},   {"wheel", serveWheel},
    {"keys", serveKeys},           {"fill", serveFill},       {"native", serveNative},
    {"settle", serveSettle},       {"capture", serveCapture}, {"window", serveWindow},
    {"clipboard", serveClipboard}, {"props", serveProps},     {"methods", serveMethods},
    {"origin", serveOrigin},       {"set", serveSet},         {"call", serveCall},
    {"script", serveScript},       {"emitted", serveEmitted}, {"position", serveListPosition},
    {"visible", serveVisiblePart}};

} // namespace

QStringList Request::texts(const char* name) const {
  QStringList all;
  for (const auto& each : args[QLatin1String(name)].toArray()) all << each.toString();
  return all;
}

QByteArrayList Request::names(const char* name) const {
  QByteArrayList all;
  for (const QString& each : texts(name)) all << each.toUtf8();
  return all;
}

void Request::answer(const QJsonValue& value) const { answerJson(toJson(value)); }

void Request::refuse(const Failure& failure) const {
  send("error", toJson(QJsonObject{{"code", failure.code}, {"message", failure.message}, {"delivered", failure.delivered}}));
}

bool Request::attempt(const std::function<void()>& work) const {
  nextEpoch();
  try {
    work();
    return true;
  } catch (const Failure& failure) {
    refuse(failure);
    return false;
  }
}

QByteArray toJson(const QJsonValue& value) {
  QJsonArray wrapped;
  wrapped.append(value);
  return QJsonDocument(wrapped).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

QPoint pointFrom(const QJsonValue& value) {
  const auto part = [&](const char* name) { return int(std::floor(qBound(-1e7, value[QLatin1String(name)].toDouble(), 1e7))); };
  return {part("x"), part("y")};
}

QJsonObject rectToJson(const QRect& rect) { return {{"x", rect.x()}, {"y", rect.y()}, {"width", rect.width()}, {"height", rect.height()}}; }

void dispatch(const QByteArray& line, const std::function<void(const QByteArray&)>& write) {
  Request request{QJsonDocument::fromJson(line).object(), {}};
  request.send = [write, id = request.number("id", 0, INT_MAX)](const char* field, const QByteArray& json) {
    write("{\"id\":" + QByteArray::number(id) + ",\"" + field + "\":" + json + "}\n");
  };
  loadToolkits();
  hookMessages();
  request.attempt([&] {
    const QByteArray method = request.key("method");
    for (const auto& [name, serve] : METHODS)
      if (method == name) return serve(request);
    throw Failure{"bad_input", "That is no request of the probe's protocol."};
  });
}

} // namespace palpa

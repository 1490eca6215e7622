#include "messages.h"
#include "requests.h"
#include "server.h"
#include <QDateTime>
#include <QLoggingCategory>
#include <QMutex>

namespace palpa {
namespace {

constexpr int KEPT_MESSAGES = 500;

struct Messages {
  QMutex mutex;
  QByteArrayList waiting;
  std::atomic<QtMessageHandler> first{nullptr};
  std::atomic<QtMessageHandler> latest{nullptr};
};

Messages& messages() {
  static auto* all = new Messages;
  return *all;
}

void keepMessage(QtMsgType type, const QMessageLogContext& context, const QString& text) {
  const char* level = type == QtDebugMsg      ? "debug"
                      : type == QtInfoMsg     ? "info"
                      : type == QtWarningMsg  ? "warning"
                      : type == QtCriticalMsg ? "error"
                                              : "critical";
  const QByteArray line = toJson(QJsonObject{{"event", "log"},
                                             {"level", level},
                                             {"category", context.category ? context.category : "default"},
                                             {"text", text.left(8000)},
                                             {"time", QDateTime::currentMSecsSinceEpoch()}});
  Messages& all = messages();
  const QMutexLocker lock(&all.mutex);
  if (all.waiting.isEmpty()) flushMessagesSoon();
  if (all.waiting.size() >= KEPT_MESSAGES) all.waiting.removeFirst();
  all.waiting << line + '\n';
}

void onMessage(QtMsgType type, const QMessageLogContext& context, const QString& text) {
  // The app's handler may pass the message on to the one before it, which is this one again.
  static thread_local bool inside = false;
  const bool nested = std::exchange(inside, true);
  if (!nested) keepMessage(type, context, text);
  if (const QtMessageHandler next = nested ? messages().first : messages().latest) next(type, context, text);
  inside = nested;
}

QLoggingCategory::CategoryFilter earlierFilter = nullptr;

/// A web view passes on only the warnings and errors of its console, unless asked for more.
void showPageConsoles(QLoggingCategory* category) {
  if (earlierFilter) earlierFilter(category);
  if (qstrcmp(category->categoryName(), "js") == 0) category->setEnabled(QtInfoMsg, true);
}

} // namespace

void hookMessages() {
  if (!earlierFilter) earlierFilter = QLoggingCategory::installFilter(showPageConsoles);
  const QtMessageHandler before = qInstallMessageHandler(onMessage);
  if (before == onMessage) return;
  if (!messages().first) messages().first = before;
  messages().latest = before;
}

QByteArray takeMessages() {
  const QMutexLocker lock(&messages().mutex);
  return std::exchange(messages().waiting, {}).join();
}

} // namespace palpa

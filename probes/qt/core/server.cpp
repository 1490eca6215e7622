#include "server.h"
#include "../platform/platform.h"
#include "keys.h"
#include "messages.h"
#include "requests.h"
#include <QFile>
#include <QGuiApplication>
#include <QTimer>

namespace palpa {
namespace {

constexpr int MAX_LINE = 16 << 20;
constexpr int MAX_CLIENTS = 32;
constexpr int MAX_WAITING_LINES = 1000;
/// A client that reads nothing gets no more logs past the first, and is dropped past the second.
constexpr qint64 LOG_BACKLOG = 4 << 20;
constexpr qint64 MAX_BACKLOG = 128 << 20;

std::atomic<const char*> route{nullptr};

class Client : public QObject {
public:
  Client(std::unique_ptr<platform::Channel> opened, QObject* parent) : QObject(parent), channel(std::move(opened)) {
    channel->onData = [this](const QByteArray& data) { receive(data); };
    channel->onClosed = [this] { drop(); };
  }

  void write(const QByteArray& data, qint64 backlog) {
    if (dropped) return;
    if (channel->backlog() < backlog)
      channel->write(data);
    else if (backlog == MAX_BACKLOG)
      drop();
  }

private:
  void receive(const QByteArray& data) {
    if (dropped) return;
    partial += data;
    if (data.contains('\n')) {
      lines += partial.split('\n');
      partial = lines.takeLast();
      serveSoon();
    }
    if (partial.size() > MAX_LINE || lines.size() > MAX_WAITING_LINES) drop();
  }

  // One request to a turn of the event loop, and the next is booked first, as this one may not return for long.
  void serveSoon() {
    if (lines.isEmpty() || std::exchange(booked, true)) return;
    QTimer::singleShot(0, probeContext(), [self = QPointer<Client>(this)] {
      if (!self || self->dropped) return;
      self->booked = false;
      const QByteArray line = self->lines.takeFirst();
      self->serveSoon();
      dispatch(line, [self](const QByteArray& answer) {
        if (self) self->write(answer, MAX_BACKLOG);
      });
    });
  }

  void drop() {
    if (std::exchange(dropped, true)) return;
    channel->close();
    // Not deleteLater, which would wait for a modal dialog's loop to end.
    QTimer::singleShot(0, probeContext(), [self = QPointer<Client>(this)] { delete self; });
  }

  std::unique_ptr<platform::Channel> channel;
  QByteArray partial;
  QByteArrayList lines;
  bool booked = false;
  bool dropped = false;
};

std::vector<Client*> clients;
bool hidesNativeDialogs = false;

void broadcast(const QByteArray& lines) {
  for (Client* client : clients) client->write(lines, LOG_BACKLOG);
}

void flushMessages() {
  if (!clients.empty()) broadcast(takeMessages());
}

void admit(std::unique_ptr<platform::Channel> channel) {
  if (clients.size() >= MAX_CLIENTS) return;
  auto* client = new Client(std::move(channel), probeContext());
  clients.push_back(client);
  QObject::connect(client, &QObject::destroyed, [client] {
    clients.erase(std::remove(clients.begin(), clients.end(), client), clients.end());
    if (!clients.empty()) return;
    if (std::exchange(hidesNativeDialogs, false)) QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs, false);
    releaseRows();
    recordSignals(false);
  });
  flushMessages();
}

/// Tells whoever launched this program, perhaps through a script, which process to talk to.
void announce(const QString& problem) {
  const QString folder = qEnvironmentVariable("PALPA_QT_ANNOUNCE");
  if (folder.isEmpty()) return;
  const QString path = folder + '/' + QString::number(QCoreApplication::applicationPid());
  QFile file(path + ".tmp");
  if (file.open(QIODevice::WriteOnly) && file.write(problem.toUtf8()) >= 0) file.rename(path);
}

void serve() {
  const QString problem = platform::listen(probeContext(), admit);
  if (!problem.isEmpty()) qWarning("palpa: %s", qUtf8Printable(problem));
  announce(problem);
  QObject::connect(qGuiApp, &QGuiApplication::focusWindowChanged, probeContext(), [] { broadcast("{\"event\":\"changed\"}\n"); });
}

} // namespace

QObject* probeContext() {
  static QPointer<QObject> context;
  if (!context) {
    context = new QObject;
    // It goes while the event dispatcher still exists. A program may then make another application.
    qAddPostRoutine([] {
      delete context;
      route = nullptr;
    });
  }
  return context;
}

bool startServer(const char* how) {
  QCoreApplication* app = QCoreApplication::instance();
  if (!app || (!app->inherits("QGuiApplication") && qstrcmp(how, "plugin") != 0)) return false;
  const char* none = nullptr;
  if (!route.compare_exchange_strong(none, how)) return true;
  hookMessages();
  QMetaObject::invokeMethod(app, serve, Qt::QueuedConnection);
  return true;
}

void beginInput() {
  recordSignals(true);
  // A native file dialog is no part of Qt's tree, so the app gets Qt's own for as long as it is driven.
  hidesNativeDialogs |= !QCoreApplication::testAttribute(Qt::AA_DontUseNativeDialogs);
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

const char* startRoute() { return route; }

void flushMessagesSoon() {
  if (QCoreApplication* app = QCoreApplication::instance(); app && route)
    QMetaObject::invokeMethod(app, flushMessages, Qt::QueuedConnection);
}

} // namespace palpa

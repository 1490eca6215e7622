#include "server.h"
#include "../platform/platform.h"
#include "activity.h"
#include "keys.h"
#include "messages.h"
#include "requests.h"
#include "timers.h"
#include "toolkit.h"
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
  /// A line that starts with `>` is served only once the line before it has been answered. That saves a far client the round trip.
  struct Turn {
    QByteArray line;
    std::shared_ptr<Turn> follower = {};
  };

  void enqueue(const QByteArray& line) {
    const bool follows = line.startsWith('>');
    const auto turn = std::make_shared<Turn>(Turn{line.mid(follows)});
    if (follows && unanswered)
      unanswered->follower = turn;
    else
      turns << turn;
    unanswered = turn;
  }

  void answer(const std::shared_ptr<Turn>& turn, const QByteArray& line) {
    write(line, MAX_BACKLOG);
    if (turn == unanswered) unanswered.reset();
    if (turn->follower) turns << std::exchange(turn->follower, nullptr);
    serveSoon();
  }

  void receive(const QByteArray& data) {
    if (dropped) return;
    partial += data;
    if (data.contains('\n')) {
      QByteArrayList lines = partial.split('\n');
      partial = lines.takeLast();
      for (const QByteArray& line : lines) enqueue(line);
      serveSoon();
    }
    if (partial.size() > MAX_LINE || turns.size() > MAX_WAITING_LINES) drop();
  }

  // One request to a turn of the event loop, and the next is booked first, as this one may not return for long.
  void serveSoon() {
    if (turns.isEmpty() || std::exchange(booked, true)) return;
    QTimer::singleShot(0, probeContext(), [self = QPointer<Client>(this)] {
      if (!self || self->dropped) return;
      self->booked = false;
      const std::shared_ptr<Turn> turn = self->turns.takeFirst();
      self->serveSoon();
      dispatch(turn->line, [self, turn](const QByteArray& line) {
        if (self) self->answer(turn, line);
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
  QList<std::shared_ptr<Turn>> turns;
  /// The last line, for as long as it has no answer.
  std::shared_ptr<Turn> unanswered;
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
    activity::watch(false);
  });
  activity::watch(true);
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

void tellProgress() { broadcast("{\"event\":\"progress\"}\n"); }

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
  timers::watch();
  QMetaObject::invokeMethod(app, serve, Qt::QueuedConnection);
  return true;
}

void beginInput() {
  recordSignals(true);
  activity::inputBegins();
  // A native file dialog is no part of Qt's tree, so the app gets Qt's own for as long as it is driven.
  if (QCoreApplication::testAttribute(Qt::AA_DontUseNativeDialogs)) return;
  hidesNativeDialogs = true;
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  for (const Toolkit* toolkit : toolkits()) toolkit->replaceNativeDialogs();
}

bool isHidingNativeDialogs() { return hidesNativeDialogs; }

const char* startRoute() { return route; }

void flushMessagesSoon() {
  if (QCoreApplication* app = QCoreApplication::instance(); app && route)
    QMetaObject::invokeMethod(app, flushMessages, Qt::QueuedConnection);
}

} // namespace palpa

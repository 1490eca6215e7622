#pragma once
#include <QObject>
#include <functional>
#include <memory>

namespace palpa::platform {

/// One client's connection. Nothing on it blocks.
class Channel {
public:
  virtual ~Channel() = default;
  virtual void write(const QByteArray& data) = 0;
  /// Bytes written that the client has not taken yet.
  virtual qint64 backlog() const = 0;
  virtual void close() = 0;

  std::function<void(const QByteArray&)> onData;
  std::function<void()> onClosed;
};

using Admit = void (*)(std::unique_ptr<Channel>);

/// Listens at this process's address, for its own user alone, until `owner` goes. Gives what went wrong, or nothing.
QString listen(QObject* owner, Admit admit);
/// Whether the app has loaded a module, such as `Widgets`.
bool hasQtModule(const QByteArray& module);
QString probePath();

} // namespace palpa::platform

#include "platform.h"
#include <QFile>
#include <QSocketNotifier>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#ifdef Q_OS_MACOS
#include <mach-o/dyld.h>
#else
#include <link.h>
#endif

namespace palpa::platform {
namespace {

void makeQuiet(int fd) {
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  fcntl(fd, F_SETFL, O_NONBLOCK);
}

class SocketChannel : public Channel {
public:
  explicit SocketChannel(int fd) : fd(fd), readable(fd, QSocketNotifier::Read), writable(fd, QSocketNotifier::Write) {
    writable.setEnabled(false);
    QObject::connect(&readable, &QSocketNotifier::activated, [this] { receive(); });
    QObject::connect(&writable, &QSocketNotifier::activated, [this] { flush(); });
  }
  ~SocketChannel() override { SocketChannel::close(); }

  void write(const QByteArray& data) override {
    pending += data;
    flush();
  }

  qint64 backlog() const override { return pending.size() - sent; }

  void close() override {
    readable.setEnabled(false);
    writable.setEnabled(false);
    if (fd >= 0) ::close(std::exchange(fd, -1));
  }

private:
  void receive() {
    char buffer[65536];
    const ssize_t count = ::read(fd, buffer, sizeof buffer);
    if (count > 0)
      onData(QByteArray(buffer, int(count)));
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
      onClosed();
  }

  void flush() {
    while (fd >= 0 && backlog() > 0) {
      const ssize_t count = ::send(fd, pending.constData() + sent, size_t(backlog()), MSG_NOSIGNAL);
      if (count >= 0)
        sent += count;
      else if (errno == EAGAIN)
        break;
      else if (errno != EINTR)
        return onClosed();
    }
    if (backlog() == 0 || sent > 1 << 24) pending = pending.mid(int(std::exchange(sent, 0)));
    if (fd >= 0) writable.setEnabled(backlog() > 0);
  }

  int fd;
  QSocketNotifier readable;
  QSocketNotifier writable;
  QByteArray pending;
  qint64 sent = 0;
};

QByteArrayList loadedLibraries() {
  QByteArrayList paths;
#ifdef Q_OS_MACOS
  for (uint32_t i = 0; i < _dyld_image_count(); i++) paths << _dyld_get_image_name(i);
#else
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* list) {
        if (strstr(info->dlpi_name, "Qt")) static_cast<QByteArrayList*>(list)->append(info->dlpi_name);
        return 0;
      },
      &paths);
#endif
  return paths;
}

} // namespace

QString listen(QObject* owner, Admit admit) {
  // Not TMPDIR or XDG_RUNTIME_DIR: whoever attaches need not share this program's environment.
  const QByteArray folder = "/tmp/palpa-qt-" + QByteArray::number(geteuid());
  const QByteArray path = folder + '/' + QByteArray::number(getpid());
  mkdir(folder.constData(), 0700);
  struct stat facts {};
  if (lstat(folder.constData(), &facts) != 0 || !S_ISDIR(facts.st_mode) || facts.st_uid != geteuid() || facts.st_mode & 077)
    return folder + " is not a folder of this user's alone. Remove it.";
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  qstrncpy(address.sun_path, path.constData(), sizeof address.sun_path);
  unlink(path.constData());
  const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (fd < 0 || bind(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 || chmod(path.constData(), 0600) != 0 ||
      ::listen(fd, 16) != 0) {
    const QString problem = QStringLiteral("The probe cannot listen at %1: %2.").arg(QString(path), strerror(errno));
    if (fd >= 0) ::close(fd);
    return problem;
  }
  makeQuiet(fd);
  auto* knock = new QSocketNotifier(fd, QSocketNotifier::Read, owner);
  QObject::connect(knock, &QSocketNotifier::activated, [fd, admit] {
    const int client = accept(fd, nullptr, nullptr);
    if (client < 0) return;
    makeQuiet(client);
    admit(std::make_unique<SocketChannel>(client));
  });
  QObject::connect(knock, &QObject::destroyed, [fd, path, pid = getpid()] {
    ::close(fd);
    if (getpid() == pid) unlink(path.constData());
  });
  return {};
}

bool hasQtModule(const QByteArray& module) {
  const QByteArray library = "/libQt" QT_STRINGIFY(QT_VERSION_MAJOR) + module;
  for (const QByteArray& path : loadedLibraries())
    if (path.contains(library + '.') || path.contains(library + '-') || path.endsWith("/Qt" + module)) return true;
  return false;
}

QString probePath() {
  Dl_info info{};
  return dladdr(reinterpret_cast<void*>(&makeQuiet), &info) ? QFile::decodeName(info.dli_fname) : QString();
}

} // namespace palpa::platform

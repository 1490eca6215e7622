#include "platform.h"
#include <QTimer>
#include <QWinEventNotifier>
#include <windows.h>
// After windows.h, which it needs.
#include <sddl.h>

namespace palpa::platform {
namespace {

constexpr DWORD BUFFER_SIZE = 65536;

/// One overlapped call at a time, whose end is told on the GUI thread.
class Operation {
public:
  Operation(HANDLE pipe, const std::function<void(bool, DWORD)>& done)
      : pipe(pipe), event(CreateEventW(nullptr, TRUE, FALSE, nullptr)), notifier(event) {
    QObject::connect(&notifier, &QWinEventNotifier::activated, [this, done] {
      if (!std::exchange(pending, false)) return;
      DWORD count = 0;
      const bool ok = GetOverlappedResult(this->pipe, &overlapped, &count, FALSE);
      ResetEvent(event);
      done(ok, count);
    });
  }

  ~Operation() {
    cancel();
    CloseHandle(event);
  }

  /// False where the call failed at once.
  bool start(const std::function<BOOL(OVERLAPPED*)>& call) {
    overlapped = {};
    overlapped.hEvent = event;
    return pending = call(&overlapped) || GetLastError() == ERROR_IO_PENDING;
  }

  /// Waits for the end, as the kernel writes to the buffers until then.
  void cancel() {
    notifier.setEnabled(false);
    DWORD count = 0;
    if (std::exchange(pending, false) && CancelIoEx(pipe, &overlapped)) GetOverlappedResult(pipe, &overlapped, &count, TRUE);
  }

  bool pending = false;

private:
  HANDLE pipe;
  HANDLE event;
  QWinEventNotifier notifier;
  OVERLAPPED overlapped{};
};

class PipeChannel : public Channel {
public:
  explicit PipeChannel(HANDLE pipe)
      : pipe(pipe), reading(pipe, [this](bool ok, DWORD count) { received(ok, count); }),
        writing(pipe, [this](bool ok, DWORD count) { sent(ok, count); }) {
    QTimer::singleShot(0, &context, [this] { received(true, 0); });
  }
  ~PipeChannel() override { PipeChannel::close(); }

  void write(const QByteArray& data) override {
    waiting += data;
    if (!writing.pending) sent(true, 0);
  }

  qint64 backlog() const override { return waiting.size() + underWay.size(); }

  void close() override {
    reading.cancel();
    writing.cancel();
    if (pipe) CloseHandle(std::exchange(pipe, nullptr));
  }

private:
  void received(bool ok, DWORD count) {
    if (ok && count > 0) onData(QByteArray(buffer, int(count)));
    if (pipe && !(ok && reading.start([this](OVERLAPPED* call) { return ReadFile(pipe, buffer, BUFFER_SIZE, nullptr, call); }))) onClosed();
  }

  void sent(bool ok, DWORD count) {
    underWay = underWay.mid(int(count)) + std::exchange(waiting, {});
    if (!pipe || (ok && underWay.isEmpty())) return;
    if (!(ok &&
          writing.start([this](OVERLAPPED* call) { return WriteFile(pipe, underWay.constData(), DWORD(underWay.size()), nullptr, call); })))
      onClosed();
  }

  HANDLE pipe;
  char buffer[BUFFER_SIZE];
  QByteArray waiting;
  QByteArray underWay;
  Operation reading;
  Operation writing;
  QObject context;
};

/// Full access for the user of this process, and none for anyone else. The caller frees it.
PSECURITY_DESCRIPTOR ownerOnly() {
  HANDLE token = nullptr;
  alignas(TOKEN_USER) char user[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  DWORD size = 0;
  wchar_t* sid = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) && GetTokenInformation(token, TokenUser, user, sizeof user, &size) &&
      ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user)->User.Sid, &sid))
    ConvertStringSecurityDescriptorToSecurityDescriptorW((L"D:P(A;;GA;;;" + std::wstring(sid) + L")").c_str(), SDDL_REVISION_1, &descriptor,
                                                         nullptr);
  LocalFree(sid);
  if (token) CloseHandle(token);
  return descriptor;
}

/// Keeps one instance of the pipe waiting for a client.
class Listener : public QObject {
public:
  Listener(QObject* owner, Admit admit) : QObject(owner), admit(admit) {}

  ~Listener() override {
    connecting.reset();
    if (pipe != INVALID_HANDLE_VALUE) CloseHandle(pipe);
  }

  bool open(DWORD flags) {
    const std::wstring name = L"\\\\.\\pipe\\palpa-qt-" + std::to_wstring(GetCurrentProcessId());
    SECURITY_ATTRIBUTES security{sizeof security, ownerOnly(), FALSE};
    pipe = !security.lpSecurityDescriptor
               ? INVALID_HANDLE_VALUE
               : CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags, PIPE_REJECT_REMOTE_CLIENTS,
                                  PIPE_UNLIMITED_INSTANCES, BUFFER_SIZE, BUFFER_SIZE, 0, &security);
    LocalFree(security.lpSecurityDescriptor);
    if (pipe == INVALID_HANDLE_VALUE) return false;
    connecting = std::make_unique<Operation>(pipe, [this](bool, DWORD) { acceptSoon(); });
    // A client that was quicker than this call makes it fail.
    if (!connecting->start([this](OVERLAPPED* call) { return ConnectNamedPipe(pipe, call); })) acceptSoon();
    return true;
  }

private:
  void acceptSoon() {
    QTimer::singleShot(0, this, [this] {
      const HANDLE connected = pipe;
      open(0);
      admit(std::make_unique<PipeChannel>(connected));
    });
  }

  const Admit admit;
  HANDLE pipe = INVALID_HANDLE_VALUE;
  std::unique_ptr<Operation> connecting;
};

} // namespace

QString listen(QObject* owner, Admit admit) {
  if ((new Listener(owner, admit))->open(FILE_FLAG_FIRST_PIPE_INSTANCE)) return {};
  return QStringLiteral("The probe cannot make its pipe: Windows error %1.").arg(GetLastError());
}

bool hasQtModule(const QByteArray& module) {
  const QByteArray library = "Qt" QT_STRINGIFY(QT_VERSION_MAJOR) + module;
  const bool isDebug = GetModuleHandleA("Qt" QT_STRINGIFY(QT_VERSION_MAJOR) "Cored.dll");
  return GetModuleHandleA(QByteArray(library + (isDebug ? "d.dll" : ".dll")).constData());
}

QString probePath() {
  HMODULE own = nullptr;
  wchar_t path[4096];
  // Pinned, since Qt unloads its plugins while the probe's hooks are still in place.
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, reinterpret_cast<LPCWSTR>(&ownerOnly), &own);
  return QString::fromWCharArray(path, int(GetModuleFileNameW(own, path, DWORD(std::size(path)))));
}

} // namespace palpa::platform

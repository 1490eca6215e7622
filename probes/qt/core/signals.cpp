#include "keys.h"
#include "requests.h"
#include "toolkit.h"
#include <QCoreApplication>
#include <QMetaMethod>
#include <QSet>
#include <QThread>
#ifdef Q_OS_LINUX
#include <dlfcn.h>
#endif

// QtCore exports this hook for QtTest's -vs option. Connecting instead would change the app: QML's MouseArea,
// for one, acts on which of its signals are connected.
QT_BEGIN_NAMESPACE
struct QSignalSpyCallbackSet {
  void (*signalBegin)(QObject* sender, int signalIndex, void** argv);
  void (*slotBegin)(QObject*, int, void**);
  void (*signalEnd)(QObject*, int);
  void (*slotEnd)(QObject*, int);
};
Q_CORE_EXPORT void qt_register_signal_spy_callbacks(QSignalSpyCallbackSet* callbacks);
QT_END_NAMESPACE

namespace palpa {
namespace {

constexpr int MAX_EMISSIONS = 50000;
/// QObject's two `destroyed` come first, and by then the sender is no longer whole.
constexpr int FIRST_LIVE_SIGNAL = 2;
std::atomic<Qt::HANDLE> guiThread;

/// The names of what was emitted since the last input. A sender is only ever compared, as it may have gone.
QHash<QPair<const QObject*, int>, QByteArray>& emissions() {
  static auto* all = new QHash<QPair<const QObject*, int>, QByteArray>;
  return *all;
}

/// The index counts signals alone, which come first among each class's own methods.
QByteArray signalName(const QMetaObject* meta, int& index) {
  if (!meta) return {};
  if (QByteArray inherited = signalName(meta->superClass(), index); !inherited.isEmpty()) return inherited;
  for (int i = meta->methodOffset(); i < meta->methodCount() && meta->method(i).methodType() == QMetaMethod::Signal; i++)
    // A copy, since the name points into a meta-object that QML may free.
    if (index-- == 0) return meta->method(i).name().constData();
  return {};
}

void noteEmission(QObject* sender, int index, void**) {
  if (QThread::currentThreadId() != guiThread || index < FIRST_LIVE_SIGNAL || emissions().size() >= MAX_EMISSIONS) return;
  QByteArray& name = emissions()[{sender, index}];
  if (name.isEmpty()) name = signalName(sender->metaObject(), index);
}

using Registrar = void (*)(QSignalSpyCallbackSet*);

Registrar registrar() {
#if defined(Q_OS_LINUX) && !defined(PALPA_LINKED)
  // Its symbol version differs from one Qt to the next, and a look-up by name takes any.
  return reinterpret_cast<Registrar>(dlsym(RTLD_DEFAULT, "_Z32qt_register_signal_spy_callbacksP21QSignalSpyCallbackSet"));
#else
  return qt_register_signal_spy_callbacks;
#endif
}

} // namespace

void recordSignals(bool on) {
  static QSignalSpyCallbackSet callbacks{noteEmission, nullptr, nullptr, nullptr};
  if (!on && !guiThread) return;
  guiThread = on ? QThread::currentThreadId() : nullptr;
  emissions().clear();
  // Never a null set: another thread may be between Qt's test for one and its use.
  if (const Registrar install = registrar()) install(&callbacks);
}

void serveEmitted(const Request& request) {
  if (!registrar()) throw Failure{"unsupported", "This Qt lets nothing hear its signals. Expect what the signal changes."};
  // Before any input, the wait itself starts the record.
  if (!guiThread) recordSignals(true);
  const QByteArray name = request.key("name").split('(').first();
  const QObject* sender = nullptr;
  if (!request.key().isEmpty()) {
    const Element e = liveElement(request.key());
    sender = e.kind->subject(e);
    QStringList offered;
    for (int i = sender->metaObject()->methodCount() - 1; i >= 0; i--)
      if (const QMetaMethod method = sender->metaObject()->method(i); method.methodType() == QMetaMethod::Signal) offered << method.name();
    offered.removeDuplicates();
    if (!offered.contains(name))
      throw Failure{"bad_input", QStringLiteral("%1 has no such signal. It has %2.").arg(typeName(sender), offered.mid(0, 25).join(", "))};
  }
  for (auto each = emissions().cbegin(); each != emissions().cend(); ++each)
    if (*each == name && (!sender || each.key().first == sender)) return request.answer(true);
  request.answer(false);
}

} // namespace palpa

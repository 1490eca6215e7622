#include "keys.h"
#include <QHash>
#include <QThread>
#include <map>

namespace palpa {
namespace {

// A model updates every persistent index at each change, so only so many are held.
constexpr size_t HELD_ROWS = 3000;
constexpr int NEW_ROWS_PER_REQUEST = 1000;

struct Keys {
  const Kind* kinds[128] = {};
  QHash<QObject*, qint64> serials;
  QHash<qint64, QPointer<QObject>> objects;
  qint64 lastSerial = 0;
  qint64 sweepAt = 4096;
  QHash<QPersistentModelIndex, qint64> rowSerials;
  std::map<qint64, QPersistentModelIndex> rows;
  int newRows = 0;
  quint64 epoch = 1;
};

// Never destroyed: the order of destruction at exit is the app's.
Keys& keys() {
  static auto* all = new Keys;
  return *all;
}

void sweepDestroyed(Keys& all) {
  for (auto entry = all.serials.begin(); entry != all.serials.end();) {
    const bool alive = all.objects.value(*entry);
    if (!alive) all.objects.remove(*entry);
    entry = alive ? std::next(entry) : all.serials.erase(entry);
  }
  all.sweepAt = 2 * all.serials.size() + 4096;
}

QByteArray pathOf(const QModelIndex& index) {
  return index.isValid() ? pathOf(index.parent()) + '/' + QByteArray::number(index.row()) : "";
}

} // namespace

void registerKind(const Kind* kind) { keys().kinds[int(kind->tag)] = kind; }

qint64 serialOf(QObject* object) {
  Keys& all = keys();
  if (all.serials.size() > all.sweepAt) sweepDestroyed(all);
  qint64& serial = all.serials[object];
  if (serial && all.objects.value(serial)) return serial;
  all.objects.remove(serial);
  serial = ++all.lastSerial;
  all.objects.insert(serial, object);
  return serial;
}

QObject* objectWithSerial(qint64 serial) {
  QObject* object = keys().objects.value(serial);
  return object && object->thread() == QThread::currentThread() ? object : nullptr;
}

QByteArray rowToken(const QModelIndex& index) {
  Keys& all = keys();
  const QPersistentModelIndex row(index.sibling(index.row(), 0));
  if (const qint64 known = all.rowSerials.value(row)) return QByteArray::number(known);
  if (++all.newRows > NEW_ROWS_PER_REQUEST) return pathOf(index);
  if (all.rows.size() >= HELD_ROWS) {
    all.rowSerials.remove(all.rows.begin()->second);
    all.rows.erase(all.rows.begin());
  }
  all.rows.emplace(++all.lastSerial, row);
  all.rowSerials.insert(row, all.lastSerial);
  return QByteArray::number(all.lastSerial);
}

QModelIndex rowWithToken(const QAbstractItemModel* model, const QByteArray& token) {
  if (!model) return {};
  if (!token.startsWith('/')) {
    const auto held = keys().rows.find(token.toLongLong());
    return held != keys().rows.end() && held->second.model() == model ? QModelIndex(held->second) : QModelIndex();
  }
  QModelIndex index;
  for (const QByteArray& step : token.mid(1).split('/')) {
    if (!model->hasIndex(step.toInt(), 0, index)) return {};
    index = model->index(step.toInt(), 0, index);
  }
  return index;
}

QByteArray keyOf(const Element& e) {
  const QByteArray token = e.kind->token(e);
  QByteArray key = e.kind->tag + QByteArray::number(serialOf(e.object));
  return token.isEmpty() ? key : key + '.' + token;
}

Element elementWithKey(const QByteArray& key) {
  if (key.isEmpty() || uchar(key[0]) >= 128) return {};
  const auto dot = key.indexOf('.');
  Element e{keys().kinds[int(key[0])], objectWithSerial(key.mid(1, dot < 0 ? -1 : dot - 1).toLongLong())};
  return e.kind && e.object && e.kind->restore(e, dot < 0 ? QByteArray() : key.mid(dot + 1)) ? e : Element();
}

Element liveElement(const QByteArray& key) {
  if (const Element e = elementWithKey(key)) return e;
  throw Failure{"stale", "The element has been destroyed. Take a snapshot to see what is there."};
}

quint64 epoch() { return keys().epoch; }

void nextEpoch() {
  keys().epoch++;
  keys().newRows = 0;
}

void releaseRows() {
  keys().rowSerials.clear();
  keys().rows.clear();
}

} // namespace palpa

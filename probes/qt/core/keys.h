#pragma once
#include "element.h"

namespace palpa {

void registerKind(const Kind* kind);

/// A number that no other object has had or will have.
PALPA_API qint64 serialOf(QObject* object);
PALPA_API QObject* objectWithSerial(qint64 serial);

/// A row's token follows it as its model sorts or grows.
PALPA_API QByteArray rowToken(const QModelIndex& index);
PALPA_API QModelIndex rowWithToken(const QAbstractItemModel* model, const QByteArray& token);

QByteArray keyOf(const Element& e);
/// Nothing where the element has gone, or the key is none of ours.
Element elementWithKey(const QByteArray& key);
/// Throws `stale` instead.
Element liveElement(const QByteArray& key);

/// Changes whenever the app may have run, so that what a kind worked out for one request is not used for the next.
PALPA_API quint64 epoch();
void nextEpoch();
void releaseRows();

} // namespace palpa

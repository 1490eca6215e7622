#pragma once
#include "element.h"
#include <QJsonValue>
#include <QMetaEnum>

namespace palpa {

/// A type as the meta-object system gives it. An enum may have a name and no id.
struct ValueType {
  int id;
  QByteArray name;
  QMetaEnum enumeration;
};

ValueType valueType(int id, const QByteArray& name, const QMetaObject* context);
/// Objects become `{"$key": …}`.
QJsonValue valueToJson(const QVariant& value, const QMetaEnum& enumeration = {}, int depth = 0);

/// A value in the storage of its type, and how well it suited that type: 2 exactly, 1 by conversion, 0 not at all.
struct Converted {
  QVariant value;
  int fit = 0;
};

Converted valueFromJson(const QJsonValue& json, const ValueType& type);
QVariant emptyValue(int typeId);

} // namespace palpa

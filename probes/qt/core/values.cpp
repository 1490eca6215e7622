#include "values.h"
#include "keys.h"
#include "requests.h"
#include "toolkit.h"
#include <QColor>
#include <QThread>
#if QT_VERSION_MAJOR >= 6
#include <QSequentialIterable>
#endif

namespace palpa {
namespace {

bool convertTo(QVariant& value, int typeId) {
#if QT_VERSION_MAJOR >= 6
  return value.convert(QMetaType(typeId));
#else
  return value.convert(typeId);
#endif
}

bool isObjectType(int typeId) { return typeId != QMetaType::UnknownType && QMetaType(typeId).flags() & QMetaType::PointerToQObject; }

const QMetaObject* qtNamespace() {
#if QT_VERSION_MAJOR >= 6
  return &Qt::staticMetaObject;
#else
  return QMetaEnum::fromType<Qt::Orientation>().enclosingMetaObject();
#endif
}

Converted enumFromJson(const QJsonValue& json, const QMetaEnum& enumeration) {
  bool ok = json.isDouble();
  const int number = ok ? json.toInt() : json.toString().isEmpty() ? 0 : enumeration.keysToValue(json.toString().toUtf8().constData(), &ok);
  return {number, ok ? (json.isString() ? 2 : 1) : 0};
}

Converted objectFromJson(const QJsonValue& json, const ValueType& type) {
  QObject* object = nullptr;
  if (!json.isNull()) {
    if (!json["$key"].isString()) return {};
    const Element e = liveElement(json["$key"].toString().toUtf8());
    object = e.kind->subject(e);
    const QMetaObject* wanted = QMetaType(type.id).metaObject();
    if (!wanted || !object->inherits(wanted->className())) return {};
  }
  QVariant value = emptyValue(type.id);
  *static_cast<QObject**>(value.data()) = object;
  return {value, 2};
}

QVariant geometryFromJson(const QJsonValue& json, int typeId) {
  const QRectF box(json["x"].toDouble(), json["y"].toDouble(), json["width"].toDouble(), json["height"].toDouble());
  if (qAbs(box.x()) + qAbs(box.y()) + qAbs(box.width()) + qAbs(box.height()) > 1e7) return {};
  if (typeId == QMetaType::QPoint || typeId == QMetaType::QPointF) return box.topLeft();
  if (typeId == QMetaType::QSize || typeId == QMetaType::QSizeF) return box.size();
  return typeId == QMetaType::QRect || typeId == QMetaType::QRectF ? QVariant(box) : json.toVariant();
}

} // namespace

QVariant emptyValue(int typeId) {
#if QT_VERSION_MAJOR >= 6
  return QVariant(QMetaType(typeId), nullptr);
#else
  return QVariant(typeId, nullptr);
#endif
}

ValueType valueType(int id, const QByteArray& name, const QMetaObject* context) {
  const QByteArray bare = name.mid(name.lastIndexOf(':') + 1).replace('>', "");
  const QMetaObject* own = id == QMetaType::UnknownType || isObjectType(id) ? nullptr : QMetaType(id).metaObject();
  for (const QMetaObject* scope : {name.contains("Qt::") ? qtNamespace() : own, context})
    if (const int index = scope ? scope->indexOfEnumerator(bare.constData()) : -1; index >= 0) return {id, name, scope->enumerator(index)};
  return {id, name, {}};
}

QJsonValue valueToJson(const QVariant& value, const QMetaEnum& enumeration, int depth) {
  const int typeId = value.userType();
  if (!value.isValid() || depth > 8) return {};
  if (enumeration.isValid()) {
    const int number = QMetaType(typeId).sizeOf() == sizeof(int) ? *static_cast<const int*>(value.constData()) : value.toInt();
    const QByteArray name = enumeration.isFlag() ? enumeration.valueToKeys(number) : QByteArray(enumeration.valueToKey(number));
    return name.isEmpty() ? QJsonValue(number) : QJsonValue(QString(name));
  }
  if (isObjectType(typeId)) {
    QObject* object = *static_cast<QObject* const*>(value.constData());
    if (object && object->thread() != QThread::currentThread()) return "<an object of another thread>";
    return object ? QJsonObject{{"$key", QString(keyOf(elementFor(object)))}} : QJsonValue();
  }
  switch (typeId) {
  case QMetaType::QPoint:
  case QMetaType::QPointF:
    return QJsonObject{{"x", value.toPointF().x()}, {"y", value.toPointF().y()}};
  case QMetaType::QSize:
  case QMetaType::QSizeF:
    return QJsonObject{{"width", value.toSizeF().width()}, {"height", value.toSizeF().height()}};
  case QMetaType::QRect:
  case QMetaType::QRectF: {
    const QRectF box = value.toRectF();
    return QJsonObject{{"x", box.x()}, {"y", box.y()}, {"width", box.width()}, {"height", box.height()}};
  }
  case QMetaType::QVariantMap: {
    QJsonObject fields;
    const QVariantMap map = value.toMap();
    for (auto field = map.begin(); field != map.end(); ++field) fields.insert(field.key(), valueToJson(*field, {}, depth + 1));
    return fields;
  }
  case QMetaType::QByteArray:
  case QMetaType::QString:
    return value.toString();
  default:
    break;
  }
  if (qstrcmp(value.typeName(), "QJSValue") == 0) {
    for (const int plain : {int(QMetaType::QVariantMap), int(QMetaType::QVariantList)})
      if (QVariant copy = value; convertTo(copy, plain) && !(copy.toMap().isEmpty() && copy.toList().isEmpty()))
        return valueToJson(copy, {}, depth + 1);
  } else if (value.canConvert<QVariantList>()) {
    QJsonArray items;
    for (const QVariant& item : value.value<QVariantList>().mid(0, 1000)) items.append(valueToJson(item, {}, depth + 1));
    return items;
  }
  const QJsonValue plain = QJsonValue::fromVariant(value);
  return plain.isNull() && typeId != QMetaType::Nullptr ? QStringLiteral("<%1>").arg(value.typeName()) : plain;
}

Converted valueFromJson(const QJsonValue& json, const ValueType& type) {
  if (type.enumeration.isValid()) return enumFromJson(json, type.enumeration);
  if (isObjectType(type.id)) return objectFromJson(json, type);
  if (type.id == QMetaType::QVariant)
    return json["$key"].isString() ? objectFromJson(json, {QMetaType::QObjectStar, {}, {}}) : Converted{json.toVariant(), 1};
  if (type.id == QMetaType::UnknownType || json.isNull() || json["$key"].isString()) return {};
  if (type.id == QMetaType::Bool && !json.isBool()) return json == "true" || json == "false" ? Converted{json == "true", 1} : Converted();
  QVariant value = json.isObject() ? geometryFromJson(json, type.id) : json.toVariant();
  const bool isWhole = json.isDouble() && json.toDouble() == std::floor(json.toDouble());
  const bool isInteger = type.id == QMetaType::Int || type.id == QMetaType::UInt || type.id == QMetaType::LongLong;
  if (isInteger && json.isDouble() && (!isWhole || (type.id != QMetaType::LongLong && qAbs(json.toDouble()) > INT_MAX))) return {};
  const bool exact = json.isDouble() ? (isWhole ? isInteger : type.id == QMetaType::Double) : value.userType() == type.id;
  if (!convertTo(value, type.id)) return {};
  return {value, exact ? 2 : 1};
}

} // namespace palpa

#include "input_sequence.h"
#include "keys.h"
#include "server.h"
#include "toolkit.h"
#include "values.h"
#include <QGuiApplication>
#include <QJsonDocument>
#include <QTimer>

namespace palpa {
namespace {

/// Runs the app's own code. Where that opens a modal dialog and so does not return, the answer is the dialog.
void runInApp(const Request& request, const std::function<QJsonValue(const Element&)>& work) {
  const auto answered = std::make_shared<bool>(false);
  Request once = request;
  once.send = [answered, send = request.send](const char* field, const QByteArray& json) {
    if (!std::exchange(*answered, true)) send(field, json);
  };
  QTimer watch;
  QObject::connect(&watch, &QTimer::timeout, [once, before = QPointer<QWindow>(QGuiApplication::modalWindow())] {
    for (QWindow* window : QGuiApplication::topLevelWindows()) {
      const bool holdsUp = window == QGuiApplication::modalWindow() ? window != before : window->type() == Qt::Popup;
      if (holdsUp && window->isVisible()) once.answer(QJsonObject{{"$key", QString(keyOf(elementFor(window)))}});
    }
  });
  watch.start(20);
  beginInput();
  once.attempt(
      [&] { once.answer(work(request.key().isEmpty() && frontWindow() ? elementFor(frontWindow()) : liveElement(request.key()))); });
}

QJsonValue propertyValue(const Element& e, const QByteArray& name) {
  const QObject* object = e.kind->subject(e);
  const QMetaProperty property = object->metaObject()->property(object->metaObject()->indexOfProperty(name.constData()));
  if (name.toLower().endsWith("text"))
    if (const Node node = describe(e); node.states & Password) return node.value.value_or(QString());
  return valueToJson(object->property(name.constData()), property.isEnumType() ? property.enumerator() : QMetaEnum());
}

QString signatureOf(const QMetaMethod& method) {
  QByteArrayList parameters = method.parameterTypes();
  for (int i = 0; i < parameters.size(); i++) parameters[i] = (parameters[i] + ' ' + method.parameterNames().value(i)).trimmed();
  const QByteArray kind = method.methodType() == QMetaMethod::Signal ? "signal" : method.typeName();
  return kind + ' ' + method.name() + '(' + parameters.join(", ") + ')';
}

bool isCallable(const QMetaMethod& method) { return method.access() != QMetaMethod::Private && !method.name().startsWith("_q_"); }

struct Overload {
  QMetaMethod method;
  std::vector<QVariant> values;
  int fit = -1;
};

Overload overloadFor(const QMetaObject* meta, const QMetaMethod& method, const QJsonArray& args) {
  Overload overload{method, {}, 0};
  if (method.parameterCount() != args.size()) return {};
  for (int i = 0; i < args.size(); i++) {
    const Converted converted = valueFromJson(args[i], valueType(method.parameterType(i), method.parameterTypes()[i], meta));
    if (converted.fit == 0) return {};
    overload.values.push_back(converted.value);
    overload.fit += converted.fit;
  }
  return overload;
}

/// `name` may be a whole signature, to settle which overload is meant.
Overload chooseOverload(const QObject* object, const QByteArray& name, const QJsonArray& args) {
  const QMetaObject* meta = object->metaObject();
  const QByteArray signature = name.contains('(') && name.size() < 500 ? QMetaObject::normalizedSignature(name.constData()) : QByteArray();
  Overload best;
  QStringList offered;
  for (int index = meta->methodCount() - 1; index >= 0; index--) {
    const QMetaMethod method = meta->method(index);
    if (!isCallable(method) || (method.name() != name && method.methodSignature() != signature)) continue;
    offered << signatureOf(method);
    if (Overload each = overloadFor(meta, method, args); each.fit > best.fit) best = std::move(each);
  }
  if (offered.isEmpty())
    throw Failure{
        "not_found",
        QStringLiteral("%1 has no slot or invokable method of that name. read with what=methods lists them.").arg(typeName(object))};
  if (best.fit < 0)
    throw Failure{"bad_input", QStringLiteral("The arguments fit none of: %1. Give args for one of those.").arg(offered.join("; "))};
  return best;
}

QJsonValue callMethod(QObject* object, Overload overload) {
  const QMetaMethod& method = overload.method;
  const ValueType returned = valueType(method.returnType(), method.typeName(), object->metaObject());
  const bool hasStorage = returned.id != QMetaType::UnknownType && returned.id != QMetaType::Void && returned.id != QMetaType::QVariant;
  QVariant result = hasStorage ? emptyValue(returned.id) : returned.enumeration.isValid() ? QVariant(0) : QVariant();
  std::vector<void*> argv{returned.id == QMetaType::QVariant ? &result : result.isValid() ? result.data() : nullptr};
  for (size_t i = 0; i < overload.values.size(); i++)
    argv.push_back(method.parameterType(int(i)) == QMetaType::QVariant ? &overload.values[i] : overload.values[i].data());
  QMetaObject::metacall(object, QMetaObject::InvokeMetaMethod, method.methodIndex(), argv.data());
  if (!argv[0] && returned.id != QMetaType::Void) return QStringLiteral("<%1>").arg(QString(returned.name));
  return valueToJson(result, returned.enumeration);
}

QJsonValue setProperty(const Element& e, const Request& request) {
  const QPointer<QObject> object = e.kind->subject(e);
  const QByteArray name = request.key("name");
  const QMetaProperty property = object->metaObject()->property(object->metaObject()->indexOfProperty(name.constData()));
  if (!property.isValid() && !object->dynamicPropertyNames().contains(name))
    throw Failure{"not_found", QStringLiteral("%1 has no property of that name. read with what=props lists them.").arg(typeName(object))};
  if (property.isValid() && !property.isWritable())
    throw Failure{"not_editable", "That property is read-only. Call a method that changes it."};
  const int typeId = property.isValid() ? property.userType() : object->property(name.constData()).userType();
  const ValueType type{typeId, property.typeName(), property.isEnumType() ? property.enumerator() : QMetaEnum()};
  const QString text = request.text("value");
  const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
  const Converted converted = valueFromJson(parsed.size() == 1 && typeId != QMetaType::QString ? parsed[0] : QJsonValue(text), type);
  if (converted.fit == 0) {
    QStringList names;
    for (int i = 0; i < type.enumeration.keyCount(); i++) names << type.enumeration.key(i);
    throw Failure{
        "bad_input",
        QStringLiteral("That is no %1. Give %2.").arg(QString(type.name), names.isEmpty() ? "one, as read shows it" : names.join(", "))};
  }
  const QJsonValue wanted = valueToJson(converted.value, type.enumeration);
  object->setProperty(name.constData(), converted.value);
  const Element after = liveElement(request.key());
  const bool took = valueToJson(object->property(name.constData()), type.enumeration) == wanted;
  if (!took)
    throw Failure{"not_applied",
                  QStringLiteral("The property is %1 after it was set: the app changed or refused the value. Check what it accepts.")
                      .arg(QString::fromUtf8(toJson(propertyValue(after, name))).left(300))};
  return propertyValue(after, name);
}

} // namespace

void serveProps(const Request& request) {
  const Element e = liveElement(request.key());
  const QObject* object = e.kind->subject(e);
  QJsonObject props;
  QByteArrayList names = object->dynamicPropertyNames();
  for (int i = 0; i < object->metaObject()->propertyCount(); i++) {
    const QMetaProperty property = object->metaObject()->property(i);
    // Reading one of a type that Qt does not know prints a warning in the app.
    if (property.isReadable() && (property.isEnumType() || property.userType() != QMetaType::UnknownType)) names << property.name();
  }
  for (const QByteArray& name : names)
    if (!name.startsWith('_')) props.insert(name, propertyValue(e, name));
  request.answer(props);
}

void serveMethods(const Request& request) {
  const Element e = liveElement(request.key());
  const QMetaObject* meta = e.kind->subject(e)->metaObject();
  QStringList signatures;
  for (int index = meta->methodCount() - 1; index >= 0; index--)
    if (isCallable(meta->method(index))) signatures << signatureOf(meta->method(index));
  signatures.removeDuplicates();
  request.answer(QJsonArray::fromStringList(signatures));
}

void serveOrigin(const Request& request) {
  const Element e = liveElement(request.key());
  QStringList names;
  for (const QObject* object = e.kind->subject(e); object; object = object->parent()) names << object->objectName();
  request.answer(QJsonObject{{"location", e.kind->origin(e)}, {"names", QJsonArray::fromStringList(names)}});
}

void serveSet(const Request& request) {
  runInApp(request, [&](const Element& e) { return setProperty(e, request); });
}

void serveCall(const Request& request) {
  runInApp(request, [&](const Element& e) {
    QObject* object = e.kind->subject(e);
    return callMethod(object, chooseOverload(object, request.key("name"), request.args[QLatin1String("args")].toArray()));
  });
}

void serveScript(const Request& request) {
  runInApp(request, [&](const Element& e) { return valueToJson(e.kind->evaluate(e, request.text("source"))); });
}

} // namespace palpa

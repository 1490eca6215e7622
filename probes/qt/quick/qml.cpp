#include "quick.h"
#include <QJSValue>
#include <QMetaProperty>
#include <QQmlContext>
#include <QQmlEngine>
#include <QQmlExpression>
#include <QQmlInfo>
#include <QRegularExpression>

namespace palpa::quick {
namespace {

thread_local QString* overheard = nullptr;
std::atomic<QtMessageHandler> usualHandler;

void overhear(QtMsgType type, const QMessageLogContext& context, const QString& text) {
  if (overheard)
    *overheard = text;
  else if (const QtMessageHandler usual = usualHandler)
    usual(type, context, text);
}

/// Where there is no id, Qt offers the name of any property that holds the object just now, such as `activeFocusControl`.
QString idIn(const QQmlContext* context, QObject* object) {
  const QString name = context->nameForObject(object);
  const QObject* owner = context->contextObject();
  const QMetaObject* type = owner ? owner->metaObject() : nullptr;
  const int index = type && !name.isEmpty() ? type->indexOfProperty(name.toUtf8().constData()) : -1;
  // An alias that a file declares for one of its ids is as good as the id.
  const bool isBuiltIn = index >= 0 && !strstr(type->property(index).enclosingMetaObject()->className(), "_QML");
  return isBuiltIn && context->contextProperty(name).value<QObject*>() == object &&
                 owner->property(name.toUtf8()).value<QObject*>() == object
             ? QString()
             : name;
}

} // namespace

QString qmlIdOf(QObject* object) {
  if (!object->objectName().isEmpty()) return object->objectName();
  // The outermost is the id of this instance, and not the one that all of its type share.
  QString outermost;
  for (QQmlContext* context = qmlContext(object); context && context->isValid(); context = context->parentContext())
    if (const QString id = idIn(context, object); !id.isEmpty()) outermost = id;
  // The id that the type's own file gives its root is known only to what that file made.
  for (const QObject* child : outermost.isEmpty() ? object->children().mid(0, 3) : QObjectList())
    if (QQmlContext* inner = qmlContext(child);
        inner && inner != qmlContext(object) && inner->isValid() && !inner->baseUrl().path().contains("QtQuick"))
      if (const QString id = idIn(inner, object); !id.isEmpty()) return id;
  return outermost;
}

// No public call gives an object's line, but a warning about it starts with that.
QString qmlOriginOf(QObject* object) {
  QQmlEngine* engine = qmlEngine(object);
  if (!engine) return {};
  QString warning;
  const QSignalBlocker quiet(engine);
  const bool printed = engine->outputWarningsToStandardError();
  engine->setOutputWarningsToStandardError(true);
  overheard = &warning;
  usualHandler = qInstallMessageHandler(overhear);
  qmlWarning(object) << "here";
  qInstallMessageHandler(usualHandler);
  overheard = nullptr;
  engine->setOutputWarningsToStandardError(printed);
  return QRegularExpression("^(.+?:\\d+(:\\d+)?): ").match(warning).captured(1);
}

QVariant evaluateOn(QObject* object, const QString& script) {
  QQmlContext* context = qmlContext(object);
  if (!context) throw Failure{"unsupported", "No QML file made this element, so no script runs on it. Use set or call."};
  QQmlExpression expression(context, object, script);
  const QVariant result = expression.evaluate();
  if (expression.hasError()) throw Failure{"bad_input", "The script failed: " + expression.error().description() + '.'};
  return result.userType() == qMetaTypeId<QJSValue>() ? result.value<QJSValue>().toVariant() : result;
}

// The view answers only to a JavaScript function, which hands the result on as the name of an object.
void runInWebEngineView(QObject* view, const QString& script, int world, const ScriptCallback& done) {
  QQmlEngine* engine = qmlEngine(view);
  if (!engine) throw Failure{"unsupported", "No QML file made this view."};
  auto* result = new QObject(view);
  QObject::connect(result, &QObject::objectNameChanged, [result, done](const QString& name) {
    done(name.mid(1));
    result->deleteLater();
  });
  const QJSValue callback =
      engine->evaluate("(result => value => { result.objectName = '=' + (value || '') })").call({engine->newQObject(result)});
  QMetaObject::invokeMethod(view, "runJavaScript", Q_ARG(QString, script), Q_ARG(quint32, quint32(world)), Q_ARG(QJSValue, callback));
}

} // namespace palpa::quick

#include "quick.h"
#include <QJSValue>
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

} // namespace

QString qmlIdOf(QObject* object) {
  if (!object->objectName().isEmpty()) return object->objectName();
  // The outermost is the id of this instance, and not the one that all of its type share.
  QString outermost;
  for (QQmlContext* context = qmlContext(object); context && context->isValid(); context = context->parentContext())
    if (const QString id = context->nameForObject(object); !id.isEmpty()) outermost = id;
  // The id that the type's own file gives its root is known only to what that file made.
  for (const QObject* child : outermost.isEmpty() ? object->children().mid(0, 3) : QObjectList())
    if (QQmlContext* inner = qmlContext(child);
        inner && inner != qmlContext(object) && inner->isValid() && !inner->baseUrl().path().contains("QtQuick"))
      if (const QString id = inner->nameForObject(object); !id.isEmpty()) return id;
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

} // namespace palpa::quick

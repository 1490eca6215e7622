// The keys of Qt Virtual Keyboard are plain items, under one touch area that works out which was pressed.
#include "quick.h"

namespace palpa::quick {

bool isVirtualKey(const QObject* object) {
  for (const QMetaObject* meta = object->metaObject(); meta; meta = meta->superClass())
    if (qstrncmp(meta->className(), "BaseKey_QML", 11) == 0) return object->property("keyPanelDelegate").value<QObject*>();
  return false;
}

QString virtualKeyName(const QObject* key) {
  switch (key->property("key").toInt()) {
  case Qt::Key_Backspace:
    return "Backspace";
  case Qt::Key_Return:
    return "Enter";
  case Qt::Key_Shift:
    return "Shift";
  case Qt::Key_Space:
    return "Space";
  default:
    break;
  }
  const QString text = stringOf(key, "displayText");
  const QString type = typeName(key);
  if (type == "HideKeyboardKey") return "Hide keyboard";
  if (type == "ChangeLanguageKey") return "Change language";
  if (text.trimmed().isEmpty()) return type;
  return flagOf(key, "uppercased") && !flagOf(key, "functionKey") ? text.toUpper() : text;
}

} // namespace palpa::quick

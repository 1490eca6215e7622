#include "../core/labels.h"
#include "quick.h"

namespace palpa::quick {

QString shownText(const QObject* object) {
  // A Text has the formats of Qt::TextFormat, and then StyledText.
  constexpr int STYLED_TEXT = 4;
  const int format = object->inherits("QQuickText") ? object->property("textFormat").toInt() : Qt::AutoText;
  // It separates the variants of a text, of which the first that fits is drawn.
  constexpr char16_t STRING_TERMINATOR = 0x9c;
  const QString longest = stringOf(object, "text").section(QChar(STRING_TERMINATOR), 0, 0);
  const QString text = plainText(longest, format == STYLED_TEXT ? Qt::RichText : Qt::TextFormat(format));
  return object->inherits("QQuickAbstractButton") || object->inherits("QQuickMnemonicLabel") ? withoutMnemonic(text) : text;
}

QList<QQuickItem*> textItemsIn(const QQuickItem* item) {
  QList<QQuickItem*> items;
  for (QQuickItem* child : item->childItems()) {
    if (!child->isVisible() || isButtonRole(declaredRole(child)) || isUnswiped(child)) continue;
    if (!child->inherits("QQuickText"))
      items += textItemsIn(child);
    else if (!shownText(child).isEmpty())
      items << child;
  }
  return items;
}

QString restyledTextIn(QQuickItem* item) {
  QStringList drawn;
  for (const QQuickItem* each : item->inherits("QQuickText") ? QList<QQuickItem*>{item} : textItemsIn(item))
    drawn << inDrawnCase(shownText(each), each->property("font").value<QFont>());
  return drawn == textsIn(item) ? QString() : drawn.join(u' ');
}

QStringList textsIn(const QQuickItem* item) {
  if (item->inherits("QQuickText")) return shownText(item).isEmpty() ? QStringList() : QStringList{shownText(item)};
  QStringList texts;
  for (const QQuickItem* each : textItemsIn(item)) texts << shownText(each);
  return texts;
}

} // namespace palpa::quick

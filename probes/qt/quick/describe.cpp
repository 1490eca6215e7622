#include "../core/activity.h"
#include "../core/labels.h"
#include "quick.h"
#include <QQmlProperty>
#include <QRegularExpression>

namespace palpa::quick {
namespace {

/// Changes as the items in it are shown and hidden, and with the source and the opacity of its icons.
size_t marksIn(const QQuickItem* item, int depth) {
  const QVariant source = item->property("source");
  size_t marks = source.userType() == QMetaType::QUrl ? qHash(source.toUrl()) + qRound(100 * item->opacity()) : 1;
  for (const QQuickItem* child : depth > 0 ? item->childItems() : QList<QQuickItem*>())
    marks = 31 * marks + (child->isVisible() && !isList(child) ? marksIn(child, depth - 1) : 0);
  return marks;
}

/// "Afghanistan" does not hold "AF".
bool holdsWords(const QString& text, const QString& words) {
  const QRegularExpression whole("(?<![\\p{L}\\p{N}])" + QRegularExpression::escape(words) + "(?![\\p{L}\\p{N}])",
                                 QRegularExpression::CaseInsensitiveOption);
  return !words.isEmpty() && (text == words || text.contains(whole));
}

/// A combo box may draw other texts than its model has. Its choice is then made in its list, where they are.
bool describeDrawnChoice(QQuickItem* box, Node& node) {
  const QQuickItem* content = box->inherits("QQuickComboBox") ? box->property("contentItem").value<QQuickItem*>() : nullptr;
  if (!content || node.states & Editable) return false;
  const QString drawn = textsIn(content).join(u' '), inModel = stringOf(box, "currentText");
  if (!drawn.isEmpty() && !holdsWords(drawn, *node.value)) node.value = drawn;
  if (node.value->isEmpty() || holdsWords(*node.value, inModel)) return false;
  const QObject* popup = box->property("popup").value<QObject*>();
  QQuickItem* list = popup ? viewIn(popup->property("contentItem").value<QQuickItem*>()) : nullptr;
  if (!list || box->property("currentIndex").toInt() < 0) return false;
  node.popup = itemElement(list);
  node.set(flagOf(popup, "visible") ? Expanded : Collapsed);
  return true;
}

void describeField(QQuickItem* item, Node& node) {
  node.name = labelOf(item);
  if (node.is("textbox")) {
    const bool isArea = item->inherits("QQuickTextEdit");
    const QString text = stringOf(item, "text");
    node.setText(isArea && item->property("textFormat").toInt() != Qt::PlainText ? plainText(text) : text, flagOf(item, "readOnly"),
                 item->property("echoMode").toInt() != 0);
    if (!formLabelOf(item).isEmpty()) node.text = stringOf(item, "placeholderText");
    node.set(Multiline, isArea);
    node.set(Invalid, !isArea && !text.isEmpty() && !flagOf(item, "acceptableInput"));
  } else if (node.is("combobox")) {
    node.set(Editable, flagOf(item, "editable"));
    node.value = item->inherits("QQuickTumbler") ? choiceAt(item, item->property("currentIndex").toInt())
                                                 : stringOf(item, node.states & Editable ? "editText" : "displayText");
    if (!describeDrawnChoice(item, node)) node.native = {"select"};
  } else if (node.is("spinbutton"))
    node.setText(stringOf(item, "displayText"), false);
  else if (const QObject* end = rangeEndOf(item)) {
    node.name = end == item->parentItem()->property("first").value<QObject*>() ? "minimum" : "maximum";
    node.value = QString::number(end->property("value").toDouble());
  } else if (!item->inherits("QQuickBusyIndicator"))
    node.value = QString::number(item->property("value").toDouble());
}

/// The name of the icon or picture that is all a control shows.
QString pictureName(QQuickItem* item) {
  if (item->inherits("QQuickAbstractButton"))
    if (const QString named = QQmlProperty::read(item, "icon.name").toString(); !named.isEmpty()) return named;
  const QUrl source = item->inherits("QQuickImageBase") ? item->property("source").toUrl() : QUrl();
  QString name = source.scheme() == QLatin1String("data") ? QString() : source.fileName().section(u'.', 0, 0);
  for (QQuickItem* child : item->childItems())
    if (name.isEmpty() && child->isVisible()) name = pictureName(child);
  return name;
}

/// A DelayButton's progress is an animation, which starts and ends with a frame.
constexpr int HOLD_SLACK_MS = 250;

void describeButton(QQuickItem* item, const QObject* attached, Node& node) {
  const bool isControl = item->inherits("QQuickAbstractButton");
  node.name = isControl ? shownText(item) : isVirtualKey(item) ? virtualKeyName(item) : QString();
  const QStringList drawn = textsIn(item);
  if (node.name.isEmpty()) node.name = drawn.join(u' ');
  // The row of a setting also draws its value, or a line that explains it.
  else if (!node.is("menuitem") && drawn.size() > 1 && drawn.contains(node.name))
    node.text = drawn.join(u' ');
  if (node.name.isEmpty() && isBareToggle(item)) node.name = labelOf(item);
  // Of AbstractButton.Display.
  constexpr int ICON_ONLY = 0;
  node.isNamedByHint = node.name.isEmpty() || (isControl && item->property("display").toInt() == ICON_ONLY && drawn.isEmpty());
  if (const QObject* tip = childOfClass(item, "QQuickToolTipAttached"); tip && node.name.isEmpty()) node.name = stringOf(tip, "text");
  if (node.name.isEmpty()) node.name = pictureName(item);
  if (item->inherits("QQuickDelayButton") && !flagOf(item, "checked")) node.holdMs = item->property("delay").toInt() + HOLD_SLACK_MS;
  const QObject* source = isControl || !attached || item->property("checked").isValid() ? item : attached;
  if (node.is("tab"))
    node.set(Selected, flagOf(source, "checked"));
  else if (flagOf(source, "checkable") || isAmong(node.role, {"checkbox", "radio", "switch"})) {
    node.setChecked(flagOf(source, "checked")                                      ? Qt::Checked
                    : item->property("checkState").toInt() == Qt::PartiallyChecked ? Qt::PartiallyChecked
                                                                                   : Qt::Unchecked);
    if (node.is("menuitem")) node.role = "menuitemcheckbox";
  }
  if (const QObject* menu = item->property(item->inherits("QQuickMenuBarItem") ? "menu" : "subMenu").value<QObject*>())
    node.set(flagOf(menu, "visible") ? Expanded : Collapsed);
}

void describeEntry(QQuickItem* item, const QObject* attached, Node& node) {
  const bool isButton = item->inherits("QQuickAbstractButton");
  node.cells = textsIn(item);
  // A style may paint a button's own text.
  if (const QString own = isButton ? shownText(item) : QString(); !own.isEmpty() && !node.cells->contains(own)) node.cells->prepend(own);
  node.name = node.cells->join(u' ');
  node.set(Clickable, isButton || takesTaps(item));
  node.set(Selected, flagOf(item, "highlighted") || flagOf(item, "selected") || (attached && flagOf(attached, "selected")) ||
                         (isButton && flagOf(item, "checked")));
  if (QQuickItem* list = listOf(item); list && selectedIndexOf(list) == node.index) node.set(Selected);
  if (node.is("option")) node.set(Selected, item->parentItem()->property("currentIndex").toInt() == indexOnPath(item));
  if (const QVariant branches = item->property("hasChildren");
      item->property("expanded").isValid() && (!branches.isValid() || branches.toBool()))
    node.set(flagOf(item, "expanded") ? Expanded : Collapsed);
  if (item->inherits("QQuickTreeViewDelegate")) node.native = {"expand"};
}

} // namespace

void describeItem(QQuickItem* item, Node& node) {
  const QObject* popup = popupOf(item);
  const QObject* attached = accessibleOf(popup ? popup : item);
  node.role = roleOf(item);
  if (QQuickItem* list = listOf(item)) node.index = indexInList(list, item);
  if (isAmong(node.role, {"tab", "tablist", "tabpanel"}) && describePaging(item, node))
    node.set(Readonly, item->inherits("QQuickPageIndicator") && !flagOf(item, "interactive"));
  else if (tableModelOf(item))
    describeTable(item, node);
  else if (isList(item))
    describeList(item, node);
  else if (isFieldRole(node.role))
    describeField(item, node);
  else if (isButtonRole(node.role))
    describeButton(item, attached, node);
  else if (isAmong(node.role, {"listitem", "treeitem", "option"}))
    describeEntry(item, attached, node);
  else if (item->inherits("QQuickRangeSlider")) {
    const auto valueOf = [&](const char* end) { return item->property(end).value<QObject*>()->property("value").toDouble(); };
    node.name = labelOf(item);
    node.value = QStringLiteral("%1 to %2").arg(valueOf("first")).arg(valueOf("second"));
  } else if (item->inherits("QQuickText")) {
    node.name = shownText(item);
    if (node.name.isEmpty()) node.role = "generic";
    node.set(Label, isLabel(item));
  } else if (node.is("columnheader"))
    node.name = shownText(item);
  else if (!node.is("generic"))
    node.name = withoutMnemonic(stringOf(popup ? popup : item, "title"));
  if (const QString given = attached ? stringOf(attached, "name") : QString();
      !given.isEmpty() && !node.cells && !item->inherits("QQuickText")) {
    if (!node.value && node.text.isEmpty()) node.text = node.name;
    node.name = withoutMnemonic(given);
  }
  if (item->inherits("QQuickImageBase"))
    node.look = qHash(item->property("source").toUrl()) + qHash(item->mapRectToScene(item->boundingRect()).toRect().width());
  constexpr int MARK_DEPTH = 2;
  if (node.is("button") && node.isNamedByHint) node.look = marksIn(item, MARK_DEPTH);
  // A bare mouse area draws nothing, so what a click on it does shows in the items beside it.
  if (node.is("button") && node.name.isEmpty() && item->inherits("QQuickMouseArea") && item->childItems().isEmpty() && item->parentItem())
    node.look = marksIn(item->parentItem(), MARK_DEPTH);
  node.set(Modal, popup ? flagOf(popup, "modal") || node.is("menu") : node.is("dialog") && flagOf(item, "modal"));
  if (node.is("listbox")) node.native = {"select"};
  if (popup && popup->inherits("QQuickDrawer")) describeDrawer(popup, node);
  if (isAmong(node.role, {"generic", "img"}) && takesGestures(item)) node.set(Clickable);
  node.ticking = activity::isAnyTicking() && (node.value || node.cells || isButtonRole(node.role)) && holdsTicking(item);
  node.set(Disabled, !item->isEnabled() || (node.is("button") && hasOnlyDisabledHandlers(item)));
  const bool isPainted = item->inherits("QQuickPaintedItem") && (node.is("generic") || (node.is("button") && node.name.isEmpty()));
  node.set(Pixels, isPainted || item->inherits("QQuickCanvasItem"));
  if (isPainted && item->flags() & QQuickItem::ItemAcceptsInputMethod) {
    node.role = "textbox";
    node.set(Multiline);
  }
  node.set(Focused, item->hasActiveFocus() && !node.isWrapper() && (!item->isFocusScope() || isLeaf(item)));
}

} // namespace palpa::quick

#include "../core/activity.h"
#include "../core/labels.h"
#include "quick.h"
#include <QAccessible>
#include <QQmlProperty>
#include <QRegularExpression>

namespace palpa::quick {
namespace {

const char* roleOfClass(const QObject* object) {
  static const QHash<QByteArray, const char*> roles{{"QQuickAbstractButton", "button"},
                                                    {"QQuickCheckBox", "checkbox"},
                                                    {"QQuickCheckDelegate", "checkbox"},
                                                    {"QQuickRadioButton", "radio"},
                                                    {"QQuickRadioDelegate", "radio"},
                                                    {"QQuickSwitch", "switch"},
                                                    {"QQuickSwitchDelegate", "switch"},
                                                    {"QQuickTabButton", "tab"},
                                                    {"QQuickTabBar", "tablist"},
                                                    {"QQuickMenuItem", "menuitem"},
                                                    {"QQuickMenuBarItem", "menuitem"},
                                                    {"QQuickMenuBar", "menubar"},
                                                    {"QQuickMenu", "menu"},
                                                    {"QQuickDialog", "dialog"},
                                                    {"QQuickToolTip", "tooltip"},
                                                    {"QQuickPopup", "group"},
                                                    {"QQuickGroupBox", "group"},
                                                    {"QQuickToolBar", "toolbar"},
                                                    {"QQuickTextInput", "textbox"},
                                                    {"QQuickTextEdit", "textbox"},
                                                    {"QQuickText", "text"},
                                                    {"QQuickComboBox", "combobox"},
                                                    {"QQuickTumbler", "combobox"},
                                                    {"QQuickRangeSlider", "group"},
                                                    {"QQuickPathView", "listbox"},
                                                    {"QQuickSwipeView", "tabpanel"},
                                                    {"QQuickStackView", "tabpanel"},
                                                    {"QQuickPageIndicator", "tablist"},
                                                    {"QQuickSpinBox", "spinbutton"},
                                                    {"QQuickSlider", "slider"},
                                                    {"QQuickDial", "slider"},
                                                    {"QQuickProgressBar", "progressbar"},
                                                    {"QQuickTreeView", "tree"},
                                                    {"QQuickTreeViewDelegate", "treeitem"}};
  for (const QMetaObject* meta = object->metaObject(); meta; meta = meta->superClass())
    if (const char* role = roles.value(QByteArray::fromRawData(meta->className(), int(qstrlen(meta->className()))))) return role;
  return nullptr;
}

const QObject* childOfClass(const QObject* object, const char* name) {
  for (const QObject* child : object->children())
    if (qstrcmp(child->metaObject()->className(), name) == 0) return child;
  return nullptr;
}

const QObject* accessibleOf(const QObject* object) { return childOfClass(object, "QQuickAccessibleAttached"); }

const char* roleOfAccessible(const QObject* attached) {
  static const QHash<int, const char*> roles{
      {QAccessible::Button, "button"},      {QAccessible::CheckBox, "checkbox"}, {QAccessible::RadioButton, "radio"},
      {QAccessible::Link, "link"},          {QAccessible::Tree, "tree"},         {QAccessible::TreeItem, "treeitem"},
      {QAccessible::List, "list"},          {QAccessible::ListItem, "listitem"}, {QAccessible::Heading, "heading"},
      {QAccessible::Graphic, "img"},        {QAccessible::Grouping, "group"},    {QAccessible::PageTab, "tab"},
      {QAccessible::AlertMessage, "alert"}, {QAccessible::Dialog, "dialog"}};
  return attached ? roles.value(attached->property("role").toInt()) : nullptr;
}

/// A toolkit other than Qt Quick Controls has its own types for these, which are known by their names.
const char* roleOfOwnToggle(const QQuickItem* item) {
  const QLatin1String type(item->metaObject()->className());
  const char* role = type.startsWith(QLatin1String("Switch_QML"))     ? "switch"
                     : type.startsWith(QLatin1String("CheckBox_QML")) ? "checkbox"
                                                                      : nullptr;
  return role && item->property("checked").userType() == QMetaType::Bool ? role : nullptr;
}

bool isOwnDialog(const QQuickItem* item) {
  for (const QMetaObject* meta = item->metaObject(); meta && strstr(meta->className(), "_QML"); meta = meta->superClass())
    if (strstr(meta->className(), "Dialog_QML")) return item->property("modal").userType() == QMetaType::Bool;
  return false;
}

/// Changes as the items in it are shown and hidden.
size_t shownPartsOf(const QQuickItem* item, int depth) {
  size_t parts = 1;
  for (const QQuickItem* child : depth > 0 ? item->childItems() : QList<QQuickItem*>())
    parts = 31 * parts + (child->isVisible() && !isList(child) ? shownPartsOf(child, depth - 1) : 0);
  return parts;
}

/// Changes with the source and the opacity of the icons in it.
size_t iconsIn(const QQuickItem* item, int depth) {
  const QVariant source = item->property("source");
  size_t icons = source.userType() == QMetaType::QUrl ? qHash(source.toUrl()) + qRound(100 * item->opacity()) * item->isVisible() : 0;
  for (const QQuickItem* child : depth > 0 ? item->childItems() : QList<QQuickItem*>()) icons = 31 * icons + iconsIn(child, depth - 1);
  return icons;
}

/// The desktop's style paints such a header, in KDE's controls and in Qt Quick Controls 1.
bool isStyledHeader(const QQuickItem* item) {
  return item->metaObject()->indexOfProperty("elementType") >= 0 && stringOf(item, "elementType") == QLatin1String("header") &&
         !stringOf(item, "text").isEmpty();
}

bool isAmong(const char* role, std::initializer_list<const char*> roles) {
  return std::any_of(roles.begin(), roles.end(), [&](const char* each) { return qstrcmp(role, each) == 0; });
}

bool isButtonRole(const char* role) { return isAmong(role, {"button", "checkbox", "radio", "switch", "tab", "menuitem", "link"}); }

bool holdsControl(const QQuickItem* item) {
  const QList<QQuickItem*> children = item->childItems();
  return std::any_of(children.begin(), children.end(), isOrHoldsControl);
}

bool holdsTapTarget(const QQuickItem* item) {
  const QList<QQuickItem*> children = item->childItems();
  return std::any_of(children.begin(), children.end(),
                     [](QQuickItem* each) { return each->isVisible() && (takesTaps(each) || holdsTapTarget(each)); });
}

const char* roleOf(const QQuickItem* item) {
  const char* role = declaredRole(item);
  if (listOf(item) && (!role || isAmong(role, {"button", "text"}))) return "listitem";
  if ((!role || isAmong(role, {"button", "text"})) && indexOnPath(item) >= 0) return "option";
  if (isList(item) && !role) return "list";
  if ((!role || isAmong(role, {"text", "img"})) && takesTaps(item) && !holdsControl(item) && !holdsTapTarget(item)) return "button";
  return role ? role : "generic";
}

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

/// A text area sits this deep in its ScrollView.
constexpr int SCROLL_WRAPPINGS = 3;

bool scrolls(const QQuickItem* item) { return item->inherits("QQuickScrollView") || item->inherits("QQuickFlickable"); }

QQuickItem* fieldWithin(QQuickItem* item, int depth) {
  if (isFieldRole(declaredRole(item))) return item;
  for (QQuickItem* child : depth > 0 && (depth < SCROLL_WRAPPINGS || scrolls(item)) ? item->childItems() : QList<QQuickItem*>())
    if (QQuickItem* field = fieldWithin(child, depth - 1)) return field;
  return nullptr;
}

bool isBareToggle(const QQuickItem* item) {
  return isAmong(declaredRole(item), {"checkbox", "radio", "switch"}) && shownText(item).isEmpty();
}

constexpr int MOST_IN_ROW = 5;

void surveyItems(QObject* parent, LabelMap& labelMap) {
  const QList<QQuickItem*> children = static_cast<QQuickItem*>(parent)->childItems();
  const bool isToggleRow = children.size() <= MOST_IN_ROW && std::count_if(children.begin(), children.end(), isBareToggle) == 1;
  for (QQuickItem* child : children) {
    const QRectF box(child->position(), child->size());
    if (!child->isVisible()) continue;
    if (child->inherits("QQuickText"))
      labelMap.addLabel(child, shownText(child), box);
    else if (isBareToggle(child))
      labelMap.addBareControl(child, box);
    else if (child->inherits("QQuickDial") || child->inherits("QQuickTumbler"))
      labelMap.addKnob(child, box);
    else if (child->inherits("QQuickRangeSlider"))
      labelMap.addField(child, box);
    else if (QQuickItem* field = fieldWithin(child, SCROLL_WRAPPINGS); field && !field->inherits("QQuickBusyIndicator"))
      labelMap.addField(field, box);
    // The row of a setting may hold its title in a wrapper, above a line that explains it.
    else if (QQuickItem* title = isToggleRow && !isOrHoldsControl(child) ? textItemsIn(child).value(0) : nullptr)
      labelMap.addLabel(title, shownText(title), QRectF(title->mapToItem(child->parentItem(), {}), title->size()));
    // A form's layout may hold only the labels, and have the fields beside it follow their places.
    else if (child->inherits("QQuickGridLayout"))
      for (QQuickItem* label : child->childItems())
        if (label->isVisible() && label->inherits("QQuickText") && shownText(label).endsWith(u':'))
          labelMap.addLabel(label, shownText(label), QRectF(child->position() + label->position(), label->size()));
  }
}

QQuickItem* firstFieldIn(QQuickItem* item) {
  if (isFieldRole(declaredRole(item)) || isBareToggle(item)) return item;
  for (QQuickItem* child : item->childItems())
    if (QQuickItem* field = child->isVisible() ? firstFieldIn(child) : nullptr) return field;
  return nullptr;
}

/// Kirigami's FormLayout draws the label that is attached to each of its items, which may be a row of several.
QString formLabelOf(QQuickItem* field) {
  QQuickItem* item = field;
  for (int depth = 0; item && depth <= SCROLL_WRAPPINGS; depth++, item = item->parentItem())
    if (const QObject* form = childOfClass(item, "FormLayoutAttached"); form && !stringOf(form, "label").isEmpty())
      return item == field || firstFieldIn(item) == field ? withoutMnemonic(stringOf(form, "label")) : QString();
  return {};
}

QString labelOf(QQuickItem* field) {
  if (const QString label = formLabelOf(field); !label.isEmpty()) return label;
  QQuickItem* parent = field->parentItem();
  for (int depth = 0; parent && depth <= SCROLL_WRAPPINGS; depth++, parent = parent->parentItem())
    if (const QObject* label = labelMapOf(parent, surveyItems).labelOf(field)) return shownText(label);
  return stringOf(field, "placeholderText");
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
  if (node.name.isEmpty()) node.name = textsIn(item).join(u' ');
  if (node.name.isEmpty() && isBareToggle(item)) node.name = labelOf(item);
  // Of AbstractButton.Display.
  constexpr int ICON_ONLY = 0;
  node.isNamedByHint = node.name.isEmpty() || (isControl && item->property("display").toInt() == ICON_ONLY && textsIn(item).isEmpty());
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

bool isFieldRole(const char* role) { return isAmong(role, {"textbox", "combobox", "spinbutton", "slider", "progressbar"}); }

QObject* popupOf(const QQuickItem* item) {
  return item->parent() && qstrcmp(item->metaObject()->className(), "QQuickPopupItem") == 0 ? item->parent() : nullptr;
}

const char* declaredRole(const QQuickItem* item) {
  if (const QObject* popup = popupOf(item)) return flagOf(popup, "modal") && !popup->inherits("QQuickMenu") ? "dialog" : roleOfClass(popup);
  if (rangeEndOf(item)) return "slider";
  if (isPageDot(item)) return "tab";
  if (isStyledHeader(item)) return "columnheader";
  if (item->inherits("QQuickBusyIndicator")) return flagOf(item, "running") ? "progressbar" : nullptr;
  if (isVirtualKey(item) || childOfClass(item, "QQuickSwipeDelegateAttached")) return "button";
  if (const char* toggle = roleOfOwnToggle(item)) return toggle;
  if (isOwnDialog(item)) return "dialog";
  const char* given = roleOfAccessible(accessibleOf(item));
  const char* own = roleOfClass(item);
  return own && !(given && isAmong(own, {"button", "text"})) ? own : given;
}

bool isOrHoldsControl(const QQuickItem* item) {
  const char* role = declaredRole(item);
  return item->isVisible() && !isUnswiped(item) &&
         (isFieldRole(role) || isButtonRole(role) || item->inherits("QQuickFlickable") || holdsControl(item));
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

bool isLeaf(QQuickItem* item) {
  const char* role = roleOf(item);
  return isFieldRole(role) ||
         ((isButtonRole(role) || isAmong(role, {"listitem", "treeitem", "option"})) && !holdsControl(item) && !holdsTapTarget(item));
}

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
    node.set(Label, item->parentItem() && labelMapOf(item->parentItem(), surveyItems).names(item));
  } else if (node.is("columnheader"))
    node.name = shownText(item);
  else if (!node.is("generic"))
    node.name = withoutMnemonic(stringOf(popup ? popup : item, "title"));
  if (const QString given = attached ? stringOf(attached, "name") : QString();
      !given.isEmpty() && !node.cells && !item->inherits("QQuickText")) {
    if (!node.value) node.text = node.name;
    node.name = withoutMnemonic(given);
  }
  if (item->inherits("QQuickImageBase"))
    node.look = qHash(item->property("source").toUrl()) + qHash(item->mapRectToScene(item->boundingRect()).toRect().width());
  constexpr int MARK_DEPTH = 2;
  if (node.is("button") && node.isNamedByHint) node.look = iconsIn(item, MARK_DEPTH);
  // A bare mouse area draws nothing, so what a click on it does shows in the items beside it.
  if (node.is("button") && node.name.isEmpty() && item->inherits("QQuickMouseArea") && item->childItems().isEmpty() && item->parentItem())
    node.look = shownPartsOf(item->parentItem(), MARK_DEPTH);
  node.set(Modal, popup ? flagOf(popup, "modal") || node.is("menu") : node.is("dialog") && flagOf(item, "modal"));
  if (node.is("listbox")) node.native = {"select"};
  if (popup && popup->inherits("QQuickDrawer")) describeDrawer(popup, node);
  if (isAmong(node.role, {"generic", "img"}) && takesGestures(item)) node.set(Clickable);
  node.ticking = activity::isAnyTicking() && (node.value || node.cells || isButtonRole(node.role)) && holdsTicking(item);
  node.set(Disabled, !item->isEnabled() || (node.is("button") && hasOnlyDisabledHandlers(item)));
  node.set(Pixels, item->inherits("QQuickCanvasItem") || (item->inherits("QQuickPaintedItem") && node.is("generic")));
  node.set(Focused, item->hasActiveFocus() && !node.isWrapper() && (!item->isFocusScope() || isLeaf(item)));
}

} // namespace palpa::quick

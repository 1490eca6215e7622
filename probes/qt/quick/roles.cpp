#include "quick.h"
#include <QAccessible>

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

/// The desktop's style paints such a header, in KDE's controls and in Qt Quick Controls 1.
bool isStyledHeader(const QQuickItem* item) {
  return item->metaObject()->indexOfProperty("elementType") >= 0 && stringOf(item, "elementType") == QLatin1String("header") &&
         !stringOf(item, "text").isEmpty();
}

bool holdsControl(const QQuickItem* item) {
  const QList<QQuickItem*> children = item->childItems();
  return std::any_of(children.begin(), children.end(), isOrHoldsControl);
}

bool holdsTapTarget(const QQuickItem* item) {
  const QList<QQuickItem*> children = item->childItems();
  return std::any_of(children.begin(), children.end(),
                     [](QQuickItem* each) { return each->isVisible() && (takesTaps(each) || holdsTapTarget(each)); });
}

} // namespace

const QObject* childOfClass(const QObject* object, const char* name) {
  for (const QObject* child : object->children())
    if (qstrcmp(child->metaObject()->className(), name) == 0) return child;
  return nullptr;
}

const QObject* accessibleOf(const QObject* object) { return childOfClass(object, "QQuickAccessibleAttached"); }

bool isAmong(const char* role, std::initializer_list<const char*> roles) {
  return std::any_of(roles.begin(), roles.end(), [&](const char* each) { return qstrcmp(role, each) == 0; });
}

bool isButtonRole(const char* role) { return isAmong(role, {"button", "checkbox", "radio", "switch", "tab", "menuitem", "link"}); }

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

const char* roleOf(const QQuickItem* item) {
  const char* role = declaredRole(item);
  if (listOf(item) && (!role || isAmong(role, {"button", "text"}))) return "listitem";
  if ((!role || isAmong(role, {"button", "text"})) && indexOnPath(item) >= 0) return "option";
  if (isList(item) && !role) return "list";
  if ((!role || isAmong(role, {"text", "img"})) && takesTaps(item) && !holdsControl(item) && !holdsTapTarget(item)) return "button";
  return role ? role : "generic";
}

bool isOrHoldsControl(const QQuickItem* item) {
  const char* role = declaredRole(item);
  return item->isVisible() && !isUnswiped(item) &&
         (isFieldRole(role) || isButtonRole(role) || item->inherits("QQuickFlickable") || holdsControl(item));
}

bool isLeaf(QQuickItem* item) {
  const char* role = roleOf(item);
  return isFieldRole(role) ||
         ((isButtonRole(role) || isAmong(role, {"listitem", "treeitem", "option"})) && !holdsControl(item) && !holdsTapTarget(item));
}

} // namespace palpa::quick

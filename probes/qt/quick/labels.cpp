#include "../core/labels.h"
#include "quick.h"

namespace palpa::quick {
namespace {

/// A text area sits this deep in its ScrollView.
constexpr int SCROLL_WRAPPINGS = 3;

bool scrolls(const QQuickItem* item) { return item->inherits("QQuickScrollView") || item->inherits("QQuickFlickable"); }

QQuickItem* fieldWithin(QQuickItem* item, int depth) {
  if (isFieldRole(declaredRole(item))) return item;
  for (QQuickItem* child : depth > 0 && (depth < SCROLL_WRAPPINGS || scrolls(item)) ? item->childItems() : QList<QQuickItem*>())
    if (QQuickItem* field = fieldWithin(child, depth - 1)) return field;
  return nullptr;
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

} // namespace

bool isBareToggle(const QQuickItem* item) {
  return isAmong(declaredRole(item), {"checkbox", "radio", "switch"}) && shownText(item).isEmpty();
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

bool isLabel(QQuickItem* text) { return text->parentItem() && labelMapOf(text->parentItem(), surveyItems).names(text); }

} // namespace palpa::quick

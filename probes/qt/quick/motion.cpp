#include "../core/activity.h"
#include "quick.h"

namespace palpa::quick {
namespace {

size_t hashOfLooks(const QQuickItem* item, int shownChildren) {
  const double facts[] = {item->x(),        item->y(),     item->width(),   item->height(),
                          item->rotation(), item->scale(), item->opacity(), double(shownChildren)};
  return qHashBits(facts, sizeof facts);
}

size_t hashOfContent(const QQuickItem* item) {
  if (item->inherits("QQuickText") || item->inherits("QQuickTextInput")) return qHash(stringOf(item, "text"));
  return item->inherits("QQuickControl") ? qHash(item->property("value").toDouble()) : 0;
}

} // namespace

void sampleItems(QQuickItem* item) {
  int shownChildren = 0;
  for (QQuickItem* child : item->childItems())
    if (child->isVisible()) shownChildren++, sampleItems(child);
  activity::note(item, hashOfLooks(item, shownChildren), hashOfContent(item));
  // A flick is waited for however long it lasts. A StackView slides its pages by animators, which change no property until they end.
  if (item->filtersChildMouseEvents() && (flagOf(item, "moving") || (item->inherits("QQuickStackView") && flagOf(item, "busy"))))
    activity::noteMotion();
}

bool holdsTicking(QQuickItem* item) {
  const QList<QQuickItem*> children = item->childItems();
  return activity::isTicking(item) || std::any_of(children.begin(), children.end(), holdsTicking);
}

} // namespace palpa::quick

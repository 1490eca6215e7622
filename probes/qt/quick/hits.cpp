#include "../core/keys.h"
#include "quick.h"
#include <QColor>
#include <QJSValue>
#include <QMetaMethod>
#include <QQuickWindow>

namespace palpa::quick {
namespace {

/// Topmost first.
QList<QQuickItem*> stackOf(const QQuickItem* item) {
  QList<QQuickItem*> children = item->childItems();
  std::reverse(children.begin(), children.end());
  std::stable_sort(children.begin(), children.end(), [](const QQuickItem* a, const QQuickItem* b) { return a->z() > b->z(); });
  return children;
}

/// A list that does not clip still neither draws nor hits the delegates that it keeps ready beyond its edges.
bool isCulled(const QQuickItem* item) {
  const QQuickItem* list = item->parentItem() ? item->parentItem()->parentItem() : nullptr;
  return isList(list) && !item->size().isEmpty() &&
         !item->mapRectToItem(list, item->boundingRect()).intersects(list->boundingRect().adjusted(-1, -1, 1, 1));
}

/// A MouseArea whose own code sees each press may decline it, as one that only moves the focus does. Only the press tells.
bool mayDeclinePress(const QQuickItem* area) { return isListenedTo(area, "pressed(QQuickMouseEvent*)"); }

bool isOpaque(const QQuickItem* item) {
  return item->inherits("QQuickRectangle") && item->opacity() >= 1 && item->property("color").value<QColor>().alpha() == 255;
}

enum class Doubt { Passes, Obstructs };

/// Whether an item keeps a click, or a person's eye, from the target below it.
bool obstructs(const QQuickItem* item, const QQuickItem* target, Doubt doubt) {
  if (isOpaque(item)) return true;
  if (!item->isEnabled() || !(item->acceptedMouseButtons() & Qt::LeftButton) || item->inherits("QQuickText") ||
      item->inherits("QQuickOverlay"))
    return false;
  // A MouseArea has an `enabled` of its own.
  if (!flagOf(item, "enabled")) return false;
  // A field's value is set with no press.
  if (doubt == Doubt::Passes && mayDeclinePress(item) && !isFieldRole(declaredRole(target))) return false;
  // A MouseArea over a text or a picture is how that is clicked. An item with handlers accepts all buttons, and passes them on.
  if (item->inherits("QQuickMouseArea") || (item->inherits("QQuickMultiPointTouchArea") && flagOf(item, "mouseEnabled")))
    return target->inherits("QQuickControl") || target->inherits("QQuickTextInput") || !item->parentItem()->isAncestorOf(target);
  return item->inherits("QQuickControl") || item->inherits("QQuickTextInput") || item->inherits("QQuickTextEdit");
}

/// The target, or what obstructs it: whichever comes first from the top.
QQuickItem* firstAt(QQuickItem* item, QPointF scenePoint, QQuickItem* target, Doubt doubt) {
  if (item == target) return target;
  const bool inside = item->contains(item->mapFromScene(scenePoint));
  if (!item->isVisible() || (item->clip() && !inside) || item->opacity() <= 0 || isCulled(item))
    return item->isAncestorOf(target) ? target : nullptr;
  for (QQuickItem* child : stackOf(item))
    if (QQuickItem* hit = firstAt(child, scenePoint, target, doubt)) return hit;
  return inside && item->parentItem() && obstructs(item, target, doubt) ? item : nullptr;
}

Presses pressesAt(QQuickItem* item, QPointF scenePoint) {
  const bool inside = item->contains(item->mapFromScene(scenePoint));
  if (!item->isVisible() || (item->clip() && !inside) || isCulled(item)) return Presses::None;
  for (QQuickItem* child : stackOf(item))
    if (const Presses taken = pressesAt(child, scenePoint); taken != Presses::None) return taken;
  return inside ? pressesTakenBy(item) : Presses::None;
}

/// The topmost web view that is drawn over all of an area.
const QQuickItem* webViewOver(const QQuickItem* item, const QRectF& area) {
  if (!item->isVisible() || item->opacity() < 1) return nullptr;
  if (item->inherits("QQuickWebEngineView")) return item->mapRectToScene(item->boundingRect()).contains(area) ? item : nullptr;
  for (const QQuickItem* child : stackOf(item))
    if (const QQuickItem* view = webViewOver(child, area)) return view;
  return nullptr;
}

bool liesUnderWebView(const QQuickItem* view) {
  const QRectF area = view->mapRectToScene(view->boundingRect());
  const QQuickItem* top = webViewOver(view->window()->contentItem(), area);
  return top && top != view && top->property("backgroundColor").value<QColor>().alpha() == 255;
}

/// The topmost opaque rectangle that takes half of the window or more, and the items that are drawn before it.
struct Page {
  QRectF area;
  QSet<const QQuickItem*> below;
};

/// Only large items are searched. A popup is no page: what it covers is told as covered.
bool findPage(const QQuickItem* item, QRectF seen, double leastArea, Page& page) {
  if (!item->isVisible() || item->opacity() < 1 || item->rotation() != 0 || item->inherits("QQuickOverlay") || popupOf(item)) return false;
  const QRectF own = item->mapRectToScene(item->boundingRect()) & seen;
  const bool isLarge = own.width() * own.height() >= leastArea;
  if (!isLarge && (item->clip() || !item->size().isEmpty())) return false;
  // What scrolls can be moved off what it covers.
  const QList<QQuickItem*> stack = item->inherits("QQuickFlickable") ? QList<QQuickItem*>() : stackOf(item);
  for (auto child = stack.begin(); child != stack.end(); ++child)
    if (findPage(*child, item->clip() ? own : seen, leastArea, page)) {
      while (++child != stack.end()) page.below.insert(*child);
      return true;
    }
  page.area = own;
  return isLarge && isOpaque(item) && !item->property("gradient").value<QJSValue>().toBool();
}

bool liesUnderPage(const QQuickItem* item) {
  static auto* pages = new QHash<const QQuickWindow*, Page>;
  static quint64 knownIn = 0;
  if (std::exchange(knownIn, epoch()) != epoch()) pages->clear();
  const QQuickWindow* window = item->window();
  const QRectF scene(QPointF(), window->size());
  if (!pages->contains(window)) findPage(window->contentItem(), scene, scene.width() * scene.height() / 2, (*pages)[window]);
  const Page& page = (*pages)[window];
  if (page.below.isEmpty()) return false;
  // Scrolling may bring it anywhere in its Flickable.
  const QQuickItem* frame = item;
  bool isBelow = false;
  for (const QQuickItem* above = item; above && !isBelow; above = above->parentItem()) {
    if (above->inherits("QQuickFlickable")) frame = above;
    isBelow = page.below.contains(above);
  }
  const QRectF box = frame->mapRectToScene(frame == item && !item->clip() ? extentOf(item) : frame->boundingRect()) & scene;
  return isBelow && !box.isEmpty() && page.area.adjusted(-1, -1, 1, 1).contains(box);
}

} // namespace

bool isBuried(const QQuickItem* item) {
  return item->window() && (liesUnderPage(item) || (item->inherits("QQuickWebEngineView") && liesUnderWebView(item)));
}

bool takesOnlyTouchAt(QQuickItem* scene, QPointF scenePoint) { return pressesAt(scene, scenePoint) == Presses::OnlyTouch; }

bool hasPinchAreaAt(const QQuickItem* item, QPointF scenePoint) {
  if (!item->isVisible()) return false;
  if (item->inherits("QQuickPinchArea") && flagOf(item, "enabled") && item->contains(item->mapFromScene(scenePoint))) return true;
  const QList<QQuickItem*> children = item->childItems();
  return std::any_of(children.begin(), children.end(), [&](QQuickItem* child) { return hasPinchAreaAt(child, scenePoint); });
}

Element coverAt(QQuickItem* item, QPointF scenePoint) {
  QQuickItem* hit = firstAt(item->window()->contentItem(), scenePoint, item, Doubt::Passes);
  return hit == item ? Element() : itemElement(hit);
}

bool withdrawStrayPress(QQuickItem* item, QPointF scenePoint) {
  QQuickItem* hit = item->window() ? firstAt(item->window()->contentItem(), scenePoint, item, Doubt::Obstructs) : nullptr;
  const bool isStray = hit && hit != item && mayDeclinePress(hit) && flagOf(hit, "pressed");
  if (isStray) hit->ungrabMouse();
  return isStray;
}

Element modalPopupOver(QQuickItem* item) {
  for (const QQuickItem* layer : item->window() ? item->window()->contentItem()->childItems() : QList<QQuickItem*>())
    for (QQuickItem* body : layer->inherits("QQuickOverlay") ? stackOf(layer) : QList<QQuickItem*>()) {
      if (body == item || body->isAncestorOf(item)) return {};
      if (const QObject* popup = popupOf(body); popup && body->isVisible() && flagOf(popup, "modal")) return itemElement(body);
    }
  return {};
}

} // namespace palpa::quick

// What makes a plain item take input: a MouseArea, a touch area, or a pointer handler.
#include "quick.h"

namespace palpa::quick {
namespace {

/// PointerDevice.Mouse
constexpr int MOUSE = 1;

bool isTapArea(const QQuickItem* item) { return item->inherits("QQuickMouseArea") || item->inherits("QQuickMultiPointTouchArea"); }

bool isLive(const QQuickItem* area) {
  return area->isVisible() && flagOf(area, "enabled") &&
         (area->acceptedMouseButtons() != Qt::NoButton || !area->inherits("QQuickMouseArea"));
}

/// An area with nothing in it that fills its parent makes a control of that parent.
bool standsForParent(const QQuickItem* area) {
  const QQuickItem* parent = area->parentItem();
  return isTapArea(area) && parent && area->childItems().isEmpty() &&
         area->width() * area->height() >= 0.8 * parent->width() * parent->height();
}

QObjectList handlersOf(const QQuickItem* item, std::initializer_list<const char*> classes) {
  QObjectList handlers;
  // A handler makes its item accept every button.
  if (item->acceptedMouseButtons() == Qt::NoButton && !item->acceptTouchEvents()) return handlers;
  for (QObject* child : item->children())
    if (std::any_of(classes.begin(), classes.end(), [&](const char* name) { return child->inherits(name); })) handlers << child;
  return handlers;
}

bool takesMouse(const QObject* handler) {
  const QVariant devices = handler->property("acceptedDevices");
  // The flags have no conversion to a number in Qt 5.
  return !devices.isValid() || *static_cast<const int*>(devices.constData()) & MOUSE;
}

} // namespace

bool takesTaps(const QQuickItem* item) {
  if (isTapArea(item)) return isLive(item) && !standsForParent(item);
  const QList<QQuickItem*> children = item->childItems();
  return !handlersOf(item, {"QQuickTapHandler"}).isEmpty() ||
         std::any_of(children.begin(), children.end(), [&](QQuickItem* each) { return standsForParent(each) && isLive(each); });
}

bool takesGestures(const QQuickItem* item) {
  return item->inherits("QQuickPinchArea") || !handlersOf(item, {"QQuickMultiPointHandler", "QQuickPointHandler"}).isEmpty();
}

bool hasOnlyDisabledHandlers(const QQuickItem* item) {
  const QObjectList handlers = handlersOf(item, {"QQuickPointerDeviceHandler"});
  const QList<QQuickItem*> children = item->childItems();
  return !handlers.isEmpty() && std::none_of(handlers.begin(), handlers.end(), [](QObject* each) { return flagOf(each, "enabled"); }) &&
         !isTapArea(item) && !item->inherits("QQuickControl") && std::none_of(children.begin(), children.end(), isTapArea);
}

Presses pressesTakenBy(const QQuickItem* item) {
  if (!item->isEnabled()) return Presses::None;
  if (isTapArea(item) && isLive(item))
    return item->inherits("QQuickMouseArea") || flagOf(item, "mouseEnabled") ? Presses::Any : Presses::OnlyTouch;
  if (item->inherits("QQuickAbstractButton") || item->inherits("QQuickTextInput") || item->inherits("QQuickTextEdit")) return Presses::Any;
  Presses taken = Presses::None;
  for (const QObject* handler : handlersOf(item, {"QQuickTapHandler", "QQuickDragHandler", "QQuickPointHandler"}))
    if (flagOf(handler, "enabled") && taken != Presses::Any) taken = takesMouse(handler) ? Presses::Any : Presses::OnlyTouch;
  return taken == Presses::None && item->inherits("QQuickControl") ? Presses::Any : taken;
}

} // namespace palpa::quick

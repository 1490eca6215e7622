#include "quick.h"
#include <QAbstractItemModel>
#include <QJSValue>

namespace palpa::quick {
namespace {

/// PointerDevice.Mouse
constexpr int MOUSE = 1;

QString textInModel(QVariant model, int index) {
  if (model.userType() == qMetaTypeId<QJSValue>()) model = model.value<QJSValue>().toVariant();
  if (const auto* items = qobject_cast<QAbstractItemModel*>(model.value<QObject*>())) {
    const QList<int> roles = items->roleNames().keys();
    return roles.isEmpty() ? QString() : items->index(index, 0).data(*std::min_element(roles.begin(), roles.end())).toString();
  }
  return model.canConvert<QVariantList>() && !model.toList().isEmpty() ? model.toList().value(index).toString() : QString::number(index);
}

} // namespace

QObject* rangeEndOf(const QQuickItem* handle) {
  const QQuickItem* slider = handle->parentItem();
  if (!slider || !slider->inherits("QQuickRangeSlider")) return nullptr;
  for (const char* name : {"first", "second"})
    if (QObject* end = slider->property(name).value<QObject*>(); end && end->property("handle").value<QObject*>() == handle) return end;
  return nullptr;
}

QString choiceAt(QObject* box, int index) {
  if (box->inherits("QQuickTumbler")) return index < 0 ? QString() : textInModel(box->property("model"), index);
  QString text;
  QMetaObject::invokeMethod(box, "textAt", Q_RETURN_ARG(QString, text), Q_ARG(int, index));
  return text;
}

bool takesOnlyTouch(const QQuickItem* item) {
  if (item->inherits("QQuickMultiPointTouchArea")) return !flagOf(item, "mouseEnabled");
  bool hasHandler = false;
  for (const QObject* child : item->children()) {
    if (!child->inherits("QQuickTapHandler") && !child->inherits("QQuickDragHandler")) continue;
    const QVariant devices = child->property("acceptedDevices");
    // The flags have no conversion to a number in Qt 5.
    if (!devices.isValid() || *static_cast<const int*>(devices.constData()) & MOUSE) return false;
    hasHandler = true;
  }
  return hasHandler && !item->inherits("QQuickControl") && !item->inherits("QQuickMouseArea");
}

} // namespace palpa::quick

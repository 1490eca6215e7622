// The controls that turn pages or slide something into view.
#include "quick.h"
#include <QQuickWindow>

namespace palpa::quick {
namespace {

QQuickItem* indicatorOf(const QQuickItem* dot) {
  QQuickItem* control = dot->parentItem() ? dot->parentItem()->parentItem() : nullptr;
  return control && control->inherits("QQuickPageIndicator") && !dot->inherits("QQuickRepeater") ? control : nullptr;
}

/// A Drawer that is shut has no item in the scene. This is the edge from which it is pulled.
class DrawerEdgeKind : public Kind {
public:
  using Kind::Kind;
  static QQuickItem* holderOf(const Element& e) { return itemIn(e.object, "parent"); }
  static Element sceneOf(const Element& e) {
    return itemElement(holderOf(e) && holderOf(e)->window() ? holderOf(e)->window()->contentItem() : nullptr);
  }

  bool restore(Element& e, const QByteArray&) const override { return e.object->inherits("QQuickDrawer"); }
  QString id(const Element& e) const override { return qmlIdOf(e.object); }
  QString type(const Element& e) const override { return typeName(e.object).remove(QLatin1String("QQuick")); }
  QString origin(const Element& e) const override { return qmlOriginOf(e.object); }
  Element parent(const Element& e) const override { return sceneOf(e); }
  Element cover(const Element&, QPoint) const override { return {}; }
  void expand(const Element& e, bool open) const override { QMetaObject::invokeMethod(e.object, open ? "open" : "close"); }

  bool shown(const Element& e) const override {
    const Element scene = sceneOf(e);
    return scene && scene.kind->shown(scene) && holderOf(e)->isVisible() && !flagOf(e.object, "visible") &&
           flagOf(e.object, "interactive") && e.object->property("dragMargin").toDouble() > 0;
  }

  void describe(const Element& e, Node& node) const override {
    const int edge = e.object->property("edge").toInt();
    node.role = "complementary";
    node.name = edge == Qt::LeftEdge    ? "Left drawer"
                : edge == Qt::RightEdge ? "Right drawer"
                : edge == Qt::TopEdge   ? "Top drawer"
                                        : "Bottom drawer";
    describeDrawer(e.object, node);
  }

  Geometry place(const Element& e) const override {
    const Element scene = sceneOf(e);
    if (!scene) return {};
    QRectF strip(QPointF(), itemOf(scene)->window()->size());
    const double margin = e.object->property("dragMargin").toDouble();
    const int edge = e.object->property("edge").toInt();
    if (edge == Qt::LeftEdge) strip.setRight(margin);
    if (edge == Qt::RightEdge) strip.setLeft(strip.right() - margin);
    if (edge == Qt::TopEdge) strip.setBottom(margin);
    if (edge == Qt::BottomEdge) strip.setTop(strip.bottom() - margin);
    return placeOn(itemOf(scene), itemOf(scene)->mapRectFromScene(strip));
  }
};

const DrawerEdgeKind drawerEdgeKind('D');

void addDrawersIn(const QObject* object, Elements& into) {
  for (QObject* child : object->children())
    if (child->inherits("QQuickDrawer")) {
      if (!flagOf(child, "visible")) into.push_back({&drawerEdgeKind, child});
    } else
      addDrawersIn(child, into);
}

} // namespace

void addShutDrawers(const QQuickItem* scene, Elements& into) {
  const QList<QQuickItem*> layers = scene->childItems();
  // The overlay is visible in a window that has a drawer, which spares the others this search.
  if (std::any_of(layers.begin(), layers.end(), [](QQuickItem* each) { return each->isVisible() && each->inherits("QQuickOverlay"); }))
    addDrawersIn(scene->window(), into);
}

void describeDrawer(const QObject* drawer, Node& node) {
  node.set(flagOf(drawer, "visible") ? Expanded : Collapsed);
  node.set(Disabled, !flagOf(drawer, "enabled"));
  if (flagOf(drawer, "interactive")) node.native = {"expand"};
}

bool isPageDot(const QQuickItem* item) { return indicatorOf(item) && flagOf(indicatorOf(item), "interactive"); }

bool describePaging(const QQuickItem* item, Node& node) {
  if (isPageDot(item)) {
    const QList<QQuickItem*> row = item->parentItem()->childItems();
    const auto index = std::count_if(row.begin(), std::find(row.begin(), row.end(), item), isPageDot);
    node.name = QString::number(index + 1);
    node.set(Selected, indicatorOf(item)->property("currentIndex").toInt() == index);
    return true;
  }
  if (item->inherits("QQuickStackView"))
    node.value = "depth " + stringOf(item, "depth");
  else if (item->inherits("QQuickSwipeView") || item->inherits("QQuickPageIndicator"))
    node.value = QStringLiteral("%1 of %2").arg(item->property("currentIndex").toInt() + 1).arg(item->property("count").toInt());
  else
    return false;
  if (const QQuickItem* page = itemIn(item, "currentItem")) node.name = stringOf(page, "title");
  return true;
}

bool isUnswiped(const QQuickItem* item) {
  const QQuickItem* delegate = item->parentItem();
  const QObject* swipe =
      item->z() < 0 && delegate && delegate->inherits("QQuickSwipeDelegate") ? delegate->property("swipe").value<QObject*>() : nullptr;
  if (!swipe) return false;
  const double position = swipe->property("position").toDouble();
  return (itemIn(swipe, "leftItem") == item && position <= 0) || (itemIn(swipe, "rightItem") == item && position >= 0) ||
         (itemIn(swipe, "behindItem") == item && position == 0);
}

} // namespace palpa::quick

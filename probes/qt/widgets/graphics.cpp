#include "widgets.h"
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// An item of a scene as one view shows it. Most are no objects, so the key holds the address, which is checked before use.
class SceneItemKind : public PartKind {
public:
  using PartKind::PartKind;
  static QGraphicsView* graphicsView(const Element& e) { return static_cast<QGraphicsView*>(e.object); }
  static QGraphicsItem* itemOf(const Element& e) { return reinterpret_cast<QGraphicsItem*>(e.item); }
  Element of(QObject* view, const QGraphicsItem* item) const { return {this, view, reinterpret_cast<qintptr>(item)}; }

  bool restore(Element& e, const QByteArray& token) const override {
    e.item = qintptr(token.toLongLong());
    return qobject_cast<QGraphicsView*>(e.object) && graphicsView(e)->items().contains(itemOf(e));
  }

  void describe(const Element& e, Node& node) const override {
    QGraphicsItem* item = itemOf(e);
    if (const auto* simple = qgraphicsitem_cast<QGraphicsSimpleTextItem*>(item)) node.name = simple->text();
    if (const auto* rich = qobject_cast<QGraphicsTextItem*>(item->toGraphicsObject())) node.name = rich->toPlainText();
    const bool reacts = item->flags() & (QGraphicsItem::ItemIsSelectable | QGraphicsItem::ItemIsMovable | QGraphicsItem::ItemIsFocusable);
    if (!node.name.isEmpty())
      node.role = "text";
    else
      node.name = plainText(item->toolTip());
    if (item->isWidget()) return;
    if (node.is("generic") && (reacts || !node.name.isEmpty())) node.role = "img";
    node.set(Clickable, reacts);
    // Qt's own shapes have small numbers.
    node.set(Pixels, node.is("img") && (item->type() == QGraphicsItem::Type || item->type() >= QGraphicsItem::UserType));
    node.set(Selected, item->isSelected());
    node.set(Focused, item->hasFocus());
    node.set(Disabled, !item->isEnabled());
  }

  QObject* subject(const Element& e) const override { return itemOf(e)->toGraphicsObject() ? itemOf(e)->toGraphicsObject() : e.object; }
  QString id(const Element& e) const override { return itemOf(e)->toGraphicsObject() ? subject(e)->objectName() : QString(); }
  QString type(const Element& e) const override {
    return itemOf(e)->toGraphicsObject() ? typeName(subject(e)) : QStringLiteral("QGraphicsItem");
  }
  bool shown(const Element& e) const override { return PartKind::shown(e) && itemOf(e)->isVisible(); }

  Geometry place(const Element& e) const override {
    const QGraphicsView* view = graphicsView(e);
    return placeIn(view->viewport(), itemOf(e)->deviceTransform(view->viewportTransform()).mapRect(itemOf(e)->boundingRect()).toRect());
  }

  Element parent(const Element& e) const override {
    return itemOf(e)->parentItem() ? of(e.object, itemOf(e)->parentItem()) : PartKind::parent(e);
  }

  void children(const Element& e, const Query&, Elements& into) const override {
    if (const auto* proxy = qgraphicsitem_cast<QGraphicsProxyWidget*>(itemOf(e)); proxy && proxy->widget())
      into.push_back(widgetElement(proxy->widget()));
    for (const QGraphicsItem* child : itemOf(e)->childItems()) into.push_back(of(e.object, child));
  }

  void reveal(const Element& e) const override {
    PartKind::reveal(e);
    graphicsView(e)->ensureVisible(itemOf(e), 4, 4);
  }

  Element cover(const Element& e, QPoint point) const override {
    const QGraphicsView* view = graphicsView(e);
    const QGraphicsItem* hit = view->itemAt(view->viewport()->mapFromGlobal(point));
    const bool isOwn = !hit || hit == itemOf(e) || itemOf(e)->isAncestorOf(hit);
    return isOwn ? PartKind::cover(e, point) : of(e.object, hit);
  }
};

const SceneItemKind sceneItemKind('g');

} // namespace

void addSceneItems(QGraphicsView* view, Elements& into) {
  for (const QGraphicsItem* item : view->scene() ? view->scene()->items(Qt::AscendingOrder) : QList<QGraphicsItem*>())
    if (!item->parentItem()) into.push_back(sceneItemKind.of(view, item));
}

Element proxyOf(const QWidget* embedded) {
  const QGraphicsProxyWidget* proxy = embedded->graphicsProxyWidget();
  return proxy && proxy->scene() && !proxy->scene()->views().isEmpty() ? sceneItemKind.of(proxy->scene()->views().first(), proxy)
                                                                       : Element();
}

} // namespace palpa::widgets

#include "../core/keys.h"
#include "quick.h"
#include <QJSValue>
#include <QQmlContext>
#include <QQmlEngine>

namespace palpa::quick {
namespace {

constexpr int MAX_COLUMNS = 200;

/// Which cell a delegate shows: x is the column. It has these as its own properties, or from its context.
QPoint positionOf(const QQuickItem* delegate) {
  const auto part = [&](const char* name) {
    QVariant value = delegate->property(name);
    if (const QQmlContext* context = qmlContext(delegate); context && !value.isValid()) value = context->contextProperty(name);
    return value.isValid() ? value.toInt() : -1;
  };
  return {part("column"), part("row")};
}

QList<QQuickItem*> delegatesOf(const QQuickItem* table) { return itemIn(table, "contentItem")->childItems(); }

QQuickItem* delegateFor(QQuickItem* table, int row, int column) {
  QQuickItem* found = nullptr;
  if (table->metaObject()->indexOfMethod("itemAtCell(QPoint)") >= 0)
    QMetaObject::invokeMethod(table, "itemAtCell", Q_RETURN_ARG(QQuickItem*, found), Q_ARG(QPoint, QPoint(column, row)));
  else
    for (QQuickItem* delegate : delegatesOf(table))
      if (delegate->isVisible() && positionOf(delegate) == QPoint(column, row)) found = delegate;
  return found;
}

QQuickItem* delegateWithControl(QQuickItem* table, const QModelIndex& cell) {
  QQuickItem* delegate = delegateFor(table, cell.row(), cell.column());
  return delegate && isOrHoldsControl(delegate) ? delegate : nullptr;
}

int columnsOf(const QAbstractItemModel* model) { return qMin(model->columnCount(), MAX_COLUMNS); }

QString cellText(QQuickItem* table, const QModelIndex& cell) {
  if (const QVariant shown = cell.data(); shown.isValid()) return shown.toString();
  const QQuickItem* delegate = delegateFor(table, cell.row(), cell.column());
  return delegate ? textsIn(delegate).join(u' ') : QString();
}

QStringList rowTexts(QQuickItem* table, const QModelIndex& row) {
  QStringList texts;
  for (int column = 0; column < columnsOf(row.model()); column++) texts << cellText(table, row.siblingAtColumn(column));
  return texts;
}

/// In the table's own coordinates. A cell that has no delegate now is where its like would be.
QRectF boxOf(QQuickItem* table, const QModelIndex& cell) {
  if (const QQuickItem* delegate = delegateFor(table, cell.row(), cell.column()))
    return delegate->mapRectToItem(table, delegate->boundingRect());
  const double width = table->property("contentWidth").toDouble() / qMax(1, cell.model()->columnCount());
  const double height = table->property("contentHeight").toDouble() / qMax(1, cell.model()->rowCount());
  return {cell.column() * width - table->property("contentX").toDouble(), cell.row() * height - table->property("contentY").toDouble(),
          width, height};
}

/// A row, or with `item` set a cell, of a TableView. They come from the model, as the view makes only what is in sight.
class TablePartKind : public ItemPartKind {
public:
  using ItemPartKind::ItemPartKind;
  QByteArray token(const Element& e) const override { return QByteArray::number(int(e.item)) + ':' + rowToken(e.index); }

  bool restore(Element& e, const QByteArray& token) const override {
    const QAbstractItemModel* model = qobject_cast<QQuickItem*>(e.object) ? tableModelOf(itemOf(e)) : nullptr;
    e.item = token.left(token.indexOf(':')).toInt();
    e.index = rowWithToken(model, token.mid(token.indexOf(':') + 1));
    return e.index.isValid() && e.item >= 0 && e.item <= columnsOf(model);
  }

  void describe(const Element& e, Node& node) const override {
    node.role = e.item ? "cell" : "row";
    if (!e.item) node.cells = rowTexts(itemOf(e), e.index), node.index = e.index.row();
    node.name = e.item ? cellText(itemOf(e), cellOf(e)) : node.cells->join(u' ').trimmed();
    const QQuickItem* delegate = delegateFor(itemOf(e), e.index.row(), cellOf(e).column());
    node.set(Selected, delegate && (flagOf(delegate, "selected") || flagOf(delegate, "highlighted")));
    node.set(Disabled, !itemOf(e)->isEnabled());
  }

  Geometry place(const Element& e) const override {
    QRectF box = boxOf(itemOf(e), cellOf(e));
    if (!e.item) box |= boxOf(itemOf(e), e.index.siblingAtColumn(columnsOf(e.index.model()) - 1));
    Geometry place = placeOn(itemOf(e), box);
    place.visible &= placeOn(itemOf(e), itemOf(e)->boundingRect()).visible;
    return place;
  }

  QRect hotspot(const Element& e) const override { return placeOn(itemOf(e), boxOf(itemOf(e), cellOf(e))).bounds; }
  Element parent(const Element& e) const override { return e.item ? Element{this, e.object, 0, e.index} : ItemPartKind::parent(e); }

  QVariant property(const Element& e, const QByteArray& name) const override {
    if (name == "column") return e.index.model()->headerData(cellOf(e).column(), Qt::Horizontal);
    return name == "index" ? e.index.row() : cellOf(e).data(e.index.model()->roleNames().key(name, -1));
  }

  void children(const Element& e, const Query& query, Elements& into) const override {
    if (e.item) {
      if (QQuickItem* delegate = delegateWithControl(itemOf(e), cellOf(e))) into.push_back(itemElement(delegate));
      return;
    }
    // In a tree, a row comes with all of its cells or with none.
    const int columns = columnsOf(e.index.model());
    bool withCells = query.maxRows == 0;
    for (int column = 0; !withCells && column < columns; column++)
      withCells = delegateWithControl(itemOf(e), e.index.siblingAtColumn(column)) != nullptr;
    for (int column = 0; withCells && column < columns; column++) into.push_back({this, e.object, column + 1, e.index});
  }

  void reveal(const Element& e) const override {
    const QPointer<QQuickItem> table = itemOf(e);
    const QPersistentModelIndex cell = cellOf(e);
    flickTo(table, table->boundingRect());
    // The first jump is by an estimate, which the delegates that it brings correct.
    for (int jump = 0; jump < 4 && table && cell.isValid(); jump++) {
      QQuickItem* content = itemIn(table, "contentItem");
      const QRectF box = boxOf(table, cell);
      if (table->boundingRect().contains(box) && delegateFor(table, cell.row(), cell.column())) return;
      flickTo(content, content->mapRectFromItem(table, box));
      if (table) QMetaObject::invokeMethod(table, "forceLayout");
    }
  }

private:
  static QModelIndex cellOf(const Element& e) { return e.item ? e.index.siblingAtColumn(int(e.item) - 1) : e.index; }
};

const TablePartKind tablePartKind('R');

} // namespace

QAbstractItemModel* modelOf(const QQuickItem* view) {
  const QVariant model = view->property("model");
  return qobject_cast<QAbstractItemModel*>(model.userType() == qMetaTypeId<QJSValue>() ? model.value<QJSValue>().toQObject()
                                                                                       : model.value<QObject*>());
}

QAbstractItemModel* tableModelOf(const QQuickItem* item) {
  const bool isTable =
      item && item->inherits("QQuickTableView") && !item->inherits("QQuickTreeView") && !item->inherits("QQuickHeaderViewBase");
  return isTable ? modelOf(item) : nullptr;
}

bool isLazy(const QQuickItem* item) {
  const QAbstractItemModel* model = isList(item) ? modelOf(item) : tableModelOf(item);
  return model && model->canFetchMore({});
}

void describeTable(QQuickItem* table, Node& node) {
  const QAbstractItemModel* model = tableModelOf(table);
  node.role = "table";
  node.total = model->rowCount();
  node.lazy = isLazy(table);
  for (int column = 0; column < columnsOf(model); column++) node.headers << model->headerData(column, Qt::Horizontal).toString();
}

void addTableRows(QQuickItem* table, const Query& query, Elements& into) {
  const QAbstractItemModel* model = tableModelOf(table);
  const int count = model->rowCount();
  const double rowHeight = table->property("contentHeight").toDouble() / qMax(1, count);
  const int top = rowHeight > 0 ? qBound(0, int(table->property("contentY").toDouble() / rowHeight), count) : 0;
  const int inSight = rowHeight > 0 ? int(table->height() / rowHeight) + 2 : 0;
  const bool wantsText = query.wantsItem("row") || query.wantsItem("cell");
  const int most = query.maxRows ? query.maxRows : query.limit;
  for (int row = query.maxRows || !wantsText ? top : 0, found = 0; row < count && found < most && (wantsText || row < top + inSight);
       row++) {
    const QModelIndex index = model->index(row, 0);
    const bool matches = wantsText && (query.words.isEmpty() || query.accepts(rowTexts(table, index).join(u' ')));
    // A row in sight may hold a control that matches.
    if (matches || (row >= top && row < top + inSight)) into.push_back({&tablePartKind, table, 0, index});
    found += matches;
  }
}

void visitTableRows(QQuickItem* table, int offset, int limit, const std::function<void(const Element&)>& visit) {
  QAbstractItemModel* model = tableModelOf(table);
  fetchRowsBeyond(model, {}, offset + limit);
  for (int row = offset; row < qMin(offset + limit, model->rowCount()); row++) visit({&tablePartKind, table, 0, model->index(row, 0)});
}

bool isSpare(const QQuickItem* item) {
  QQuickItem* table = item->parentItem() ? item->parentItem()->parentItem() : nullptr;
  const QPoint at = table && table->inherits("QQuickTableView") ? positionOf(item) : QPoint(-1, -1);
  return at.y() >= 0 && delegateFor(table, at.y(), at.x()) != item;
}

Element cellShownBy(QQuickItem* item) {
  QQuickItem* table = item->parentItem() ? item->parentItem()->parentItem() : nullptr;
  const QAbstractItemModel* model = tableModelOf(table);
  const QPoint at = model ? positionOf(item) : QPoint();
  return model && model->hasIndex(at.y(), at.x()) ? Element{&tablePartKind, table, at.x() + 1, model->index(at.y(), 0)} : Element();
}

} // namespace palpa::quick

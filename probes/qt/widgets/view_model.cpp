#include "view_model.h"
#include "../core/keys.h"
#include "painted_text.h"
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// Opens `state`, which is protected.
struct ViewState : QAbstractItemView {
  static bool isEditing(const QAbstractItemView* view) { return (view->*&ViewState::state)() == EditingState; }
};

/// The labels and the values in a widget that stands in a cell. What an editor holds before its commit must not pass for the cell's text.
QString textIn(QWidget* widget, bool withValues) {
  if (const auto* label = qobject_cast<QLabel*>(widget)) return labelText(label);
  if (qobject_cast<QAbstractItemView*>(widget)) return {};
  if (isField(widget)) return withValues ? describe(widgetElement(widget)).value.value_or(QString()) : QString();
  QStringList texts;
  for (QObject* child : widget->children())
    if (auto* each = qobject_cast<QWidget*>(child); each && !each->isWindow() && !each->isHidden()) texts << textIn(each, withValues);
  return texts.join(u' ').simplified();
}

/// Its values would give the row another name at each edit.
bool isForm(QWidget* widget) {
  constexpr int LEAST_FIELDS = 3;
  const QList<QWidget*> parts = widget->findChildren<QWidget*>();
  return std::count_if(parts.begin(), parts.end(), [](QWidget* part) { return isField(part) && !isField(part->parentWidget()); }) >=
         LEAST_FIELDS;
}

/// Whether a row has children that are shown, or that a person could show. Worked out once for each request.
bool hasBranches(const QTreeView* tree) {
  constexpr int ROWS_LOOKED_AT = 2000;
  static std::pair<const QTreeView*, quint64> knownFor;
  static bool found = false;
  if (knownFor == std::pair(tree, epoch())) return found;
  knownFor = {tree, epoch()};
  found = false;
  const QAbstractItemModel* model = tree->model();
  for (int row = 0, count = model ? qMin(model->rowCount(tree->rootIndex()), ROWS_LOOKED_AT) : 0; !found && row < count; row++) {
    const QModelIndex index = model->index(row, 0, tree->rootIndex());
    found = model->hasChildren(index) && (tree->itemsExpandable() || tree->isExpanded(index));
  }
  return found;
}

} // namespace

ViewModel::ViewModel(QAbstractItemView* view) : view(view), model(view->model()) {
  const auto* table = qobject_cast<QTableView*>(view);
  const auto* tree = qobject_cast<QTreeView*>(view);
  const QHeaderView* header = table ? table->horizontalHeader() : tree ? tree->header() : nullptr;
  for (int place = 0; header && place < header->count(); place++)
    if (const int column = header->logicalIndex(place); !header->isSectionHidden(column)) columns.push_back(column);
  if (const auto* list = qobject_cast<QListView*>(view); !header) columns = {list ? list->modelColumn() : 0};
  // Many a table is a QTreeView with no branches.
  shape = table || (tree && !tree->rootIsDecorated() && columns.size() > 1 && !hasBranches(tree)) ? Table : tree ? Tree : List;
}

QModelIndex ViewModel::leadOf(const QModelIndex& row) const { return columns.empty() ? row : row.siblingAtColumn(columns.front()); }

QModelIndex ViewModel::cellInSight(const QModelIndex& row) const {
  for (const int column : columns)
    if (const QRect box = view->visualRect(row.siblingAtColumn(column)); box.center().x() >= 0 && box.width() > 0)
      return row.siblingAtColumn(column);
  return leadOf(row);
}

QString ViewModel::textOf(const QModelIndex& cell) const {
  const QVariant shown = cell.data();
  if (QWidget* widget = view->indexWidget(cell); widget && shown.toString().isEmpty())
    return textIn(widget, !ViewState::isEditing(view) && !isForm(widget));
  if (const QString spoken = shown.isValid() ? QString() : cell.data(Qt::AccessibleTextRole).toString(); !spoken.isEmpty()) return spoken;
  if (shown.toString().isEmpty() && paintsOwnText(view, columns)) return paintedText(view, cell);
  if (!shown.isValid()) return {};
  if (shown.userType() == QMetaType::QString || shown.userType() == QMetaType::Int) return shown.toString();
  // A date or a fraction reads as the delegate writes it.
  const auto* delegate = qobject_cast<QStyledItemDelegate*>(view->itemDelegate());
  return delegate ? delegate->displayText(shown, view->locale()) : shown.toString();
}

QStringList ViewModel::cellsOf(const QModelIndex& row) const {
  QStringList cells;
  for (const int column : columns) cells << textOf(row.siblingAtColumn(column));
  return cells;
}

QString ViewModel::headerOf(int column) const { return model->headerData(column, Qt::Horizontal).toString(); }

bool ViewModel::hidesRow(int row, const QModelIndex& parent) const {
  if (const auto* table = qobject_cast<QTableView*>(view)) return table->isRowHidden(row);
  if (const auto* tree = qobject_cast<QTreeView*>(view)) return tree->isRowHidden(row, parent);
  const auto* list = qobject_cast<QListView*>(view);
  return list && list->isRowHidden(row);
}

bool ViewModel::isOpen(const QModelIndex& row) const {
  const auto* tree = qobject_cast<QTreeView*>(view);
  return tree && tree->isExpanded(row.siblingAtColumn(0));
}

bool ViewModel::shows(const QModelIndex& row) const {
  const QModelIndex parent = row.parent();
  if (hidesRow(row.row(), parent)) return false;
  // Some models give a parent with the wrong row number, which a view puts up with. It is slower to ask.
  return isRoot(parent) || (isOpen(parent) && shows(parent)) ||
         (qobject_cast<QTreeView*>(view) && view->visualRect(leadOf(row)).height() > 0);
}

bool ViewModel::isRoot(const QModelIndex& parent) const {
  const QModelIndex root = view->rootIndex();
  return parent == root || (root.isValid() && parent.isValid() && model->index(0, 0, parent) == model->index(0, 0, root));
}

int ViewModel::firstRowInSight(const QModelIndex& parent) const {
  for (const int inset : {1, 12, 40})
    for (QModelIndex index = view->indexAt({qMin(inset * 4, view->viewport()->width() / 2), inset}); index.isValid();
         index = index.parent())
      if (index.parent() == parent) return index.row();
  return 0;
}

} // namespace palpa::widgets

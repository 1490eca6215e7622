#include "../core/events.h"
#include "../core/keys.h"
#include "shown_rows.h"
#include <QtWidgets>

namespace palpa::widgets {
namespace {

constexpr int FETCH_MS = 2000;

QAbstractItemView* viewOf(const Element& e) { return static_cast<QAbstractItemView*>(e.object); }
Element rowElement(QAbstractItemView* view, const QModelIndex& index);
Element cellElement(QAbstractItemView* view, const QModelIndex& index);

void addIndexWidget(QAbstractItemView* view, const QModelIndex& index, Elements& into) {
  if (QWidget* widget = view->indexWidget(index)) into.push_back(widgetElement(widget));
}

/// What a row and a cell share. A row that has no cells stands for its one index.
class IndexKind : public PartKind {
public:
  using PartKind::PartKind;
  bool shown(const Element& e) const override { return PartKind::shown(e) && ViewModel(viewOf(e)).shows(e.index); }
  Element cover(const Element& e, QPoint point) const override { return coverOf(viewOf(e)->viewport(), point); }

  void reveal(const Element& e) const override {
    const QPersistentModelIndex index = aimOf(e);
    PartKind::reveal(e);
    if (const Geometry now = placeIn(viewOf(e)->viewport(), viewOf(e)->visualRect(index));
        now.visible != now.bounds || now.bounds.isEmpty())
      viewOf(e)->scrollTo(index);
  }

  QVariant property(const Element& e, const QByteArray& name) const override {
    if (name == "column") return ViewModel(viewOf(e)).headerOf(e.index.column());
    if (name == "index") return e.index.row();
    return name == "toolTip" ? e.index.data(Qt::ToolTipRole) : e.index.data(e.index.model()->roleNames().key(name, -1));
  }

  void focus(const Element& e) const override {
    const QPersistentModelIndex index = aimOf(e);
    const QPointer<QAbstractItemView> view = viewOf(e);
    view->setFocus(Qt::OtherFocusReason);
    if (view && view->currentIndex() != index) view->setCurrentIndex(index);
  }

  QObject* beginEdit(const Element& e, const QString& text) const override {
    const QPointer<QAbstractItemView> view = viewOf(e);
    const QPersistentModelIndex index = aimOf(e);
    if (!view->indexWidget(index)) view->edit(index);
    QWidget* editor = view ? view->indexWidget(index) : nullptr;
    if (!editor) throw Failure{"not_editable", "The view opened no editor for it. Double-click it to see what the app does."};
    while (editor->focusProxy() && !qobject_cast<QComboBox*>(editor) && !qobject_cast<QAbstractSpinBox*>(editor))
      editor = editor->focusProxy();
    auto* box = qobject_cast<QComboBox*>(editor);
    if (!box || box->isEditable()) return beginEditing(editor, text);
    if (const int option = box->findText(text, Qt::MatchFixedString); option >= 0) box->setCurrentIndex(option);
    return nullptr;
  }

  void endEdit(const Element& e, QObject*) const override {
    if (QWidget* editor = viewOf(e)->indexWidget(aimOf(e))) tapKey(editor, Qt::Key_Return, {}, "\r");
  }

  void toggle(const Element& e) const override {
    const QPointer<QAbstractItemView> view = viewOf(e);
    focus(e);
    if (view) tapKey(view, Qt::Key_Select);
  }

protected:
  /// The index that input goes to.
  virtual QModelIndex aimOf(const Element& e) const { return e.index; }

  static void describeIndex(const QAbstractItemView* view, const QModelIndex& index, bool ownsText, Node& node) {
    const Qt::ItemFlags flags = index.flags();
    node.set(Disabled, !view->isEnabled() || !(flags & Qt::ItemIsEnabled));
    node.set(Selected, view->selectionModel() && view->selectionModel()->isSelected(index));
    node.set(Editable, ownsText && flags & Qt::ItemIsEditable && view->editTriggers() != QAbstractItemView::NoEditTriggers);
    const QVariant check = index.data(Qt::CheckStateRole);
    if (!check.isValid()) return;
    node.setChecked(check.toInt());
    node.native.push_back("toggle");
  }
};

class RowKind : public IndexKind {
public:
  using IndexKind::IndexKind;
  QByteArray token(const Element& e) const override { return rowToken(e.index); }

  bool restore(Element& e, const QByteArray& token) const override {
    return qobject_cast<QAbstractItemView*>(e.object) && (e.index = rowWithToken(viewOf(e)->model(), token)).isValid();
  }

  void describe(const Element& e, Node& node) const override {
    const ViewModel seen(viewOf(e));
    node.role = seen.rowRole();
    node.cells = seen.cellsOf(e.index);
    node.name = node.cells->join(u' ').trimmed();
    node.index = ShownRows(seen, e.index.parent()).placeOf(e.index.row());
    describeIndex(seen.view, seen.leadOf(e.index), !seen.hasCells(), node);
    if (seen.shape == ViewModel::Table && !qobject_cast<QTreeView*>(seen.view))
      node.set(Selected,
               seen.view->selectionModel() && seen.view->selectionModel()->rowIntersectsSelection(e.index.row(), e.index.parent()));
    node.set(Focused, seen.view->hasFocus() && seen.view->currentIndex().siblingAtColumn(0) == e.index);
    if (!qobject_cast<QTreeView*>(seen.view) || !seen.model->hasChildren(e.index)) return;
    node.set(seen.isOpen(e.index) ? Expanded : Collapsed);
    node.native.push_back("expand");
    if (!seen.isOpen(e.index)) return;
    node.total = ShownRows(seen, e.index).count();
    node.lazy = seen.model->canFetchMore(e.index);
  }

  Geometry place(const Element& e) const override {
    const ViewModel seen(viewOf(e));
    const QRect last = seen.columns.empty() ? QRect() : seen.view->visualRect(e.index.siblingAtColumn(seen.columns.back()));
    return placeIn(seen.view->viewport(), seen.view->visualRect(seen.leadOf(e.index)) | last);
  }

  QRect hotspot(const Element& e) const override { return placeIn(viewOf(e)->viewport(), viewOf(e)->visualRect(aimOf(e))).bounds; }

  Element parent(const Element& e) const override {
    const QModelIndex above = e.index.parent();
    return above.isValid() && !ViewModel(viewOf(e)).isRoot(above) ? rowElement(viewOf(e), above) : PartKind::parent(e);
  }

  void children(const Element& e, const Query& query, Elements& into) const override {
    const ViewModel seen(viewOf(e));
    const auto holdsWidget = [&](int column) { return seen.view->indexWidget(e.index.siblingAtColumn(column)) != nullptr; };
    const auto isPlain = [&](int column) {
      return !holdsWidget(column) && !e.index.siblingAtColumn(column).data(Qt::CheckStateRole).isValid();
    };
    // In a tree, a table's row comes with all of its cells or with none.
    const bool allCells = query.maxRows == 0
                              ? query.wantsItem("cell")
                              : seen.shape == ViewModel::Table && !std::all_of(seen.columns.begin(), seen.columns.end(), isPlain);
    for (const int column : seen.columns)
      if (!seen.hasCells())
        addIndexWidget(seen.view, e.index.siblingAtColumn(column), into);
      else if (allCells || holdsWidget(column))
        into.push_back(cellElement(seen.view, e.index.siblingAtColumn(column)));
    if (qobject_cast<QTreeView*>(seen.view) && (query.hidden || seen.isOpen(e.index))) addRows(seen.view, e.index, query, into);
  }

  bool rows(const Element& e, int offset, int limit, const std::function<void(const Element&)>& visit) const override {
    return visitRows(viewOf(e), e.index, offset, limit, visit), true;
  }

  void expand(const Element& e, bool open) const override {
    if (auto* tree = qobject_cast<QTreeView*>(e.object)) tree->setExpanded(e.index, open);
  }

protected:
  QModelIndex aimOf(const Element& e) const override { return ViewModel(viewOf(e)).cellInSight(e.index); }
};

class CellKind : public IndexKind {
public:
  using IndexKind::IndexKind;
  QByteArray token(const Element& e) const override { return QByteArray::number(e.index.column()) + ':' + rowToken(e.index); }

  bool restore(Element& e, const QByteArray& token) const override {
    if (!qobject_cast<QAbstractItemView*>(e.object)) return false;
    const QModelIndex row = rowWithToken(viewOf(e)->model(), token.mid(token.indexOf(':') + 1));
    const int column = token.left(token.indexOf(':')).toInt();
    return row.isValid() && row.model()->hasIndex(row.row(), column, row.parent()) && (e.index = row.siblingAtColumn(column)).isValid();
  }

  void describe(const Element& e, Node& node) const override {
    node.role = "cell";
    node.name = ViewModel(viewOf(e)).textOf(e.index);
    describeIndex(viewOf(e), e.index, true, node);
    node.set(Focused, viewOf(e)->hasFocus() && viewOf(e)->currentIndex() == e.index);
  }

  Geometry place(const Element& e) const override { return placeIn(viewOf(e)->viewport(), viewOf(e)->visualRect(e.index)); }
  Element parent(const Element& e) const override { return rowElement(viewOf(e), e.index); }
  void children(const Element& e, const Query&, Elements& into) const override { addIndexWidget(viewOf(e), e.index, into); }
};

const RowKind rowKind('r');
const CellKind cellKind('c');

Element rowElement(QAbstractItemView* view, const QModelIndex& index) { return {&rowKind, view, 0, index.siblingAtColumn(0)}; }
Element cellElement(QAbstractItemView* view, const QModelIndex& index) { return {&cellKind, view, 0, index}; }

std::optional<QModelIndex> lazyParentFrom(const ViewModel& seen, const QModelIndex& parent) {
  if (seen.model->canFetchMore(parent)) return parent;
  const int count = qobject_cast<QTreeView*>(seen.view) ? seen.model->rowCount(parent) : 0;
  for (int row = 0; row < count; row++) {
    const QModelIndex index = seen.model->index(row, 0, parent);
    if (!seen.isOpen(index) || seen.hidesRow(row, parent)) continue;
    if (const std::optional<QModelIndex> found = lazyParentFrom(seen, index)) return found;
  }
  return {};
}

} // namespace

Element itemHolding(QWidget* widget) {
  QWidget* port = widget->parentWidget();
  auto* view = port ? qobject_cast<QAbstractItemView*>(port->parentWidget()) : nullptr;
  if (!view || view->viewport() != port || widget->isHidden()) return {};
  // A widget of a fixed size need not fill its cell, nor fit it.
  for (const QPoint point : {widget->geometry().center(), widget->pos()})
    if (const QModelIndex index = view->indexAt(point); index.isValid() && view->indexWidget(index) == widget)
      return ViewModel(view).hasCells() ? cellElement(view, index) : rowElement(view, index);
  return {};
}

QAbstractItemView* viewOfRows(const Element& e) {
  auto* view = e.item ? nullptr : qobject_cast<QAbstractItemView*>(e.object);
  return view && view->model() && !qobject_cast<QHeaderView*>(view) ? view : nullptr;
}

std::optional<QModelIndex> lazyParentIn(QAbstractItemView* view) { return lazyParentFrom(ViewModel(view), view->rootIndex()); }

bool wantsRows(QAbstractItemView* view, const Query& query) {
  const ViewModel seen(view);
  return seen.model && (query.wantsItem(seen.rowRole()) || (seen.hasCells() && query.wantsItem("cell")));
}

void describeView(QAbstractItemView* view, Node& node) {
  const ViewModel seen(view);
  node.role = seen.shape == ViewModel::Table ? "table" : seen.shape == ViewModel::Tree ? "tree" : "listbox";
  if (!seen.model) return;
  node.total = ShownRows(seen, view->rootIndex()).count();
  node.lazy = seen.model->canFetchMore(view->rootIndex());
  for (const int column : seen.hasCells() ? seen.columns : std::vector<int>()) node.headers << seen.headerOf(column);
}

void addRows(QAbstractItemView* view, const QModelIndex& parent, const Query& query, Elements& into) {
  const ViewModel seen(view);
  if (!wantsRows(view, query)) return;
  const bool branches = qobject_cast<QTreeView*>(view);
  // Only a search for a row by its text is worth what fetching does to the app.
  const bool fetches = !query.words.isEmpty() && !query.roles.isEmpty() && parent == view->rootIndex();
  const QDeadlineTimer deadline(FETCH_MS);
  const int most = query.maxRows ? query.maxRows : query.limit;
  int found = 0;
  int row = 0;
  if (query.maxRows) {
    // The last rows come with those before them, so that a short list is given whole.
    const ShownRows shown(seen, parent);
    if (const int first = qMin(shown.placeOf(seen.firstRowInSight(parent)), shown.count() - most); first > 0) row = shown.rowAt(first);
  }
  const auto before = into.size();
  do {
    for (const int count = seen.model->rowCount(parent); row < count && found < most; row++) {
      const QModelIndex index = seen.model->index(row, 0, parent);
      const bool matches = query.words.isEmpty() || query.accepts(seen.cellsOf(index).join(u' '));
      if (!matches && !(branches && (query.hidden ? seen.model->hasChildren(index) : seen.isOpen(index)))) continue;
      if (!query.hidden && seen.hidesRow(row, parent)) continue;
      into.push_back(rowElement(view, index));
      found += matches;
    }
  } while (into.size() == before && fetches && !deadline.hasExpired() && fetchRows(seen.model, parent) == Paging::Moved);
}

void visitRows(QAbstractItemView* view, const QModelIndex& parent, int offset, int limit,
               const std::function<void(const Element&)>& visit) {
  const ViewModel seen(view);
  if (!seen.model) return;
  const QPersistentModelIndex under(parent);

  // One past the page, so that the total tells whether there is another.
  const int hidden = seen.model->rowCount(under) - ShownRows(seen, under).count();
  fetchRowsBeyond(seen.model, under, offset + limit + hidden);
  for (int row = ShownRows(seen, under).rowAt(offset), left = limit; left > 0 && row < seen.model->rowCount(under); row++) {
    if (seen.hidesRow(row, under)) continue;
    visit(rowElement(view, seen.model->index(row, 0, under)));
    left--;
  }
}

} // namespace palpa::widgets

#pragma once
#include "widgets.h"

namespace palpa::widgets {

/// What a table, a tree and a list have in common, as a person sees them.
class ViewModel {
public:
  explicit ViewModel(QAbstractItemView* view);
  enum Shape { Table, Tree, List };

  QAbstractItemView* const view;
  QAbstractItemModel* const model;
  Shape shape = List;
  /// Those that are shown, from left to right.
  std::vector<int> columns;

  const char* rowRole() const { return shape == Table ? "row" : shape == Tree ? "treeitem" : "option"; }
  bool hasCells() const { return shape == Table || columns.size() > 1; }
  /// The first cell of a row, or the one of them that is on the screen.
  QModelIndex leadOf(const QModelIndex& row) const;
  QModelIndex cellInSight(const QModelIndex& row) const;
  QString textOf(const QModelIndex& cell) const;
  QStringList cellsOf(const QModelIndex& row) const;
  QString headerOf(int column) const;
  bool hidesRow(int row, const QModelIndex& parent) const;
  /// Not hidden, and under no collapsed branch.
  bool shows(const QModelIndex& row) const;
  bool isRoot(const QModelIndex& parent) const;
  bool isOpen(const QModelIndex& row) const;
  int firstRowInSight(const QModelIndex& parent) const;
};

} // namespace palpa::widgets

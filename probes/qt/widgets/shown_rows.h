#pragma once
#include "view_model.h"

namespace palpa::widgets {

/// The rows under one parent, without those that the view hides. A row's place counts only the ones that are shown.
class ShownRows {
public:
  ShownRows(const ViewModel& seen, const QModelIndex& parent);

  int count() const { return all - int(hidden->size()); }
  int placeOf(int row) const;
  int rowAt(int place) const;

private:
  int all;
  const std::vector<int>* hidden;
};

} // namespace palpa::widgets

#include "shown_rows.h"
#include "../core/keys.h"
#include <QtWidgets>
#include <map>

namespace palpa::widgets {
namespace {

/// In order. Qt has no list of them, so the rows are gone through, once for each request.
const std::vector<int>& hiddenRows(const ViewModel& seen, const QModelIndex& parent, int count) {
  static auto* known = new std::map<std::tuple<const void*, QModelIndex, int>, std::vector<int>>;
  static quint64 knownIn = 0;
  if (std::exchange(knownIn, epoch()) != epoch()) known->clear();
  const auto [entry, isNew] = known->try_emplace(std::make_tuple(static_cast<const void*>(seen.view), parent, count));
  const auto* table = qobject_cast<QTableView*>(seen.view);
  if (isNew && (!table || table->verticalHeader()->sectionsHidden()))
    for (int row = 0; row < count; row++)
      if (seen.hidesRow(row, parent)) entry->second.push_back(row);
  return entry->second;
}

} // namespace

ShownRows::ShownRows(const ViewModel& seen, const QModelIndex& parent)
    : all(seen.model->rowCount(parent)), hidden(&hiddenRows(seen, parent, all)) {}

int ShownRows::placeOf(int row) const { return row - int(std::lower_bound(hidden->begin(), hidden->end(), row) - hidden->begin()); }

int ShownRows::rowAt(int place) const {
  int row = place;
  for (auto skipped = hidden->begin(); skipped != hidden->end() && *skipped <= row; ++skipped) row++;
  return row;
}

} // namespace palpa::widgets

#pragma once
#include <QAbstractItemView>

namespace palpa::widgets {

/// Whether a view's delegates draw text that its model does not hold. Worked out from its first rows, once for each request.
bool paintsOwnText(const QAbstractItemView* view, const std::vector<int>& columns);
/// The text that a cell's delegate draws.
QString paintedText(const QAbstractItemView* view, const QModelIndex& cell);

} // namespace palpa::widgets

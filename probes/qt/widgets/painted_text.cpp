#include "painted_text.h"
#include "../core/keys.h"
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// So wide that a delegate elides nothing.
constexpr int SHEET_SIZE = 4000;
constexpr int ROWS_SAMPLED = 20;
constexpr int CELLS_SAMPLED = 100;

/// Keeps the text that is drawn, and drops the rest.
class TextEngine : public QPaintEngine {
public:
  TextEngine() : QPaintEngine(AllFeatures) {}
  QString text;

  void drawTextItem(const QPointF& origin, const QTextItem& item) override {
    const QPointF at = painter()->transform().map(origin);
    const bool isShadow = item.text() == last && (at - lastStart).manhattanLength() <= 4;
    const bool runsOn = (at - lastEnd).manhattanLength() <= 1;
    if (!isShadow) text += (runsOn ? QString() : QStringLiteral(" ")) + item.text();
    last = item.text();
    lastStart = at;
    lastEnd = at + QPointF(item.width(), 0);
  }

  bool begin(QPaintDevice*) override { return true; }
  bool end() override { return true; }
  Type type() const override { return User; }
  void updateState(const QPaintEngineState&) override {}
  void drawPath(const QPainterPath&) override {}
  void drawPolygon(const QPointF*, int, PolygonDrawMode) override {}
  void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}
  void drawTiledPixmap(const QRectF&, const QPixmap&, const QPointF&) override {}
  void drawImage(const QRectF&, const QImage&, const QRectF&, Qt::ImageConversionFlags) override {}

private:
  QString last;
  QPointF lastStart, lastEnd;
};

class TextSheet : public QPaintDevice {
public:
  mutable TextEngine engine;
  QPaintEngine* paintEngine() const override { return &engine; }

protected:
  int metric(PaintDeviceMetric which) const override {
    if (which == PdmWidth || which == PdmHeight || which == PdmWidthMM || which == PdmHeightMM) return SHEET_SIZE;
    if (which >= PdmDpiX && which <= PdmPhysicalDpiY) return QImage(1, 1, QImage::Format_Mono).logicalDpiX();
    return which == PdmDepth || which == PdmNumColors ? 32 : QPaintDevice::metric(which);
  }
};

/// Opens what is protected.
struct Painting : QAbstractItemView {
#if QT_VERSION >= QT_VERSION_CHECK(6, 0, 0)
  static QAbstractItemDelegate* delegateFor(const QAbstractItemView* view, const QModelIndex& cell) {
    return view->itemDelegateForIndex(cell);
  }
  static QStyleOptionViewItem optionOf(const QAbstractItemView* view) {
    QStyleOptionViewItem option;
    (view->*&Painting::initViewItemOption)(&option);
    return option;
  }
#else
  static QAbstractItemDelegate* delegateFor(const QAbstractItemView* view, const QModelIndex& cell) { return view->itemDelegate(cell); }
  static QStyleOptionViewItem optionOf(const QAbstractItemView* view) { return (view->*&Painting::viewOptions)(); }
#endif
};

} // namespace

QString paintedText(const QAbstractItemView* view, const QModelIndex& cell) {
  QAbstractItemDelegate* delegate = Painting::delegateFor(view, cell);
  QStyleOptionViewItem option = Painting::optionOf(view);
  option.rect = view->visualRect(cell);
  // What a view never paints, its delegate may not be ready for.
  if (!delegate || option.rect.isEmpty() || !view->isVisible()) return {};
  option.rect.setWidth(SHEET_SIZE);
  option.widget = view;
  TextSheet sheet;
  {
    QPainter painter(&sheet);
    painter.setFont(view->font());
    delegate->paint(&painter, option, cell);
  }
  return sheet.engine.text.simplified();
}

bool paintsOwnText(const QAbstractItemView* view, const std::vector<int>& columns) {
  static auto* known = new QHash<const QAbstractItemView*, bool>;
  static quint64 knownIn = 0;
  if (std::exchange(knownIn, epoch()) != epoch()) known->clear();
  if (known->contains(view)) return known->value(view);
  const QAbstractItemModel* model = view->model();
  bool paints = false;
  int tried = 0;
  for (int row = 0, count = qMin(model->rowCount(view->rootIndex()), ROWS_SAMPLED); row < count; row++)
    for (const int column : columns) {
      const QModelIndex cell = model->index(row, column, view->rootIndex());
      if (!paints && cell.data().toString().isEmpty() && tried++ < CELLS_SAMPLED) paints = !paintedText(view, cell).isEmpty();
    }
  return (*known)[view] = paints;
}

} // namespace palpa::widgets

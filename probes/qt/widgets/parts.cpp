#include "widgets.h"
#include <QListView>
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// The n-th part of an `Owner`. `item` counts from 1.
template <class Owner> class NumberedKind : public PartKind {
public:
  using PartKind::PartKind;
  static Owner* owner(const Element& e) { return static_cast<Owner*>(e.object); }
  static int number(const Element& e) { return int(e.item) - 1; }

  bool restore(Element& e, const QByteArray& token) const override {
    e.item = token.toInt();
    return qobject_cast<Owner*>(e.object) && e.item > 0 && e.item <= owner(e)->count();
  }
};

class TabKind : public NumberedKind<QTabBar> {
public:
  using NumberedKind::NumberedKind;

  void describe(const Element& e, Node& node) const override {
    node.role = "tab";
    node.name = withoutMnemonic(owner(e)->tabText(number(e)));
    if (node.name.isEmpty()) node.name = plainText(owner(e)->tabToolTip(number(e)));
    node.set(Selected, owner(e)->currentIndex() == number(e));
    node.set(Disabled, !owner(e)->isEnabled() || !owner(e)->isTabEnabled(number(e)));
  }

  bool shown(const Element& e) const override { return PartKind::shown(e) && owner(e)->isTabVisible(number(e)); }
  Geometry place(const Element& e) const override { return placeIn(owner(e), owner(e)->tabRect(number(e))); }

  Element cover(const Element& e, QPoint point) const override {
    QWidget* button = owner(e)->childAt(owner(e)->mapFromGlobal(point));
    return button ? widgetElement(button) : PartKind::cover(e, point);
  }

  void reveal(const Element& e) const override {
    PartKind::reveal(e);
    // The bar's first two children are its scroll buttons, and nothing else scrolls it.
    const auto arrows = owner(e)->findChildren<QToolButton*>(QString(), Qt::FindDirectChildrenOnly);
    for (int turn = 0; arrows.size() >= 2 && arrows[0]->isVisible() && turn < owner(e)->count(); turn++) {
      const QPoint centre = owner(e)->tabRect(number(e)).center();
      if (owner(e)->rect().contains(centre) && !owner(e)->childAt(centre)) return;
      arrows[centre.x() < 0 || centre.y() < 0 ? 0 : 1]->click();
    }
  }
};

class SectionKind : public NumberedKind<QHeaderView> {
public:
  using NumberedKind::NumberedKind;

  void describe(const Element& e, Node& node) const override {
    const QHeaderView* header = owner(e);
    node.role = header->orientation() == Qt::Horizontal ? "columnheader" : "rowheader";
    node.name = header->model()->headerData(number(e), header->orientation()).toString();
    node.set(Clickable, header->sectionsClickable());
    if (header->isSortIndicatorShown() && header->sortIndicatorSection() == number(e))
      node.value = header->sortIndicatorOrder() == Qt::AscendingOrder ? "ascending" : "descending";
  }

  bool shown(const Element& e) const override { return PartKind::shown(e) && !owner(e)->isSectionHidden(number(e)); }

  Geometry place(const Element& e) const override {
    const QHeaderView* header = owner(e);
    const int start = header->sectionViewportPosition(number(e));
    const int size = header->sectionSize(number(e));
    const QWidget* port = header->viewport();
    return placeIn(port,
                   header->orientation() == Qt::Horizontal ? QRect(start, 0, size, port->height()) : QRect(0, start, port->width(), size));
  }

  void reveal(const Element& e) const override {
    PartKind::reveal(e);
    auto* view = qobject_cast<QAbstractItemView*>(owner(e)->parentWidget());
    if (!view || !place(e).isOffscreen()) return;
    const QModelIndex corner = view->indexAt({});
    view->scrollTo(owner(e)->orientation() == Qt::Horizontal ? corner.siblingAtColumn(number(e)) : corner.siblingAtRow(number(e)));
  }
};

/// What a closed combo box offers. An open one's list is a view like any other.
class OptionKind : public NumberedKind<QComboBox> {
public:
  using NumberedKind::NumberedKind;

  void describe(const Element& e, Node& node) const override {
    const QComboBox* box = owner(e);
    node.role = "option";
    node.name = box->itemText(number(e));
    node.set(Selected, box->currentIndex() == number(e));
    // The getter would create the popup of a box that has none yet.
    const auto* list = box->findChild<QListView*>();
    node.withheld = list && list->isRowHidden(number(e));
    node.set(Disabled, !(box->model()->index(number(e), box->modelColumn(), box->rootModelIndex()).flags() & Qt::ItemIsEnabled));
  }

  bool shown(const Element&) const override { return false; }
  Geometry place(const Element&) const override { return {}; }
};

const TabKind tabKind('t');
const SectionKind sectionKind('h');
const OptionKind optionKind('p');

} // namespace

void addTabs(QTabBar* bar, Elements& into) {
  for (int tab = 0; tab < bar->count(); tab++) into.push_back({&tabKind, bar, tab + 1});
}

void addSections(QHeaderView* header, const Query& query, Elements& into) {
  // Row numbers would answer to every search for a number, so they are given only where asked for by role, and are no text.
  const bool ofRows = header->orientation() == Qt::Vertical;
  const bool wanted = ofRows ? query.forText || query.roles.contains("rowheader") : query.wantsItem("columnheader");
  for (int place = 0, found = 0; wanted && place < header->count() && found < qMax(query.limit, query.maxRows); place++) {
    const int section = header->logicalIndex(place);
    const QString text = header->model()->headerData(section, header->orientation()).toString();
    if (!query.accepts(text)) continue;
    if (!(ofRows && query.forText && text == QString::number(section + 1))) into.push_back({&sectionKind, header, section + 1});
    found++;
  }
}

void addOptions(QComboBox* box, const Query& query, Elements& into) {
  const int count = query.hidden && query.wantsItem("option") ? (query.maxRows ? qMin(query.maxRows, box->count()) : box->count()) : 0;
  for (int option = 0; option < count; option++) into.push_back({&optionKind, box, option + 1});
}

void chooseOption(QComboBox* box, const Element& option) {
  if (option.kind != &optionKind || option.object != box) throw Failure{"bad_input", "That is no option of this combo box."};
  const QPointer<QComboBox> alive(box);
  const int index = OptionKind::number(option);
  const QString text = box->itemText(index);
  box->hidePopup();
  box->setCurrentIndex(index);
  if (alive) Q_EMIT box->activated(index);
  if (alive) Q_EMIT box->textActivated(text);
#if QT_VERSION_MAJOR < 6
  if (alive) QMetaObject::invokeMethod(box, "activated", Q_ARG(QString, text));
#endif
}

} // namespace palpa::widgets

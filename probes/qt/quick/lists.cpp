#include "../core/events.h"
#include "quick.h"
#include <QQmlContext>
#include <QQmlEngine>
#include <set>

namespace palpa::quick {
namespace {

/// ListView.Contain
constexpr int CONTAIN = 4;
/// ListView.Beginning
constexpr int BEGINNING = 0;
/// ListView.SnapOneItem
constexpr int SNAP_ONE_ITEM = 2;

void showIndex(QQuickItem* list, int index) {
  QMetaObject::invokeMethod(list, "positionViewAtIndex", Q_ARG(int, index), Q_ARG(int, CONTAIN));
}

bool isHorizontal(const QQuickItem* list) { return list->property("orientation").toInt() == Qt::Horizontal; }

/// The indexes of the delegates that are at least partly within the list's own rectangle.
std::set<int> indexesInView(QQuickItem* list) {
  std::set<int> indexes;
  for (QQuickItem* child : itemIn(list, "contentItem")->childItems())
    // A delegate with no width of its own still shows what is in it.
    if (child->mapRectToItem(list, QRectF(QPointF(), child->size().expandedTo({1, 1}))).intersects(list->boundingRect()))
      indexes.insert(indexInList(list, child));
  indexes.erase(-1);
  return indexes;
}

/// What a view gives its delegate, as a property or in its context.
QVariant givenTo(const QQuickItem* item, const char* name) {
  const QQmlContext* context = qmlContext(item);
  return item->property(name).isValid() || !context ? item->property(name) : context->contextProperty(name);
}

/// A section's delegate is given its title as `section`, and no `index`.
bool isSectionHeader(const QQuickItem* item) {
  return givenTo(item, "section").userType() == QMetaType::QString && !givenTo(item, "index").isValid();
}

/// What a closed combo box offers, or a PathView beyond its path. `item` counts from 1.
class ChoiceKind : public ItemPartKind {
public:
  using ItemPartKind::ItemPartKind;
  bool shown(const Element&) const override { return false; }
  Geometry place(const Element&) const override { return {}; }

  bool restore(Element& e, const QByteArray& token) const override {
    e.item = token.toInt();
    return (e.object->inherits("QQuickComboBox") || e.object->inherits("QQuickTumbler") || e.object->inherits("QQuickPathView")) &&
           e.item > 0 && e.item <= e.object->property("count").toInt();
  }

  void describe(const Element& e, Node& node) const override {
    node.role = "option";
    node.name = choiceAt(itemOf(e), int(e.item) - 1);
    node.set(Selected, e.object->property("currentIndex").toInt() == e.item - 1);
  }
};

const ChoiceKind choiceKind('P');

} // namespace

QQuickItem* delegateAt(QQuickItem* list, int index) {
  QQuickItem* delegate = nullptr;
  QMetaObject::invokeMethod(list, "itemAtIndex", Q_RETURN_ARG(QQuickItem*, delegate), Q_ARG(int, index));
  return delegate;
}

bool isPager(const QQuickItem* item) {
  if (!item->inherits("QQuickListView") || !isHorizontal(item) || item->property("snapMode").toInt() != SNAP_ONE_ITEM) return false;
  const QQuickItem* page = itemIn(item, "currentItem");
  return page && item->width() > 0 && page->width() >= item->width();
}

bool isList(const QQuickItem* item) {
  if (!item || !item->inherits("QQuickItemView") || isPager(item)) return false;
  const QQuickItem* parent = item->parentItem();
  return !parent || !(parent->inherits("QQuickContainer") || (popupOf(parent) && popupOf(parent)->inherits("QQuickMenu")));
}

/// A view's first item is current from the start, which means nothing unless the app draws or uses that.
static bool hasCurrent(const QQuickItem* list) {
  if (list->property("currentIndex").toInt() > 0 || list->property("highlight").value<QObject*>()) return true;
  if (isListenedTo(list, "currentIndexChanged()") || isListenedTo(list, "currentItemChanged()")) return true;
  for (const QQuickItem* delegate : itemIn(list, "contentItem")->childItems())
    for (const QObject* child : delegate->children())
      if (child->inherits("QQuickItemViewAttached") && isListenedTo(child, "currentItemChanged()")) return true;
  return false;
}

int selectedIndexOf(QQuickItem* list) {
  if (!hasCurrent(list)) return -1;
  const int current = list->property("currentIndex").toInt();
  // A list gives the focus to its current item. An app that leaves that at the first may mark its own choice by the focus.
  if (current == 0 && !list->property("highlight").value<QObject*>())
    for (const QQuickItem* delegate : itemIn(list, "contentItem")->childItems())
      if (delegate->hasFocus() && !delegate->isFocusScope() && !delegate->inherits("QQuickControl") && indexInList(list, delegate) >= 0)
        return indexInList(list, delegate);
  return current;
}

void describeList(const QQuickItem* list, Node& node) {
  node.total = list->property("count").toInt();
  node.lazy = isLazy(list);
  node.hasNoCurrent = !hasCurrent(list);
}

int indexInList(QQuickItem* list, const QQuickItem* delegate) {
  int index = -1;
  const QPointF centre = delegate->position() + delegate->boundingRect().center();
  QMetaObject::invokeMethod(list, "indexAt", Q_RETURN_ARG(int, index), Q_ARG(qreal, centre.x()), Q_ARG(qreal, centre.y()));
  // No point lies in a delegate that has no width of its own.
  if (index < 0 && delegate->size().isEmpty() && givenTo(delegate, "index").isValid()) index = givenTo(delegate, "index").toInt();
  return index >= 0 && delegateAt(list, index) == delegate ? index : -1;
}

QQuickItem* listOf(const QQuickItem* item) {
  QQuickItem* list = item->parentItem() ? item->parentItem()->parentItem() : nullptr;
  return isList(list) && indexInList(list, item) >= 0 ? list : nullptr;
}

void addDelegates(QQuickItem* list, Elements& into) {
  // Rows that have just come get their delegates only with the next frame.
  QMetaObject::invokeMethod(list, "forceLayout");
  // The content also holds the highlight, and delegates that wait to be used again.
  std::map<int, QQuickItem*> delegates;
  for (QQuickItem* child : itemIn(list, "contentItem")->childItems())
    if (const int index = indexInList(list, child); index >= 0) delegates[index] = child;
  if (QQuickItem* header = itemIn(list, "headerItem")) delegates[-1] = header;
  if (QQuickItem* footer = itemIn(list, "footerItem")) delegates[INT_MAX] = footer;
  const auto startOf = [&](const QQuickItem* item) { return isHorizontal(list) ? item->x() : item->y(); };
  std::multimap<qreal, QQuickItem*> sections;
  for (QQuickItem* child : itemIn(list, "contentItem")->childItems())
    if (child->isVisible() && isSectionHeader(child) && indexInList(list, child) < 0) sections.emplace(startOf(child), child);
  for (const auto& [index, delegate] : delegates) {
    for (; !sections.empty() && sections.begin()->first < startOf(delegate); sections.erase(sections.begin()))
      into.push_back(itemElement(sections.begin()->second));
    into.push_back(itemElement(delegate));
  }
  // What is declared inside the list lies over it, such as a message that it is empty.
  for (QQuickItem* child : list->childItems())
    if (child != itemIn(list, "contentItem") && !child->inherits("QQuickScrollBar") && !child->inherits("QQuickScrollIndicator"))
      into.push_back(itemElement(child));
}

void visitDelegates(QQuickItem* start, int offset, int limit, const std::function<void(const Element&)>& visit) {
  const QPointer<QQuickItem> list(start);
  const std::optional<ListPosition> home = positionOfList(list);
  if (isLazy(list)) fetchRowsBeyond(modelOf(list), {}, offset + limit);
  bool scrolled = false;
  for (int index = offset; list && index < qMin(offset + limit, list->property("count").toInt()); index++) {
    if (!delegateAt(list, index)) showIndex(list, index), scrolled = true;
    if (QQuickItem* delegate = list ? delegateAt(list, index) : nullptr) visit(itemElement(delegate));
  }
  if (list && home && scrolled) scrollList(list, *home);
}

std::optional<ListPosition> positionOfList(QQuickItem* list) {
  const int count = list->property("count").toInt();
  const std::set<int> inView = indexesInView(list);
  if (inView.empty() || (delegateAt(list, 0) && delegateAt(list, count - 1))) return {};
  const QPointF corner = delegateAt(list, *inView.begin())->mapToItem(list, {});
  return ListPosition{*inView.begin(), -(isHorizontal(list) ? corner.x() : corner.y())};
}

void scrollList(QQuickItem* start, ListPosition position) {
  const QPointer<QQuickItem> list(start);
  QMetaObject::invokeMethod(list, "positionViewAtIndex", Q_ARG(int, position.index), Q_ARG(int, BEGINNING));
  const QQuickItem* delegate = list ? delegateAt(list, position.index) : nullptr;
  if (!delegate) return;
  const bool horizontal = isHorizontal(list);
  list->setProperty(horizontal ? "contentX" : "contentY", (horizontal ? delegate->x() : delegate->y()) + position.offset);
}

Paging scrollListPage(QQuickItem* list) {
  const std::set<int> inView = indexesInView(list);
  const int next = inView.empty() ? INT_MAX : *inView.rbegin() + 1;
  if (next >= list->property("count").toInt()) return isLazy(list) ? fetchRows(modelOf(list)) : Paging::End;
  const bool moved = QMetaObject::invokeMethod(list, "positionViewAtIndex", Q_ARG(int, next), Q_ARG(int, BEGINNING));
  return moved ? Paging::Moved : Paging::End;
}

void addChoices(QQuickItem* box, const Query& query, Elements& into) {
  const int count = query.hidden && query.wantsItem("option") ? box->property("count").toInt() : 0;
  if (count > 0 && !query.roles.isEmpty() && !box->inherits("QQuickComboBox")) readDelegates(box);
  for (int choice = 0; choice < (query.maxRows ? qMin(query.maxRows, count) : count); choice++)
    if (!box->inherits("QQuickPathView") || !delegateAt(box, choice)) into.push_back({&choiceKind, box, choice + 1});
}

/// An app may act in its delegate's own handler, and never look at the box. False if the popup has no button for that index.
static bool clickInPopup(QQuickItem* box, int index) {
  const QPointer<QObject> popup(box->property("popup").value<QObject*>());
  if (!popup || !QMetaObject::invokeMethod(popup, "open") || !popup) return false;
  const QPointer<QQuickItem> list(viewIn(popup->property("contentItem").value<QQuickItem*>()));
  if (list && list->inherits("QQuickListView")) {
    QMetaObject::invokeMethod(list, "forceLayout");
    QMetaObject::invokeMethod(list, "positionViewAtIndex", Q_ARG(int, index), Q_ARG(int, CONTAIN));
  }
  QQuickItem* delegate = list ? delegateAt(list, index) : nullptr;
  const bool isButton = delegate && delegate->inherits("QQuickAbstractButton");
  const bool isDisabled = isButton && !delegate->isEnabled();
  if (isButton && !isDisabled) tapKey(delegate, Qt::Key_Space, {}, QStringLiteral(" "));
  if (popup && flagOf(popup, "visible")) QMetaObject::invokeMethod(popup, "close");
  if (isDisabled) throw Failure{"disabled", "That option is disabled. Choose another, or do what enables it.", true};
  return isButton;
}

/// An app may take a wheel's choice only when it comes to rest.
static void turnWheel(QQuickItem* wheel, int index) {
  const QPointer<QQuickItem> alive(wheel), view(viewIn(wheel));
  if (view) QMetaObject::invokeMethod(view, "movementStarted");
  if (alive) wheel->setProperty("currentIndex", index);
  if (alive) QMetaObject::invokeMethod(wheel, "movingChanged");
  if (view) QMetaObject::invokeMethod(view, "movementEnded");
}

void choose(QQuickItem* box, const Element& choice) {
  const auto* delegate = qobject_cast<QQuickItem*>(choice.object);
  const int index = choice.kind == &choiceKind && delegate == box ? int(choice.item) - 1
                    : delegate && delegate->parentItem() == box   ? indexOnPath(delegate)
                                                                  : -1;
  if (index < 0) throw Failure{"bad_input", "That is none of its options."};
  const QPointer<QQuickItem> alive(box);
  if (box->inherits("QQuickComboBox") && clickInPopup(box, index)) return;
  if (alive && box->inherits("QQuickComboBox")) {
    box->setProperty("currentIndex", index);
    if (alive) QMetaObject::invokeMethod(box, "activated", Q_ARG(int, index));
  } else if (alive)
    turnWheel(box, index);
  // An option beyond the path is hidden, and so cannot be read back.
  if (alive && box->inherits("QQuickPathView") && box->property("currentIndex").toInt() != index)
    throw Failure{"not_applied", "The app undid the choice. Check logs, or what it depends on.", true};
}

} // namespace palpa::quick

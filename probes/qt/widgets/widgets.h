#pragma once
#include "../core/toolkit.h"
#include <QAbstractItemView>
#include <QMenu>

class QComboBox;
class QGraphicsView;
class QHeaderView;
class QLabel;
class QTabBar;

namespace palpa::widgets {

inline QWidget* widgetOf(const Element& e) { return static_cast<QWidget*>(e.object); }

// widget.cpp
Element widgetElement(QWidget* widget);
bool isShown(const QWidget* widget);
/// The menu that a button opens.
QMenu* menuOf(const QWidget* button);
/// The place of a rectangle in a widget's own coordinates.
Geometry placeIn(const QWidget* widget, const QRect& rect);
/// What would take a click at this point in place of the widget.
Element coverOf(QWidget* widget, QPoint global);

/// An item that a widget draws itself.
class PartKind : public Kind {
public:
  using Kind::Kind;
  bool shown(const Element& e) const override { return isShown(widgetOf(e)); }
  Element parent(const Element& e) const override { return widgetElement(widgetOf(e)); }
  void reveal(const Element& e) const override;
};

// roles.cpp
void describeWidget(QWidget* widget, Node& node);
void describeWindow(QWidget* widget, Node& node);
// names.cpp
bool isField(QWidget* widget);
/// As it is drawn.
QString labelText(const QLabel* label);
QString labelFor(QWidget* field);
bool namesAField(QWidget* label);
// editing.cpp
QObject* beginEditing(QWidget* widget, const QString& text);
QRect hotspotOf(QWidget* widget);
// menus.cpp
void addActions(QWidget* menu, const Query& query, Elements& into);
// native_dialogs.cpp
void buildOwnDialogs();
void forwardPathsAsUrls(QWidget* window);
// parts.cpp
void addTabs(QTabBar* bar, Elements& into);
void addSections(QHeaderView* header, const Query& query, Elements& into);
void addOptions(QComboBox* box, const Query& query, Elements& into);
void chooseOption(QComboBox* box, const Element& option);
// views.cpp
/// The cell or item in which a view shows this widget, where it does.
Element itemHolding(QWidget* widget);
/// The view that an element is, if it shows the rows of a model.
QAbstractItemView* viewOfRows(const Element& e);
/// The view's root, or else the first open branch, under which the model has more rows to load.
std::optional<QModelIndex> lazyParentIn(QAbstractItemView* view);
bool wantsRows(QAbstractItemView* view, const Query& query);
void describeView(QAbstractItemView* view, Node& node);
void addRows(QAbstractItemView* view, const QModelIndex& parent, const Query& query, Elements& into);
void visitRows(QAbstractItemView* view, const QModelIndex& parent, int offset, int limit, const std::function<void(const Element&)>& visit);
// graphics.cpp
void addSceneItems(QGraphicsView* view, Elements& into);
/// The item that shows a widget in a scene.
Element proxyOf(const QWidget* embedded);

} // namespace palpa::widgets

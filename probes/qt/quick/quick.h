#pragma once
#include "../core/toolkit.h"
#include <QQuickItem>

// Qt Quick's controls have no public C++ classes, so they are known by their class names and worked through their properties.
namespace palpa::quick {

inline QQuickItem* itemOf(const Element& e) { return static_cast<QQuickItem*>(e.object); }
inline bool flagOf(const QObject* object, const char* name) { return object->property(name).toBool(); }
inline QString stringOf(const QObject* object, const char* name) { return object->property(name).toString(); }
inline QQuickItem* itemIn(const QObject* object, const char* name) { return object->property(name).value<QQuickItem*>(); }

// item.cpp
Element itemElement(QQuickItem* item);
/// The place of a rectangle in an item's own coordinates.
Geometry placeOn(const QQuickItem* item, const QRectF& rect);
/// Scrolls every Flickable around an item so that this part of it shows.
void flickTo(QQuickItem* item, const QRectF& rect);

/// Something that an item offers and has no object for.
class ItemPartKind : public Kind {
public:
  using Kind::Kind;
  bool shown(const Element& e) const override { return itemElement(itemOf(e)).kind->shown(e); }
  Element parent(const Element& e) const override { return itemElement(itemOf(e)); }
};

// roles.cpp
/// The role that an item has by its class or its `Accessible.role` alone.
const char* declaredRole(const QQuickItem* item);
const char* roleOf(const QQuickItem* item);
bool isAmong(const char* role, std::initializer_list<const char*> roles);
bool isButtonRole(const char* role);
bool isFieldRole(const char* role);
/// Whether what is inside an item only draws it.
bool isLeaf(QQuickItem* item);
bool isOrHoldsControl(const QQuickItem* item);
/// The popup that this item is the body of.
QObject* popupOf(const QQuickItem* item);
/// An attached object is a child of the one that it is attached to.
const QObject* childOfClass(const QObject* object, const char* name);
const QObject* accessibleOf(const QObject* object);
// texts.cpp
QString shownText(const QObject* object);
QList<QQuickItem*> textItemsIn(const QQuickItem* item);
QStringList textsIn(const QQuickItem* item);
/// Empty unless a font changes the letter case of one of those texts.
QString restyledTextIn(QQuickItem* item);
// labels.cpp
bool isBareToggle(const QQuickItem* item);
QString formLabelOf(QQuickItem* field);
QString labelOf(QQuickItem* field);
bool isLabel(QQuickItem* text);
// describe.cpp
void describeItem(QQuickItem* item, Node& node);
// hits.cpp
Element coverAt(QQuickItem* item, QPointF scenePoint);
bool withdrawStrayPress(QQuickItem* item, QPointF scenePoint);
Element modalPopupOver(QQuickItem* item);
/// Whether the topmost thing that takes a press there ignores the mouse.
bool takesOnlyTouchAt(QQuickItem* scene, QPointF scenePoint);
bool hasPinchAreaAt(const QQuickItem* item, QPointF scenePoint);
/// An item's own rectangle with those of its children. QQuickItem::childrenRect would start to track them for good.
QRectF extentOf(const QQuickItem* item);
/// Whether an opaque page hides all of an item, or it is a web view that another hides, as a browser stacks its tabs.
bool isBuried(const QQuickItem* item);
/// A horizontal ListView that shows one page at a time, as the one in a SwipeView does.
bool isPager(const QQuickItem* item);
// handlers.cpp
bool takesTaps(const QQuickItem* item);
/// Drags, pinches and the like.
bool takesGestures(const QQuickItem* item);
bool hasOnlyDisabledHandlers(const QQuickItem* item);
enum class Presses { None, OnlyTouch, Any };
Presses pressesTakenBy(const QQuickItem* item);
// keyboard.cpp
bool isVirtualKey(const QObject* object);
QString virtualKeyName(const QObject* key);
// motion.cpp
void sampleItems(QQuickItem* item);
bool holdsTicking(QQuickItem* item);
// pages.cpp
void addShutDrawers(const QQuickItem* scene, Elements& into);
void describeDrawer(const QObject* drawer, Node& node);
/// Whether it is a dot of a PageIndicator that takes clicks.
bool isPageDot(const QQuickItem* item);
/// False for an item that is no SwipeView, StackView, PageIndicator or such a dot.
bool describePaging(const QQuickItem* item, Node& node);
/// Whether it is an action of a SwipeDelegate that no swipe has uncovered.
bool isUnswiped(const QQuickItem* item);
// lists.cpp
/// A ListView or GridView that shows data, and not the tabs of a bar or the items of a menu.
bool isList(const QQuickItem* item);
/// -1 in a list with no selection.
int selectedIndexOf(QQuickItem* list);
void describeList(const QQuickItem* list, Node& node);
/// The list that this is a delegate of.
QQuickItem* listOf(const QQuickItem* item);
QQuickItem* delegateAt(QQuickItem* list, int index);
int indexInList(QQuickItem* list, const QQuickItem* delegate);
void addDelegates(QQuickItem* list, Elements& into);
void visitDelegates(QQuickItem* list, int offset, int limit, const std::function<void(const Element&)>& visit);
std::optional<ListPosition> positionOfList(QQuickItem* list);
void scrollList(QQuickItem* list, ListPosition position);
Paging scrollListPage(QQuickItem* list);
void addChoices(QQuickItem* box, const Query& query, Elements& into);
void choose(QQuickItem* box, const Element& choice);
// pickers.cpp
/// The first PathView or ListView that an item is or holds.
QQuickItem* viewIn(QQuickItem* item);
/// The `first` or `second` of a RangeSlider, where this item is its handle.
QObject* rangeEndOf(const QQuickItem* handle);
/// -1 for an item that is no delegate of a PathView.
int indexOnPath(const QQuickItem* delegate);
/// Lets `choiceAt` know what a Tumbler or a PathView would draw for each index.
void readDelegates(QQuickItem* picker);
/// What a ComboBox, a Tumbler or a PathView offers at an index.
QString choiceAt(QQuickItem* box, int index);
/// The value for which a SpinBox shows this text or number.
QString spinValueShownAs(QQuickItem* box, const QString& text);
// tables.cpp
/// The model of a TableView, where it is one that C++ can read.
QAbstractItemModel* tableModelOf(const QQuickItem* item);
/// Null where the view shows a number or an array.
QAbstractItemModel* modelOf(const QQuickItem* view);
/// Whether it is a list or a table whose model has more rows to load.
bool isLazy(const QQuickItem* item);
void describeTable(QQuickItem* table, Node& node);
void addTableRows(QQuickItem* table, const Query& query, Elements& into);
void visitTableRows(QQuickItem* table, int offset, int limit, const std::function<void(const Element&)>& visit);
/// Whether a table or a tree keeps this delegate for later use. It then still calls itself visible.
bool isSpare(const QQuickItem* item);
/// The cell that this is the delegate of.
Element cellShownBy(QQuickItem* item);
// qml.cpp
QString qmlIdOf(QObject* object);
QString qmlOriginOf(QObject* object);
QVariant evaluateOn(QObject* object, const QString& script);
void runInWebEngineView(QObject* view, const QString& script, int world, const ScriptCallback& done);

} // namespace palpa::quick

#include "quick.h"
#include <QGuiApplication>
#include <QQuickRenderControl>
#include <QQuickWindow>

namespace palpa::quick {
namespace {

Element windowElement(QQuickWindow* window);

/// The widget that shows an item's scene, or else its window.
Element frameOf(const QQuickItem* item) {
  QObject* host = item->window() ? hostOf(item->window()) : nullptr;
  return host ? elementFor(host) : windowElement(item->window());
}

QPointF inScene(const QQuickItem* item, QPoint global) {
  const Element frame = frameOf(item);
  return frame ? global - frame.kind->place(frame).bounds.topLeft() : global;
}

void addChildItems(const QQuickItem* item, Elements& into) {
  QList<QQuickItem*> children = item->childItems();
  // A tree's delegates are used again in any order.
  if (item->inherits("QQuickPathView"))
    std::stable_sort(children.begin(), children.end(),
                     [](const QQuickItem* a, const QQuickItem* b) { return indexOnPath(a) < indexOnPath(b); });
  if (item->parentItem() && item->parentItem()->inherits("QQuickTableView"))
    std::sort(children.begin(), children.end(),
              [](const QQuickItem* a, const QQuickItem* b) { return std::pair(a->y(), a->x()) < std::pair(b->y(), b->x()); });
  for (QQuickItem* child : children) into.push_back(itemElement(child));
}

/// A button's name joins all its texts, and a person goes by one of them.
void addTextsOfCard(QQuickItem* item, Elements& into) {
  const QList<QQuickItem*> texts = textItemsIn(item);
  if (texts.size() < 2 || !describe(itemElement(item)).is("button")) return;
  for (QQuickItem* text : texts) into.push_back(itemElement(text));
}

/// Its buttons, such as the one that clears a search, and its messages.
void addPartsOfField(QQuickItem* holder, const QStringList& ownTexts, Elements& into) {
  for (QQuickItem* child : holder->childItems()) {
    if (!child->isVisible()) continue;
    const Node part = describe(itemElement(child));
    if (part.is("button") || (part.is("text") && !ownTexts.contains(stringOf(child, "text"))))
      into.push_back(itemElement(child));
    else
      addPartsOfField(child, ownTexts, into);
  }
}

/// A box may wrap its field, as to draw a unit beside it.
QQuickItem* textInputIn(QQuickItem* item) {
  if (!item || item->inherits("QQuickTextInput")) return item;
  for (QQuickItem* child : item->childItems())
    if (QQuickItem* input = child->isVisible() ? textInputIn(child) : nullptr) return input;
  return nullptr;
}

void setRange(QQuickItem* item, const QString& text) {
  QObject* slider = rangeEndOf(item) ? rangeEndOf(item) : item;
  const QObject* limits = slider == item ? item : item->parentItem();
  const double from = limits->property("from").toDouble();
  const double to = limits->property("to").toDouble();
  const QPointer<QObject> alive(slider);
  const double value = numberWithin(item->inherits("QQuickSpinBox") ? spinValueShownAs(item, text) : text, qMin(from, to), qMax(from, to));
  // Some apps take the value only when the handle is let go.
  const bool canPress = slider->inherits("QQuickSlider");
  if (canPress) slider->setProperty("pressed", true);
  if (alive) slider->setProperty("value", value);
  if (alive && slider->metaObject()->indexOfSignal("moved()") >= 0) QMetaObject::invokeMethod(slider, "moved");
  if (alive && slider->metaObject()->indexOfSignal("valueModified()") >= 0) QMetaObject::invokeMethod(slider, "valueModified");
  if (alive && canPress) slider->setProperty("pressed", false);
}

/// Whether scrolling a Flickable brings its content into view. The pages of a SwipeView are swiped away, and not scrolled.
bool scrollsToContent(const QQuickItem* item) {
  return item->inherits("QQuickFlickable") && !isPager(item) && !(item->parentItem() && item->parentItem()->inherits("QQuickSwipeView"));
}

/// A text field's boundingRect is only that of its text, which is a sliver while the field is empty.
QRectF boxOfItem(const QQuickItem* item) {
  const bool isField = item->inherits("QQuickTextInput") || item->inherits("QQuickTextEdit");
  return isField && !item->size().isEmpty() ? QRectF(QPointF(), item->size()) : item->boundingRect();
}

/// False for an item that is clipped away or outside its window, wherever the Flickables around it are scrolled.
bool canComeIntoView(const QQuickItem* item) {
  const QRectF own = boxOfItem(item);
  // A layout that has run out of room gives this.
  if (item->inherits("QQuickAbstractButton") && (item->width() < 0 || item->height() < 0)) return false;
  // An item that does not clip shows its children wherever they are.
  QRectF seen = item->mapRectToScene(item->clip() ? own : extentOf(item));
  if (seen.isEmpty()) return !item->clip() && (!item->childItems().isEmpty() || !(item->flags() & QQuickItem::ItemHasContents));

  for (const QQuickItem* above = item->parentItem(); above; above = above->parentItem()) {
    if (!above->clip() && above->parentItem() && !above->filtersChildMouseEvents()) continue;
    const QRectF box = above->parentItem() ? above->mapRectToScene(boxOfItem(above)) : QRectF(QPointF(), item->window()->size());
    if (box.isEmpty() && !above->parentItem()) break;
    if (seen.intersects(box))
      seen = above->clip() ? seen & box : seen;
    else if (!box.isEmpty() && scrollsToContent(above))
      seen = box;
    else if (above->clip() || !above->parentItem())
      return false;
  }
  return true;
}

class ItemKind : public Kind {
public:
  using Kind::Kind;
  bool restore(Element& e, const QByteArray&) const override { return qobject_cast<QQuickItem*>(e.object); }
  void describe(const Element& e, Node& node) const override { describeItem(itemOf(e), node); }
  QString restyled(const Element& e, const Node&) const override { return restyledTextIn(itemOf(e)); }
  QObject* subject(const Element& e) const override { return popupOf(itemOf(e)) ? popupOf(itemOf(e)) : e.object; }
  QString id(const Element& e) const override { return qmlIdOf(subject(e)); }
  QString type(const Element& e) const override { return typeName(subject(e)).remove(QLatin1String("QQuick")); }
  QString origin(const Element& e) const override { return qmlOriginOf(subject(e)); }
  QVariant evaluate(const Element& e, const QString& script) const override { return evaluateOn(subject(e), script); }
  Geometry place(const Element& e) const override { return placeOn(itemOf(e), boxOfItem(itemOf(e))); }

  bool shown(const Element& e) const override {
    for (const QQuickItem* item = itemOf(e); item; item = item->parentItem())
      if (!item->isVisible() || (item->opacity() <= 0 && !popupOf(item)) || isUnswiped(item)) return false;
    const Element frame = frameOf(itemOf(e));
    return frame && frame.kind->shown(frame) && !isSpare(itemOf(e)) && !isBuried(itemOf(e)) && canComeIntoView(itemOf(e));
  }

  Element parent(const Element& e) const override {
    if (const Element cell = cellShownBy(itemOf(e))) return cell;
    return itemOf(e)->parentItem() ? itemElement(itemOf(e)->parentItem()) : frameOf(itemOf(e));
  }

  void children(const Element& e, const Query& query, Elements& into) const override {
    QQuickItem* item = itemOf(e);
    if (item->inherits("QQuickComboBox") || item->inherits("QQuickTumbler")) return addChoices(item, query, into);
    if (item->inherits("QQuickPathView")) addChoices(item, query, into);
    if (tableModelOf(item))
      addTableRows(item, query, into);
    else if (isList(item))
      addDelegates(item, into);
    else if (!isLeaf(item))
      addChildItems(item, into);
    else if (item->inherits("QQuickTextInput") || item->inherits("QQuickTextEdit"))
      addPartsOfField(item, {stringOf(item, "placeholderText"), stringOf(item, "text")}, into);
    else if (item->inherits("QQuickSlider") || item->inherits("QQuickDial") || item->inherits("QQuickProgressBar"))
      for (QQuickItem* text : textItemsIn(item)) into.push_back(itemElement(text));
    else if (!query.maxRows && !query.words.isEmpty() && query.wants("text"))
      addTextsOfCard(item, into);
    if (!item->parentItem() && item->window()) addShutDrawers(item, into);
  }

  bool rows(const Element& e, int offset, int limit, const std::function<void(const Element&)>& visit) const override {
    if (tableModelOf(itemOf(e))) return visitTableRows(itemOf(e), offset, limit, visit), true;
    return isList(itemOf(e)) && (visitDelegates(itemOf(e), offset, limit, visit), true);
  }

  std::optional<ListPosition> position(const Element& e) const override {
    const std::optional<ListPosition> scrolled = isList(itemOf(e)) ? positionOfList(itemOf(e)) : std::nullopt;
    return !scrolled && isLazy(itemOf(e)) ? ListPosition{} : scrolled;
  }
  void scrollTo(const Element& e, ListPosition position) const override {
    if (isList(itemOf(e))) scrollList(itemOf(e), position);
  }
  Paging scrollPage(const Element& e) const override {
    QAbstractItemModel* model = tableModelOf(itemOf(e));
    return model ? fetchRows(model) : isList(itemOf(e)) ? scrollListPage(itemOf(e)) : Paging::End;
  }
  void reveal(const Element& e) const override { flickTo(itemOf(e), boxOfItem(itemOf(e))); }

  Element cover(const Element& e, QPoint point) const override {
    const Element frame = frameOf(itemOf(e));
    if (!frame) return {};
    const Element above = frame.kind->cover(frame, point);
    return above ? above : coverAt(itemOf(e), point - frame.kind->place(frame).bounds.topLeft());
  }

  bool withdrawStrayPress(const Element& e, QPoint point) const override {
    return quick::withdrawStrayPress(itemOf(e), inScene(itemOf(e), point));
  }

  bool contains(const Element& e, QPoint point) const override {
    const QQuickItem* item = itemOf(e);
    return item->contains(item->mapFromScene(inScene(item, point)));
  }

  TouchUse touchUse(const Element& e, QPoint point) const override {
    QQuickWindow* scene = itemOf(e)->window();
    return scene && takesOnlyTouchAt(scene->contentItem(), inScene(itemOf(e), point)) ? TouchUse::Only : TouchUse::Unknown;
  }

  Element blocker(const Element& e) const override {
    if (const Element popup = modalPopupOver(itemOf(e))) return popup;
    const Element frame = frameOf(itemOf(e));
    return frame ? frame.kind->blocker(frame) : Element();
  }

  bool takesKeys(const Element& e) const override {
    for (const QQuickItem* item = itemOf(e); item; item = item->parentItem())
      for (const QObject* child : item->children())
        if (child->inherits("QQuickKeysAttached")) return true;
    return !itemOf(e)->inherits("QQuickText");
  }

  void focus(const Element& e) const override {
    const QPointer<QQuickItem> item = itemOf(e);
    if (const Element frame = frameOf(item)) frame.kind->focus(frame);
    if (item && !item->hasActiveFocus()) item->forceActiveFocus(Qt::OtherFocusReason);
  }

  QObject* beginEdit(const Element& e, const QString& text) const override {
    QQuickItem* item = itemOf(e);
    const Node node = palpa::describe(e);
    if (node.is("slider") || (node.is("spinbutton") && !flagOf(item, "editable"))) return setRange(item, text), nullptr;
    if (!(node.states & Editable)) return Kind::beginEdit(e, text);
    if (node.is("textbox")) return item;
    QQuickItem* content = itemIn(item, "contentItem");
    QQuickItem* input = textInputIn(content);
    return input ? input : content;
  }

  void endEdit(const Element& e, QObject* editor) const override {
    // A spin box takes its text over when it loses the focus.
    const QPointer<QQuickItem> item = itemOf(e);
    if (editor && item->inherits("QQuickSpinBox")) item->setFocus(false);
    if (item && !item->hasFocus()) item->setFocus(true);
  }

  void select(const Element& e, const Element& item) const override { choose(itemOf(e), item); }

  void expand(const Element& e, bool open) const override {
    if (QObject* popup = popupOf(itemOf(e)); popup && popup->inherits("QQuickDrawer"))
      return void(QMetaObject::invokeMethod(popup, open ? "open" : "close"));
    QObject* tree = e.object->property("treeView").value<QObject*>();
    if (!tree) return Kind::expand(e, open);
    QMetaObject::invokeMethod(tree, open ? "expand" : "collapse", Q_ARG(int, e.object->property("row").toInt()));
  }
};

const ItemKind itemKind('q');

class QuickWindowKind : public WindowKind {
public:
  using WindowKind::WindowKind;
  static QQuickWindow* sceneOf(const Element& e) { return static_cast<QQuickWindow*>(e.object); }
  bool restore(Element& e, const QByteArray&) const override { return qobject_cast<QQuickWindow*>(e.object); }
  QString id(const Element& e) const override { return qmlIdOf(e.object); }
  QString origin(const Element& e) const override { return qmlOriginOf(e.object); }
  QVariant evaluate(const Element& e, const QString& script) const override { return evaluateOn(e.object, script); }
  QImage grab(const Element& e) const override {
    const QImage scene = sceneOf(e)->grabWindow();
    // The software renderer of Qt 5 gives none on the offscreen platform.
    return scene.isNull() ? WindowKind::grab(e) : scene;
  }
  // The C++ method, as the property of that name leaves out the overlay with its popups.
  void children(const Element& e, const Query&, Elements& into) const override { into.push_back(itemElement(sceneOf(e)->contentItem())); }

  TouchUse touchUse(const Element& e, QPoint point) const override {
    return itemKind.touchUse(itemElement(sceneOf(e)->contentItem()), point);
  }

  bool hasPinchArea(const Element& e, QPoint point) const override {
    return hasPinchAreaAt(sceneOf(e)->contentItem(), sceneOf(e)->mapFromGlobal(point));
  }

  void assumeActive(const Element& e) const override {
    QFocusEvent event(QEvent::FocusIn, Qt::ActiveWindowFocusReason);
    QCoreApplication::sendEvent(e.object, &event);
  }
};

const QuickWindowKind quickWindowKind('Q');

Element windowElement(QQuickWindow* window) { return window ? Element{&quickWindowKind, window} : Element(); }

class Quick : public Toolkit {
public:
  void roots(Elements& into) const override {
    for (QWindow* window : QGuiApplication::allWindows())
      if (auto* scene = qobject_cast<QQuickWindow*>(window); scene && !QQuickRenderControl::renderWindowFor(scene))
        into.push_back(windowElement(scene));
  }

  void sample() const override {
    for (QWindow* window : QGuiApplication::allWindows())
      if (auto* scene = qobject_cast<QQuickWindow*>(window)) sampleItems(scene->contentItem());
  }

  Element elementFor(QObject* object) const override {
    if (auto* scene = qobject_cast<QQuickWindow*>(object))
      return QQuickRenderControl::renderWindowFor(scene) || hostOf(scene) ? itemElement(scene->contentItem()) : windowElement(scene);
    return itemElement(qobject_cast<QQuickItem*>(object));
  }

  QObject* webPageOf(QObject* view) const override { return view->inherits("QQuickWebEngineView") ? view : nullptr; }

  void runInWebPage(QObject* view, const QString& script, int world, const ScriptCallback& done) const override {
    runInWebEngineView(view, script, world, done);
  }
};

/// How far to scroll along one axis so that a span shows in a port of that size.
double shiftFor(double start, double end, double size) {
  return start < 0 && end < size ? start : end > size && start > 0 ? qMin(start, end - size) : 0;
}

} // namespace

Element itemElement(QQuickItem* item) { return item ? Element{&itemKind, item} : Element(); }

QRectF extentOf(const QQuickItem* item) {
  QRectF extent = boxOfItem(item);
  for (const QQuickItem* child : item->childItems()) extent |= QRectF(child->position(), child->size());
  return extent;
}

Geometry placeOn(const QQuickItem* item, const QRectF& rect) {
  const Element frame = frameOf(item);
  if (!frame) return {};
  const Geometry outer = frame.kind->place(frame);
  const QRect bounds = item->mapRectToScene(rect).toRect();
  QRect visible = bounds;
  for (const QQuickItem* above = item; above; above = above->parentItem())
    if (above->clip()) visible &= above->mapRectToScene(boxOfItem(above)).toRect();
  return {bounds.translated(outer.bounds.topLeft()), visible.translated(outer.bounds.topLeft()) & outer.visible};
}

void flickTo(QQuickItem* start, const QRectF& rect) {
  const QPointer<QQuickItem> item(start);
  for (QPointer<QQuickItem> port = item->parentItem(); port && item; port = port ? port->parentItem() : nullptr) {
    if (!port->inherits("QQuickFlickable")) continue;
    const QRectF box = item->mapRectToItem(port, rect);
    const QPointF shift(shiftFor(box.left(), box.right(), port->width()), shiftFor(box.top(), box.bottom(), port->height()));
    if (shift.x() != 0) port->setProperty("contentX", port->property("contentX").toDouble() + shift.x());
    if (port && shift.y() != 0) port->setProperty("contentY", port->property("contentY").toDouble() + shift.y());
  }
}

} // namespace palpa::quick

PALPA_PART(quick) { return new palpa::quick::Quick; }

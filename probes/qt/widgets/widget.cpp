#include "widgets.h"
#include <QGraphicsOpacityEffect>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// A completer's list takes no click away: it closes.
bool isSuggestion(QWidget* popup) { return qobject_cast<QAbstractItemView*>(popup); }

/// Widgets are made in any order. This puts them line by line, and the hidden ones last.
void sortForReading(Elements::iterator line, Elements::iterator end) {
  end = std::stable_partition(line, end, [](const Element& e) { return !widgetOf(e)->isHidden(); });
  std::stable_sort(line, end, [](const Element& a, const Element& b) { return widgetOf(a)->y() < widgetOf(b)->y(); });
  while (line != end) {
    const int middle = widgetOf(*line)->geometry().center().y();
    const auto next = std::find_if(line + 1, end, [&](const Element& e) { return widgetOf(e)->y() > middle; });
    std::stable_sort(line, next, [](const Element& a, const Element& b) { return widgetOf(a)->x() < widgetOf(b)->x(); });
    line = next;
  }
}

/// Scroll bars and headers are found by a search, and would only lengthen a snapshot.
bool isFurniture(QWidget* child, const Query& query) {
  return (!query.forText && qobject_cast<QHeaderView*>(child)) || child->inherits("QTableCornerButton") ||
         child->objectName().endsWith(QLatin1String("container"));
}

void addItems(QWidget* widget, const Query& query, Elements& into) {
  if (auto* area = qobject_cast<QAbstractScrollArea*>(widget)) {
    if (auto* header = qobject_cast<QHeaderView*>(area))
      addSections(header, query, into);
    else if (auto* view = qobject_cast<QAbstractItemView*>(area))
      addRows(view, view->rootIndex(), query, into);
    else if (auto* scene = qobject_cast<QGraphicsView*>(area))
      addSceneItems(scene, into);
  } else if (qobject_cast<QMenu*>(widget) || qobject_cast<QMenuBar*>(widget))
    addActions(widget, query, into);
  else if (auto* bar = qobject_cast<QTabBar*>(widget))
    addTabs(bar, into);
  else if (QWindow* scene = sceneIn(widget))
    into.push_back(elementFor(scene));
}

bool isOwnWindow(const QWidget* widget) { return widget->isWindow() && !widget->graphicsProxyWidget(); }

bool needsFrame(QWidget* widget) {
  if (!isOwnWindow(widget) || widget->windowType() == Qt::Popup || widget->windowType() == Qt::ToolTip) return false;
  return qobject_cast<QAbstractScrollArea*>(widget) || qobject_cast<QAbstractButton*>(widget) || qobject_cast<QLabel*>(widget) ||
         isField(widget);
}

Element frameElement(QWidget* window);

/// With `item` set: the window round a control that is itself shown as one, such as a lone QTextEdit.
class WidgetKind : public Kind {
public:
  using Kind::Kind;

  bool restore(Element& e, const QByteArray& token) const override {
    e.item = !token.isEmpty();
    return e.object->isWidgetType();
  }

  void describe(const Element& e, Node& node) const override {
    if (!e.item) describeWidget(widgetOf(e), node);
    if (e.item || (isOwnWindow(widgetOf(e)) && !needsFrame(widgetOf(e)))) describeWindow(widgetOf(e), node);
  }

  QString restyled(const Element& e, const Node& node) const override {
    const bool drawsItsName = !e.item && (e.object->inherits("QLabel") || e.object->inherits("QAbstractButton"));
    return drawsItsName ? inDrawnCase(node.text.isEmpty() ? node.name : node.text, widgetOf(e)->font()) : QString();
  }

  QString id(const Element& e) const override { return e.item ? QString() : e.object->objectName(); }
  QString type(const Element& e) const override { return typeName(e.object); }
  bool shown(const Element& e) const override { return isShown(widgetOf(e)); }
  Geometry place(const Element& e) const override { return placeIn(widgetOf(e), widgetOf(e)->rect()); }

  Element parent(const Element& e) const override {
    if (!e.item && needsFrame(widgetOf(e))) return frameElement(widgetOf(e));
    if (widgetOf(e)->isWindow()) return proxyOf(widgetOf(e));
    const Element holder = itemHolding(widgetOf(e));
    return holder ? holder : widgetElement(widgetOf(e)->parentWidget());
  }

  void children(const Element& e, const Query& query, Elements& into) const override {
    QWidget* widget = widgetOf(e);
    if (e.item) return into.push_back({this, widget});
    if (auto* box = qobject_cast<QComboBox*>(widget)) return addOptions(box, query, into);
    if (qobject_cast<QAbstractSpinBox*>(widget)) return;
    addItems(widget, query, into);
    const bool sparse = query.maxRows > 0 && qobject_cast<QAbstractScrollArea*>(widget);
    const bool inView = qobject_cast<QAbstractItemView*>(widget->parentWidget());
    const auto first = into.size();
    for (QObject* child : widget->children()) {
      auto* each = qobject_cast<QWidget*>(child);
      // A tree has a cell's widget under that cell. A search may pass the rows by, and so finds it here too.
      if (each && !each->isWindow() && !(sparse && isFurniture(each, query)) && !(inView && query.maxRows > 0 && itemHolding(each)))
        into.push_back({this, each});
    }
    if (inView || widget->layout() || qobject_cast<QTabWidget*>(widget) || qobject_cast<QSplitter*>(widget))
      sortForReading(into.begin() + qptrdiff(first), into.end());
  }

  bool rows(const Element& e, int offset, int limit, const std::function<void(const Element&)>& visit) const override {
    auto* view = qobject_cast<QAbstractItemView*>(e.object);
    if (view) visitRows(view, view->rootIndex(), offset, limit, visit);
    return view;
  }

  // A lazy view is paged by loading rows, so it never has to move.
  std::optional<ListPosition> position(const Element& e) const override {
    QAbstractItemView* view = viewOfRows(e);
    return view && lazyParentIn(view) ? std::optional(ListPosition{}) : std::nullopt;
  }

  Paging scrollPage(const Element& e) const override {
    QAbstractItemView* view = viewOfRows(e);
    const std::optional<QModelIndex> parent = view ? lazyParentIn(view) : std::nullopt;
    return parent ? fetchRows(view->model(), *parent) : Paging::End;
  }

  bool mayHideMatches(const Element& e, const Query& query) const override {
    QAbstractItemView* view = viewOfRows(e);
    return view && wantsRows(view, query) && lazyParentIn(view);
  }

  QWindow* window(const Element& e) const override {
    QWidget* top = widgetOf(e)->window();
    const Element proxy = proxyOf(top);
    return proxy ? proxy.kind->window(proxy) : top->windowHandle();
  }

  QImage grab(const Element& e) const override { return widgetOf(e)->grab().toImage(); }
  void assumeActive(const Element& e) const override { QApplication::setActiveWindow(widgetOf(e)); }

  void reveal(const Element& e) const override {
    QWidget* widget = widgetOf(e);
    if (const Geometry now = place(e); now.visible == now.bounds) return;
    if (const Element proxy = proxyOf(widget->window())) proxy.kind->reveal(proxy);
    for (QWidget* above = widget; !above->isWindow(); above = above->parentWidget())
      if (const Element holder = itemHolding(above))
        return holder.kind->reveal(holder);
      else if (auto* area = qobject_cast<QScrollArea*>(above->parentWidget());
               area && area->widget() && area->widget()->isAncestorOf(widget)) {
        const QPoint centre = widget->mapTo(area->widget(), widget->rect().center());
        area->ensureVisible(centre.x(), centre.y(), widget->width() / 2 + 2, widget->height() / 2 + 2);
      }
  }

  QRect hotspot(const Element& e) const override { return placeIn(widgetOf(e), hotspotOf(widgetOf(e))).bounds; }
  Element cover(const Element& e, QPoint point) const override { return coverOf(widgetOf(e), point); }

  TouchUse touchUse(const Element& e, QPoint) const override {
    return widgetOf(e)->testAttribute(Qt::WA_AcceptTouchEvents) && palpa::describe(e).is("generic") ? TouchUse::Maybe : TouchUse::Unknown;
  }

  Element blocker(const Element& e) const override {
    QWidget* popup = QApplication::activePopupWidget();
    const bool takesPart = widgetOf(e)->window()->windowType() == Qt::Popup || qobject_cast<QMenuBar*>(e.object);
    return popup && !takesPart && !isSuggestion(popup) && popup->parentWidget() != e.object ? widgetElement(popup) : Element();
  }

  bool takesKeys(const Element& e) const override {
    return !qobject_cast<QLabel*>(widgetOf(e)) || widgetOf(e)->focusPolicy() != Qt::NoFocus || widgetOf(e)->hasFocus();
  }

  void focus(const Element& e) const override {
    if ((!widgetOf(e)->isWindow() || needsFrame(widgetOf(e))) && !widgetOf(e)->hasFocus()) widgetOf(e)->setFocus(Qt::OtherFocusReason);
  }

  QObject* beginEdit(const Element& e, const QString& text) const override { return beginEditing(widgetOf(e), text); }

  void endEdit(const Element& e, QObject*) const override {
    if (auto* spin = qobject_cast<QAbstractSpinBox*>(e.object)) spin->interpretText();
    if (QWidget* popup = QApplication::activePopupWidget(); popup && isSuggestion(popup)) popup->hide();
  }

  // A click on a split button would fire its main action.
  void expand(const Element& e, bool open) const override {
    QMenu* menu = menuOf(widgetOf(e));
    if (!menu) return Kind::expand(e, open);
    if (open)
      QMetaObject::invokeMethod(e.object, "showMenu");
    else
      menu->close();
  }

  void select(const Element& e, const Element& item) const override {
    if (auto* box = qobject_cast<QComboBox*>(e.object)) return chooseOption(box, item);
    Kind::select(e, item);
  }
};

const WidgetKind widgetKind('w');

Element frameElement(QWidget* window) { return window ? Element{&widgetKind, window, needsFrame(window)} : Element(); }

class Widgets : public Toolkit {
public:
  void roots(Elements& into) const override {
    if (!qobject_cast<QApplication*>(QCoreApplication::instance())) return;
    // QApplication::topLevelWidgets goes through every widget, and QWindows exist for all that were ever shown.
    for (QWindow* window : QGuiApplication::topLevelWindows())
      if (const Element e = elementFor(window); e && !widgetOf(e)->testAttribute(Qt::WA_DontShowOnScreen)) into.push_back(e);
  }

  Element elementFor(QObject* object) const override {
    if (object->isWidgetType()) return widgetElement(static_cast<QWidget*>(object));
    if (!object->inherits("QWidgetWindow")) return {};
    auto* window = static_cast<QWindow*>(object);
    return frameElement(window->handle() ? QWidget::find(window->winId()) : nullptr);
  }

  bool isButtonDown() const override {
    const QWidget* window = qobject_cast<QApplication*>(QCoreApplication::instance()) ? QApplication::activeWindow() : nullptr;
    if (!window) return false;
    const auto buttons = window->findChildren<QAbstractButton*>();
    // One with no timer stays down: it shows its menu, or a mode, as in a file dialog.
    return std::any_of(buttons.begin(), buttons.end(), [](QAbstractButton* button) {
      return button->isDown() && !QAbstractEventDispatcher::instance()->registeredTimers(button).isEmpty();
    });
  }

  void replaceNativeDialogs() const override { buildOwnDialogs(); }

  void standInForNative(QObject* shown) const override { forwardPathsAsUrls(qobject_cast<QWidget*>(shown)); }

  void closePopupsOver(QWindow* window) const override {
    QWidget* popup = qobject_cast<QApplication*>(QCoreApplication::instance()) ? QApplication::activePopupWidget() : nullptr;
    if (popup && isSuggestion(popup) && popup->windowHandle() != window) popup->hide();
  }
};

} // namespace

Element widgetElement(QWidget* widget) { return widget ? Element{&widgetKind, widget} : Element(); }

bool isShown(const QWidget* widget) {
  if (!widget->isVisible()) return false;
  // Qt calls a widget visible that is folded to nothing, transparent, or parked outside its parent, as a dock behind another's tab is.
  QRect seen = widget->rect();
  for (; !widget->isWindow(); widget = widget->parentWidget()) {
    const QWidget* parent = widget->parentWidget();
    const auto* effect = qobject_cast<const QGraphicsOpacityEffect*>(widget->graphicsEffect());
    if (seen.isEmpty() || (effect && effect->isEnabled() && effect->opacity() <= 0)) return false;
    const QRect inParent = seen.translated(widget->pos()) & parent->rect();
    const bool scrolls = inParent.isEmpty() && (qobject_cast<const QAbstractScrollArea*>(parent->parentWidget()) ||
                                                parent->inherits("QTabBar") || parent->inherits("QMenu"));
    seen = scrolls ? parent->rect() : inParent;
  }
  return !seen.isEmpty() && widget->windowOpacity() > 0;
}

Geometry placeIn(const QWidget* widget, const QRect& rect) {
  Geometry place{rect, rect & widget->rect()};
  for (; !widget->isWindow(); widget = widget->parentWidget()) {
    place.bounds.translate(widget->pos());
    place.visible = place.visible.translated(widget->pos()) & widget->parentWidget()->rect();
  }
  const QPoint origin = widget->mapToGlobal(QPoint());
  place = {place.bounds.translated(origin), place.visible.translated(origin)};
  if (const Element proxy = proxyOf(widget)) place.visible &= proxy.kind->place(proxy).visible;
  return place;
}

Element coverOf(QWidget* widget, QPoint global) {
  QWidget* top = widget->window();
  QWidget* hit = top->childAt(top->mapFromGlobal(global));
  return !hit || widget->isAncestorOf(hit) || hit->isAncestorOf(widget) ? Element() : widgetElement(hit);
}

void PartKind::reveal(const Element& e) const { widgetKind.reveal(widgetElement(widgetOf(e))); }

} // namespace palpa::widgets

PALPA_PART(widgets) { return new palpa::widgets::Widgets; }

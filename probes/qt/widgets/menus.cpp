#include "../core/keys.h"
#include "widgets.h"
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// An action as one menu or menu bar shows it.
class ActionKind : public PartKind {
public:
  using PartKind::PartKind;
  static QAction* actionOf(const Element& e) { return reinterpret_cast<QAction*>(e.item); }

  QByteArray token(const Element& e) const override { return QByteArray::number(serialOf(actionOf(e))); }

  bool restore(Element& e, const QByteArray& token) const override {
    auto* action = qobject_cast<QAction*>(objectWithSerial(token.toLongLong()));
    e.item = reinterpret_cast<qintptr>(action);
    return (qobject_cast<QMenu*>(e.object) || qobject_cast<QMenuBar*>(e.object)) && widgetOf(e)->actions().contains(action);
  }

  void describe(const Element& e, Node& node) const override {
    const QAction* action = actionOf(e);
    const bool exclusive = action->actionGroup() && action->actionGroup()->isExclusive();
    node.role = !action->isCheckable() ? "menuitem" : exclusive ? "menuitemradio" : "menuitemcheckbox";
    node.name = withoutMnemonic(action->text().section(u'\t', 0, 0));
    node.set(Disabled, !action->isEnabled() || !widgetOf(e)->isEnabled());
    if (action->isCheckable()) node.setChecked(action->isChecked() ? Qt::Checked : Qt::Unchecked);
    if (const QMenu* menu = action->menu()) node.set(menu->isVisible() ? Expanded : Collapsed);
  }

  QString id(const Element& e) const override { return subject(e)->objectName(); }
  QString type(const Element& e) const override { return typeName(actionOf(e)); }
  QObject* subject(const Element& e) const override { return actionOf(e); }
  bool shown(const Element& e) const override { return PartKind::shown(e) && actionOf(e)->isVisible(); }

  Geometry place(const Element& e) const override {
    const auto* menu = qobject_cast<QMenu*>(e.object);
    return placeIn(widgetOf(e), menu ? menu->actionGeometry(actionOf(e)) : static_cast<QMenuBar*>(e.object)->actionGeometry(actionOf(e)));
  }

  // A menu that was never opened has no window, and so is no root: it is found below its action.
  void children(const Element& e, const Query& query, Elements& into) const override {
    if (QMenu* menu = actionOf(e)->menu(); menu && query.hidden && !menu->windowHandle()) addActions(menu, query, into);
  }

  void reveal(const Element& e) const override {
    if (auto* menu = qobject_cast<QMenu*>(e.object); menu && place(e).isOffscreen()) menu->setActiveAction(actionOf(e));
  }
};

const ActionKind actionKind('a');

} // namespace

void addActions(QWidget* menu, const Query&, Elements& into) {
  for (QAction* action : menu->actions())
    if (!action->isSeparator() && !(qobject_cast<QWidgetAction*>(action) && action->text().isEmpty()))
      into.push_back({&actionKind, menu, reinterpret_cast<qintptr>(action)});
}

} // namespace palpa::widgets

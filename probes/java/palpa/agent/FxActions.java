package palpa.agent;

final class FxActions {
  private final Fx fx;
  private final Object node;

  FxActions(Fx fx, Object node) {
    this.fx = fx;
    this.node = node;
  }

  Runnable of(String key, String verb, String value) {
    if (key.contains("|")) return onItem(key, Keys.places(key), verb, value);
    switch (verb) {
    case "focus":
      // The editor of a spinner or a combo box leaves the focus to that.
      Object holder = fx.call(node, "getParent");
      return () -> fx.call(fx.call(holder, "getEditor") == node ? holder : node, "requestFocus");
    case "reveal":
      return this::reveal;
    case "expand":
    case "collapse":
      return () -> setOpen(verb.equals("expand"));
    case "set_text":
      return () -> write(node, value);
    case "set_value":
      return fx.text(node, "getAccessibleRole").equals("SLIDER") ? () -> fx.call(node, "setValue", Double.parseDouble(value)) : null;
    default:
      return null;
    }
  }

  private Runnable onItem(String key, int[] places, String verb, String value) {
    switch (verb) {
    case "reveal":
      return () -> {
        reveal();
        fx.call(node, "scrollTo", places[0]);
        if (places.length > 1) fx.call(node, "scrollToColumnIndex", places[1]);
      };
    case "expand":
    case "collapse":
      return () -> fx.call(fx.call(node, "getTreeItem", places[0]), "setExpanded", verb.equals("expand"));
    case "set_text":
      return places.length < 2 ? null : () -> edit(new FxItems(fx, node, key), places[0], places[1], value);
    default:
      return null;
    }
  }

  /** Of a titled pane or a split button. */
  private void setOpen(boolean open) {
    if (fx.text(node, "getAccessibleRole").equals("TITLED_PANE"))
      fx.call(node, "setExpanded", open);
    else
      fx.call(node, open ? "show" : "hide");
  }

  /** Unlike `setText`, this passes the field's formatter as typing does. */
  private void write(Object field, String text) { fx.call(field, "replaceText", 0, (int)fx.number(field, "getLength"), text); }

  private void edit(FxItems items, int row, int place, String text) {
    Object column = items.columns.get(place);
    fx.call(node, "edit", row, column);
    Object field = fx.call(items.cellOf(row, column), "getGraphic");
    if (!fx.type("scene.control.TextField").isInstance(field)) return;
    write(field, text);
    try {
      fx.call(field, "fireEvent", fx.type("event.ActionEvent").getConstructor().newInstance());
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private void reveal() {
    for (Object pane = fx.call(node, "getParent"); pane != null; pane = fx.call(pane, "getParent")) {
      if (!fx.text(pane, "getAccessibleRole").equals("SCROLL_PANE")) continue;
      Object inContent =
          fx.call(fx.call(pane, "getContent"), "sceneToLocal", fx.call(node, "localToScene", fx.call(node, "getLayoutBounds")));
      centre(pane, inContent, "V", "getMinY", "getHeight");
      centre(pane, inContent, "H", "getMinX", "getWidth");
      fx.call(pane, "layout");
    }
  }

  private void centre(Object pane, Object box, String axis, String start, String size) {
    double view = fx.number(fx.call(pane, "getViewportBounds"), size);
    double room = fx.number(fx.call(fx.call(pane, "getContent"), "getLayoutBounds"), size) - view;
    if (room <= 0) return;
    double share = Math.max(0, Math.min(1, (fx.number(box, start) + (fx.number(box, size) - view) / 2) / room));
    double least = fx.number(pane, "get" + axis + "min");
    fx.call(pane, "set" + axis + "value", least + share * (fx.number(pane, "get" + axis + "max") - least));
  }
}

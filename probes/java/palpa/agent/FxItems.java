package palpa.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A ListView, TreeView, TableView or TreeTableView. Only rows on screen have nodes, so a spare cell renders the text of any row. */
final class FxItems implements Items {
  private final Fx fx;
  private final Object view;
  private final String key;
  /** ListView, TreeView, TableView or TreeTableView. */
  private final String kind;
  final List<?> columns;
  private final Map<Object, Object> spares = new HashMap<>();
  private final Map<Integer, Object> onScreen = new HashMap<>();

  FxItems(Fx fx, Object view, String key) {
    this.fx = fx;
    this.view = view;
    this.key = key;
    String role = fx.text(view, "getAccessibleRole");
    kind = (role.startsWith("TREE") ? "Tree" : "") + (role.contains("TABLE") ? "Table" : role.startsWith("LIST") ? "List" : "") + "View";
    columns = new ArrayList<>(fx.all(view, "getVisibleLeafColumns"));
    for (Object sheet : fx.all(view, "lookupAll", ".sheet"))
      for (Object row : fx.all(sheet, "getChildrenUnmodifiable"))
        if (fx.is(row, "isVisible") && !fx.is(row, "isEmpty")) onScreen.put((int)fx.number(row, "getIndex"), row);
  }

  void describe(Element element) {
    List<String> headers = new ArrayList<>();
    for (Object column : columns) headers.add(fx.text(column, "getText"));
    element.items(total(), onScreen.keySet().stream().min(Integer::compare).orElse(0), columns.isEmpty() ? null : headers);
    for (Object header : fx.all(view, "lookupAll", ".column-header")) {
      int column = columns.indexOf(fx.call(header, "getTableColumn"));
      if (column >= 0) element.add(fx.placed(new Element(key + "." + column, "column header", headers.get(column)), header));
    }
  }

  @Override
  public int total() {
    return kind.startsWith("Tree") ? (int)fx.number(view, "getExpandedItemCount") : fx.all(view, "getItems").size();
  }

  @Override
  public String text(int index) {
    if (columns.isEmpty()) return shown(view, index);
    StringBuilder text = new StringBuilder();
    for (Object column : columns) text.append(shown(column, index)).append(' ');
    return text.toString();
  }

  @Override
  public Element item(int index) {
    String role = !columns.isEmpty() ? "table row" : kind.equals("TreeView") ? "tree item" : "list item";
    Element item = new Element(key + "|" + index, role, columns.isEmpty() ? text(index) : "").trait("selectable", true);
    Object branch = fx.call(view, "getTreeItem", index);
    item.trait("selected", fx.is(fx.call(view, "getSelectionModel"), "isSelected", index));
    item.trait("expandable", branch != null && !fx.is(branch, "isLeaf")).trait("expanded", fx.is(branch, "isExpanded"));
    if (branch != null) item.with("indent", fx.call(view, "getTreeItemLevel", branch));
    Object row = onScreen.get(index);
    for (int place = 0; place < columns.size(); place++) {
      Object column = columns.get(place);
      Object data = fx.call(column, "getCellData", index);
      String text = shown(column, index);
      boolean ticks = data instanceof Boolean && text.isEmpty();
      Element cell = new Element(item.key + "|" + place, ticks ? "check box" : "table cell", text).trait("checked", ticks && (Boolean)data);
      item.add(fx.placed(cell.trait("editable", fx.is(view, "isEditable") && fx.is(column, "isEditable")), cellOf(index, column)));
    }
    return fx.placed(item, row);
  }

  /** Null where that row is not on the screen. */
  Object cellOf(int index, Object column) {
    for (Object cell : fx.all(onScreen.get(index), "getChildrenUnmodifiable"))
      if (fx.call(cell, "getTableColumn") == column) return cell;
    return null;
  }

  @Override
  public void close() {
    for (Object spare : spares.values()) {
      try {
        fx.call(spare, "updateIndex", -1);
        fx.call(spare, "update" + kind, (Object)null);
      } catch (IllegalStateException failed) {
        // It is dropped either way.
      }
    }
  }

  private Object spareFor(Object owner) {
    Object cell = fx.call(fx.call(owner, "getCellFactory"), "call", owner);
    fx.call(cell, "update" + kind, view);
    if (owner != view) fx.call(cell, "update" + kind.replace("View", "Column"), owner);
    return cell;
  }

  private String shown(Object owner, int index) {
    try {
      Object cell = spares.computeIfAbsent(owner, this::spareFor);
      fx.call(cell, "updateIndex", index);
      if (cell != null) return fx.drawnText(cell);
    } catch (IllegalStateException needsItsRow) {
      // Such a cell works only on the screen. Off it, its data stands in.
      Object drawn = owner == view ? onScreen.get(index) : cellOf(index, owner);
      if (drawn != null) return fx.drawnText(drawn);
    }
    if (owner != view) return Objects.toString(fx.call(owner, "getCellData", index), "");
    return Objects.toString(kind.equals("TreeView") ? fx.call(fx.call(view, "getTreeItem", index), "getValue")
                                                    : ((List<?>)fx.all(view, "getItems")).get(index),
                            "");
  }
}

package palpa.agent;

import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.swing.*;
import javax.swing.table.*;

final class SwingTable implements Items {
  private final JTable table;
  private final String key;

  SwingTable(JTable table, String key) {
    this.table = table;
    this.key = key;
  }

  private static String header(JTable table, TableColumnModel columns, int index) {
    TableColumn column = columns.getColumn(index);
    TableCellRenderer renderer = column.getHeaderRenderer();
    if (renderer == null && table != null && table.getTableHeader() != null) renderer = table.getTableHeader().getDefaultRenderer();
    Object value = column.getHeaderValue();
    if (renderer == null || table == null) return Objects.toString(value, "");
    return Rendered.text(renderer.getTableCellRendererComponent(table, value, false, false, -1, index), value);
  }

  static void addHeaders(Element element, JTableHeader header) {
    for (int column = 0; column < header.getColumnModel().getColumnCount(); column++) {
      Element each = new Element(element.key + "." + column, "column header", header(header.getTable(), header.getColumnModel(), column));
      element.add(Swing.placed(each, header, header.getHeaderRect(column)));
    }
  }

  void describe(Element element) {
    List<String> headers = new ArrayList<>();
    for (int column = 0; column < table.getColumnCount(); column++) headers.add(header(table, table.getColumnModel(), column));
    element.items(total(), table.rowAtPoint(table.getVisibleRect().getLocation()), headers);
  }

  @Override
  public int total() {
    return table.getRowCount();
  }

  @Override
  public String text(int row) {
    StringBuilder text = new StringBuilder();
    for (int column = 0; column < table.getColumnCount(); column++)
      text.append(Rendered.text(renderer(row, column), table.getValueAt(row, column))).append(' ');
    return text.toString();
  }

  @Override
  public Element item(int row) {
    Element item = new Element(key + "|" + row, "table row", "").trait("selectable", true).trait("selected", table.isRowSelected(row));
    int columns = table.getColumnCount();
    for (int column = 0; column < columns; column++) {
      Component renderer = renderer(row, column);
      boolean ticks = renderer instanceof JCheckBox;
      Element cell =
          new Element(item.key + "|" + column, ticks ? "check box" : "table cell", Rendered.text(renderer, table.getValueAt(row, column)));
      cell.trait("checked", ticks && ((JCheckBox)renderer).isSelected()).trait("editable", table.isCellEditable(row, column));
      item.add(Swing.placed(cell.trait("selected", table.isCellSelected(row, column)), table, table.getCellRect(row, column, false)));
    }
    return Swing.placed(item, table, table.getCellRect(row, 0, true).union(table.getCellRect(row, columns - 1, true)));
  }

  private Component renderer(int row, int column) { return table.prepareRenderer(table.getCellRenderer(row, column), row, column); }

  /** Goes through the cell's editor, which converts and checks the text as it does for a person. */
  static void edit(JTable table, int row, int column, String text) {
    if (!table.editCellAt(row, column)) return;
    Component editor = table.getEditorComponent();
    SwingText field = SwingText.of(editor);
    if (field != null) field.write(text);
    if (editor instanceof JComboBox) SwingList.choose((JComboBox<?>)editor, text);
    if (table.isEditing() && !table.getCellEditor().stopCellEditing()) table.getCellEditor().cancelCellEditing();
  }
}

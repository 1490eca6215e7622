package palpa.agent;

import javax.swing.*;

final class SwingList<E> implements Items {
  private final JList<E> list;
  private final String key;

  SwingList(JList<E> list, String key) {
    this.list = list;
    this.key = key;
  }

  @SuppressWarnings("unchecked")
  private static <E> String shown(JComboBox<E> box, Object item) {
    if (item == null) return "";
    if (box.isEditable()) return String.valueOf(item);
    Object popup = box.getUI().getAccessibleChild(box, 0);
    JList<?> list = popup instanceof javax.swing.plaf.basic.ComboPopup ? ((javax.swing.plaf.basic.ComboPopup)popup).getList() : null;
    return list == null ? String.valueOf(item)
                        : Rendered.text(box.getRenderer().getListCellRendererComponent((JList<E>)list, (E)item, -1, false, false), item);
  }

  static String choiceOf(JComboBox<?> box) { return shown(box, box.getSelectedItem()); }

  static void choose(JComboBox<?> box, String text) {
    for (int index = 0; index < box.getItemCount(); index++) {
      if (!shown(box, box.getItemAt(index)).equals(text)) continue;
      box.setSelectedIndex(index);
      return;
    }
    if (box.isEditable()) box.setSelectedItem(text);
  }

  @Override
  public int total() {
    return list.getModel().getSize();
  }

  @Override
  public String text(int index) {
    E value = list.getModel().getElementAt(index);
    return Rendered.text(list.getCellRenderer().getListCellRendererComponent(list, value, index, false, false), value);
  }

  @Override
  public Element item(int index) {
    Element item = new Element(key + "|" + index, "list item", text(index)).trait("selected", list.isSelectedIndex(index));
    return Swing.placed(item, list, list.getCellBounds(index, index));
  }
}

package palpa.agent;

import java.awt.*;
import java.beans.PropertyVetoException;
import javax.swing.*;
import javax.swing.tree.TreePath;

final class SwingActions {
  private SwingActions() {}

  static Runnable of(Object owner, int[] places, String verb, String value) {
    if (verb.equals("choose")) return AwtParts.choosing(owner, places);
    if (owner instanceof JTree && places.length > 0) return onNode((JTree)owner, new SwingTree((JTree)owner).pathAt(places), verb);
    if (!(owner instanceof Component)) return null;
    Component component = (Component)owner;
    SwingText text = SwingText.of(component);
    switch (verb) {
    case "focus":
      return component instanceof JInternalFrame ? () -> raise((JInternalFrame)component) : component::requestFocusInWindow;
    case "reveal":
      return component instanceof JComponent ? () -> reveal((JComponent)component, partOf(component, places)) : null;
    case "set_text":
      if (component instanceof JTable && places.length == 2) return () -> SwingTable.edit((JTable)component, places[0], places[1], value);
      return text == null ? null : () -> text.write(value);
    case "set_value":
      if (component instanceof JSlider) return () -> ((JSlider)component).setValue((int)Math.round(Double.parseDouble(value)));
      JComponent editor = component instanceof JSpinner ? ((JSpinner)component).getEditor() : null;
      return editor instanceof JSpinner.DefaultEditor ? ()
                                                            -> SwingText.of(((JSpinner.DefaultEditor)editor).getTextField()).write(value)
                                                      : null;
    default:
      return null;
    }
  }

  private static Runnable onNode(JTree tree, TreePath path, String verb) {
    if (path == null) return null;
    if (verb.equals("expand")) return () -> tree.expandPath(path);
    if (verb.equals("collapse")) return () -> tree.collapsePath(path);
    return verb.equals("reveal") ? () -> reveal(tree, tree.getPathBounds(path)) : null;
  }

  private static Rectangle partOf(Component component, int[] places) {
    if (places.length == 0) return new Rectangle(component.getSize());
    if (component instanceof JTable) return ((JTable)component).getCellRect(places[0], places.length > 1 ? places[1] : 0, true);
    if (component instanceof JList) return ((JList<?>)component).getCellBounds(places[0], places[0]);
    return new Rectangle(component.getSize());
  }

  /** Swing scrolls only the nearest viewport, and a text field only itself. */
  private static void reveal(JComponent component, Rectangle part) {
    if (part == null) return;
    for (Container above = component.getParent(); above != null; above = above.getParent())
      if (above instanceof JViewport) ((JViewport)above).scrollRectToVisible(SwingUtilities.convertRectangle(component, part, above));
  }

  private static void raise(JInternalFrame frame) {
    try {
      frame.setSelected(true);
    } catch (PropertyVetoException refused) {
      // The read-back tells.
    }
  }
}

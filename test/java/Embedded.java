import java.awt.*;
import javax.swing.*;

/** Controls that stand in other controls: a form in a page, and the editors of a tree and a table. */
public class Embedded {
  public static void main(String[] args) { SwingUtilities.invokeLater(Embedded::show); }

  private static void show() {
    JEditorPane page = new JEditorPane("text/html", "<form>Mail <input value='ada@shop.test'> <input type='checkbox'></form>");
    page.setEditable(false);
    JTree tree = new JTree(new Object[] {"Ada", "Bob"});
    tree.setEditable(true);
    JTable table = new JTable(new Object[][] {{"Milk"}, {"Eggs"}}, new Object[] {"Item"});
    JFrame frame = new JFrame("Embedded");
    frame.setLayout(new GridLayout(3, 1));
    for (Component part : new Component[] {page, tree, table}) frame.add(new JScrollPane(part));
    frame.setSize(400, 400);
    frame.setVisible(true);
  }
}

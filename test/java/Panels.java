import java.awt.*;
import javax.swing.*;
import javax.swing.table.*;

/** A form with its labels in a panel of their own, a copy of it that its layout has dropped, and headers that a renderer words. */
public class Panels {
  public static void main(String[] args) { SwingUtilities.invokeLater(Panels::show); }

  private static JPanel form() {
    JPanel labels = new JPanel(new GridLayout(2, 1)), fields = new JPanel(new GridLayout(2, 1)), form = new JPanel(new BorderLayout());
    for (String label : new String[] {"Host:", "Path:"}) {
      labels.add(new JLabel(label));
      fields.add(new JTextField());
    }
    form.add(labels, BorderLayout.WEST);
    form.add(fields);
    return form;
  }

  private static void show() {
    JTable table = new JTable(new DefaultTableModel(new Object[][] {{"size", "1"}}, new Object[] {"key_name", "key_value"}) {
      public boolean isCellEditable(int row, int column) { return column == 1; }
    });
    table.getTableHeader().setDefaultRenderer((owner, value, selected, focused, row, column) -> new JLabel(column == 0 ? "Name" : "Value"));
    JPanel dropped = form();
    dropped.add(new JCheckBox("Dropped"), BorderLayout.SOUTH);
    JFrame frame = new JFrame("Panels");
    frame.add(dropped, BorderLayout.NORTH);
    frame.add(form(), BorderLayout.NORTH);
    frame.add(new JScrollPane(table));
    frame.setSize(400, 200);
    frame.setVisible(true);
  }
}

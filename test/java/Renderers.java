import java.awt.*;
import java.awt.event.*;
import java.text.NumberFormat;
import javax.swing.*;
import javax.swing.table.*;
import javax.swing.text.DefaultFormatter;

/** A form with a default button, and cells and tree items whose renderers are no labels. */
public class Renderers {
  public static void main(String[] args) { SwingUtilities.invokeLater(Renderers::show); }

  private static void show() {
    JLabel log = new JLabel("nothing sent");
    JSpinner width = new JSpinner(new SpinnerNumberModel(1, 0, 500, 1));
    ((DefaultFormatter)((JSpinner.DefaultEditor)width.getEditor()).getTextField().getFormatter()).setCommitsOnValidEdit(true);
    JFormattedTextField amount = new JFormattedTextField(NumberFormat.getIntegerInstance());
    amount.setColumns(6);
    JSpinner zoom = new JSpinner(new SpinnerListModel(new String[] {"50%", "100%", "150%"}));
    zoom.setValue("100%");
    ((JSpinner.DefaultEditor)zoom.getEditor()).getTextField().setEditable(false);
    JButton send = new JButton("Send");
    send.addActionListener(event -> log.setText("sent " + width.getValue() + " and " + amount.getValue() + "."));

    JTable table =
        new JTable(new DefaultTableModel(new Object[][] {{"Ada", false}, {"Bo", true}, {"Cy", false}}, new Object[] {"Name", "Paid"}) {
          public Class<?> getColumnClass(int column) { return column == 1 ? Boolean.class : String.class; }
        });
    JLabel name = new JLabel();
    JPanel panel = new JPanel(new BorderLayout());
    panel.add(name);
    table.setDefaultRenderer(String.class, (owner, value, selected, focused, row, column) -> {
      name.setText(value.toString());
      return panel;
    });
    table.getModel().addTableModelListener(event -> log.setText("changed row " + event.getFirstRow()));

    JTree tree = new JTree();
    JComponent plain = new JComponent() {};
    plain.setPreferredSize(new Dimension(60, 16));
    tree.setCellRenderer((owner, value, selected, open, leaf, row, focused) -> plain);
    tree.addTreeSelectionListener(event -> log.setText("chose " + event.getPath().getLastPathComponent()));

    JComponent plan = new JComponent() {
      protected void paintComponent(Graphics graphics) { graphics.drawOval(0, 0, 30, 30); }
    };
    plan.setPreferredSize(new Dimension(40, 40));
    plan.addMouseListener(new MouseAdapter() {
      public void mouseClicked(MouseEvent event) { log.setText("drew"); }
    });
    JMenuBar bar = new JMenuBar();
    for (String title : new String[] {"File", "Edit"})
      bar.add(new JMenu(title)).add(title + " item").addActionListener(event -> log.setText("ran " + title));

    JFrame frame = new JFrame("Renderers");
    frame.setLayout(new FlowLayout());
    for (Component each :
         new Component[] {new JLabel("Width:"), width, new JLabel("Amount:"), amount, new JLabel("Zoom:"), zoom, send, table, tree, plan})
      frame.add(each);
    JPanel whole = new JPanel(new BorderLayout());
    whole.add(frame.getContentPane());
    whole.add(log, BorderLayout.SOUTH);
    frame.setContentPane(whole);
    frame.getRootPane().setDefaultButton(send);
    frame.setJMenuBar(bar);
    frame.setSize(800, 200);
    frame.setVisible(true);
  }
}

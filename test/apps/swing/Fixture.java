import java.awt.*;
import java.awt.event.*;
import javax.swing.*;
import javax.swing.table.*;
import javax.swing.text.*;
import javax.swing.tree.*;

public class Fixture {
  static final JFrame frame = new JFrame("Palpa fixture");
  static final JLabel status = new JLabel("Ready");
  static final JTextField name = new JTextField(20);
  static final JPasswordField password = new JPasswordField(20);

  public static void main(String[] arguments) { SwingUtilities.invokeLater(Fixture::show); }

  static void say(String text) { status.setText(text); }

  static void save() { say("Saved: " + name.getText() + ", " + password.getPassword().length); }

  static JButton button(String text, Runnable action) {
    JButton button = new JButton(text);
    button.addActionListener(event -> action.run());
    return button;
  }

  static JPanel row(Component... parts) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT, 6, 3));
    for (Component part : parts) row.add(part);
    return row;
  }

  static Box column(Component... parts) {
    Box column = Box.createVerticalBox();
    for (Component part : parts) column.add(part);
    return column;
  }

  static JPanel labelled(String text, JComponent field) {
    JLabel label = new JLabel(text);
    label.setLabelFor(field);
    return row(label, field);
  }

  static void show() {
    JTabbedPane tabs = new JTabbedPane();
    tabs.addTab("Form", form());
    tabs.addTab("Table", table());
    tabs.addTab("Tree", tree());
    tabs.addTab("Trouble", Trouble.page());
    tabs.addTab("Ledger", Extras.ledger());
    tabs.addTab("Extras", Extras.page());
    status.setName("status");
    frame.setJMenuBar(menus());
    frame.add(tabs);
    frame.add(status, BorderLayout.SOUTH);
    frame.getRootPane().registerKeyboardAction(event -> save(), KeyStroke.getKeyStroke("control S"), JComponent.WHEN_IN_FOCUSED_WINDOW);
    frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
    frame.setBounds(40, 30, 800, 650);
    frame.setVisible(true);
  }

  static JMenuBar menus() {
    JMenu file = new JMenu("File");
    JMenu export = new JMenu("Export");
    file.add("New").addActionListener(event -> say("Menu: New"));
    export.add("PDF").addActionListener(event -> say("Menu: PDF"));
    export.add("Image").setEnabled(false);
    file.add(export);
    file.add("Quit").addActionListener(event -> System.exit(0));
    JMenuBar bar = new JMenuBar();
    bar.add(file);
    return bar;
  }

  static JTextField limited(int length) {
    return new JTextField(new PlainDocument() {
      @Override
      public void insertString(int offset, String text, AttributeSet style) throws BadLocationException {
        super.insertString(offset, text.substring(0, Math.min(text.length(), length - getLength())), style);
      }
    }, "", 8);
  }

  static JPanel group(String title) {
    JPanel group = row(button("Change", () -> say("Changed: " + title)));
    group.setBorder(BorderFactory.createTitledBorder(title));
    return group;
  }

  static JComponent form() {
    name.setName("name");
    name.addActionListener(event -> say("Submitted: " + name.getText()));
    JTextField serial = new JTextField("A-007", 8);
    serial.setEditable(false);
    JCheckBox remember = new JCheckBox("Remember");
    remember.addActionListener(event -> say("Remember: " + (remember.isSelected() ? "on" : "off")));
    JCheckBox stuck = new JCheckBox("Stuck");
    stuck.addActionListener(event -> stuck.setSelected(false));
    ButtonGroup sizes = new ButtonGroup();
    JRadioButton small = new JRadioButton("Small", true);
    JRadioButton large = new JRadioButton("Large");
    for (JRadioButton size : new JRadioButton[] {small, large}) {
      sizes.add(size);
      size.addActionListener(event -> say("Size: " + size.getText()));
    }
    JComboBox<String> colour = new JComboBox<>(new String[] {"Red", "Green", "Blue"});
    colour.addActionListener(event -> say("Colour: " + colour.getSelectedItem()));
    JSlider volume = new JSlider(0, 100, 10);
    volume.addChangeListener(event -> say("Volume: " + volume.getValue()));
    JSpinner count = new JSpinner(new SpinnerNumberModel(1, 0, 99, 1));
    count.addChangeListener(event -> say("Count: " + count.getValue()));
    JButton save = button("Save", Fixture::save);
    save.setName("save");
    JButton locked = button("Locked", () -> say("Wrong"));
    locked.setEnabled(false);
    JButton ghost = button("Ghost", () -> say("Wrong"));
    ghost.setVisible(false);
    JButton delete = button("Delete\u2026", () -> {
      int answer = JOptionPane.showConfirmDialog(frame, "Delete the note?", "Confirm", JOptionPane.OK_CANCEL_OPTION);
      say(answer == JOptionPane.OK_OPTION ? "Deleted" : "Kept");
    });
    // Notes, Code and Stubborn have a label beside them that is not tied to them, as in many programs.
    return column(labelled("Name:", name), labelled("Password:", password),
                  row(new JLabel("Notes:"), new JScrollPane(new JTextArea(3, 30))), labelled("Serial:", serial),
                  row(new JLabel("Code:"), limited(4), new JLabel("Stubborn:"), limited(0)), row(remember, stuck, small, large),
                  labelled("Colour:", colour), labelled("Volume:", volume), labelled("Count:", count),
                  row(group("Billing"), group("Shipping")), row(save, locked, ghost, delete));
  }

  static JComponent table() {
    DefaultTableModel orders = new DefaultTableModel(new String[] {"ID", "Customer", "Total"}, 0) {
      @Override
      public boolean isCellEditable(int row, int column) {
        return false;
      }
    };
    String[] first = {"Ada", "Bo", "Cy"};
    for (int n = 1; n <= 1000; n++) orders.addRow(new Object[] {n, n <= 3 ? first[n - 1] : "Customer " + n, 10 * n});
    JTable table = new JTable(orders);
    table.getAccessibleContext().setAccessibleName("Orders");
    table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    table.getSelectionModel().addListSelectionListener(event -> {
      if (table.getSelectedRow() >= 0) say("Selected: " + table.getValueAt(table.getSelectedRow(), 1));
    });
    return new JScrollPane(table);
  }

  static DefaultMutableTreeNode branch(String text, MutableTreeNode... children) {
    DefaultMutableTreeNode node = new DefaultMutableTreeNode(text);
    for (MutableTreeNode child : children) node.add(child);
    return node;
  }

  static JComponent tree() {
    JTree files = new JTree(branch("Root", branch("Documents", branch("Letters", branch("To Ada"))), branch("Pictures")));
    files.setRootVisible(false);
    files.setShowsRootHandles(true);
    files.getAccessibleContext().setAccessibleName("Files");
    files.addTreeSelectionListener(event -> say("File: " + event.getPath().getLastPathComponent()));
    JList<String> fruit = new JList<>(new String[] {"Apple", "Banana", "Cherry"});
    fruit.getAccessibleContext().setAccessibleName("Fruit");
    fruit.addListSelectionListener(event -> say("Fruit: " + fruit.getSelectedValue()));
    JPanel page = new JPanel(new GridLayout(1, 2));
    page.add(new JScrollPane(files));
    page.add(new JScrollPane(fruit));
    return page;
  }
}

import java.awt.*;
import java.beans.PropertyChangeListener;
import java.util.HashMap;
import java.util.Map;
import javax.accessibility.AccessibleContext;
import javax.swing.*;
import javax.swing.table.*;

/** What only the Swing fixture has. */
class Extras {
  static boolean reversed;
  static int listeners;

  /** Counts the listeners that it is given. */
  static class Renderer extends DefaultTableCellRenderer {
    class Context extends AccessibleJLabel {
      @Override
      public void addPropertyChangeListener(PropertyChangeListener listener) {
        listeners++;
        super.addPropertyChangeListener(listener);
      }
    }

    @Override
    public AccessibleContext getAccessibleContext() {
      if (accessibleContext == null) accessibleContext = new Context();
      return accessibleContext;
    }
  }

  static JComponent ledger() {
    Map<Integer, Object> memos = new HashMap<>();
    JTable table = new JTable(new AbstractTableModel() {
      public int getRowCount() { return 100_000; }
      public int getColumnCount() { return 2; }
      public String getColumnName(int column) { return column == 0 ? "Entry" : "Memo"; }
      public boolean isCellEditable(int row, int column) { return column == 1; }
      public Object getValueAt(int row, int column) {
        return column == 0 ? "Entry " + (reversed ? 99_999 - row : row) : memos.getOrDefault(row, "memo " + row);
      }
      public void setValueAt(Object value, int row, int column) {
        memos.put(row, value);
        Fixture.say("Memo " + row + ": " + value);
      }
    });
    table.setDefaultRenderer(Object.class, new Renderer());
    table.getAccessibleContext().setAccessibleName("Entries");
    table.getTableHeader().addMouseListener(new java.awt.event.MouseAdapter() {
      @Override
      public void mouseClicked(java.awt.event.MouseEvent event) {
        int column = table.columnAtPoint(event.getPoint());
        reversed ^= column == 0;
        table.repaint();
        Fixture.say("Column: " + table.getColumnName(column) + ", listeners: " + listeners);
      }
    });
    return new JScrollPane(table);
  }

  static JInternalFrame inner(String title, int x, int y) {
    JInternalFrame frame = new JInternalFrame(title, true, true);
    frame.add(Fixture.row(Trouble.saying("Ping", "Ping: " + title)));
    frame.setBounds(x, y, 220, 110);
    frame.setVisible(true);
    return frame;
  }

  static void showAwt() {
    Frame frame = new Frame("Plain AWT");
    TextField city = new TextField(12);
    Checkbox express = new Checkbox("Express");
    Button send = new Button("Send");
    send.addActionListener(event -> {
      Fixture.say("Sent: " + city.getText() + ", " + express.getState());
      frame.dispose();
    });
    Choice size = new Choice();
    size.add("Letter");
    size.add("Parcel");
    size.addItemListener(event -> Fixture.say("Post: " + event.getItem()));
    frame.setMenuBar(new MenuBar());
    frame.getMenuBar().add(new Menu("Mail")).add(new MenuItem("Stamp")).addActionListener(event -> Fixture.say("Stamped"));
    frame.setLayout(new FlowLayout());
    for (Component part : new Component[] {new Label("City:"), city, express, send, new Label("Post:"), size}) frame.add(part);
    frame.setBounds(200, 200, 520, 140);
    frame.setVisible(true);
  }

  static void takeBoth(Object first, Object second) {
    synchronized (first) {
      synchronized (second) { Fixture.say("Wrong"); }
    }
  }

  static void deadlock() {
    Object lock = new Object();
    Object other = new Object();
    Thread rival = new Thread(() -> takeBoth(other, lock), "rival");
    synchronized (lock) {
      rival.start();
      while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
      takeBoth(lock, other);
    }
  }

  static JComponent page() {
    Timer late = new Timer(Integer.getInteger("fixture.late", Integer.MAX_VALUE), event -> showAwt());
    late.setRepeats(false);
    late.start();
    JButton print = Trouble.saying("", "Printed");
    print.setIcon(UIManager.getIcon("FileView.floppyDriveIcon"));
    print.setToolTipText("Print");
    JButton yes = Trouble.saying("Yes", "Yes pressed");
    yes.setMnemonic('Y');
    StringBuilder lines = new StringBuilder();
    for (int n = 1; n <= 400; n++) lines.append("Line ").append(n).append(" of the story\n");
    JTextArea story = new JTextArea(lines.toString(), 4, 30);
    JPopupMenu menu = new JPopupMenu();
    menu.add("Shout").addActionListener(event -> Fixture.say("Menu: Shout"));
    story.setComponentPopupMenu(menu);
    JComboBox<String> town = new JComboBox<>();
    for (int n = 1; n <= 60; n++) town.addItem("Town " + n);
    town.addActionListener(event -> Fixture.say("Town: " + town.getSelectedItem()));
    JDesktopPane desktop = new JDesktopPane();
    desktop.setPreferredSize(new Dimension(700, 250));
    desktop.add(inner("Front", 10, 10));
    desktop.add(inner("Back", 60, 20));
    JButton flood = Fixture.button("Flood", () -> new Thread(() -> {
                                                    for (;;) System.out.println("fixture flood");
                                                  }).start());
    JButton slow = Fixture.button("Slow", () -> {
      Trouble.block(6000);
      Fixture.say("Slow done");
    });
    JButton heap = Fixture.button("Heap", () -> {
      System.gc();
      Fixture.say("Heap: " + (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()));
    });
    // It reaches beyond the window, so it gets a window of its own.
    JPopupMenu tall = new JPopupMenu();
    JMenu more = new JMenu("More");
    more.add("Whisper").addActionListener(event -> Fixture.say("Menu: Whisper"));
    tall.add(more);
    Fixture.status.setComponentPopupMenu(tall);
    return Fixture.column(
        Fixture.row(print, yes, Fixture.button("AWT", Extras::showAwt), Fixture.button("Deadlock", Extras::deadlock), flood, heap, slow),
        Fixture.row(new JLabel("Story:"), new JScrollPane(story)), Fixture.labelled("Town:", town), Fixture.row(desktop));
  }
}

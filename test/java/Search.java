import java.awt.*;
import java.awt.event.*;
import javax.swing.*;

/**
 * A combo box with a text field's methods, a closed popup, a name with direction marks, a map with a control on it, and a field judged at
 * each key.
 */
public class Search {
  public static class History extends JComboBox<String> {
    public String getText() { return String.valueOf(getEditor().getItem()); }
    public void setText(String text) { getEditor().setItem(text); }
  }

  public static class Map extends JPanel {
    protected void paintComponent(Graphics graphics) { graphics.drawString("Crumb", 20, 80); }
  }

  public static void main(String[] args) { SwingUtilities.invokeLater(Search::show); }

  private static void show() {
    History history = new History();
    history.setEditable(true);
    JPanel form = new JPanel();
    form.add(new JLabel("Search:"));
    form.add(history);
    form.add(new JLabel("Mill Road\u200e (2 nodes)\u2060\u200c"));
    JPopupMenu options = new JPopupMenu();
    options.add("Match case");
    form.add(options);
    JTextField place = new JTextField(8);
    JButton add = new JButton("Add");
    add.setEnabled(false);
    place.addKeyListener(new KeyAdapter() {
      public void keyReleased(KeyEvent event) { add.setEnabled(!place.getText().isEmpty()); }
    });
    JPanel footer = new JPanel();
    for (JComponent part : new JComponent[] {new JLabel("Place:"), place, add}) footer.add(part);
    Map map = new Map();
    map.addMouseListener(new MouseAdapter() {});
    // The panel that holds its controls is clear, and lies over all of it.
    JPanel controls = new JPanel();
    controls.setOpaque(false);
    controls.add(new JButton("Zoom"));
    map.setLayout(new BorderLayout());
    map.add(controls);
    JFrame frame = new JFrame("Search");
    frame.add(form, BorderLayout.NORTH);
    frame.add(map);
    frame.add(footer, BorderLayout.SOUTH);
    frame.setSize(500, 300);
    frame.setVisible(true);
  }
}

import javax.swing.*;

/** A tool bar that is longer than its window. */
public class Toolbar {
  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> {
      JToolBar bar = new JToolBar();
      for (int number = 1; number <= 12; number++) bar.add(new JButton("Tool " + number));
      JFrame frame = new JFrame("Toolbar");
      frame.add(bar, "North");
      frame.setSize(250, 150);
      frame.setVisible(true);
    });
  }
}

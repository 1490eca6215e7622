import java.awt.*;
import javax.swing.*;

/** A check box that has a label beside it and a tool tip, and a view that tells the bridges nothing of its parts. */
public class Options {
  public static void main(String[] args) { SwingUtilities.invokeLater(Options::show); }

  private static void show() {
    JPanel form = new JPanel();
    JCheckBox box = new JCheckBox();
    box.setToolTipText("Unfolds a node on paste or drop");
    form.add(new JLabel("Unfold on paste"));
    form.add(box);
    JPanel map = new JPanel();
    map.add(new JComponent() {});
    JFrame frame = new JFrame("Options");
    frame.add(form, BorderLayout.NORTH);
    frame.add(new JScrollPane(map));
    frame.setSize(300, 200);
    frame.setVisible(true);
  }
}

import java.awt.*;
import javax.swing.*;

/** A check box that has a label beside it and a tool tip, a view that tells the bridges nothing of its parts, and a painted status line. */
public class Options {
  public static void main(String[] args) { SwingUtilities.invokeLater(Options::show); }

  private static class Status extends JComponent {
    Status() { setPreferredSize(new Dimension(600, 20)); }

    protected void paintComponent(Graphics graphics) { graphics.drawString("Done saving", 5, 15); }
  }

  private static void show() {
    JPanel form = new JPanel();
    JCheckBox box = new JCheckBox();
    box.setToolTipText("Unfolds a node on paste or drop");
    form.add(new JLabel("Unfold on paste"));
    form.add(box);
    JCheckBox verbose = new JCheckBox("upload");
    verbose.getAccessibleContext().setAccessibleName("Verbose output");
    form.add(verbose);
    JPanel map = new JPanel();
    map.add(new JComponent() {});
    JFrame frame = new JFrame("Options");
    frame.add(form, BorderLayout.NORTH);
    frame.add(new JScrollPane(map));
    frame.add(new Status(), BorderLayout.SOUTH);
    frame.setSize(600, 200);
    frame.setVisible(true);
  }
}

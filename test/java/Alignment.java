import java.awt.*;
import java.awt.event.*;
import javax.swing.*;

/** A panel that takes the mouse and the keys, around a component that only paints. */
public class Alignment {
  public static void main(String[] args) { SwingUtilities.invokeLater(Alignment::show); }

  private static void show() {
    JComponent canvas = new JComponent() {
      @Override
      protected void paintComponent(Graphics graphics) {
        graphics.setColor(getForeground());
        graphics.fillRect(0, 0, 99, 99);
      }
    };
    JPanel panel = new JPanel(new BorderLayout());
    panel.add(canvas);
    panel.addMouseListener(new MouseAdapter() {});
    JButton all = new JButton("Select all");
    all.addActionListener(event -> canvas.setForeground(Color.RED));
    JFrame frame = new JFrame("Alignment");
    frame.add(panel);
    frame.add(all, BorderLayout.SOUTH);
    frame.setSize(300, 200);
    frame.setVisible(true);
  }
}

import java.awt.Color;
import javax.swing.*;

/** Enter in its field switches the lamp between red and blue. */
public class Lamp {
  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> {
      JFrame frame = new JFrame("Lamp");
      JTextField field = new JTextField(20);
      JPanel lamp = new JPanel();
      lamp.setBackground(Color.RED);
      field.addActionListener(event -> lamp.setBackground(lamp.getBackground() == Color.RED ? Color.BLUE : Color.RED));
      frame.add(field, "North");
      frame.add(lamp);
      frame.setSize(300, 300);
      frame.setVisible(true);
    });
  }
}

import java.awt.FlowLayout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.SwingUtilities;

/** Shows the order in order.txt, and writes label.txt for it. */
public class Dispatch {
  public static void main(String[] args) throws IOException {
    String order = Files.readString(Path.of("order.txt")).trim();
    SwingUtilities.invokeLater(() -> show(order));
  }

  private static void show(String order) {
    JFrame frame = new JFrame("Dispatch");
    JComboBox<String> carrier = new JComboBox<>(new String[] {"Post", "Bicycle", "Barge"});
    JLabel caption = new JLabel("Carrier:");
    caption.setLabelFor(carrier);
    JButton print = new JButton("Print label");
    print.addActionListener(event -> write(order + " by " + carrier.getSelectedItem()));
    frame.setLayout(new FlowLayout(FlowLayout.LEFT, 16, 24));
    frame.add(new JLabel(order));
    frame.add(caption);
    frame.add(carrier);
    frame.add(print);
    frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
    frame.setSize(420, 200);
    frame.setVisible(true);
  }

  private static void write(String label) {
    try {
      Files.writeString(Path.of("label.txt"), label);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}

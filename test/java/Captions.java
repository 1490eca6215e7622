import java.awt.GridLayout;
import java.util.Hashtable;
import javax.swing.*;

/** Text that components draw beside their accessible names and values. */
public class Captions {
  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> {
      JProgressBar progress = new JProgressBar();
      progress.setString("Copying");
      progress.setStringPainted(true);
      JSlider speed = new JSlider();
      Hashtable<Integer, JComponent> marks = new Hashtable<>();
      marks.put(0, new JLabel("Slow"));
      speed.setLabelTable(marks);
      speed.setPaintLabels(true);
      JTextField city = new JTextField();
      city.setBorder(BorderFactory.createTitledBorder("City"));
      JLabel status = new JLabel("Ready");
      status.getAccessibleContext().setAccessibleName("Status");
      JButton save = new JButton("Save");
      save.addActionListener(event -> status.setText("Stored"));
      JFrame frame = new JFrame("Captions");
      frame.setLayout(new GridLayout(0, 1));
      for (JComponent part : new JComponent[] {progress, speed, city, save, status}) frame.add(part);
      frame.pack();
      frame.setVisible(true);
    });
  }
}

import java.awt.GridLayout;
import java.nio.file.*;
import java.util.*;
import javax.swing.*;
import javax.swing.event.*;

/** The app of the plan whose path it is given, in Swing. With SOUND set it has no faults. */
public class App {
  static final List<List<String>> lines = new ArrayList<>();
  static final Map<String, String> values = new HashMap<>();
  static final Map<JButton, List<String>> gated = new HashMap<>();

  static boolean holds(List<String> conditions) {
    return conditions.stream().allMatch(condition -> {
      String[] parts = condition.split("[=~>]");
      String value = values.getOrDefault(parts[0], "");
      return condition.contains("=") ? value.equals(parts[1])
      : condition.contains("~")      ? value.contains(parts[1])
                                     : value.length() > Integer.parseInt(parts[1]);
    });
  }

  static void change(String name, String value) {
    values.put(name, value);
    gated.forEach((button, conditions) -> button.setEnabled(holds(conditions)));
  }

  static void click(String button) {
    change(button, "on");
    for (List<String> line : lines) {
      if (System.getenv("SOUND") != null || !line.get(0).equals("fault") || !line.get(3).equals(button) ||
          !holds(line.subList(4, line.size())))
        continue;
      if (line.get(2).equals("error")) throw new IllegalStateException("planted " + line.get(1));
      System.err.println("planted " + line.get(1));
      Runtime.getRuntime().halt(70);
    }
  }

  static JComponent control(String word, String name, List<String> rest) {
    if (word.equals("field")) {
      JTextField field = new JTextField();
      field.addCaretListener(event -> change(name, field.getText()));
      return field;
    }
    if (word.equals("check")) {
      JCheckBox box = new JCheckBox(name);
      box.addItemListener(event -> change(name, box.isSelected() ? "on" : ""));
      return box;
    }
    if (word.equals("choice")) {
      JComboBox<Object> box = new JComboBox<>(rest.toArray());
      box.addActionListener(event -> change(name, box.getSelectedItem().toString()));
      return box;
    }
    JButton button = new JButton(name);
    button.addActionListener(event -> click(name));
    gated.put(button, rest);
    return button;
  }

  public static void main(String[] arguments) throws Exception {
    for (String line : Files.readAllLines(Paths.get(arguments[0]))) lines.add(Arrays.asList(line.split(" ")));
    SwingUtilities.invokeLater(() -> {
      JTabbedPane tabs = new JTabbedPane();
      JPanel page = null;
      for (List<String> line : lines) {
        String word = line.get(0), name = line.get(1);
        if (word.equals("tab")) tabs.add(name, page = new JPanel(new GridLayout(6, 1)));
        if (!word.matches("field|check|choice|button")) continue;
        JComponent control = control(word, name, line.subList(2, line.size()));
        if (word.matches("field|choice")) ((JLabel)page.add(new JLabel(name))).setLabelFor(control);
        page.add(control);
      }
      change("", "");
      JFrame window = new JFrame("Planted");
      window.add(tabs);
      window.setSize(480, 300);
      window.setVisible(true);
    });
  }
}

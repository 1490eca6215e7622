package palpa.agent;

import java.awt.*;
import java.util.ArrayList;
import java.util.List;
import javax.swing.*;

/** What a cell's renderer shows, which may be far from the model's value. */
final class Rendered {
  private Rendered() {}

  static String text(Component renderer, Object value) {
    List<String> texts = new ArrayList<>();
    return collect(renderer, texts) || value == null ? String.join(" ", texts) : String.valueOf(value);
  }

  /** False where it holds nothing that shows text, and so paints for itself. */
  private static boolean collect(Component component, List<String> texts) {
    SwingText field = SwingText.of(component);
    if (field != null || component instanceof JLabel || component instanceof AbstractButton) {
      String text = field != null                 ? field.read()
                    : component instanceof JLabel ? ((JLabel)component).getText()
                                                  : ((AbstractButton)component).getText();
      if (text != null && !text.isEmpty()) texts.add(text);
      return true;
    }
    boolean shows = false;
    if (component instanceof Container)
      for (Component child : ((Container)component).getComponents()) shows |= child.isVisible() && collect(child, texts);
    return shows;
  }
}

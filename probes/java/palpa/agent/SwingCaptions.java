package palpa.agent;

import java.awt.Component;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import javax.swing.*;
import javax.swing.border.TitledBorder;
import javax.swing.text.JTextComponent;

/** The text that a component draws and its accessible context does not tell. */
final class SwingCaptions {
  private SwingCaptions() {}

  static void describe(Element element, Component component, String name) {
    String caption = captionOf(component);
    if (caption == null || caption.isEmpty() || (caption.equals(name) && !(component instanceof JTextComponent))) return;
    element.with("text", caption);
    // A label that has a name of its own shows a value.
    if (component instanceof JLabel) element.value(caption);
  }

  private static String captionOf(Component component) {
    if (component instanceof AbstractButton) return ((AbstractButton)component).getText();
    if (component instanceof JLabel) return ((JLabel)component).getText();
    if (component instanceof JProgressBar && ((JProgressBar)component).isStringPainted()) return ((JProgressBar)component).getString();
    if (component instanceof JSlider) return marksOf((JSlider)component);
    boolean isTitled = component instanceof JTextComponent && ((JComponent)component).getBorder() instanceof TitledBorder;
    return isTitled ? ((TitledBorder)((JComponent)component).getBorder()).getTitle() : null;
  }

  private static String marksOf(JSlider slider) {
    if (!slider.getPaintLabels() || slider.getLabelTable() == null) return null;
    List<Integer> places = new ArrayList<>();
    for (Enumeration<?> keys = slider.getLabelTable().keys(); keys.hasMoreElements();) places.add((Integer)keys.nextElement());
    Collections.sort(places);
    List<String> marks = new ArrayList<>();
    for (Integer place : places) marks.add(Rendered.text((Component)slider.getLabelTable().get(place), null));
    return String.join(" ", marks);
  }
}

package palpa.agent;

import java.awt.*;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import javax.swing.*;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;

/** A component that holds text: Swing's, AWT's, or a program's own that has `getText`, `setText` and `isEditable`. */
final class SwingText {
  private static final ClassValue<Method[]> ACCESSORS = new ClassValue<Method[]>() {
    @Override
    protected Method[] computeValue(Class<?> type) {
      try {
        return new Method[] {declared(type, "getText"), declared(type, "setText", String.class), declared(type, "isEditable")};
      } catch (NoSuchMethodException | LinkageError none) {
        return new Method[0];
      }
    }
  };
  private final Component component;

  private SwingText(Component component) { this.component = component; }

  private static Method declared(Class<?> type, String name, Class<?>... parameters) throws NoSuchMethodException {
    Method method = type.getMethod(name, parameters);
    try {
      method.setAccessible(true);
    } catch (RuntimeException closedModule) {
      // It is public there, which is enough.
    }
    return method;
  }

  static SwingText of(Object object) {
    // A combo box may have such methods too, and its editor holds the text.
    if (object instanceof JComboBox) return null;
    return object instanceof Component && ACCESSORS.get(object.getClass()).length > 0 ? new SwingText((Component)object) : null;
  }

  boolean isSecret() {
    return component instanceof JPasswordField || (component instanceof TextField && ((TextField)component).echoCharIsSet());
  }

  void describe(Element element) {
    element.value(read()).trait("editable", Boolean.TRUE.equals(call(2)));
    element.trait("multiline", !(component instanceof JTextField || component instanceof TextField));
    if (!component.isFocusOwner() || isSecret()) return;
    if (component instanceof JTextComponent && ((JTextComponent)component).getCaret() != null)
      element.selection(((JTextComponent)component).getSelectedText(), ((JTextComponent)component).getCaretPosition());
    if (component instanceof TextComponent)
      element.selection(((TextComponent)component).getSelectedText(), ((TextComponent)component).getCaretPosition());
  }

  String read() {
    String text = component instanceof JTextComponent ? shownIn(((JTextComponent)component).getDocument()) : textOf(call(0));
    return isSecret() ? Element.bullets(text.codePointCount(0, text.length())) : text;
  }

  void write(String text) {
    if (component instanceof JEditorPane) {
      ((JEditorPane)component).selectAll();
      ((JEditorPane)component).replaceSelection(text);
    } else
      call(1, text);
    try {
      if (component instanceof JFormattedTextField) ((JFormattedTextField)component).commitEdit();
    } catch (java.text.ParseException refused) {
      // Showing the old value again lets the read-back see that this one did not take.
      ((JFormattedTextField)component).setValue(((JFormattedTextField)component).getValue());
    }
  }

  private static String textOf(Object held) {
    if (held instanceof byte[]) return new String((byte[])held, StandardCharsets.UTF_8);
    return held instanceof char[] ? new String((char[])held) : Objects.toString(held, "");
  }

  /** An editor pane's `getText` gives its HTML. */
  private static String shownIn(Document document) {
    try {
      return document.getText(0, document.getLength());
    } catch (BadLocationException changed) {
      return "";
    }
  }

  private Object call(int accessor, Object... arguments) {
    try {
      return ACCESSORS.get(component.getClass())[accessor].invoke(component, arguments);
    } catch (ReflectiveOperationException failure) {
      return "";
    }
  }
}

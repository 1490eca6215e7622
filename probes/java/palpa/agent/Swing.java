package palpa.agent;

import java.awt.*;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import javax.accessibility.*;
import javax.swing.*;
import javax.swing.table.JTableHeader;

/** Swing and AWT. The walk follows the components, and takes roles and names from their accessible contexts. */
final class Swing implements Toolkit {
  private static final AccessibleState[] STATES = {AccessibleState.CHECKED, AccessibleState.MODAL, AccessibleState.VERTICAL};
  private static final String[] TRAITS = {"checked", "modal", "vertical"};
  private static final int LINE_HEIGHT = 16;
  private static final int SMALLEST_CANVAS = 40 * 40;
  private static final ClassValue<Boolean> PAINTS_ITSELF = new ClassValue<Boolean>() {
    @Override
    protected Boolean computeValue(Class<?> type) {
      if (type.getClassLoader() == null) return false;
      try {
        for (Method method : type.getDeclaredMethods())
          if (method.getName().equals("paintComponent") || method.getName().equals("paint")) return true;
      } catch (LinkageError missingLibrary) {
        return false;
      }
      return get(type.getSuperclass());
    }
  };
  private static final Pattern MADE_UP_NAME =
      Pattern.compile("(null|[A-Z]\\w+)\\.\\w+|###.*|(frame|dialog|win|panel|button|label|textfield|text|checkbox|choice|list|canvas)\\d+");
  private static final Map<AccessibleRole, String> ROLE_WORDS = new WeakHashMap<>();
  private final Keys keys = new Keys("s");

  @Override
  public void execute(Runnable work) {
    EventQueue.invokeLater(work);
  }

  @Override
  public void flush() {
    java.awt.Toolkit.getDefaultToolkit().sync();
  }

  @Override
  public List<Element> windows(Walk walk) {
    List<Element> windows = new ArrayList<>();
    for (Window window : Window.getWindows())
      if (window.isShowing()) windows.add(read(window, walk).trait("swing", true).trait("active", window.isActive()));
    return windows;
  }

  @Override
  public Items items(String key) {
    Object owner = keys.owner(key);
    if (owner instanceof JTable) return new SwingTable((JTable)owner, key);
    return owner instanceof JList ? new SwingList<>((JList<?>)owner, key) : null;
  }

  @Override
  public String text(String key) {
    SwingText text = SwingText.of(keys.owner(key));
    return text == null ? "" : text.read();
  }

  @Override
  public Runnable action(String key, String verb, String value) {
    return SwingActions.of(keys.owner(key), Keys.places(key), verb, value);
  }

  /** Gives the element the place on the screen of a part of a component. */
  static Element placed(Element element, Component component, Rectangle part) {
    if (part == null || !component.isShowing()) return element;
    Point origin = component.getLocationOnScreen();
    return element.bounds(origin.x + part.x, origin.y + part.y, part.width, part.height);
  }

  private static String roleOf(Component component, AccessibleContext context) {
    AccessibleRole role = context == null ? null : context.getAccessibleRole();
    if (component instanceof JPasswordField) return "password text";
    if (component instanceof JMenu) return "menu";
    if (component instanceof FileDialog) return "file chooser";
    boolean isPlain = role == null || role == AccessibleRole.PANEL || role == AccessibleRole.SWING_COMPONENT;
    if ((isPlain || role == AccessibleRole.CANVAS) && isEditor(component)) return "text";
    if (isPlain && isCanvas(component)) return "canvas";
    if (role != null) return ROLE_WORDS.computeIfAbsent(role, each -> each.toDisplayString(Locale.ENGLISH));
    return component instanceof Container ? "panel" : "canvas";
  }

  /** Only what edits text tells an input method where its caret is. A `JFXPanel` does so on behalf of its scene. */
  private static boolean isEditor(Component component) {
    for (Class<?> type = component.getClass(); type != null; type = type.getSuperclass())
      if (type.getName().equals("javafx.embed.swing.JFXPanel")) return false;
    return component.getInputMethodRequests() != null;
  }

  /**
   * A component of the program's own that paints itself. A few controls may lie on one that takes the mouse, as on a map.
   * One that does not must show none, and be larger than a rule or an icon.
   */
  private static boolean isCanvas(Component component) {
    if (!(component instanceof JComponent) || !PAINTS_ITSELF.get(component.getClass())) return false;
    if (component.getMouseListeners().length > 0) return areaCoveredIn((Container)component) <= areaOf(component) / 4;
    boolean isLarge = Math.min(component.getWidth(), component.getHeight()) >= LINE_HEIGHT && areaOf(component) >= SMALLEST_CANVAS;
    return isLarge && areaCoveredIn((Container)component) == 0;
  }

  /** A clear panel covers only as much as its controls do. */
  private static long areaCoveredIn(Container holder) {
    long covered = 0;
    for (Component child : holder.getComponents())
      if (child.isVisible()) covered += child instanceof JPanel && !child.isOpaque() ? areaCoveredIn((Container)child) : areaOf(child);
    return covered;
  }

  private static long areaOf(Component component) { return (long)component.getWidth() * component.getHeight(); }

  /** AWT leaves these names out of its accessible contexts, and a tabbed pane goes by its selected tab. */
  private static String nameOf(Component component, AccessibleContext context) {
    if (component instanceof Frame) return ((Frame)component).getTitle();
    if (component instanceof Dialog) return ((Dialog)component).getTitle();
    if (component instanceof Checkbox) return ((Checkbox)component).getLabel();
    return context == null || component instanceof JTabbedPane ? "" : context.getAccessibleName();
  }

  private Element read(Component component, Walk walk) {
    AccessibleContext context = component.getAccessibleContext();
    SwingText text = SwingText.of(component);
    String role = text == null ? roleOf(component, context) : text.isSecret() ? "password text" : "text";
    String name = nameOf(component, context);
    Element element = new Element(keys.of(component), role, name).with("class", component.getClass().getName()).with("id", idOf(component));
    // A popup menu that was added to a panel is showing, even while it is closed.
    element.trait("hidden", !component.isShowing() || !component.isVisible())
        .trait("disabled", !component.isEnabled())
        .trait("focused", component.isFocusOwner());
    if (component instanceof Window) {
      Insets frame = ((Window)component).getInsets();
      int width = component.getWidth() - frame.left - frame.right;
      placed(element, component, new Rectangle(frame.left, frame.top, width, component.getHeight() - frame.top - frame.bottom));
    } else
      placed(element, component, new Rectangle(component.getSize()));
    if (text != null) text.describe(element);
    SwingCaptions.describe(element, component, name);
    element.trait("paints-text", text == null && role.equals("text"));
    addStates(element, component, context);
    Walk inner = walk.inside(element);
    if (inner != null && text == null) addContent(element, component, inner);
    if (inner != null && (component instanceof JEditorPane || component instanceof JTable))
      addEmbedded(element, (Container)component, inner);
    return element;
  }

  /** AWT and the look and feel make up names of their own. */
  private static String idOf(Component component) {
    String name = component.getName();
    return name == null || MADE_UP_NAME.matcher(name).matches() ? null : name;
  }

  private static void addStates(Element element, Component component, AccessibleContext context) {
    // A whole set of states is costly, and most of a program is menu items.
    if (component instanceof JToggleButton || component instanceof JMenuItem)
      element.trait("checked", ((AbstractButton)component).isSelected());
    if (component instanceof JScrollBar || component instanceof Dialog || component instanceof Checkbox) {
      AccessibleStateSet states = context.getAccessibleStateSet();
      for (int index = 0; index < STATES.length; index++) element.trait(TRAITS[index], states.contains(STATES[index]));
    }
    String tooltip = component instanceof JComponent ? ((JComponent)component).getToolTipText() : null;
    // The bridges name a control by its description, and scenarios that were saved over them do too.
    element.with("tooltip", tooltip == null && context != null ? context.getAccessibleDescription() : tooltip);
    // A glass pane with no listener lets clicks through.
    element.trait("opaque", component.isOpaque() || component.getMouseListeners().length > 0);
    if (component instanceof JButton) element.trait("default", ((JButton)component).isDefaultButton());
    if (component instanceof JInternalFrame) element.trait("active", ((JInternalFrame)component).isSelected());
    if (component instanceof JSlider) element.value(String.valueOf(((JSlider)component).getValue()));
    if (component instanceof JProgressBar) element.value(String.valueOf(((JProgressBar)component).getValue()));
    if (component instanceof JComboBox) element.value(SwingList.choiceOf((JComboBox<?>)component));
    if (component instanceof Choice) element.value(String.valueOf(((Choice)component).getSelectedItem()));
    element.trait("unplaced", component instanceof Choice || component instanceof java.awt.List);
  }

  private void addContent(Element element, Component component, Walk walk) {
    if (component instanceof Frame && ((Frame)component).getMenuBar() != null)
      element.add(AwtParts.menuBar(((Frame)component).getMenuBar(), keys));
    if (component instanceof JTable)
      new SwingTable((JTable)component, element.key).describe(element);
    else if (component instanceof JList)
      element.items(((JList<?>)component).getModel().getSize(), ((JList<?>)component).getFirstVisibleIndex(), null);
    else if (component instanceof JTree)
      new SwingTree((JTree)component).addTop(element, walk, (item, inner) -> addEmbedded(item, (Container)component, inner));
    else if (component instanceof JTableHeader)
      SwingTable.addHeaders(element, (JTableHeader)component);
    else if (component instanceof JTabbedPane)
      addTabs(element, (JTabbedPane)component, walk);
    else if (component instanceof Choice || component instanceof java.awt.List)
      AwtParts.addOptions(element, component);
    else
      for (Component child : childrenOf(component))
        if (!(child instanceof CellRendererPane) && !element.add(read(child, walk))) break;
  }

  /** The controls of a form in a page, or the open editor of a table or a tree. */
  private void addEmbedded(Element element, Container holder, Walk walk) {
    for (Component child : holder.getComponents())
      if (!(child instanceof CellRendererPane) && !element.add(read(child, walk).trait("embedded", true))) break;
  }

  private static Component[] childrenOf(Component component) {
    if (component instanceof JMenu) return ((JMenu)component).getMenuComponents();
    if (component instanceof JComboBox) {
      JComboBox<?> box = (JComboBox<?>)component;
      List<Component> parts = new ArrayList<>();
      Object popup = box.getUI().getAccessibleChild(box, 0);
      if (popup instanceof Component) parts.add((Component)popup);
      if (box.isEditable()) parts.add(box.getEditor().getEditorComponent());
      return parts.toArray(new Component[0]);
    }
    return component instanceof Container ? ((Container)component).getComponents() : new Component[0];
  }

  private void addTabs(Element element, JTabbedPane pane, Walk walk) {
    for (int index = 0; index < pane.getTabCount(); index++) {
      Element tab =
          new Element(element.key + "." + index, "page tab", pane.getTitleAt(index)).with("tooltip", pane.getToolTipTextAt(index));
      tab.trait("selected", pane.getSelectedIndex() == index)
          .trait("disabled", !pane.isEnabledAt(index))
          .trait("hidden", !pane.isShowing());
      element.add(placed(tab, pane, pane.getBoundsAt(index)));
      Walk inner = walk.inside(tab);
      for (Component part : new Component[] {pane.getTabComponentAt(index), pane.getComponentAt(index)})
        if (inner != null && part != null) tab.add(read(part, inner));
    }
  }
}

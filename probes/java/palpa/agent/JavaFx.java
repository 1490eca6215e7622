package palpa.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The walk follows the scene graph, and gives its accessible roles the words that Swing has for them. */
final class JavaFx implements Toolkit {
  private static final Map<String, String> LEAVES = roles(
      "BUTTON=push button,MENU_BUTTON=push button,SPLIT_MENU_BUTTON=push button,"
      +
      "TOGGLE_BUTTON=toggle button,CHECK_BOX=check box,RADIO_BUTTON=radio button,HYPERLINK=link,TEXT=label,TEXT_FIELD=text,TEXT_AREA=text,"
      +
      "PASSWORD_FIELD=password text,SLIDER=slider,PROGRESS_INDICATOR=progress bar,IMAGE_VIEW=image,SCROLL_BAR=scroll bar,TAB_ITEM=page tab,"
      + "MENU=menu item,MENU_ITEM=menu item,CHECK_MENU_ITEM=check menu item,RADIO_MENU_ITEM=radio menu item");
  private static final Map<String, String> HOLDERS = roles(
      "COMBO_BOX=combo box,DATE_PICKER=combo box,SPINNER=spin button,MENU_BAR=menu bar,"
      + "TOOL_BAR=tool bar,SCROLL_PANE=scroll pane,TOOLTIP=tool tip,LIST_VIEW=list,TREE_VIEW=tree,TABLE_VIEW=table,TREE_TABLE_VIEW=table");
  private static final Pattern CAPTIONED = Pattern.compile(".*BUTTON|CHECK_BOX|HYPERLINK|TEXT|TAB_ITEM|TITLED_PANE");
  private final Keys keys = new Keys("f");
  private final Fx fx;

  JavaFx(Fx fx) { this.fx = fx; }

  private static Map<String, String> roles(String pairs) {
    Map<String, String> roles = new HashMap<>();
    for (String pair : pairs.split(",")) roles.put(pair.split("=")[0], pair.split("=")[1]);
    return roles;
  }

  @Override
  public void execute(Runnable work) {
    fx.call(fx.type("application.Platform"), "runLater", work);
  }

  @Override
  public List<Element> windows(Walk walk) {
    Class<?> type = fx.type("stage.Window");
    Object java8 = fx.call(type, "impl_getWindows");
    List<Element> windows = new ArrayList<>();
    (java8 == null ? fx.all(type, "getWindows").iterator() : (Iterator<?>)java8).forEachRemaining(window -> {
      if (fx.is(window, "isShowing") && fx.call(window, "getScene") != null) windows.add(window(window, walk));
    });
    return windows;
  }

  @Override
  public Items items(String key) {
    Object owner = keys.owner(key);
    return owner == null ? null : new FxItems(fx, owner, key);
  }

  @Override
  public String text(String key) {
    return textOf(keys.owner(key));
  }

  @Override
  public Runnable action(String key, String verb, String value) {
    Object owner = keys.owner(key);
    return owner == null ? null : new FxActions(fx, owner).of(key, verb, value);
  }

  @Override
  public String script(String key, String source) {
    Object engine = fx.call(keys.owner(key), "getEngine");
    return engine == null ? null : Objects.toString(fx.call(engine, "executeScript", source), "");
  }

  private String textOf(Object field) {
    String text = fx.text(field, "getText");
    return fx.text(field, "getAccessibleRole").equals("PASSWORD_FIELD") ? Element.bullets(text.codePointCount(0, text.length())) : text;
  }

  private Element window(Object window, Walk walk) {
    Object scene = fx.call(window, "getScene");
    Object root = fx.call(scene, "getRoot");
    String modality = fx.text(window, "getModality");
    boolean popup = modality.isEmpty();
    boolean modal = !popup && !modality.equals("NONE");
    boolean dialog = modal || fx.all(root, "getStyleClass").contains("dialog-pane");
    Element element = new Element(keys.of(window), popup ? "window" : dialog ? "dialog" : "frame", fx.text(window, "getTitle"));
    element.trait("modal", modal).trait("active", !popup && fx.is(window, "isFocused"));
    element.bounds(fx.number(window, "getX") + fx.number(scene, "getX"), fx.number(window, "getY") + fx.number(scene, "getY"),
                   fx.number(scene, "getWidth"), fx.number(scene, "getHeight"));
    Walk inner = walk.inside(element);
    if (inner == null) return element;
    Element holder = popup && !fx.type("scene.control.Tooltip").isInstance(window)
                         ? fx.placed(new Element(element.key + ".0", "popup menu", ""), root)
                         : element;
    if (holder != element) element.add(holder);
    holder.add(read(root, inner, false));
    return element;
  }

  private String roleOf(Object node, String own) {
    Collection<?> styles = fx.all(node, "getStyleClass");
    if (styles.contains("tab-header-area")) return "page tab list";
    if (styles.contains("dialog-pane")) return "option pane";
    if (node.getClass().getName().equals("javafx.scene.web.WebView")) return "document web";
    return LEAVES.getOrDefault(own, HOLDERS.getOrDefault(own, "panel"));
  }

  private Element read(Object node, Walk walk, boolean inHidden) {
    String own = Objects.toString(fx.attribute(node, "ROLE"), "");
    String role = roleOf(node, own);
    boolean holdsText = role.endsWith("text");
    boolean titled = own.equals("TITLED_PANE") || (LEAVES.containsKey(own) && !holdsText);
    String name = titled ? Objects.toString(fx.attribute(node, "TEXT"), "") : fx.text(node, "getAccessibleText");
    if (titled && name.isEmpty()) name = fx.text(node, "getText");
    // A menu button leaves the mark of its mnemonic in.
    if (fx.is(node, "isMnemonicParsing") && name.equals(fx.text(node, "getText"))) name = name.replaceFirst("_(?=[^_])", "");
    String drawn = CAPTIONED.matcher(own).matches() ? fx.drawnText(node) : "";
    if (name.isEmpty() && fx.call(node, "getTooltip") == null) name = drawn;
    Element element = new Element(keys.of(node), role, name).with("class", node.getClass().getName()).with("id", fx.call(node, "getId"));
    if (!drawn.isEmpty() && !drawn.equals(name)) element.with("text", drawn);
    // A label that has a name of its own shows a value.
    if (role.equals("label") && !drawn.isEmpty() && !drawn.contains(name)) element.value(drawn);
    boolean hidden = inHidden || !fx.is(node, "isVisible");
    fx.placed(element.trait("hidden", hidden).trait("disabled", fx.is(node, "isDisabled")), node);
    element.trait("transparent", fx.is(node, "isMouseTransparent"));
    if (!role.equals("panel")) addDetails(element, node);
    if (own.equals("TITLED_PANE") && fx.is(node, "isCollapsible"))
      element.trait("expandable", true).trait("self-expanding", true).trait("expanded", fx.is(node, "isExpanded"));
    element.trait("self-expanding", own.equals("SPLIT_MENU_BUTTON"));
    if (holdsText) element.value(textOf(node)).trait("editable", fx.is(node, "isEditable")).trait("multiline", own.equals("TEXT_AREA"));
    if (role.equals("text") && element.has("focused"))
      element.selection(fx.text(node, "getSelectedText"), (int)fx.number(node, "getCaretPosition"));
    // A web view's children are the controls with which it paints a page's.
    Walk inner = LEAVES.containsKey(own) || role.equals("document web") ? null : walk.inside(element);
    if (inner == null) return element;
    if (own.endsWith("_VIEW")) new FxItems(fx, node, element.key).describe(element);
    for (Object child : childrenOf(node, own))
      if (!element.add(read(child, inner, hidden))) break;
    return element;
  }

  private Collection<?> childrenOf(Object node, String role) {
    if (role.equals("COMBO_BOX") || role.equals("DATE_PICKER") || role.equals("SPINNER")) {
      Object editor = role.equals("SPINNER") || fx.is(node, "isEditable") ? fx.call(node, "getEditor") : null;
      return editor == null ? Collections.emptyList() : Collections.singleton(editor);
    }
    List<Object> children = new ArrayList<>(fx.all(node, "getChildrenUnmodifiable"));
    if (role.endsWith("_VIEW"))
      children.removeIf(child -> !fx.all(child, "getStyleClass").contains("placeholder") || !fx.is(child, "isVisible"));
    // A tab pane has its tabs last, and a titled pane would repeat its title.
    if (role.equals("TAB_PANE")) Collections.rotate(children, 1);
    if (role.equals("TITLED_PANE")) children.removeIf(child -> fx.all(child, "getStyleClass").contains("title"));
    return children;
  }

  private void addDetails(Element element, Object node) {
    String role = element.role;
    boolean chosen = !role.equals("label") && Boolean.TRUE.equals(fx.attribute(node, "SELECTED"));
    element.trait(role.equals("page tab") ? "selected" : "checked", chosen)
        .trait("mixed", role.equals("check box") && fx.is(node, "isIndeterminate"));
    element.trait("focused", fx.is(node, "isFocused")).trait("default", fx.is(node, "isDefaultButton"));
    element.trait("vertical", fx.text(node, "getOrientation").equals("VERTICAL"));
    element.with("label", fx.call(fx.attribute(node, "LABELED_BY"), "getText"));
    Object tooltip = fx.call(fx.call(node, "getTooltip"), "getText");
    element.with("tooltip", tooltip == null ? fx.call(node, "getPromptText") : tooltip);
    if (fx.call(node, "isShowing") != null) element.trait("expandable", true).trait("expanded", fx.is(node, "isShowing"));
    if (role.equals("slider") || role.equals("progress bar"))
      element.value(Objects.toString(fx.attribute(node, "VALUE"), "").replaceAll("\\.0$", ""));
    if (role.equals("combo box")) {
      Object value = fx.call(node, "getValue");
      Object converter = fx.call(node, "getConverter");
      Object cell = value == null || fx.is(node, "isEditable") ? null : fx.call(node, "lookup", ".combo-box > .list-cell");
      String drawn = fx.drawnText(cell);
      element.value(!drawn.isEmpty()
                        ? drawn
                        : Objects.toString(converter == null || value == null ? value : fx.call(converter, "toString", value), ""));
    }
  }
}

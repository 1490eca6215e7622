package palpa.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One element, as `Accessible` in src/drivers/accessibility/engine/source.ts describes it. */
final class Element {
  private static final int VALUE_LENGTH = 500;
  final String key;
  final String role;
  final Map<String, Object> fields = new HashMap<>();
  private final List<String> traits = new ArrayList<>();
  private final List<Element> children = new ArrayList<>();

  Element(String key, String role, String name) {
    this.key = key;
    this.role = role;
    with("key", key).with("role", role).with("name", name == null ? "" : name).with("traits", traits).with("children", children);
  }

  Element with(String field, Object value) {
    if (value != null) fields.put(field, value);
    return this;
  }

  Element trait(String trait, boolean holds) {
    if (holds) traits.add(trait);
    return this;
  }

  boolean has(String trait) { return traits.contains(trait); }

  Element value(String text) {
    if (text.length() <= VALUE_LENGTH) return with("value", text);
    return with("value", text.substring(0, VALUE_LENGTH)).with("more", true);
  }

  Element selection(String text, int caret) {
    return with("selection", text == null ? null : text.substring(0, Math.min(text.length(), VALUE_LENGTH))).with("caret", caret);
  }

  Element bounds(double x, double y, double width, double height) {
    Map<String, Object> bounds = new HashMap<>();
    bounds.put("x", Math.round(x));
    bounds.put("y", Math.round(y));
    bounds.put("width", Math.round(width));
    bounds.put("height", Math.round(height));
    return with("bounds", bounds);
  }

  Element items(int total, int first, List<String> headers) {
    Map<String, Object> items = new HashMap<>();
    items.put("total", total);
    items.put("first", Math.max(0, first));
    if (headers != null) items.put("headers", headers);
    return with("items", items);
  }

  /** False once it has all the children that a walk takes. */
  boolean add(Element child) {
    if (children.size() == Walk.CHILD_LIMIT) {
      with("cut", true);
      return false;
    }
    return children.add(child);
  }

  /** A password never leaves the program. Its length does. */
  static String bullets(int count) { return new String(new char[count]).replace('\0', '\u2022'); }
}

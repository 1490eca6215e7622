package palpa.agent;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/** Names objects without keeping them alive. After a name, a dot leads to a tree's node or a tab, and a bar to a row or a cell. */
final class Keys {
  private static final int SLACK = 256;
  private final String prefix;
  private final Map<Object, String> keys = new WeakHashMap<>();
  private final Map<String, WeakReference<Object>> objects = new HashMap<>();
  private long count;

  Keys(String prefix) { this.prefix = prefix; }

  String of(Object object) {
    String key = keys.get(object);
    if (key != null) return key;
    if (objects.size() > 2 * keys.size() + SLACK) objects.values().removeIf(reference -> reference.get() == null);
    key = prefix + ++count;
    keys.put(object, key);
    objects.put(key, new WeakReference<>(object));
    return key;
  }

  Object owner(String key) {
    WeakReference<Object> reference = objects.get(key.split("[.|]")[0]);
    return reference == null ? null : reference.get();
  }

  /** The numbers after the owner's name. */
  static int[] places(String key) {
    String[] parts = key.split("[.|]");
    int[] places = new int[parts.length - 1];
    for (int index = 1; index < parts.length; index++) places[index - 1] = Integer.parseInt(parts[index]);
    return places;
  }
}

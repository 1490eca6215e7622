package palpa.agent;

import java.util.Arrays;
import java.util.List;

/** Which part of the tree is wanted. It mirrors `WalkRequest` and `walkInside` in src/drivers/accessibility/engine/source.ts. */
final class Walk {
  static final int CHILD_LIMIT = 1000;
  private static final List<String> READ_WHOLE = Arrays.asList("dialog", "alert", "window", "list item", "table row");
  private final boolean hidden;
  private final List<String> along;

  Walk(boolean hidden, List<String> along) {
    this.hidden = hidden;
    this.along = along;
  }

  /** The walk for an element's children, or null where they are not needed. */
  Walk inside(Element element) {
    boolean shown = hidden || !element.has("hidden");
    if (along == null) return shown ? this : null;
    boolean onTheWay = along.contains(element.key);
    boolean isGoal = onTheWay && along.get(along.size() - 1).equals(element.key);
    if (isGoal || (shown && READ_WHOLE.contains(element.role) && (onTheWay || along.isEmpty()))) return new Walk(hidden, null);
    return onTheWay ? this : null;
  }
}

package palpa.agent;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** JavaFX by reflection, so that the agent needs it neither to be built nor to run. A method that is not there gives null. */
final class Fx {
  private final ClassLoader loader;
  private final Map<String, Optional<Method>> methods = new ConcurrentHashMap<>();

  Fx(ClassLoader loader) { this.loader = loader; }

  Class<?> type(String name) {
    try {
      return Class.forName("javafx." + name, false, loader);
    } catch (ClassNotFoundException absent) {
      return Void.class;
    }
  }

  /** A class as the target stands for its static methods. */
  Object call(Object target, String name, Object... arguments) {
    if (target == null) return null;
    Class<?> type = target instanceof Class ? (Class<?>)target : target.getClass();
    Method method =
        methods.computeIfAbsent(type.getName() + " " + name + arguments.length, absent -> find(type, name, arguments)).orElse(null);
    try {
      return method == null ? null : method.invoke(target, arguments);
    } catch (InvocationTargetException failure) {
      throw new IllegalStateException(name + ": " + failure.getCause(), failure.getCause());
    } catch (IllegalAccessException closed) {
      return null;
    }
  }

  boolean is(Object target, String name, Object... arguments) { return Boolean.TRUE.equals(call(target, name, arguments)); }

  String text(Object target, String name) { return Objects.toString(call(target, name), ""); }

  double number(Object target, String name) {
    Object value = call(target, name);
    return value instanceof Number ? ((Number)value).doubleValue() : 0;
  }

  Collection<?> all(Object target, String name, Object... arguments) {
    Object value = call(target, name, arguments);
    return value instanceof Collection ? (Collection<?>)value : Collections.emptyList();
  }

  Object attribute(Object node, String name) {
    return call(node, "queryAccessibleAttribute", call(type("scene.AccessibleAttribute"), "valueOf", name), new Object[0]);
  }

  /** A control's own text and that of its graphic, or else the text of what a node holds. Never a password. */
  String drawnText(Object node) {
    if (text(node, "getAccessibleRole").equals("PASSWORD_FIELD")) return "";
    boolean isLabeled = type("scene.control.Labeled").isInstance(node);
    Object own = call(node, "getText");
    StringBuilder drawn = new StringBuilder(Objects.toString(own, ""));
    if (is(node, "isMnemonicParsing")) drawn = new StringBuilder(drawn.toString().replaceFirst("_(?=[^_])", ""));
    Collection<?> parts = isLabeled     ? Collections.singleton(call(node, "getGraphic"))
                          : own == null ? all(node, "getChildrenUnmodifiable")
                                        : Collections.emptyList();
    for (Object part : parts)
      if (is(part, "isVisible")) drawn.append(' ').append(drawnText(part));
    return drawn.toString().replaceAll(" +", " ").trim();
  }

  Element placed(Element element, Object node) {
    Object box = call(node, "localToScreen", call(node, "getLayoutBounds"));
    return box == null ? element
                       : element.bounds(number(box, "getMinX"), number(box, "getMinY"), number(box, "getWidth"), number(box, "getHeight"));
  }

  /** Only JavaFX's public types are sure to be open to the agent. */
  private static Optional<Method> find(Class<?> type, String name, Object[] arguments) {
    if (type == null) return Optional.empty();
    if (type.getName().startsWith("javafx.") && Modifier.isPublic(type.getModifiers()))
      for (Method method : type.getMethods())
        if (method.getName().equals(name) && takes(method.getParameterTypes(), arguments)) return Optional.of(method);
    Optional<Method> found = find(type.getSuperclass(), name, arguments);
    for (Class<?> face : type.getInterfaces())
      if (!found.isPresent()) found = find(face, name, arguments);
    return found;
  }

  private static boolean takes(Class<?>[] parameters, Object[] arguments) {
    if (parameters.length != arguments.length) return false;
    for (int index = 0; index < parameters.length; index++) {
      Object argument = arguments[index];
      boolean primitive = argument instanceof Number || argument instanceof Boolean;
      if (parameters[index].isPrimitive() != primitive || (!primitive && argument != null && !parameters[index].isInstance(argument)))
        return false;
    }
    return true;
  }
}

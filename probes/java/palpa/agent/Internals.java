package palpa.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Reads what a toolkit keeps private. Each package that this takes is opened to the agent alone. */
final class Internals {
  private final Instrumentation instrumentation;

  Internals(Instrumentation instrumentation) { this.instrumentation = instrumentation; }

  void open(Class<?> type) throws ReflectiveOperationException {
    if (System.getProperty("java.specification.version").startsWith("1.")) return;
    Method moduleOf = Class.class.getMethod("getModule");
    Object module = moduleOf.invoke(type);
    Object agent = moduleOf.invoke(getClass());
    String name = type.getPackage().getName();
    if ((Boolean)module.getClass().getMethod("isOpen", String.class, module.getClass()).invoke(module, name, agent)) return;
    Map<String, Set<Object>> opens = Collections.singletonMap(name, Collections.singleton(agent));
    Instrumentation.class.getMethod("redefineModule", module.getClass(), Set.class, Map.class, Map.class, Set.class, Map.class)
        .invoke(instrumentation, module, Collections.emptySet(), Collections.emptyMap(), opens, Collections.emptySet(),
                Collections.emptyMap());
  }

  Object valueOf(Object owner, String name) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass())
      for (Field field : type.getDeclaredFields())
        if (field.getName().equals(name)) {
          open(type);
          field.setAccessible(true);
          return field.get(owner);
        }
    throw new NoSuchFieldException(name);
  }
}

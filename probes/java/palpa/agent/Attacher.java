package palpa.agent;

import java.lang.reflect.InvocationTargetException;

/** Loads the agent into a running JVM through the JDK's own means: java -jar AGENT PID AGENT ARGUMENT. */
public final class Attacher {
  private Attacher() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
    try {
      Object target = type.getMethod("attach", String.class).invoke(null, arguments[0]);
      type.getMethod("loadAgent", String.class, String.class).invoke(target, arguments[1], arguments[2]);
      type.getMethod("detach").invoke(target);
    } catch (InvocationTargetException failure) {
      System.err.println(failure.getCause());
      System.exit(1);
    }
  }
}

package palpa.agent;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;

final class Threads {
  static final String JAVAFX = "JavaFX Application Thread";
  private static final int FRAMES = 6;

  private Threads() {}

  /** Threads tell which toolkit runs. Asking a toolkit's classes would start it. */
  static Thread named(String prefix) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) root = root.getParent();
    Thread[] all = new Thread[root.activeCount() + 16];
    int count = root.enumerate(all);
    for (int index = 0; index < count; index++)
      if (all[index].getName().startsWith(prefix)) return all[index];
    return null;
  }

  /** The JVM's deadlocks, or else where each UI thread stands. */
  static String explainHang() {
    StringBuilder report = new StringBuilder();
    try {
      describeDeadlocks(report);
    } catch (NoClassDefFoundError trimmed) {
      // A runtime may be built without java.management.
    }
    for (Thread thread : new Thread[] {named("AWT-EventQueue"), named(JAVAFX)}) {
      if (thread == null) continue;
      report.append(thread.getName()).append(" is ").append(thread.getState()).append('\n');
      StackTraceElement[] stack = thread.getStackTrace();
      for (int depth = 0; depth < Math.min(FRAMES, stack.length); depth++) report.append("  at ").append(stack[depth]).append('\n');
    }
    return report.toString().trim();
  }

  private static void describeDeadlocks(StringBuilder report) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long[] stuck = threads.findDeadlockedThreads();
    if (stuck == null) return;
    for (ThreadInfo each : threads.getThreadInfo(stuck))
      report.append(
          String.format("Deadlock: %s waits for %s, which %s holds\n", each.getThreadName(), each.getLockName(), each.getLockOwnerName()));
  }
}

package palpa.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.security.AccessController;
import java.security.PrivilegedAction;

/** Starts the agent's thread, which waits for the program's windows and then serves palpa. */
public final class Starter {
  private static final int LOOK_EVERY_MS = 40;

  private Starter() {}

  /** The argument is a folder and the two pipes, each in Base64, joined by dots. */
  public static void start(String argument, Instrumentation jvm, boolean atLaunch) {
    String[] paths = Link.decode(argument.split("\\."));
    // A thread would otherwise have only the rights of the code that called this.
    PrivilegedAction<Thread> make = () -> new Thread(() -> serve(paths, jvm, atLaunch), "palpa-agent");
    Thread thread = AccessController.doPrivileged(make);
    thread.setDaemon(true);
    thread.start();
  }

  private static void serve(String[] paths, Instrumentation jvm, boolean atLaunch) {
    try {
      File folder = new File(paths[0]);
      // A start script may run several JVMs with this agent. The first with windows is the one that is meant.
      while (atLaunch && folder.exists() && !hasWindowSystem()) Thread.sleep(LOOK_EVERY_MS);
      if (new File(folder, "claimed").createNewFile()) new Link(paths[1], paths[2], new Methods(jvm)).serve();
    } catch (IOException | InterruptedException ended) {
      // palpa has gone, and the program goes on without it.
    }
  }

  private static boolean hasWindowSystem() { return Threads.named("AWT-EventQueue") != null || Threads.named(Threads.JAVAFX) != null; }
}

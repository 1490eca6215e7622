package palpa.agent;

import java.io.File;
import java.io.IOException;

/** Where the agent starts. It changes no class, opens no port, and runs only in daemon threads. */
public final class Agent {
  private static final int LOOK_EVERY_MS = 40;

  private Agent() {}

  public static void premain(String argument) { start(argument, true); }

  public static void agentmain(String argument) { start(argument, false); }

  /** The argument is a folder and the two pipes, each in Base64, joined by dots. */
  private static void start(String argument, boolean atLaunch) {
    String[] paths = Link.decode(argument.split("\\."));
    Thread thread = new Thread(() -> {
      try {
        File folder = new File(paths[0]);
        // A start script may run several JVMs with this agent. The first with windows is the one that is meant.
        while (atLaunch && folder.exists() && !hasWindowSystem()) Thread.sleep(LOOK_EVERY_MS);
        if (new File(folder, "claimed").createNewFile()) new Link(paths[1], paths[2]).serve();
      } catch (IOException | InterruptedException ended) {
        // palpa has gone, and the program goes on without it.
      }
    }, "palpa-agent");
    thread.setDaemon(true);
    thread.start();
  }

  private static boolean hasWindowSystem() { return Threads.named("AWT-EventQueue") != null || Threads.named(Threads.JAVAFX) != null; }
}

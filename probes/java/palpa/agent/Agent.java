package palpa.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;

/** Where the agent starts. It changes no class, opens no port, and runs only in daemon threads. */
public final class Agent {
  private Agent() {}

  public static void premain(String argument, Instrumentation jvm) throws ReflectiveOperationException { start(argument, jvm, true); }

  public static void agentmain(String argument, Instrumentation jvm) throws ReflectiveOperationException { start(argument, jvm, false); }

  private static void start(String argument, Instrumentation jvm, boolean atLaunch) throws ReflectiveOperationException {
    ClassLoader loader = Agent.class.getClassLoader();
    try {
      loader = new TrustedLoader(Agent.class.getProtectionDomain().getCodeSource().getLocation());
    } catch (SecurityException inForce) {
      // A security manager that is there already decides what the agent may do.
    }
    loader.loadClass("palpa.agent.Starter")
        .getMethod("start", String.class, Instrumentation.class, boolean.class)
        .invoke(null, argument, jvm, atLaunch);
  }

  /** A program may later install a security manager for its plug-ins, whose policy knows nothing of the agent. */
  private static final class TrustedLoader extends URLClassLoader {
    TrustedLoader(URL jar) { super(new URL[] {jar}, ClassLoader.getSystemClassLoader().getParent()); }

    @Override
    protected PermissionCollection getPermissions(CodeSource source) {
      Permissions all = new Permissions();
      all.add(new AllPermission());
      return all;
    }
  }
}

package palpa.agent;

/** The animations that are running, which are also JavaFX's timers. No public API lists them, so they are read from its own clock. */
final class FxAnimations {
  private final Fx fx;
  private final Internals internals;
  private Object clock;

  FxAnimations(Fx fx, Internals internals) {
    this.fx = fx;
    this.internals = internals;
  }

  /** In how many milliseconds the next one ends that takes at most `longestMs` in all. */
  Long nextDue(long longestMs) {
    try {
      if (clock == null) clock = internals.valueOf(fx.type("animation.PauseTransition").getConstructor().newInstance(), "timer");
      Long soonest = null;
      for (Object receiver : (Object[])internals.valueOf(clock, "receivers")) {
        if (receiver == null) continue;
        Object animation = internals.valueOf(receiver, "this$0");
        double length = millis(animation, "getDelay") + millis(animation, "getTotalDuration");
        long due = (long)Math.max(0, length - millis(animation, "getCurrentTime"));
        if (length <= longestMs && (soonest == null || due < soonest)) soonest = due;
      }
      return soonest;
    } catch (ReflectiveOperationException | SecurityException keptOut) {
      return null;
    }
  }

  private double millis(Object animation, String getter) { return fx.number(fx.call(animation, getter), "toMillis"); }
}

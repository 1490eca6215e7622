package palpa.agent;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import javax.swing.Timer;

/** The timers that are running. No public API lists them, so they are read from Swing's own queue. */
final class SwingTimers {
  private final Internals internals;
  private Collection<?> queue;
  private Map<Timer, Long> firstSeen = Collections.emptyMap();

  SwingTimers(Internals internals) { this.internals = internals; }

  /**
   * In how many milliseconds the next one is due that was set for at most `longestMs`. One that has been repeating for longer is left out.
   */
  Long nextDue(long longestMs) {
    // Asking for the queue would start it.
    if (queue == null && Threads.named("TimerQueue") == null) return null;
    try {
      if (queue == null) queue = openQueue();
      Long soonest = null;
      Map<Timer, Long> running = new WeakHashMap<>();
      long now = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
      for (Object entry : queue.toArray()) {
        Timer timer = (Timer)internals.valueOf(entry, "timer");
        long due = Math.max(0, ((Delayed)entry).getDelay(TimeUnit.MILLISECONDS));
        running.put(timer, firstSeen.getOrDefault(timer, now));
        boolean isShort = timer.getInitialDelay() <= longestMs && (!timer.isRepeats() || now - running.get(timer) <= longestMs);
        if (isShort && (soonest == null || due < soonest)) soonest = due;
      }
      firstSeen = running;
      return soonest;
    } catch (ReflectiveOperationException | SecurityException keptOut) {
      return null;
    }
  }

  private Collection<?> openQueue() throws ReflectiveOperationException {
    internals.open(Timer.class);
    Method shared = Class.forName("javax.swing.TimerQueue").getDeclaredMethod("sharedInstance");
    shared.setAccessible(true);
    return (Collection<?>)internals.valueOf(shared.invoke(null), "queue");
  }
}

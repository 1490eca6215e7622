package palpa.agent;

import java.util.List;
import java.util.concurrent.Executor;

/** Swing or JavaFX. `execute` queues work on its UI thread, where all the other methods are called. */
interface Toolkit extends Executor {
  List<Element> windows(Walk walk);

  /** Sends the screen what has been painted. */
  default void flush() {}

  /** Null where the collection has gone. */
  Items items(String key);

  String text(String key);

  /** Runs a script in the page of a web view. Null for any other element. */
  default String script(String key, String source) { return null; }

  /** Null where the toolkit has no such means. */
  Runnable action(String key, String verb, String value);
}

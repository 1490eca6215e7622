package palpa.agent;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Carries out a request on the UI thread of the toolkit that it is for. */
final class Methods {
  private final Internals internals;
  private final SwingTimers timers;
  private FxAnimations animations;
  private Toolkit swing;
  private Toolkit javafx;

  Methods(Instrumentation jvm) {
    internals = new Internals(jvm);
    timers = new SwingTimers(internals);
  }

  CompletableFuture<Object> call(String[] words) {
    List<String> arguments = Arrays.asList(words).subList(2, words.length);
    switch (words[1]) {
    case "explainHang":
      return CompletableFuture.completedFuture(Threads.explainHang());
    case "nextTimer":
      return CompletableFuture.completedFuture(nextTimer(Long.parseLong(arguments.get(0))));
    case "ping":
      return onAll(toolkit -> {
        toolkit.flush();
        return new ArrayList<>();
      });
    case "walk":
      Walk walk =
          new Walk(arguments.get(0).equals("true"), arguments.get(1).equals("true") ? arguments.subList(2, arguments.size()) : null);
      return onAll(toolkit -> toolkit.windows(walk));
    default:
      Toolkit owner = arguments.get(0).startsWith("f") ? javafx : swing;
      return CompletableFuture.supplyAsync(() -> onElement(owner, words[1], arguments), owner);
    }
  }

  private Long nextTimer(long longestMs) {
    Long due = timers.nextDue(longestMs);
    return due != null || animations == null ? due : animations.nextDue(longestMs);
  }

  private CompletableFuture<Object> onAll(Function<Toolkit, List<Element>> work) {
    if (swing == null && Threads.named("AWT-") != null) swing = new Swing();
    Thread fxThread = javafx == null ? Threads.named(Threads.JAVAFX) : null;
    if (fxThread != null) {
      Fx fx = new Fx(fxThread.getContextClassLoader());
      javafx = new JavaFx(fx);
      animations = new FxAnimations(fx, internals);
    }
    List<Element> all = new ArrayList<>();
    CompletableFuture<?> done = CompletableFuture.completedFuture(null);
    for (Toolkit toolkit : new Toolkit[] {swing, javafx})
      if (toolkit != null) done = done.thenRunAsync(() -> all.addAll(work.apply(toolkit)), toolkit);
    return done.thenApply(ignored -> all);
  }

  private static Object onElement(Toolkit toolkit, String method, List<String> arguments) {
    String key = arguments.get(0);
    switch (method) {
    case "items":
      return page(toolkit.items(key), Integer.parseInt(arguments.get(1)), Integer.parseInt(arguments.get(2)));
    case "search":
      return search(toolkit.items(key), Integer.parseInt(arguments.get(1)), arguments.subList(2, arguments.size()));
    case "text":
      return toolkit.text(key);
    case "script":
      return toolkit.script(key, arguments.get(1));
    case "act":
      // It runs after the reply, since what it sets off may open a modal dialog.
      Runnable action = toolkit.action(key, arguments.get(1), arguments.get(2));
      if (action != null) toolkit.execute(action);
      return action != null;
    default:
      throw new IllegalArgumentException("no method " + method);
    }
  }

  private static List<Element> page(Items items, int offset, int limit) {
    List<Element> page = new ArrayList<>();
    if (items == null) return page;
    try (Items open = items) {
      for (int index = offset; index < open.total() && page.size() < limit; index++) page.add(open.item(index).with("index", index));
    }
    return page;
  }

  private static List<Integer> search(Items items, int limit, List<String> words) {
    List<Integer> found = new ArrayList<>();
    if (items == null) return found;
    try (Items open = items) {
      for (int index = 0, total = open.total(); index < total && found.size() < limit; index++) {
        String text = open.text(index).toLowerCase(Locale.ROOT).replace("&", "");
        if (words.stream().allMatch(text::contains)) found.add(index);
      }
    }
    return found;
  }
}

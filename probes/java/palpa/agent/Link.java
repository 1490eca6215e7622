package palpa.agent;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A request is a line of Base64 words: a number, a method and its arguments. A reply is a line of JSON. */
final class Link {
  private static final int VERSION = 2;
  private final String requests;
  private final String replies;
  private final Methods methods;
  /** A UI thread never waits for the pipe. */
  private final ExecutorService writer = Executors.newSingleThreadExecutor(work -> {
    Thread thread = new Thread(work, "palpa-agent-replies");
    thread.setDaemon(true);
    return thread;
  });

  Link(String requests, String replies, Methods methods) {
    this.requests = requests;
    this.replies = replies;
    this.methods = methods;
  }

  static String[] decode(String[] words) {
    return Arrays.stream(words)
        .map(word -> new String(Base64.getUrlDecoder().decode(word), StandardCharsets.UTF_8))
        .toArray(String[] ::new);
  }

  void serve() throws IOException {
    try (BufferedReader in = new BufferedReader(new InputStreamReader(new FileInputStream(requests), StandardCharsets.UTF_8));
         OutputStream out = new FileOutputStream(replies)) {
      send(out, "{\"id\":0,\"result\":{\"version\":" + VERSION + ",\"pid\":" + pid() + "}}");
      for (String line; (line = in.readLine()) != null;) {
        String[] words = decode(line.split(" ", -1));
        CompletableFuture.completedFuture(words).thenCompose(methods::call).whenCompleteAsync((result, failure) -> {
          StringBuilder reply = new StringBuilder("{\"id\":").append(words[0]).append(failure == null ? ",\"result\":" : ",\"error\":");
          Json.write(reply, failure == null ? result : String.valueOf(failure.getCause()));
          send(out, reply.append('}').toString());
        }, writer);
      }
    } finally {
      writer.shutdown();
    }
  }

  private static String pid() {
    try {
      Class<?> handle = Class.forName("java.lang.ProcessHandle");
      return String.valueOf(handle.getMethod("pid").invoke(handle.getMethod("current").invoke(null)));
    } catch (ReflectiveOperationException java8) {
      return ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
    }
  }

  private static void send(OutputStream out, String line) {
    try {
      out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException closed) {
      // The reader sees the end too, and stops.
    }
  }
}

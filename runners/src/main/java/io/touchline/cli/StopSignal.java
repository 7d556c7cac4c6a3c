package io.touchline.cli;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns SIGTERM and Ctrl-C into a call, for as long as it is open. A shutdown hook would not do:
 * Flink's own hooks run beside it, and take away what a last savepoint needs.
 */
final class StopSignal implements AutoCloseable {
  private final Method handle;
  private final Map<Object, Object> formerHandlers = new HashMap<>();

  // By reflection, since javac's warning about sun.misc cannot be turned off.
  StopSignal(Runnable stop) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      handle = signal.getMethod("handle", signal, handler);
      Object ours =
          Proxy.newProxyInstance(
              StopSignal.class.getClassLoader(),
              new Class<?>[] {handler},
              (proxy, method, arguments) -> {
                // A second signal ends the JVM at once.
                close();
                stop.run();
                return null;
              });
      for (String name : List.of("TERM", "INT")) {
        Object named = signal.getConstructor(String.class).newInstance(name);
        formerHandlers.put(named, handle.invoke(null, named, ours));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM cannot handle signals", e);
    }
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<Object, Object> former : formerHandlers.entrySet()) {
        handle.invoke(null, former.getKey(), former.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM cannot handle signals", e);
    }
  }
}

package pcsweep.jobs;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A standalone Spark master and its workers, as processes on loopback. */
final class Standalone implements AutoCloseable {
  private static final Path SPARK = Path.of("target/spark").toAbsolutePath();

  private final Path home;
  private final int port = freePort();
  private final List<Submit> processes = new ArrayList<>();

  Standalone(Path home) throws IOException, InterruptedException {
    this.home = home;
    Submit master = start("127.0.0.1", "master.Master", "--port", port);
    master.await(() -> master.log().contains("New state: ALIVE"));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  String url() {
    return "spark://127.0.0.1:" + port;
  }

  /** Each worker has its own loopback address, and so counts as a host. */
  Submit addWorker(int cores) throws IOException, InterruptedException {
    Path work = Files.createTempDirectory(home, "worker");
    Submit worker =
        start(
            "127.0.0." + (processes.size() + 1),
            "worker.Worker",
            "--cores",
            cores,
            "--memory",
            "6g",
            "--work-dir",
            work,
            url());
    worker.await(() -> worker.log().contains("Successfully registered with master"));
    return worker;
  }

  @Override
  public void close() {
    processes.forEach(Submit::close);
  }

  private Submit start(String host, String role, Object... arguments) throws IOException {
    Stream<Object> common =
        Stream.of(
            "-XX:TieredStopAtLevel=1",
            "-Dspark.master.rest.enabled=false",
            "-cp",
            SPARK + "/jars/*",
            "org.apache.spark.deploy." + role,
            "--host",
            host,
            "--webui-port",
            0);
    Submit process =
        Submit.launch(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            home,
            Map.of(
                "SPARK_HOME",
                SPARK.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                host),
            Stream.concat(common, Stream.of(arguments)).toArray());
    processes.add(process);
    return process;
  }
}

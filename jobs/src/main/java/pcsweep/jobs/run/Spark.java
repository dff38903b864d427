package pcsweep.jobs.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.properties.PropertiesConfigurationFactory;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import pcsweep.jobs.store.Folder;

/**
 * Spark with this application's settings, started only when it is first needed. If the JVM has a
 * Spark already, as a notebook does, that one is used as it is and left running.
 */
public final class Spark implements AutoCloseable {
  private static final String LOCAL = "local[*]";
  private static final String SUBMITTED = System.getProperty("spark.master", LOCAL);

  /**
   * The last two are G1's defaults. With one core or little memory the JVM picks another collector,
   * and without them JDK 17 then often compiles the matrix product to run at about half its speed.
   */
  private static final String JVM_OPTIONS =
      "--add-modules=jdk.incubator.vector -XX:+UseCountedLoopSafepoints -XX:LoopStripMiningIter=1000";

  private static final String EXECUTOR_OPTIONS = "spark.executor.extraJavaOptions";
  private static final Pattern EXCLUSION = Pattern.compile("(?i)excludeOnFailure|blacklist");

  private final String name;
  private String master = SUBMITTED;
  private @Nullable JavaSparkContext started;

  /** Runs wherever spark-submit was told to. */
  public Spark(String name) {
    this.name = name;
  }

  /** Runs in this JVM, whatever spark-submit was told. */
  public static Spark local(String name) {
    Spark spark = new Spark(name);
    spark.master = LOCAL;
    return spark;
  }

  /** Whether this JVM is a driver that the cluster started, away from the user's machine. */
  public static boolean inClusterMode() {
    return "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  /** Turns off the logs of Spark, Hadoop and Parquet, but for news of the cluster's health. */
  public static void quiet() {
    if (System.getProperty("spark.submit.deployMode") != null) {
      // Under spark-submit, Spark sets up its logs afresh at their first use. Let that come first.
      new SparkConf(false).log();
    }
    try (InputStream settings =
        requireNonNull(Spark.class.getResourceAsStream("log4j2.properties"))) {
      LoggerContext logs = LoggerContext.getContext(false);
      logs.reconfigure(
          new PropertiesConfigurationFactory()
              .getConfiguration(logs, new ConfigurationSource(settings)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether tasks run in this JVM. */
  boolean isLocal() {
    return running().map(SparkContext::master).orElse(master).matches("local(\\[.*])?");
  }

  /** The heap of each executor in bytes, unless tasks run in this JVM. Starts nothing. */
  Optional<Long> executorMemory() {
    SparkConf conf = running().map(SparkContext::getConf).orElseGet(SparkConf::new);
    return isLocal()
        ? Optional.empty()
        : Optional.of(JavaUtils.byteStringAsMb(conf.get("spark.executor.memory", "1g")) << 20);
  }

  /** Starts Spark, unless it is running. */
  public JavaSparkContext context() {
    if (running().isEmpty() && started == null) {
      started = new JavaSparkContext(configuration());
    }
    return started != null ? started : new JavaSparkContext(running().orElseThrow());
  }

  /**
   * On a Spark that others started it is a new one, so their views and settings stay as they are.
   */
  public SparkSession session() {
    SparkSession session = SparkSession.builder().sparkContext(context().sc()).getOrCreate();
    return started != null ? session : session.newSession();
  }

  /**
   * For reading a folder. Executors cannot see the driver's disk, so there Spark turns local,
   * unless others started it.
   */
  public SparkSession sessionFor(Folder folder) {
    if (folder.local().isPresent() && !isLocal()) {
      close();
      master = LOCAL;
    }
    return session();
  }

  @Override
  public void close() {
    if (started != null) {
      started.close();
      started = null;
    }
  }

  private static Optional<SparkContext> running() {
    var active = SparkContext$.MODULE$.getActive();
    return active.isDefined() ? Optional.of(active.get()) : Optional.empty();
  }

  private SparkConf configuration() {
    SparkConf conf = new SparkConf().setMaster(master).setAppName(name);
    // Kryo cannot rebuild records.
    conf.set("spark.serializer", JavaSerializer.class.getName());
    // Spark 4 adds the module itself; 3.5 does not.
    conf.set(EXECUTOR_OPTIONS, (conf.get(EXECUTOR_OPTIONS, "") + " " + JVM_OPTIONS).strip());
    // After a second loss the scheduler looks for the culprit, rather than lose more executors.
    // But a site that excludes failing nodes needs more attempts than it allows on one node.
    if (Arrays.stream(conf.getAll()).noneMatch(setting -> EXCLUSION.matcher(setting._1()).find())) {
      conf.setIfMissing("spark.task.maxFailures", "2");
    }
    // The scheduler uses executors as they come, so there is no need to wait for most of them.
    conf.setIfMissing("spark.scheduler.minRegisteredResourcesRatio", "0");
    conf.setIfMissing("spark.ui.showConsoleProgress", "false");
    conf.setIfMissing("spark.sql.sources.parallelPartitionDiscovery.threshold", "100000");
    if (!master.equals(SUBMITTED)) {
      // What suits the cluster's executors may be more than this machine has.
      conf.remove("spark.task.cpus");
    }
    if (isLocal()) {
      conf.setIfMissing("spark.ui.enabled", "false");
      // Heartbeats carry the progress of long runs.
      conf.setIfMissing("spark.executor.heartbeatInterval", "2s");
      conf.setIfMissing("spark.driver.host", "127.0.0.1");
      conf.setIfMissing(
          "spark.sql.shuffle.partitions",
          String.valueOf(Runtime.getRuntime().availableProcessors()));
    }
    return conf;
  }
}

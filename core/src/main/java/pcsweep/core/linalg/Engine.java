package pcsweep.core.linalg;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.apache.commons.math3.linear.RealMatrix;

/** What does the arithmetic of a {@link Matrix}. */
public enum Engine {
  /** Float32 on the JDK's Vector API. */
  VECTOR("vector", option("MaxVectorSize").equals("64") ? 140e9 : 80e9),
  /** Float64 on Commons Math alone: the reference, which runs on any JVM. */
  COMMONS_MATH("commons-math", 4e9);

  private static final Optional<String> VECTOR_OBSTACLE = findVectorObstacle();

  private static final Kernels VECTOR_KERNELS = new VectorKernels();
  private static final Kernels COMMONS_KERNELS = new CommonsKernels();

  private final String text;
  private final double flopsPerSecond;

  Engine(String text, double flopsPerSecond) {
    this.text = text;
    this.flopsPerSecond = flopsPerSecond;
  }

  public Matrix zeros(int rows, int columns) {
    if (this == COMMONS_MATH) {
      return new CommonsMatrix(rows, columns);
    }
    if (VECTOR_OBSTACLE.isPresent()) {
      throw new IllegalStateException("the vector engine cannot run: " + VECTOR_OBSTACLE.get());
    }
    return new VectorMatrix(rows, columns);
  }

  public Matrix copyOf(RealMatrix values) {
    Matrix matrix = zeros(values.getRowDimension(), values.getColumnDimension());
    matrix.set(values);
    return matrix;
  }

  /** Why this JVM cannot run the engine, with the fix; empty if it can. */
  public Optional<String> obstacle() {
    return this == VECTOR ? VECTOR_OBSTACLE : Optional.empty();
  }

  /**
   * A rough time for so many floating-point operations on a core like this one, for planning only.
   */
  public double seconds(double flops) {
    return flops / flopsPerSecond;
  }

  @Override
  public String toString() {
    return text;
  }

  Kernels kernels() {
    return this == VECTOR ? VECTOR_KERNELS : COMMONS_KERNELS;
  }

  /** Without C2 or hardware FMA the Vector API still works, but a thousand times more slowly. */
  private static Optional<String> findVectorObstacle() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return Optional.of("start the JVM with --add-modules=jdk.incubator.vector");
    }
    if (!option("TieredStopAtLevel").equals("4") || !option("UseCompiler").equals("true")) {
      return Optional.of("use a HotSpot JVM, without -Xint or -XX:TieredStopAtLevel");
    }
    if (!option("UseFMA").equals("true")) {
      return Optional.of("use a processor with FMA instructions");
    }
    return Optional.empty();
  }

  private static String option(String name) {
    try {
      var hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return hotSpot == null ? "" : hotSpot.getVMOption(name).getValue();
    } catch (IllegalArgumentException notHotSpot) {
      return "";
    }
  }
}

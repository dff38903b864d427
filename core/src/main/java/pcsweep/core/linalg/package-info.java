/**
 * {@link pcsweep.core.linalg.Matrix}, over which every equation is written once, and its two
 * engines: Commons Math in float64, and the JDK's Vector API in float32. The vector kernels live in
 * {@code src/main/vector}, because they need an incubator module.
 */
package pcsweep.core.linalg;

package pcsweep.core.linalg;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * What the kernels share: the vector shape and the storage layout.
 *
 * <p>A matrix is stored as panels of {@link #PANEL} columns, each row after row, padded with zeros.
 * That is the order in which a product reads its right operand, so weights are never packed.
 *
 * <p>The kernels use only operations that IEEE 754 rounds exactly, in an order that does not depend
 * on the vector width. That rules out {@code reduceLanes} and the lanewise {@code TANH}.
 *
 * <p>No method of ours takes or returns a vector. When C2 inlines a kernel into a large caller, it
 * may run out of budget before it reaches such a helper, and then allocates every vector.
 */
final class Lanes {
  static final VectorSpecies<Float> SPECIES =
      FloatVector.SPECIES_PREFERRED.length() > 16
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  static final int WIDTH = SPECIES.length();
  static final int PANEL_BITS = 5;
  static final int PANEL = 1 << PANEL_BITS;

  private Lanes() {}
}

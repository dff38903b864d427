package pcsweep.core.pcn.inference;

import pcsweep.core.pcn.network.Connection;

/**
 * One term of the energy, as learning sees it: a connection, and all that it may learn from.
 *
 * @param weight α or β
 */
public record Term(Connection connection, double weight, Layer source, ErrorNodes target) {}

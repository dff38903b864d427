/**
 * The predictive coding network of Orchard, Sun and Liu (2019): its dynamics, plasticity, training,
 * generation and scores. {@link pcsweep.core.pcn.Pcn} is the way in. Rows are samples, so M_i has a
 * row for each node of layer i and a column for each node of layer i + 1.
 */
package pcsweep.core.pcn;

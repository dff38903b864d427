/**
 * {@link pcsweep.core.model.Model}: all that a sweep knows of what it trains. A model declares its
 * parameters and outputs once, and validation, run ids, tables and help derive from that.
 */
package pcsweep.core.model;

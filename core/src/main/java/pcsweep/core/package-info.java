/**
 * The science of pcsweep, usable alone as a library: no Spark and no Hadoop. This package holds the
 * few things that all of its parts share.
 */
package pcsweep.core;

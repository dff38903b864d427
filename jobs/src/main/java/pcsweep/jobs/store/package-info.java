/**
 * Results as Parquet tables in a folder, and those tables as Spark SQL views. Files are immutable.
 * A batch is one file per table under one name, and it is committed when its file in {@code runs}
 * appears.
 */
package pcsweep.jobs.store;

/**
 * From users' files and built-in names to data sets, on the driver and without Spark. Executors get
 * the result by broadcast and never see a file.
 */
package pcsweep.jobs.input;

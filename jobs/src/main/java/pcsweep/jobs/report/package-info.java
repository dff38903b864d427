/** From the stored tables to things that people look at. */
package pcsweep.jobs.report;

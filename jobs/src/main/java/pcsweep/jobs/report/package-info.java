/**
 * From the stored tables to things that people look at. The statistics come from the SQL views, the
 * classes here choose what a page has room for, and the scripts among the resources draw it.
 */
package pcsweep.jobs.report;

/**
 * From the stored tables to things that people look at. The classes here choose what a page has
 * room for. The scripts among the resources work out its statistics for whichever runs the reader
 * filters, and draw them.
 */
package pcsweep.jobs.report;

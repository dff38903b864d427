/**
 * What a person at a terminal sees. Results go to standard output; progress and remarks go to
 * standard error.
 */
package pcsweep.jobs.console;

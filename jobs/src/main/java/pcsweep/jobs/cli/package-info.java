/**
 * The commands. Each reads its arguments, calls the other packages and prints. The exit status is 0
 * when done (diverged runs included), 1 when something failed and 2 for bad input.
 */
package pcsweep.jobs.cli;

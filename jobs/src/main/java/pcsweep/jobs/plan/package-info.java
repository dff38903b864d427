/**
 * From a sweep file to a list of runs. {@link pcsweep.jobs.plan.SweepFile} reads and checks the
 * file without touching data; {@link pcsweep.jobs.plan.Plan} resolves it against the data.
 */
package pcsweep.jobs.plan;

/**
 * From runs to executors to results. Each pack of trainings is a Spark job of one task, so results
 * stream back and a failure stays its own. Executors write nothing, so a retry is harmless.
 */
package pcsweep.jobs.run;

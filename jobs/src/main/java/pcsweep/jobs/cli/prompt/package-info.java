/**
 * The prompt of {@code sql}: it reads statements from a terminal, with history and completion, and
 * answers them on one Spark, which starts while the first is typed.
 */
package pcsweep.jobs.cli.prompt;

/**
 * Which runs to make, and when: a grid, a Bayesian search, and halving over either. All are asked
 * for trials and told how those did, through {@link pcsweep.jobs.plan.search.Strategy}.
 */
package pcsweep.jobs.plan.search;

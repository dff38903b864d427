/**
 * Bayesian optimization on the unit cube, with Gaussian processes. It knows nothing of runs, and
 * keeps no state: a proposal is a function of the results so far and a seed.
 */
package pcsweep.jobs.plan.bayes;

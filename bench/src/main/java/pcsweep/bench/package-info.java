/** The Java side of the benchmarks. {@code bench/run.py} runs these beside their peers. */
package pcsweep.bench;

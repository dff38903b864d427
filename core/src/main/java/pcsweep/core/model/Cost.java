package pcsweep.core.model;

/** Rough needs of one run on one core, for ordering, packing and refusing work. */
public record Cost(double trainSeconds, double evaluateSeconds, long bytes, long weightBytes) {}

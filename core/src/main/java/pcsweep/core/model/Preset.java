package pcsweep.core.model;

/** A named starting point: the data set that it is meant for, and a value for every parameter. */
public record Preset(String name, String dataset, Settings values) {}
